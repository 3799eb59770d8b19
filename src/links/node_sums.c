/* Sums each node's cues, and keeps the sums that recur. */
#include "links/node_sums.h"

#include "base/prefetch.h"
#include "vectors/vectors.h"

enum {
    LARGEST_COMPONENT = 64, /* of a word's vector, as the model sees it */
    CACHE_SIZE = 1 << 15,
    SUM_SCALE = 1024, /* of a kept sum */
};

/* What a node's sum needs. All of a scene's are asked for before any is read. */
typedef struct {
    uint64_t keys[RECURRING_GROUPS];
    CueRows neighbours;
} NodePlan;

struct SumCache {
    _Alignas(64) int16_t sums[CACHE_SIZE][BUNSETSU_WIDTH];
    uint64_t keys[CACHE_SIZE];
    const LinkModel *model;
    NodePlan plans[LONGEST_SEQUENCE];
};

void cue_rows(const LinkModel *model, LinkMatrix table, const Cues *cues, CueRows *rows)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < cues->count; i++) {
        int32_t row = feature_index_find(&model->features[table], cues->keys[i]);
        matrix_prefetch_row(&model->matrices[table], (uint32_t)MAX(row, 0));
        rows->rows[count] = (uint16_t)row;
        count += row >= 0;
    }
    rows->count = count;
}

const int8_t *node_vector(const SceneNode *node)
{
    return head_vector(node->content->lemma);
}

VECTORISED void sum_node(const LinkModel *model, const CueRows *rows, const int8_t *vector,
                         float meaning[MEANING_WIDTH], float sum[BUNSETSU_WIDTH])
{
    static const int8_t none[MEANING_WIDTH] = {0};
    int8_t components[MEANING_WIDTH];
    memcpy(components, vector ? vector : none, sizeof components);
    for (size_t k = 0; k < MEANING_WIDTH; k++)
        meaning[k] =
            (float)CLAMP(components[k], -LARGEST_COMPONENT, LARGEST_COMPONENT) / LARGEST_COMPONENT;
    float share[BUNSETSU_WIDTH];
    matrix_apply(&model->matrices[MEANING_LAYER], meaning, 0, 1, share);
    matrix_sum_rows(&model->matrices[NODE_TABLE], rows->rows, rows->count, sum);
    for (size_t k = 0; k < BUNSETSU_WIDTH; k++)
        sum[k] += share[k];
}

SumCache *sum_cache_create(const LinkModel *model)
{
    SumCache *cache = g_aligned_alloc(1, sizeof(SumCache), _Alignof(SumCache));
    memset(cache->keys, 0, sizeof cache->keys);
    cache->model = model;
    return cache;
}

void sum_cache_destroy(SumCache *cache)
{
    g_aligned_free(cache);
}

static void group_rows(const LinkModel *model, const Scene *scene, int32_t node, CueGroup group,
                       CueRows *rows)
{
    Cues cues;
    cues.count = 0;
    node_cues(scene, node, group, &cues);
    cue_rows(model, NODE_TABLE, &cues, rows);
}

VECTORISED static void sum_group(const LinkModel *model, const Scene *scene, int32_t node,
                                 CueGroup group, int16_t *restrict kept)
{
    CueRows rows;
    group_rows(model, scene, node, group, &rows);
    float meaning[MEANING_WIDTH];
    float sum[BUNSETSU_WIDTH];
    if (group == GROUP_WORD)
        sum_node(model, &rows, node_vector(&scene->nodes[node]), meaning, sum);
    else
        matrix_sum_rows(&model->matrices[NODE_TABLE], rows.rows, rows.count, sum);
    for (size_t k = 0; k < BUNSETSU_WIDTH; k++)
        kept[k] = (int16_t)CLAMP(sum[k] * SUM_SCALE, INT16_MIN, INT16_MAX);
}

static void plan_node(SumCache *cache, const Scene *scene, int32_t node)
{
    NodePlan *plan = &cache->plans[node];
    node_group_keys(scene, node, plan->keys);
    for (CueGroup group = 0; group < RECURRING_GROUPS; group++) {
        size_t slot = plan->keys[group] % CACHE_SIZE;
        prefetch_line(&cache->keys[slot]);
        prefetch_line(cache->sums[slot]);
        prefetch_line(cache->sums[slot] + BUNSETSU_WIDTH / 2);
    }
    group_rows(cache->model, scene, node, GROUP_NEIGHBOURS, &plan->neighbours);
}

VECTORISED void sum_nodes(SumCache *cache, const Scene *scene, Context *contexts)
{
    for (int32_t node = 0; node < (int32_t)scene->count; node++)
        plan_node(cache, scene, node);
    for (int32_t node = 0; node < (int32_t)scene->count; node++) {
        const NodePlan *plan = &cache->plans[node];
        float *restrict own = contexts[node].own;
        matrix_sum_rows(&cache->model->matrices[NODE_TABLE], plan->neighbours.rows,
                        plan->neighbours.count, own);
        for (CueGroup group = 0; group < RECURRING_GROUPS; group++) {
            size_t slot = plan->keys[group] % CACHE_SIZE;
            if (cache->keys[slot] != plan->keys[group]) {
                sum_group(cache->model, scene, node, group, cache->sums[slot]);
                cache->keys[slot] = plan->keys[group];
            }
            for (size_t k = 0; k < BUNSETSU_WIDTH; k++)
                own[k] += (float)cache->sums[slot][k] * (1.0F / SUM_SCALE);
        }
    }
}
