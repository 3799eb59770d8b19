/* Average linkage among the heaviest concepts; each of the rest then joins a cluster or starts one.
 */
#include "concepts/cluster.h"

#include <math.h>

#include "base/hash.h"
#include "base/map.h"
#include "concepts/linkage.h"

enum {
    CORE_SIZE = 1000,  /* its time grows with the square of this */
    ALWAYS_TRIED = 96, /* of the first clusters, which are the heaviest */
    TRIED_BY_WORD = 6,
    MOST_GAUGED = 300, /* of the heaviest concepts, for a table's fitting likeness */
};

static const float UNRELATED = 0.2F;       /* a likeness too low to need a closer look */
static const float OTHER_ATTRIBUTE = 0.2F; /* the likeness that it costs */
static const float LONELINESS = 0.35F;     /* the share of a lack of nearness that it costs */
static const float LATE_MARGIN = 0.05F;    /* what a concept needs on top to join after the rest */

/* Two concepts draw each other if they are so much more alike than a row needs. */
static const float NEIGHBOURLY = 0.02F;
static const float COMPANY_SHARE = 1.5F; /* the most that is added to a meaning of length 1 */
static const float INERTIA = 0.3F;       /* for each unit of a concept's own pull */

/* Rows part at a likeness this far below that of a concept to its nearest, within bounds. A small
 * table says little about that, and is taken to have some more concepts of the usual kind. */
static const float ROW_REACH = 0.19F;
static const float COARSEST = 0.36F, FINEST = 0.62F;
static const float USUAL_NEARNESS = 0.71F, USUAL_COUNT = 15;

/* A frequent wording counts for more than a rare one, but can't drown it. */
static float pull_of(const Clustered *each)
{
    return sqrtf(each->weight);
}

/* 駐車場が遠い and 駐車場が少ない have most of their meaning in common, and are two causes. They
 * keep the same company, so it may not speak for them. */
static float likeness_of(const Clustered *first, const Clustered *second)
{
    float likeness = meaning_likeness(first->meaning, second->meaning);
    if (likeness < UNRELATED)
        return likeness;
    if (stances_clash(first->stance, second->stance))
        return 0;
    if (!first->attribute || !second->attribute || first->attribute == second->attribute)
        return likeness;
    return (first->alone ? meaning_likeness(first->alone, second->alone) : likeness) -
           OTHER_ATTRIBUTE;
}

/* A concept that has no near neighbour is likely to be a cause of its own, or no cause at all. */
static void hold_off_the_lonely(float *likeness, size_t count)
{
    g_autofree float *nearness = g_new0(float, count);
    float usual = 0, gauged = (float)MIN(count, MOST_GAUGED);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < count; k++)
            nearness[i] = MAX(nearness[i], likeness[i * count + k]);
        usual += i < MOST_GAUGED ? nearness[i] / gauged : 0;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < count; k++)
            likeness[i * count + k] += LONELINESS * ((nearness[i] + nearness[k]) / 2 - usual);
    }
}

static void cluster_core(Clustered *const *concepts, size_t count, float least)
{
    g_autofree float *likeness = g_malloc_n(count, count * sizeof(float));
    g_autofree float *pulls = g_new(float, count);
    g_autofree uint32_t *parents = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < i; k++)
            likeness[i * count + k] = likeness[k * count + i] =
                likeness_of(concepts[i], concepts[k]);
        likeness[i * count + i] = -2;
        pulls[i] = pull_of(concepts[i]);
        parents[i] = (uint32_t)i;
    }
    hold_off_the_lonely(likeness, count);
    link_clusters(&(Linkage){(uint32_t)count, likeness, pulls, parents}, least);
    uint32_t clusters = 0;
    for (uint32_t i = 0; i < count; i++)
        concepts[i]->cluster = parents[i] == i ? clusters++ : concepts[parents[i]]->cluster;
}

typedef struct {
    Meaning sum;
    float pull;
} Centre;

typedef struct {
    uint32_t count;
    uint32_t clusters[TRIED_BY_WORD];
} WordClusters;

typedef struct {
    GArray *centres;
    Map by_word;
    Map ends; /* by a cluster and a scale: whether the cluster is at its low end */
} Gathering;

static bool clashes(const Gathering *gathering, uint32_t cluster, const Clustered *each)
{
    Stance stance = each->stance;
    for (size_t i = 0; i < G_N_ELEMENTS(stance.poles); i++) {
        const bool *low = map_find(&gathering->ends, hash_join(stance.poles[i].scale, cluster));
        if (low && *low != stance.poles[i].low)
            return true;
    }
    return false;
}

/* A word leads to the first clusters that have it, and its last place to the newest. */
static void enter(Gathering *gathering, const Clustered *each)
{
    if (each->cluster >= gathering->centres->len)
        g_array_set_size(gathering->centres, each->cluster + 1);
    Centre *centre = &g_array_index(gathering->centres, Centre, each->cluster);
    meaning_add(&centre->sum, each->meaning, pull_of(each));
    centre->pull += pull_of(each);
    Stance stance = each->stance;
    for (size_t i = 0; i < G_N_ELEMENTS(stance.poles); i++)
        *(bool *)map_insert(&gathering->ends, hash_join(stance.poles[i].scale, each->cluster),
                            NULL) = stance.poles[i].low;
    for (uint32_t i = 0; i < each->gist.count; i++) {
        WordClusters *known = map_insert(&gathering->by_word, each->gist.words[i].term, NULL);
        uint32_t at = 0;
        while (at < known->count && known->clusters[at] != each->cluster)
            at++;
        known->clusters[MIN(at, TRIED_BY_WORD - 1)] = each->cluster;
        known->count = MIN(MAX(known->count, at + 1), TRIED_BY_WORD);
    }
}

