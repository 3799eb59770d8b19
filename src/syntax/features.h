/* What the networks see of a word: hashes of its tag, its inflection, its categories and so on. */
#pragma once

#include "syntax/entry.h"

enum {
    MOST_TRAITS = 10,
};

/* A word has other features in each place that it can take. */
typedef enum {
    PLACE_CHUNKER,
    PLACE_LEADING, /* before the bunsetsu's content word */
    PLACE_CONTENT,
    PLACE_TRAILING, /* after it */
    PLACE_ENDING,
    PLACE_COUNT,
} FeaturePlace;

/* Returns how many keys it has set. */
uint32_t entry_features(const Entry *entry, FeaturePlace place, uint32_t keys[MOST_TRAITS]);

/* Numbers that are equal for two words when those are alike in that respect. */
typedef struct {
    uint32_t tag;
    uint32_t word; /* 0 for a name, a number or an unknown word */
    uint32_t ending;
} Likeness;

Likeness entry_likeness(const Entry *entry);
