/* The pieces of a wording, other than its words, that may have a vector of their own. */
#pragma once

#include "concepts/weights.h"

enum {
    LETTERS_READ = 20, /* the last of a text */
    MOST_FRAGMENTS = 2 * WORDS_READ + LETTERS_READ,
};

/* Gives a key to each, and returns their number. `gist` is that of `text`. */
uint32_t wording_fragments(const Gist *gist, Text text, uint32_t keys[MOST_FRAGMENTS]);
