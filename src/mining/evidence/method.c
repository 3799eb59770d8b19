/* The default method: it counts what reports tell of concepts, and a network weighs the evidence.
 */
#include "mining/method.h"

#include "mining/evidence/score.h"
#include "mining/evidence/totals.h"
#include "mining/seeds.h"

enum {
    PAIRS_ALWAYS_KEPT = 2000,
    SIDES_PER_PAIR = 18,
};

/* Seeds move a pattern's odds as if this many hits had confirmed them, and by this factor at most.
 */
static const double PRIOR_HITS = 8;
static const double LARGEST_SHIFT = 2;

/* A pattern starts at the mean strength of its tellings. Its odds then move by how far its seeds'
 * hits exceed its share of them. */
static void score_patterns(Map *patterns)
{
    uint64_t strength = 1;
    uint64_t hits = 0;
    for (uint32_t i = 0; i < patterns->count; i++) {
        const PatternTotal *pattern = map_value_at(patterns, i);
        strength += pattern->strength;
        hits += pattern->seed_hits;
    }
    for (uint32_t i = 0; i < patterns->count; i++) {
        PatternTotal *pattern = map_value_at(patterns, i);
        double prior =
            ((double)pattern->strength / CONFIDENCE_STEPS + 0.5) / ((double)pattern->count + 1);
        double expected = (double)hits * (double)pattern->strength / (double)strength;
        double shift = ((double)pattern->seed_hits + PRIOR_HITS) / (expected + PRIOR_HITS);
        double shifted = prior * CLAMP(shift, 1 / LARGEST_SHIFT, LARGEST_SHIFT);
        pattern->reliability = shifted / (shifted + 1 - prior);
    }
}

static void report_seeds(Ranking *ranking, const JitaiObserver *observer)
{
    g_autofree bool *occurs = g_new0(bool, ranking->lexicon->seeds->len + 1);
    for (ByteReader in = {text_of_buffer(ranking->collected)}; in.rest.size;)
        occurs[bytes_get_below(&in, ranking->lexicon->seeds->len)] = true;
    g_string_truncate(ranking->collected, 0);
    seeds_report_missing(ranking, occurs, observer);
}

bool count_tellings(Ranking *ranking, const Runner *runner, JitaiError **error)
{
    seeds_trust(ranking);
    if (!runner_run(runner, &step_find_tellings, ranking, error))
        return false;
    report_seeds(ranking, runner->observer);
    score_patterns(&ranking->patterns);
    return runner_run(runner, &step_total_concepts, ranking, error) &&
           runner_run(runner, &step_group_tellings, ranking, error);
}

static bool rank(Ranking *ranking, const Runner *runner, JitaiError **error)
{
    return count_tellings(ranking, runner, error) &&
           runner_run(runner, &step_score_by_evidence, ranking, error);
}

static uint64_t most_pairs(const Ranking *ranking)
{
    return PAIRS_ALWAYS_KEPT + ranking->total / SIDES_PER_PAIR;
}

static const Step *const steps[] = {&step_find_tellings, &step_total_concepts, &step_group_tellings,
                                    &step_score_by_evidence, NULL};

const Method evidence_method = {rank, most_pairs, steps};
