/* A small network that judges a pair from its features. */
#include "mining/ranker.h"

#include <math.h>

#include "neural/matrix.h"

#include "../../models/ranker.inc"

/* Outputs are log odds. The first is that the pair is right. Each other is the odds that a relation
 * then holds.
 */
enum {
    UNITS = G_N_ELEMENTS(hidden_weights[0]),
};

_Static_assert(G_N_ELEMENTS(hidden_weights) == FEATURE_COUNT + 1 &&
                   G_N_ELEMENTS(output_weights[0]) == RELATION_COUNT,
               "the features have changed: run training/train_ranker.py");

/* Most right pairs are a precedence, which says least. So the first of these whose odds are good
 * enough is named instead. */
static const struct {
    Relation relation;
    float least_odds;
} telling_relations[] = {
    {RELATION_PURPOSE, 0},
    {RELATION_ENTAILMENT, -0.5F},
    {RELATION_PRESUPPOSITION, 0},
    {RELATION_CAUSE, 0.8F},
};

static Relation name_relation(const float odds[RELATION_COUNT])
{
    for (size_t i = 0; i < G_N_ELEMENTS(telling_relations); i++) {
        if (odds[telling_relations[i].relation] > telling_relations[i].least_odds)
            return telling_relations[i].relation;
    }
    return odds[RELATION_CAUSE] > odds[RELATION_PRECEDENCE] ? RELATION_CAUSE : RELATION_PRECEDENCE;
}

Verdict ranker_judge(const Features *features)
{
    float units[UNITS];
    memcpy(units, hidden_weights[FEATURE_COUNT], sizeof units);
    add_product((const float *)hidden_weights, FEATURE_COUNT, UNITS, features->all, units);
    float odds[RELATION_COUNT];
    memcpy(odds, output_weights[UNITS], sizeof odds);
    for (int unit = 0; unit < UNITS; unit++) {
        for (int i = 0; i < RELATION_COUNT; i++)
            odds[i] += MAX(units[unit], 0) * output_weights[unit][i];
    }
    return (Verdict){1 / (1 + exp(-(double)odds[0])), name_relation(odds)};
}
