/* Chooses the features that a network will know. */
#pragma once

#include "base/arena.h"
#include "syntax/network.h"

/* Sets the vocabulary of `table`, CHUNK_FEATURES or BUNSETSU_FEATURES, from two arrays of Sentence.
 * Returns for each row how often training is to leave it out. Both live in `arena`. */
const float *choose_features(MatrixName table, const GArray *exact, const GArray *rough,
                             Arena *arena, FeatureIndex *vocabulary);
