/* Brings into the processor's cache the parts of the dictionary that MeCab is about to read.
 *
 * MeCab looks up the words at one position after another, and waits for memory at most steps. The
 * scout walks from all positions abreast, so that its waits overlap. It changes no result. */
#pragma once

#include <mecab.h>

#include "base/text.h"
#include "syntax/trie_layout.h"

/* Both lie in MeCab's own memory. */
typedef struct {
    const TrieUnit *units;
    const TrieToken *tokens;
} Scout;

/* It stays idle if the dictionary is not laid out as expected. */
Scout scout_of(const mecab_dictionary_info_t *dictionary);

/* Few walkers get far, so it takes several sentences to keep the memory busy. */
enum {
    SCOUTED_BYTES = 1536
};

/* Walks from each character in the first SCOUTED_BYTES. */
void scout_ahead(const Scout *scout, Text text);
