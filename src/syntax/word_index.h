/* The files of a MeCab dictionary, mapped into memory; any number of threads may share them. */
#pragma once

#include "base/text.h"
#include "syntax/trie_layout.h"

enum {
    WORD_INDEX_FILES = 4,
};

/* The tokens of one spelling, or of one class of characters. */
typedef struct {
    const TrieToken *first;
    uint32_t count;
} TokenRange;

typedef struct {
    GMappedFile *files[WORD_INDEX_FILES];
    const TrieHeader *known;
    const TrieHeader *unknown;
    const CostMatrix *costs;
    const CharacterRule *rules;
    TokenRange unknown_tokens[MOST_CLASSES];
} WordIndex;

/* False if a file is missing or is not laid out as MeCab 0.996 writes it. Close it either way. */
bool word_index_open(WordIndex *index, const char *folder);
void word_index_close(WordIndex *index);

/* The tokens with exactly that spelling in one of the two tries; there may be none. */
TokenRange trie_find(const TrieHeader *trie, Text spelling);

static inline CharacterRule word_index_rule(const WordIndex *index, gunichar character)
{
    return index->rules[character < RULED_CHARACTERS ? character : 0];
}
