/* A built-in vocabulary with a vector of meaning for each word. It needs no setting up. */
#pragma once

#include <stdint.h>

#include "base/text.h"

enum {
    VECTOR_SIZE = 128,  /* the first dimensions say most, so any prefix is a smaller vector */
    VECTOR_SCALE = 250, /* the length of every whole vector */
};

/* The same for every spelling and stem of a word: 漏れる, もれる, 漏れ. 0 is no word. */
typedef uint32_t WordId;

typedef enum {
    WORD_UNKNOWN,
    WORD_NOUN,
    WORD_NAME,
    WORD_VERB,
    WORD_ADJECTIVE,
    WORD_ADVERB,
    WORD_GRAMMAR, /* particles and endings */
} WordKind;

WordId word_find(Text spelling);

/* These three take a word other than 0. */
const int8_t *word_row(WordId word);
WordKind word_kind(WordId word);
/* Eight times the binary logarithm of its rank in frequency: 32 to 141. */
unsigned word_rarity(WordId word);

/* NULL if the spelling is unknown. */
const int8_t *word_vector(Text spelling);

/* The vector of the longest known word that ends a compound: ポンプ in 燃料ポンプ. Else NULL. */
const int8_t *head_vector(Text compound);