static void try_cluster(const Gathering *gathering, uint32_t cluster, Clustered *each, float *best)
{
    const Centre *centre = &g_array_index(gathering->centres, Centre, cluster);
    float likeness = meaning_likeness(&centre->sum, each->meaning) / centre->pull;
    if (likeness > *best && !clashes(gathering, cluster, each)) {
        *best = likeness;
        each->cluster = cluster;
    }
}

static void join_nearest(Gathering *gathering, Clustered *each, float least)
{
    float best = least + LATE_MARGIN;
    each->cluster = gathering->centres->len;
    for (uint32_t cluster = 0; cluster < MIN(gathering->centres->len, ALWAYS_TRIED); cluster++)
        try_cluster(gathering, cluster, each, &best);
    for (uint32_t i = 0; i < each->gist.count; i++) {
        const WordClusters *known = map_find(&gathering->by_word, each->gist.words[i].term);
        for (uint32_t at = 0; known && at < known->count; at++)
            try_cluster(gathering, known->clusters[at], each, &best);
    }
    enter(gathering, each);
}

/* On each scale a cluster takes the end of its heaviest concept there, and one at the other end has
 * to find a place as the rest do. */
uint32_t cluster_concepts(Clustered *const *concepts, uint32_t count, float least)
{
    uint32_t core = MIN(count, CORE_SIZE);
    cluster_core(concepts, core, least);
    g_autoptr(GArray) centres = g_array_new(FALSE, TRUE, sizeof(Centre));
    g_autoptr(GPtrArray) homeless = g_ptr_array_new();
    Gathering gathering = {centres, MAP_OF(WordClusters), MAP_OF(bool)};
    for (uint32_t i = 0; i < count; i++) {
        if (i < core && !clashes(&gathering, concepts[i]->cluster, concepts[i]))
            enter(&gathering, concepts[i]);
        else
            g_ptr_array_add(homeless, concepts[i]);
    }
    for (uint32_t i = 0; i < homeless->len; i++)
        join_nearest(&gathering, homeless->pdata[i], least);
    map_free(&gathering.by_word);
    map_free(&gathering.ends);
    return centres->len;
}

float fitting_likeness(Clustered *const *concepts, uint32_t count)
{
    uint32_t gauged = MIN(count, MOST_GAUGED);
    float nearness[MOST_GAUGED] = {0};
    for (uint32_t i = 0; i < gauged; i++) {
        for (uint32_t k = 0; k < i; k++) {
            float likeness = meaning_likeness(concepts[i]->meaning, concepts[k]->meaning);
            nearness[i] = MAX(nearness[i], likeness);
            nearness[k] = MAX(nearness[k], likeness);
        }
    }
    float sum = USUAL_COUNT * USUAL_NEARNESS;
    for (uint32_t i = 0; i < gauged; i++)
        sum += nearness[i];
    return CLAMP(sum / (USUAL_COUNT + (float)gauged) - ROW_REACH, COARSEST, FINEST);
}

static void add_neighbour(Centre *company, const Clustered *neighbour, float nearness)
{
    meaning_add(&company->sum, neighbour->meaning, nearness * pull_of(neighbour));
    company->pull += nearness * pull_of(neighbour);
}

static Centre *find_companies(Clustered *const *concepts, uint32_t count, float least)
{
    Centre *companies = g_new0(Centre, count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            float nearness = likeness_of(concepts[i], concepts[k]) - least - NEIGHBOURLY;
            if (nearness > 0) {
                add_neighbour(&companies[i], concepts[k], nearness);
                add_neighbour(&companies[k], concepts[i], nearness);
            }
        }
    }
    return companies;
}

uint32_t cluster_in_company(Clustered *const *concepts, uint32_t count, float least)
{
    uint32_t core = MIN(count, CORE_SIZE);
    g_autofree Centre *companies = find_companies(concepts, core, least);
    g_autofree Clustered *drawn = g_new(Clustered, core);
    g_autofree Clustered **all = g_memdup2(concepts, count * sizeof(Clustered *));
    for (uint32_t i = 0; i < core; i++) {
        Centre *company = &companies[i];
        float resistance = company->pull + INERTIA * pull_of(concepts[i]) + 1e-6F;
        meaning_draw(&company->sum, COMPANY_SHARE / resistance, concepts[i]->meaning);
        drawn[i] = *concepts[i];
        drawn[i].alone = drawn[i].meaning;
        drawn[i].meaning = &company->sum;
        all[i] = &drawn[i];
    }
    uint32_t clusters = cluster_concepts(all, count, least);
    for (uint32_t i = 0; i < core; i++)
        concepts[i]->cluster = drawn[i].cluster;
    return clusters;
}
