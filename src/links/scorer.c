/* The link model's forward steps. */
#include "links/scorer.h"

#include <math.h>

#include "links/compound.h"

Scorer *scorer_create(const LinkModel *model)
{
    Scorer *scorer = g_aligned_alloc(1, sizeof(Scorer), _Alignof(Scorer));
    scorer->model = model;
    scorer->sequence.layers = &model->matrices[READING_LAYERS];
    return scorer;
}

void scorer_destroy(Scorer *scorer)
{
    g_aligned_free(scorer);
}

void cue_rows(const LinkModel *model, LinkMatrix table, const Cues *cues, CueRows *rows)
{
    rows->count = 0;
    for (uint32_t i = 0; i < cues->count; i++) {
        int32_t row = feature_index_find(&model->features[table], cues->keys[i]);
        rows->rows[rows->count] = (uint16_t)row;
        rows->count += row >= 0;
    }
}

static inline void add_parts(float *restrict sum, const float *restrict parts, size_t width)
{
    for (size_t k = 0; k < width; k++)
        sum[k] += parts[k];
}

VECTORISED void scorer_sum_node(Scorer *scorer, uint32_t node, const CueRows *rows,
                                const int8_t *vector)
{
    static const int8_t none[MEANING_WIDTH] = {0};
    const Matrix *matrices = scorer->model->matrices;
    float *own = scorer->sequence.contexts[node].own;
    float *meaning = scorer->meanings[node];
    vector = vector ? vector : none;
    for (size_t k = 0; k < MEANING_WIDTH; k++)
        meaning[k] = (float)CLAMP(vector[k], -64, 64) / 64;
    float share[BUNSETSU_WIDTH];
    matrix_apply(&matrices[MEANING_LAYER], meaning, 0, 1, share);
    matrix_sum_rows(&matrices[NODE_TABLE], rows->rows, rows->count, own);
    add_parts(own, share, BUNSETSU_WIDTH);
}

void scorer_cast_parts(Scorer *scorer, const Context *contexts)
{
    const Matrix *matrices = scorer->model->matrices;
    uint32_t count = scorer->sequence.count;
    matrix_apply(&matrices[PAIR_LAYER], (const float *)contexts, CONTEXT_WIDTH, count,
                 (float *)scorer->pair_parts);
    matrix_apply(&matrices[NODE_LAYER], (const float *)contexts, CONTEXT_WIDTH, count,
                 (float *)scorer->node_parts);
    for (uint16_t bond = 0; bond < BOND_COUNT; bond++)
        matrix_sum_rows(&matrices[BOND_OUTPUT], &bond, 1, scorer->bond_weights[bond]);
    matrix_sum_rows(&matrices[THING_OUTPUT], (uint16_t[]){0}, 1, scorer->thing_weights);
}

void scorer_read(Scorer *scorer, const Scene *scene)
{
    Sequence *sequence = &scorer->sequence;
    sequence->count = scene->count;
    for (uint32_t i = 0; i < scene->count; i++) {
        Cues cues;
        CueRows rows;
        node_cues(scene, (int32_t)i, &cues);
        cue_rows(scorer->model, NODE_TABLE, &cues, &rows);
        scorer_sum_node(scorer, i, &rows, scene->nodes[i].vector);
    }
    sequence_squash(sequence);
    sequence_read(sequence, sequence->contexts);
    scorer_cast_parts(scorer, sequence->contexts);
}

void pair_describe(const Scorer *scorer, const Scene *scene, int32_t left, int32_t right,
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

VECTORISED void pair_score(const Scorer *scorer, PairTrial *trial)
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
    const NodeParts *left = &scorer->node_parts[trial->ends[0]];
    const NodeParts *right = &scorer->node_parts[trial->ends[1]];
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

static bool may_be_thing(const SceneNode *node)
{
    return node->noun && node->noun->kind != NOUN_EMPTY &&
           (!node->event || node->event->kind >= EVENT_COPULA || node_argument(node, node));
}

uint32_t list_things(const Scene *scene, int32_t side, bool far, int32_t nouns[MOST_THING_CHOICES])
{
    const SceneNode *nodes = scene->nodes;
    uint32_t count = 0;
    if (node_has_inner_thing(&nodes[side]))
        nouns[count++] = side;
    int32_t above = nodes[side].head;
    if (above != NO_NODE && may_be_thing(&nodes[above]))
        nouns[count++] = above;
    for (int32_t i = side - 1; i >= (far ? 0 : nodes[side].opener) && count < MOST_THING_CHOICES;
         i--) {
        if (may_be_thing(&nodes[i]) && (far || nodes[i].governor == side || nodes[i].head == side ||
                                        node_argument(&nodes[side], &nodes[i])))
            nouns[count++] = i;
    }
    return count;
}

void thing_describe(const Scorer *scorer, const Scene *scene, int32_t side, int32_t noun,
                    uint32_t rank, ThingTrial *trial)
{
    Cues cues;
    trial->side = side;
    trial->noun = noun;
    thing_cues(scene, side, noun, rank, &cues);
    cue_rows(scorer->model, THING_TABLE, &cues, &trial->rows);
}

VECTORISED void thing_score(const Scorer *scorer, ThingTrial *trial)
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
