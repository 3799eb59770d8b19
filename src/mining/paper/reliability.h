/* The formulas of bootstrapping, over how often each pair occurs with each pattern. */
#pragma once

#include "mining/ranking.h"

typedef struct {
    uint64_t key;       /* of its occurrences; for a seed, its number */
    double reliability; /* for a proposed pair, not yet scaled to 1 */
    uint64_t count;
    uint64_t pattern_count;
    PatternCount *patterns;
} PairProfile;

/* Sets r(p) of every pattern from the trusted pairs. With none, every pattern has 1. */
void score_patterns(Ranking *ranking, const PairProfile *trusted, size_t count);

/* Sets r(i) of the trusted pairs after the first `seed_count`, which keep their 1. */
void score_pairs(const Ranking *ranking, PairProfile *trusted, size_t count, size_t seed_count);

/* r(i) before it is divided by Z. */
double pair_reliability(const Ranking *ranking, const PairProfile *pair);
