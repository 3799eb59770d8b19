/* Finds every spelling of the dictionary that stands in a text. */
#pragma once

#include "syntax/word_index.h"

enum {
    SPOTTED_BYTES = 1536, /* of a text, at most */
};

typedef struct {
    int32_t leaf; /* the base of its leaf in the trie */
    uint16_t end;
    uint32_t shorter; /* the next spelling that starts at the same place, or 0 */
} Spotting;

/* A search from one character, part of the way down the trie. */
typedef struct {
    uint32_t base;
    uint16_t begin;
    uint16_t at;
} TrieWalker;

typedef struct {
    uint32_t longest[SPOTTED_BYTES]; /* by the byte where it starts: a place in `found`, or 0 */
    Spotting *found;
    size_t capacity;
    TrieWalker walkers[SPOTTED_BYTES];
} Spotter;

/* `text` must be valid UTF-8. */
void spotter_search(Spotter *spotter, const TrieHeader *trie, Text text);
void spotter_free(Spotter *spotter);
