/* The three methods of Higashiyama, Onishi and Watanabe, which differ in patterns and weights. */
#include "mining/method.h"

#include "mining/paper/bootstrap.h"
#include "mining/paper/pmi.h"
#include "mining/paper/shapes.h"
#include "mining/paper/totals.h"

/* Events are weighed by their patterns, so those are learned first. */
static bool rank(Ranking *ranking, const Runner *runner, JitaiError **error)
{
    return runner_run(runner, &step_find_occurrences, ranking, error) &&
           bootstrap_patterns(ranking, runner, error) &&
           runner_run(runner, &step_find_events, ranking, error) &&
           runner_run(runner, &step_total_events, ranking, error) &&
           runner_run(runner, &step_score_by_pmi, ranking, error);
}

static uint64_t all_pairs(const Ranking *ranking G_GNUC_UNUSED)
{
    return INT64_MAX;
}

static const Step *const steps[] = {
    &step_find_occurrences,
    &step_survey_seeds,
    &step_propose_pairs,
    &step_find_events,
    &step_total_events,
    &step_score_by_pmi,
    NULL,
};

const Method paper_method = {rank, all_pairs, steps};
