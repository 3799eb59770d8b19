/* The dictionary entries that one parser has met. */
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "syntax/entry.h"
#include "syntax/word_index.h"

typedef struct {
    const WordIndex *index;
    const Entry **known; /* by the place of its token in sys.dic */
    Map others;
    uint32_t count;
    Arena arena;
} TagLexicon;

void lexicon_init(TagLexicon *lexicon, const WordIndex *index);

/* The entry of a token of sys.dic. */
const Entry *lexicon_find(TagLexicon *lexicon, const TrieToken *token);

/* The entry of a token of unk.dic, for a word that starts with `character`. */
const Entry *lexicon_find_unknown(TagLexicon *lexicon, const TrieToken *token, gunichar character);

/* An entry that the dictionary lacks, written as the dictionary would. */
const Entry *lexicon_coin(TagLexicon *lexicon, Text features);

/* The same, for the noun that is spelled like the stem `verb`. */
const Entry *lexicon_derive(TagLexicon *lexicon, Text features, const Entry *verb);

void lexicon_free(TagLexicon *lexicon);
