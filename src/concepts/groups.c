/* Joins wordings into concepts, and concepts into clusters, and then applies the codebook. */
#include "concepts/groups.h"

#include <math.h>
#include <stdlib.h>

#include "base/hash.h"
#include "concepts/context.h"
#include "concepts/naming.h"
#include "concepts/outcomes.h"
#include "concepts/rules.h"
#include "concepts/wishes.h"

/* The judge has learned from causes, and sets other things less far apart. */
static const float OTHER_LIKENESS = 0.5F;
static const float REQUEST_LIKENESS = 0.62F;

static const float CLEAR_NEWS = 0.3F; /* the valence from which a wording is good or bad */

typedef struct {
    Clustered clustered;
    const Member *commonest;
} TableConcept;

typedef struct {
    const Edit *edit; /* that its unlisted wordings follow */
    const Member **unlisted;
    uint32_t count;
    Naming naming;
} Cluster;

typedef struct {
    Member *member;
    const Edit *edit;
} Placing;

static int compare_members(const void *first, const void *second)
{
    const Member *a = *(Member *const *)first, *b = *(Member *const *)second;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return a->saying == b->saying ? a->wished - b->wished
                                  : text_compare(a->saying->text, b->saying->text);
}

static int compare_concepts(const void *first, const void *second)
{
    const TableConcept *a = *(TableConcept *const *)first, *b = *(TableConcept *const *)second;
    if (a->clustered.weight != b->clustered.weight)
        return a->clustered.weight > b->clustered.weight ? -1 : 1;
    return compare_members(&a->commonest, &b->commonest);
}

/* One event has effects of both kinds, and 夏物が売れる is no row for 秋物の動きが鈍い. */
static Pole news_pole(float valence)
{
    return fabsf(valence) < CLEAR_NEWS ? (Pole){0} : (Pole){UINT64_MAX, valence < 0};
}

static TableConcept *new_concept(Stories *stories, const CodingRequest *request, const Gist *gist,
                                 const Member *member, Arena *arena)
{
    TableConcept *concept = ARENA_NEW(arena, TableConcept, 1);
    Gist meant = member->wished ? wish_gist(*gist) : *gist;
    Stance stance =
        is_mere_hint(request, member->saying->text, &meant) ? (Stance){0} : gist_stance(&meant);
    if (request->topic == TOPIC_EFFECTS)
        stance.poles[2] = news_pole(saying_traits(stories, member->saying)->valence);
    *concept = (TableConcept){{meant, stance, gist_attribute(&meant)}, member};
    if (request->topic != TOPIC_OUTCOMES) {
        concept->clustered.meaning = ARENA_NEW(arena, Meaning, 1);
        judge_meaning(stories->judge, &concept->clustered.gist, member->saying->text,
                      concept->clustered.meaning);
    }
    return concept;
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
        TableConcept **concept =
            map_insert(&by_key, hash_join(member->concept, member->wished), NULL);
        if (!*concept) {
            *concept = new_concept(stories, request, &gist, member, arena);
            g_ptr_array_add(concepts, *concept);
        }
        member->clustered = &(*concept)->clustered;
        member->clustered->weight += member->weight;
        placing->edit = codebook_place(request->codebook, request->scope, member->saying->text,
                                       member->concept);
    }
    g_ptr_array_sort(concepts, compare_concepts);
    return concepts;
}

/* Gives each cluster the wordings that the codebook doesn't list, and the first line that lists
 * another. */
static void fill_clusters(Cluster *clusters, const Placing *placings, uint32_t count, Arena *arena)
{
    for (const Placing *placing = placings; placing < placings + count; placing++) {
        if (placing->member->clustered)
            clusters[placing->member->clustered->cluster].count++;
    }
    for (const Placing *placing = placings; placing < placings + count; placing++) {
        if (!placing->member->clustered)
            continue;
        Cluster *cluster = &clusters[placing->member->clustered->cluster];
        if (!cluster->unlisted) {
            cluster->unlisted = ARENA_NEW(arena, const Member *, cluster->count);
            cluster->count = 0;
        }
        if (!placing->edit)
            cluster->unlisted[cluster->count++] = placing->member;
        else if (!cluster->edit && placing->edit->kind != EDIT_SPLIT)
            cluster->edit = placing->edit;
    }
}

/* A line may also list a row's name. */
static void settle_cluster(Stories *stories, const CodingRequest *request, Cluster *cluster)
{
    if (!cluster->count)
        return;
    cluster->naming = name_cluster(stories, request, cluster->unlisted, cluster->count);
    const Edit *edit = codebook_place(request->codebook, request->scope, cluster->naming.name, 0);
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
    member->group = groups_named(groups, edit ? edit->name : cluster->naming.name);
    RowGroup *group = group_at(groups, member->group);
    if (!group->model)
        group->model = edit ? member : cluster->naming.model;
    group->chosen |= edit != NULL;
    group->weight += member->weight;
    if (!member->clustered->meaning)
        return;
    if (!group->sum)
        group->sum = ARENA_NEW0(&groups->arena, Meaning, 1);
    meaning_add(group->sum, member->clustered->meaning, member->weight);
}

static uint32_t cluster_for(Stories *stories, Topic topic, const GPtrArray *concepts,
                            const GArray *pulls, Arena *arena)
{
    Clustered *const *clustered = (Clustered **)concepts->pdata;
    if (topic == TOPIC_OUTCOMES)
        return cluster_outcomes(clustered, concepts->len);
    if (topic != TOPIC_CAUSES)
        return cluster_concepts(clustered, concepts->len,
                                topic == TOPIC_REQUESTS ? REQUEST_LIKENESS : OTHER_LIKENESS);
    float least = fitting_likeness(clustered, concepts->len); /* before the pulls blur them */
    apply_pulls(stories, pulls, arena);
    return cluster_in_company(clustered, concepts->len, least);
}

Groups groups_make(Stories *stories, const CodingRequest *request, GPtrArray *members,
                   const GArray *pulls)
{
    Arena arena = {0};
    uint32_t count = members->len;
    g_ptr_array_sort(members, compare_members);
    Placing *placings = ARENA_NEW0(&arena, Placing, count);
    for (uint32_t i = 0; i < count; i++) {
        placings[i].member = members->pdata[i];
        placings[i].member->group = NO_GROUP;
    }
    g_autoptr(GPtrArray) concepts = find_concepts(stories, request, placings, count, &arena);
    uint32_t cluster_count = cluster_for(stories, request->topic, concepts, pulls, &arena);
    Cluster *clusters = ARENA_NEW0(&arena, Cluster, cluster_count);
    fill_clusters(clusters, placings, count, &arena);
    for (uint32_t i = 0; i < cluster_count; i++)
        settle_cluster(stories, request, &clusters[i]);

    Groups groups = {g_array_sized_new(FALSE, FALSE, sizeof(RowGroup), cluster_count),
                     MAP_OF(uint32_t), arena};
    for (const Placing *placing = placings; placing < placings + count; placing++) {
        if (placing->member->clustered)
            join_group(&groups, placing, &clusters[placing->member->clustered->cluster]);
    }
    return groups;
}

void groups_free(Groups *groups)
{
    g_array_unref(groups->groups);
    map_free(&groups->by_name);
    arena_free(&groups->arena);
}
