/* The link model's forward steps. */
#include "links/scorer.h"

#include <math.h>

#include "links/compound.h"

LinkScorer *scorer_create(const LinkModel *model)
{
    LinkScorer *scorer = g_aligned_alloc(1, sizeof(LinkScorer), _Alignof(LinkScorer));
    scorer->model = model;
    scorer->sums = sum_cache_create(model);
    scorer->sequence.layers = &model->matrices[READING_LAYERS];
    return scorer;
}

void scorer_destroy(LinkScorer *scorer)
{
    sum_cache_destroy(scorer->sums);
    g_aligned_free(scorer);
}

static inline void add_parts(float *restrict sum, const float *restrict parts, size_t width)
{
    for (size_t k = 0; k < width; k++)
        sum[k] += parts[k];
}

static void cast_pair_parts(LinkScorer *scorer, const Context *contexts, uint32_t first,
                            uint32_t end)
{
    matrix_apply(&scorer->model->matrices[PAIR_LAYER], (const float *)(contexts + first),
                 CONTEXT_WIDTH, end - first, (float *)(scorer->pair_parts + first));
}

static void cast_node_parts(LinkScorer *scorer, const Context *contexts)
{
    const Matrix *matrices = scorer->model->matrices;
    matrix_apply(&matrices[NODE_LAYER], (const float *)contexts, CONTEXT_WIDTH,
                 scorer->sequence.count, (float *)scorer->node_parts);
    for (Bond bond = 0; bond < BOND_COUNT; bond++)
        matrix_sum_rows(&matrices[BOND_OUTPUT], (uint16_t[]){bond}, 1, scorer->bond_weights[bond]);
    matrix_sum_rows(&matrices[THING_OUTPUT], (uint16_t[]){0}, 1, scorer->thing_weights);
}

void scorer_cast_parts(LinkScorer *scorer, const Context *contexts)
{
    cast_node_parts(scorer, contexts);
    cast_pair_parts(scorer, contexts, 0, scorer->sequence.count);
}

void scorer_read(LinkScorer *scorer, const Scene *scene)
{
    Sequence *sequence = &scorer->sequence;
    sequence->count = scene->count;
    sum_nodes(scorer->sums, scene, sequence->contexts);
    sequence_squash(sequence);
    sequence_read(sequence, sequence->contexts);
    cast_node_parts(scorer, sequence->contexts);
}

void scorer_cast_for(LinkScorer *scorer, const Scene *scene, const int32_t *nodes, uint32_t count)
{
    bool needed[LONGEST_SEQUENCE + 1];
    memset(needed, 0, scene->count + 1);
    for (uint32_t i = 0; i < count; i++) {
        for (int32_t node = nodes[i]; node != NO_NODE && !needed[node];
             node = scene->nodes[node].head)
            needed[node] = true;
    }
    for (uint32_t first = 0, end = 0; end <= scene->count; end++) {
        if (needed[end])
            continue;
        cast_pair_parts(scorer, scorer->sequence.contexts, first, end);
        first = end + 1;
    }
}

void pair_describe(const LinkScorer *scorer, const Scene *scene, int32_t left, int32_t right,
                   PairTrial *trial)
{
    Cues cues;
    trial->ends[0] = left;
    trial->ends[1] = right;
    trial->route = route_between(scene, left, right);
    pair_cues(scene, left, right, &trial->route, &cues);
    cue_rows(scorer->model, PAIR_TABLE, &cues, &trial->rows);
}

static inline void rectify(float *hidden, size_t width)
{
    for (size_t k = 0; k < width; k++)
        hidden[k] = hidden[k] > 0 ? hidden[k] : 0;
}

VECTORISED void pair_score(const LinkScorer *scorer, PairTrial *trial)
{
    float *hidden = trial->hidden;
    matrix_sum_rows(&scorer->model->matrices[PAIR_TABLE], trial->rows.rows, trial->rows.count,
                    hidden);
    for (int way = 0; way < 2; way++) {
        add_parts(hidden, scorer->pair_parts[trial->ends[way]].ends[way], PAIR_WIDTH);
        for (uint32_t i = 0; i < trial->route.lengths[way]; i++)
            add_parts(hidden, scorer->pair_parts[trial->route.above[way][i]].above[way],
                      PAIR_WIDTH);
    }
    rectify(hidden, PAIR_WIDTH);
    for (int bond = 0; bond < BOND_COUNT; bond++)
        trial->odds[bond] = dot_product(hidden, scorer->bond_weights[bond], PAIR_WIDTH);
    const PairParts *left = &scorer->pair_parts[trial->ends[0]];
    const PairParts *right = &scorer->pair_parts[trial->ends[1]];
    trial->odds[BOND_CAUSE] +=
        dot_product(left->affinities[0], right->affinities[1], AFFINITY_WIDTH);
    trial->odds[BOND_REASON] +=
        dot_product(right->affinities[0], left->affinities[1], AFFINITY_WIDTH);
}

float odds_to_chances(float *odds, uint32_t count)
{
    float total = 1;
    for (uint32_t i = 0; i < count; i++)
        total += odds[i] = expf(CLAMP(odds[i], -30, 30));
    for (uint32_t i = 0; i < count; i++)
        odds[i] /= total;
    return 1 / total;
}

static bool may_be_thing(const SceneNode *side, const SceneNode *node)
{
    if (!node->noun || node->noun->kind == NOUN_EMPTY)
        return false;
    if (node + 1 == side && node_is_fused(node))
        return false;
    return !node->event || node->event->kind >= EVENT_COPULA || node_argument(node, node);
}

uint32_t list_things(const Scene *scene, int32_t side, bool far, int32_t nouns[MOST_THING_CHOICES])
{
    const SceneNode *nodes = scene->nodes;
    const SceneNode *asker = &nodes[side];
    uint32_t count = 0;
    if (node_has_inner_thing(asker))
        nouns[count++] = side;
    if (asker->head != NO_NODE && may_be_thing(asker, &nodes[asker->head]))
        nouns[count++] = asker->head;
    for (int32_t i = side - 1; i >= (far ? 0 : asker->opener) && count < MOST_THING_CHOICES; i--) {
        if (may_be_thing(asker, &nodes[i]) && (far || node_is_own(scene, side, i)))
            nouns[count++] = i;
    }
    return count;
}

void thing_describe(const LinkScorer *scorer, const Scene *scene, int32_t side, int32_t noun,
                    uint32_t rank, ThingTrial *trial)
{
    Cues cues;
    trial->side = side;
    trial->noun = noun;
    thing_cues(scene, side, noun, rank, &cues);
    cue_rows(scorer->model, THING_TABLE, &cues, &trial->rows);
}

VECTORISED void thing_score(const LinkScorer *scorer, ThingTrial *trial)
{
    const NodeParts *side = &scorer->node_parts[trial->side];
    matrix_sum_rows(&scorer->model->matrices[THING_TABLE], trial->rows.rows, trial->rows.count,
                    trial->hidden);
    add_parts(trial->hidden, side->asks, THING_WIDTH);
    add_parts(trial->hidden, scorer->node_parts[trial->noun].answers, THING_WIDTH);
    rectify(trial->hidden, THING_WIDTH);
    trial->odds =
        dot_product(trial->hidden, scorer->thing_weights, THING_WIDTH) - side->odds[ODDS_NO_THING];
}
