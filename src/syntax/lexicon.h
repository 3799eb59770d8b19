/* The dictionary entries that one parser has met. */
#pragma once

#include <mecab.h>

#include "base/arena.h"
#include "base/map.h"
#include "syntax/entry.h"

typedef struct {
    Map by_address; /* of MeCab's feature string, which stays put while the dictionary is open */
    Map by_content;
    Arena arena;
} TagLexicon;

#define LEXICON_EMPTY ((TagLexicon){.by_address = MAP_OF(Entry *), .by_content = MAP_OF(Entry *)})

/* Starts the searches for `node` and those after it, so that their waits for memory overlap. */
void lexicon_prefetch(const TagLexicon *lexicon, const mecab_node_t *node);

const Entry *lexicon_find(TagLexicon *lexicon, const mecab_node_t *node);

/* An entry that the dictionary lacks, written as the dictionary would. */
const Entry *lexicon_coin(TagLexicon *lexicon, Text features);

/* The same, for the noun that is spelled like the stem `verb`. */
const Entry *lexicon_derive(TagLexicon *lexicon, Text features, const Entry *verb);

static inline uint32_t lexicon_count(const TagLexicon *lexicon)
{
    return lexicon->by_address.count + lexicon->by_content.count;
}

void lexicon_free(TagLexicon *lexicon);
