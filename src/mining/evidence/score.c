/* Makes a pair of the tellings of each two concepts. */
#include "mining/evidence/score.h"

#include <math.h>

#include "base/hash.h"
#include "mining/assemble.h"
#include "mining/evidence/phrasing.h"
#include "mining/evidence/ranker.h"
#include "mining/walk.h"

/* In a domain that the network has not seen, it trusts single sentences too much. So a pair is
 * right only if one of its sentences was read rightly, and this is the chance that one was not. */
static const double MISREADING = 0.25;
static const double LEAST_SCORE = 0.01;
/* Of the second event's tellings, the share from which it is taken never to come alone. */
static const float NEARLY_ALWAYS = 0.8F;

typedef struct {
    const Task *task;
    Assembler assembler;
    Describer describer;
    Map variants; /* to the place of one among them */
} PairScorer;

static Relation name_relation(const PairFeatures *features)
{
    const float *kinds = features->kinds;
    if (kinds[TOLD_CAUSE] >= 0.5F)
        return RELATION_CAUSE;
    if (kinds[TOLD_PURPOSE] >= 0.5F)
        return RELATION_PURPOSE;
    if (features->backward_chance < NEARLY_ALWAYS)
        return RELATION_PRECEDENCE;
    return kinds[TOLD_SETTING] >= 0.5F ? RELATION_ENTAILMENT : RELATION_PRESUPPOSITION;
}

/* A reader must ask "what?" of a lone word that the corpus mostly tells of something: 破損する. */
static double clearness(const EventFeatures *event)
{
    return 1 - event->single_word * event->lacks_subject * event->lacks_subject;
}

double evidence_score(const Support *support, const PairFeatures *features)
{
    return ranker_judge(features) * (1 - pow(MISREADING, support->original_count)) *
           clearness(&features->events[0]) * clearness(&features->events[1]);
}

static uint64_t variant_key(const Variant *variant)
{
    return hash_join(phrase_whole_key(&variant->events[0]), phrase_whole_key(&variant->events[1]));
}

/* The pair's name, and then each other wording that is reported. */
static Variant *list_variants(PairScorer *scorer, const Support *support, Arena *arena,
                              uint32_t *count)
{
    Variant *variants = ARENA_NEW(arena, Variant, support->count + 1);
    variants[0] = (Variant){{support->names[0], support->names[1]}};
    Variant core = {{phrase_core(&support->names[0], true), phrase_core(&support->names[1], true)}};
    map_insert(&scorer->variants, variant_key(&core), NULL);
    *count = 1;
    for (const Telling *at = support->tellings; at < support->tellings + support->count; at++) {
        if (!at->head.reported)
            continue;
        Variant variant = {.count = 0};
        for (int side = 0; side < 2; side++)
            variant.events[side] =
                phrase_core(&at->occurrence.events[side], !has_lost_thing(&at->head, side));
        bool added;
        uint32_t *place = map_insert(&scorer->variants, variant_key(&variant), &added);
        if (added)
            variants[ *place = (*count)++] = variant;
        variants[*place].count++;
    }
    map_clear(&scorer->variants);
    return variants;
}

static void score_group(void *context, const Group *group, Arena *arena)
{
    PairScorer *scorer = context;
    const Ranking *ranking = scorer->task->ranking;
    Support support;
    if (!read_support(ranking, group, &scorer->describer.seen, arena, &support))
        return;
    PairFeatures features = describe_pair(ranking, &support, &scorer->describer);
    double score = evidence_score(&support, &features);
    if (score < LEAST_SCORE)
        return;
    for (const Telling *at = support.tellings; at < support.tellings + support.count; at++) {
        bool is_copy = at > support.tellings && at[-1].head.copy_key == at->head.copy_key;
        if (at->head.reported)
            assembler_add(&scorer->assembler, &at->occurrence,
                          is_copy ? 0 : (double)at->head.strength / CONFIDENCE_STEPS);
    }
    uint32_t variant_count;
    Variant *variants = list_variants(scorer, &support, arena, &variant_count);
    Pair pair = assembler_finish(&scorer->assembler, variants, variant_count);
    pair.score = score;
    pair.relation = name_relation(&features);
    pair_write(scorer->task->rows, group->key, &pair);
}

static bool score_by_evidence(const Task *task)
{
    PairScorer scorer = {task, assembler_create(), describer_create(), MAP_OF(uint32_t)};
    walk_groups(task, score_group, &scorer);
    assembler_free(&scorer.assembler);
    describer_free(&scorer.describer);
    map_free(&scorer.variants);
    return true;
}

const Step step_score_by_evidence = {N_("scoring pairs"), DATASET_OCCURRENCES, DATASET_PAIRS,
                                     score_by_evidence};
