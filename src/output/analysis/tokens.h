/* The pieces of a sentence as written, for the formats that give each a line. */
#pragma once

#include "base/print.h"
#include "syntax/sentence.h"

/* A morpheme as written, between what the tagger was not shown: a parenthetical, a line break. */
typedef struct {
    Text before;
    Text word;
    Text after;
} WrittenMorpheme;

WrittenMorpheme written_morpheme(const Sentence *sentence, uint32_t index);

/* Whether it holds a space, a line break or a control character, which would upset a reader. */
bool is_awkward(Text text);

/* Appends `text` with `substitute` for each such character. */
void append_harmless(GString *out, Text text, const char *substitute);

/* Escapes those characters, and the separators of both formats. */
void append_percent_encoded(GString *out, Text text);
