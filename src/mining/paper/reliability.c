/* The formulas of bootstrapping. */
#include "mining/paper/reliability.h"

/* Higashiyama eq. 3, less the factor N, which Z cancels. */
static double pmi(const PairProfile *pair, PatternCount together, const PatternTotal *pattern)
{
    return (double)together.count / ((double)pair->count * (double)pattern->count);
}

/* Higashiyama eq. 2: r(i) = Σ PMI(i, p) · r(p) / Z. */
double pair_reliability(const Ranking *ranking, const PairProfile *pair)
{
    double sum = 0;
    for (uint64_t i = 0; i < pair->pattern_count; i++) {
        const PatternTotal *pattern = map_find(&ranking->patterns, pair->patterns[i].pattern);
        sum += pmi(pair, pair->patterns[i], pattern) * pattern->reliability;
    }
    return sum;
}

void score_pairs(const Ranking *ranking, PairProfile *trusted, size_t count, size_t seed_count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = MAX(largest, pair_reliability(ranking, &trusted[i]));
    for (size_t i = seed_count; i < count; i++)
        trusted[i].reliability = pair_reliability(ranking, &trusted[i]) / largest;
}

/* Higashiyama eq. 1: r(p) = Σ PMI(i, p) · r(i) / Z. */
static double pattern_reliability(const PatternTotal *pattern, const PairProfile *trusted,
                                  size_t count)
{
    double sum = 0;
    for (const PairProfile *pair = trusted; pair < trusted + count; pair++) {
        for (uint64_t i = 0; i < pair->pattern_count; i++) {
            if (pair->patterns[i].pattern == pattern->pattern.key)
                sum += pmi(pair, pair->patterns[i], pattern) * pair->reliability;
        }
    }
    return sum;
}

void score_patterns(Ranking *ranking, const PairProfile *trusted, size_t count)
{
    double largest = 0;
    for (uint32_t i = 0; i < ranking->patterns.count; i++) {
        PatternTotal *pattern = map_value_at(&ranking->patterns, i);
        pattern->reliability = pattern_reliability(pattern, trusted, count);
        largest = MAX(largest, pattern->reliability);
    }
    for (uint32_t i = 0; i < ranking->patterns.count; i++) {
        PatternTotal *pattern = map_value_at(&ranking->patterns, i);
        pattern->reliability = largest > 0 ? pattern->reliability / largest : 1;
    }
}
