/* A small network that judges a pair from its features. */
#include "mining/evidence/ranker.h"

#include <math.h>

#include "neural/matrix.h"

#include "../../../models/ranker.inc"

enum {
    UNITS = G_N_ELEMENTS(hidden_weights[0]),
};

_Static_assert(G_N_ELEMENTS(hidden_weights) == PAIR_FEATURE_COUNT + 1,
               "the features have changed: run training/pairs/train.py");

double ranker_judge(const PairFeatures *features)
{
    float inputs[PAIR_FEATURE_COUNT];
    memcpy(inputs, features, sizeof inputs);
    float units[UNITS];
    memcpy(units, hidden_weights[PAIR_FEATURE_COUNT], sizeof units);
    add_product((const float *)hidden_weights, PAIR_FEATURE_COUNT, UNITS, inputs, units);
    float odds = output_weights[UNITS][0];
    for (int unit = 0; unit < UNITS; unit++)
        odds += MAX(units[unit], 0) * output_weights[unit][0];
    return 1 / (1 + exp(-(double)odds));
}
