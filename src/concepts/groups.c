/* Joins wordings into concepts, concepts into clusters, and names them. */
#include "concepts/groups.h"

#include <math.h>
#include <stdlib.h>

#include "base/hash.h"
#include "concepts/outcomes.h"
#include "concepts/rules.h"
#include "concepts/wishes.h"

/* The judge has learned from causes, and sets other things less far apart. */
static const float CAUSE_LIKENESS = 0.37F;
static const float OTHER_LIKENESS = 0.5F;
static const float REQUEST_LIKENESS = 0.62F;

typedef struct {
    Clustered clustered;
    const Member *commonest;
} TableConcept;

typedef struct {
    const Edit *edit; /* that its unlisted wordings follow */
    Meaning sum;      /* these three are of the wordings that stay in it */
    const Member *model;
    float clarity;
    Text name;
} Cluster;

typedef struct {
    Member *member;
    TableConcept *concept; /* NULL if it is ignored */
    const Edit *edit;
} Placing;

static int compare_members(const void *first, const void *second)
{
    const Member *a = *(Member *const *)first, *b = *(Member *const *)second;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return text_compare(a->saying->text, b->saying->text);
}

static int compare_concepts(const void *first, const void *second)
{
    const TableConcept *a = *(TableConcept *const *)first, *b = *(TableConcept *const *)second;
    if (a->clustered.weight != b->clustered.weight)
        return a->clustered.weight > b->clustered.weight ? -1 : 1;
    return compare_members(&a->commonest, &b->commonest);
}

/* Returns the concepts, heaviest first. */
static GPtrArray *find_concepts(Stories *stories, const CodingRequest *request, Placing *placings,
                                uint32_t count, Arena *arena)
{
    GPtrArray *concepts = g_ptr_array_new();
    g_auto(Map) by_key = MAP_OF(TableConcept *);
    for (Placing *placing = placings; placing < placings + count; placing++) {
        Member *member = placing->member;
        Gist gist = *saying_gist(stories, member->saying);
        if (!codebook_rewrite(request->codebook, &gist))
            continue;
        member->concept = gist_key(&gist);
        if (request->topic == TOPIC_REQUESTS)
            gist = wish_gist(gist);
        TableConcept **concept = map_insert(&by_key, member->concept, NULL);
        if (!*concept) {
            *concept = ARENA_NEW(arena, TableConcept, 1);
            **concept = (TableConcept){{gist}, member};
            judge_meaning(stories->judge, &gist, &(*concept)->clustered.meaning);
            g_ptr_array_add(concepts, *concept);
        }
        (*concept)->clustered.weight += member->weight;
        placing->concept = *concept;
        placing->edit = codebook_place(request->codebook, request->scope, member->saying->text,
                                       member->concept);
    }
    g_ptr_array_sort(concepts, compare_concepts);
    return concepts;
}

/* A name should be common, central to its row, fit for its table, and short without being empty. */
static float clarity_of(Stories *stories, Topic topic, const Placing *placing,
                        const Cluster *cluster)
{
    const Clustered *concept = &placing->concept->clustered;
    float centrality = meaning_likeness(&concept->meaning, &cluster->sum) /
                       sqrtf(meaning_likeness(&cluster->sum, &cluster->sum) + 1e-12F);
    float characters = (float)placing->member->saying->text.size / 3;
    Traits traits = *saying_traits(stories, placing->member->saying);
    bool asks = saying_gist(stories, placing->member->saying)->wished ||
                text_ends_with(placing->member->saying->text, TEXT("がある"));
    float fitness = topic == TOPIC_CAUSES ? traits.blame : (float)(topic == TOPIC_REQUESTS && asks);
    float commonness = logf(concept->weight + 1e-6F) + 0.4F * logf(placing->member->weight + 1e-6F);
    return commonness + 7 * centrality + fitness + 2 * MIN(traits.substance, 1) -
           0.15F * MAX(characters - 7, 0);
}

