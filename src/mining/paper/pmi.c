/* Scores pairs and chooses their arguments exactly as Higashiyama, Onishi and Watanabe do. */
#include "mining/paper/pmi.h"

#include "mining/assemble.h"
#include "mining/paper/candidate.h"
#include "mining/paper/totals.h"
#include "mining/walk.h"

/* Scores this close differ only by rounding. */
static const double TIE = 1e-12;

typedef struct {
    const Task *task;
    Map candidates;
    Assembler assembler;
} PmiScorer;

/* Higashiyama eq. 5: θ(e, e′). */
static uint64_t pair_weight(const Ranking *ranking, const Candidate *candidate)
{
    uint64_t weight = 0;
    for (const CandidateMember *member = candidate->members; member; member = member->next)
        weight += pattern_weight(ranking, member->occurrence->pattern);
    return weight;
}

/* Higashiyama eq. 4. */
static double weighted_pmi(const Ranking *ranking, const Candidate *candidate)
{
    return (double)pair_weight(ranking, candidate) * total_weight(ranking) /
           ((double)event_weight(ranking, candidate->keys[0]) *
            (double)event_weight(ranking, candidate->keys[1]));
}

/* Higashiyama section 4.1. Sets a candidate against each one whose arguments it includes, and drops
 * the loser. */
static void choose_arguments(const Map *candidates, Candidate *whole)
{
    for (PartWalk walk = {candidates, whole}; next_part(&walk);)
        (whole->score > walk.part->score * (1 + TIE) ? walk.part : whole)->dropped = true;
}

static void write_pair(PmiScorer *scorer, const Candidate *candidate)
{
    const Ranking *ranking = scorer->task->ranking;
    Variant name;
    for (int side = 0; side < 2; side++) {
        name.events[side] =
            phrase_select(candidate_side(candidate, side), candidate->subsets[side]);
        ranking_get_name(ranking, candidate->keys[side], &name.events[side]);
    }
    for (const CandidateMember *member = candidate->members; member; member = member->next) {
        const PatternTotal *pattern = map_find(&ranking->patterns, member->occurrence->pattern);
        assembler_add(&scorer->assembler, member->occurrence, pattern->reliability);
    }
    Pair pair = assembler_finish(&scorer->assembler, &name, 1);
    pair.score = candidate->score;
    pair_write(scorer->task->rows, pair_key(&pair), &pair);
}

static void score_group(void *context, const Group *group, Arena *arena)
{
    PmiScorer *scorer = context;
    const Ranking *ranking = scorer->task->ranking;
    Map *candidates = &scorer->candidates;
    find_candidates(ranking, read_occurrences(group, arena), group->count, candidates, arena);
    for (uint32_t i = 0; i < candidates->count; i++) {
        Candidate *candidate = map_value_at(candidates, i);
        candidate->score = weighted_pmi(ranking, candidate);
    }
    for (uint32_t i = 0; i < candidates->count; i++)
        choose_arguments(candidates, map_value_at(candidates, i));
    for (uint32_t i = 0; i < candidates->count; i++) {
        const Candidate *candidate = map_value_at(candidates, i);
        if (!candidate->dropped)
            write_pair(scorer, candidate);
    }
}

static bool score_by_pmi(const Task *task)
{
    PmiScorer scorer = {task, MAP_OF(Candidate), assembler_create()};
    walk_groups(task, score_group, &scorer);
    map_free(&scorer.candidates);
    assembler_free(&scorer.assembler);
    return true;
}

const Step step_score_by_pmi = {N_("scoring pairs"), DATASET_OCCURRENCES, DATASET_PAIRS,
                                score_by_pmi};
