/* Writes a sentence's tree in the formats of other parsers. */
#pragma once

#include "input/document.h"
#include "syntax/sentence.h"

/* Both append one sentence, and before a document's first (`sentence_index` 0) its name. Tokens
 * are spelled as written, so that reading the output back gives the same text and tree. */
void write_cabocha(GString *out, const Document *document, uint32_t sentence_index,
                   const Sentence *sentence);
void write_conllu(GString *out, const Document *document, uint32_t sentence_index,
                  const Sentence *sentence);