static void choose_models(Stories *stories, Topic topic, Placing *placings, uint32_t count,
                          Cluster *clusters)
{
    for (const Placing *placing = placings; placing < placings + count; placing++) {
        Cluster *cluster = placing->concept ? &clusters[placing->concept->clustered.cluster] : NULL;
        if (cluster && !placing->edit)
            meaning_add(&cluster->sum, &placing->concept->clustered.meaning,
                        placing->member->weight);
        else if (cluster && !cluster->edit && placing->edit->kind != EDIT_SPLIT)
            cluster->edit = placing->edit;
    }
    for (const Placing *placing = placings; placing < placings + count; placing++) {
        if (!placing->concept || placing->edit)
            continue;
        Cluster *cluster = &clusters[placing->concept->clustered.cluster];
        const Clustered *clustered = &placing->concept->clustered;
        float clarity = topic == TOPIC_OUTCOMES ? (float)clustered->leads
                                                : clarity_of(stories, topic, placing, cluster);
        if (!cluster->model || clarity > cluster->clarity) {
            cluster->model = placing->member;
            cluster->clarity = clarity;
        }
    }
}

/* 確認不足だ reads better without its だ. */
static Text as_name(Stories *stories, Topic topic, Saying *saying)
{
    TermId head = gist_head(saying_gist(stories, saying)).term;
    if (topic == TOPIC_REQUESTS)
        return wish_name(saying->text, &stories->arena);
    bool is_noun = term_is_known(head) && word_kind(head) == WORD_NOUN;
    return is_noun ? text_without_end(saying->text, TEXT("だ")) : saying->text;
}

static void name_cluster(Stories *stories, const CodingRequest *request, Cluster *cluster)
{
    if (!cluster->model)
        return;
    cluster->name = codebook_synonym(request->codebook, cluster->model->concept);
    if (!cluster->name.size)
        cluster->name = as_name(stories, request->topic, cluster->model->saying);
    const Edit *edit = codebook_place(request->codebook, request->scope, cluster->name, 0);
    if (!cluster->edit && edit && edit->kind != EDIT_SPLIT)
        cluster->edit = edit;
}

uint32_t groups_named(Groups *groups, Text name)
{
    bool added;
    uint32_t *group = map_insert(&groups->by_name, hash_text(name), &added);
    if (added) {
        *group = groups->groups->len;
        g_array_append_val(groups->groups, (RowGroup){name});
    }
    return *group;
}

static void join_group(Groups *groups, const Placing *placing, const Cluster *cluster)
{
    const Edit *edit = placing->edit ? placing->edit : cluster->edit;
    if (edit && edit->kind == EDIT_DROP)
        return;
    Member *member = placing->member;
    member->group = groups_named(groups, edit ? edit->name : cluster->name);
    RowGroup *group = group_at(groups, member->group);
    if (!group->model)
        group->model = edit ? member : cluster->model;
    group->chosen |= edit != NULL;
    group->weight += member->weight;
    meaning_add(&group->sum, &placing->concept->clustered.meaning, member->weight);
}

static uint32_t cluster_for(Topic topic, const GPtrArray *concepts)
{
    Clustered *const *clustered = (Clustered **)concepts->pdata;
    if (topic == TOPIC_OUTCOMES)
        return cluster_outcomes(clustered, concepts->len);
    return cluster_concepts(clustered, concepts->len,
                            topic == TOPIC_CAUSES     ? CAUSE_LIKENESS
                            : topic == TOPIC_REQUESTS ? REQUEST_LIKENESS
                                                      : OTHER_LIKENESS);
}

Groups groups_make(Stories *stories, const CodingRequest *request, Member **members, uint32_t count)
{
    g_auto(Arena) arena = {0};
    qsort(members, count, sizeof(Member *), compare_members);
    Placing *placings = ARENA_NEW0(&arena, Placing, count);
    for (uint32_t i = 0; i < count; i++) {
        placings[i].member = members[i];
        members[i]->group = NO_GROUP;
    }
    g_autoptr(GPtrArray) concepts = find_concepts(stories, request, placings, count, &arena);
    uint32_t cluster_count = cluster_for(request->topic, concepts);
    Cluster *clusters = ARENA_NEW0(&arena, Cluster, cluster_count);
    choose_models(stories, request->topic, placings, count, clusters);
    for (uint32_t i = 0; i < cluster_count; i++)
        name_cluster(stories, request, &clusters[i]);

    Groups groups = {g_array_sized_new(FALSE, FALSE, sizeof(RowGroup), cluster_count),
                     MAP_OF(uint32_t)};
    for (const Placing *placing = placings; placing < placings + count; placing++) {
        if (placing->concept)
            join_group(&groups, placing, &clusters[placing->concept->clustered.cluster]);
    }
    return groups;
}

void groups_free(Groups *groups)
{
    g_array_unref(groups->groups);
    map_free(&groups->by_name);
}
