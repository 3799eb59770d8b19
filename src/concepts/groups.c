/* Joins wordings into concepts, concepts into clusters, and names them. */
#include "concepts/groups.h"

#include <math.h>
#include <stdlib.h>

#include "base/characters.h"
#include "base/hash.h"
#include "concepts/outcomes.h"
#include "concepts/rules.h"
#include "concepts/wishes.h"

/* A table with more concepts bears finer rows: the likeness is that for 500 of them, and grows by a
 * step with their logarithm. */
static const float CAUSE_LIKENESS = 0.44F;
static const float LIKENESS_STEP = 0.01F;
/* The judge has learned from causes, and sets other things less far apart. */
static const float OTHER_LIKENESS = 0.5F;
static const float REQUEST_LIKENESS = 0.62F;

/* A row is mixed if it weighs this much, and its name's thing is rare in it but its state common.
 */
static const float LEAST_MIXED = 5;
static const float RARE_SHARE = 0.25F;
static const float COMMON_SHARE = 0.35F;

static const float BARE_QUALITY_COST = 3; /* of a name's clarity */

typedef struct {
    Clustered clustered;
    const Member *commonest;
} TableConcept;

typedef struct {
    const Edit *edit; /* that its unlisted wordings follow */
    Meaning sum;      /* the rest are of the wordings that stay in it */
    float weight;
    Map terms; /* the weight of the wordings that hold each */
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
        member->meaning = &(*concept)->clustered.meaning;
        placing->edit = codebook_place(request->codebook, request->scope, member->saying->text,
                                       member->concept);
    }
    g_ptr_array_sort(concepts, compare_concepts);
    return concepts;
}

static void add_to_cluster(Cluster *cluster, const Placing *placing)
{
    const Clustered *concept = &placing->concept->clustered;
    float weight = placing->member->weight;
    meaning_add(&cluster->sum, &concept->meaning, weight);
    cluster->weight += weight;
    for (uint32_t i = 0; i < concept->gist.count; i++)
        *(float *)map_insert(&cluster->terms, concept->gist.words[i].term, NULL) += weight;
}

static float share_with(const Cluster *cluster, GistWord word)
{
    const float *weight = map_find(&cluster->terms, word.term);
    return weight ? *weight / (cluster->weight + 1e-6F) : 0;
}

/* The share of a cluster that has the rarest of these words. */
static float coverage_of(const Cluster *cluster, const Gist *gist)
{
    float least = 1;
    for (uint32_t i = 0; i < gist->count; i++)
        least = MIN(least, share_with(cluster, gist->words[i]));
    return least;
}

/* 狭い, 分かりにくい and 寒 leave the reader asking what is. */
static bool is_bare_quality(Stories *stories, const Member *member)
{
    Text text = member->saying->text;
    TermId head = gist_head(saying_gist(stories, member->saying)).term;
    bool is_stem =
        text.size == strlen("寒") && term_is_known(head) && word_kind(head) == WORD_ADJECTIVE;
    if (!is_stem && (!text_ends_with(text, TEXT("い")) || text_ends_with(text, TEXT("ない"))))
        return false;
    Tale tale = stories_tale(stories, member->spot.document);
    return !tale_saying(&tale, tale.story.sides[member->spot.side].thing)->text.size;
}

/* A name should be common, central to its row, fit for its table, and short without being empty. */
static float clarity_of(Stories *stories, Topic topic, const Placing *placing,
                        const Cluster *cluster)
{
    const Clustered *concept = &placing->concept->clustered;
    if (topic == TOPIC_OUTCOMES) {
        return (float)concept->leads;
    }
    float centrality = meaning_likeness(&concept->meaning, &cluster->sum) /
                       sqrtf(meaning_likeness(&cluster->sum, &cluster->sum) + 1e-12F);
    float characters = (float)placing->member->saying->text.size / 3;
    Traits traits = *saying_traits(stories, placing->member->saying);
    bool asks = saying_gist(stories, placing->member->saying)->wished ||
                text_ends_with(placing->member->saying->text, TEXT("がある"));
    float fitness = topic == TOPIC_CAUSES ? traits.blame : (float)(topic == TOPIC_REQUESTS && asks);
    if (topic == TOPIC_CAUSES && is_bare_quality(stories, placing->member))
        fitness -= BARE_QUALITY_COST;
    float commonness = logf(concept->weight + 1e-6F) +
                       0.4F * logf(placing->member->weight + 1e-6F) +
                       logf(coverage_of(cluster, &concept->gist) + 1e-6F);
    return commonness + 7 * centrality + fitness + 2 * MIN(traits.substance, 1) -
           0.15F * MAX(characters - 7, 0);
}

static void choose_models(Stories *stories, Topic topic, Placing *placings, uint32_t count,
                          Cluster *clusters)
{
    for (const Placing *placing = placings; placing < placings + count; placing++) {
        Cluster *cluster = placing->concept ? &clusters[placing->concept->clustered.cluster] : NULL;
        if (cluster && !placing->edit)
            add_to_cluster(cluster, placing);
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

/* A row that one fault holds together may have many things, and must not pass for one of them:
 * フックなどが外れる. */
static Text widened(Stories *stories, const Cluster *cluster, Text name)
{
    Tale tale = stories_tale(stories, cluster->model->spot.document);
    const SheetSide *side = &tale.story.sides[cluster->model->spot.side];
    Text thing = tale_saying(&tale, side->thing)->text;
    const char *found = thing.size ? text_find(name, thing) : NULL;
    if (!found || cluster->weight < LEAST_MIXED || text_find(name, TEXT("など")) ||
        share_with(cluster, gist_head(tale_gist(&tale, side->thing))) >= RARE_SHARE ||
        share_with(cluster, gist_head(tale_gist(&tale, side->text))) < COMMON_SHARE)
        return name;
    size_t end = (size_t)(found - name.data) + thing.size;
    if (end == name.size || !char_in(char_at(name, end), U"がをにとのでか"))
        return name;
    Text start = arena_join(&stories->arena, text_slice(name, 0, end), TEXT("など"));
    return arena_join(&stories->arena, start, text_slice(name, end, name.size));
}

static void name_cluster(Stories *stories, const CodingRequest *request, Cluster *cluster)
{
    if (!cluster->model)
        return;
    cluster->name = codebook_synonym(request->codebook, cluster->model->concept);
    if (!cluster->name.size) {
        Text name = as_name(stories, request->topic, cluster->model->saying);
        cluster->name = request->topic == TOPIC_CAUSES ? widened(stories, cluster, name) : name;
    }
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
    if (topic == TOPIC_CAUSES)
        return cluster_in_company(clustered, concepts->len,
                                  CAUSE_LIKENESS +
                                      LIKENESS_STEP * logf((float)(concepts->len + 1) / 500));
    return cluster_concepts(clustered, concepts->len,
                            topic == TOPIC_REQUESTS ? REQUEST_LIKENESS : OTHER_LIKENESS);
}

Groups groups_make(Stories *stories, const CodingRequest *request, Member **members, uint32_t count)
{
    Arena arena = {0};
    qsort(members, count, sizeof(Member *), compare_members);
    Placing *placings = ARENA_NEW0(&arena, Placing, count);
    for (uint32_t i = 0; i < count; i++) {
        placings[i].member = members[i];
        members[i]->group = NO_GROUP;
    }
    g_autoptr(GPtrArray) concepts = find_concepts(stories, request, placings, count, &arena);
    uint32_t cluster_count = cluster_for(request->topic, concepts);
    Cluster *clusters = ARENA_NEW0(&arena, Cluster, cluster_count);
    for (uint32_t i = 0; i < cluster_count; i++)
        clusters[i].terms = MAP_OF(float);
    choose_models(stories, request->topic, placings, count, clusters);
    for (uint32_t i = 0; i < cluster_count; i++) {
        name_cluster(stories, request, &clusters[i]);
        map_free(&clusters[i].terms);
    }

    Groups groups = {g_array_sized_new(FALSE, FALSE, sizeof(RowGroup), cluster_count),
                     MAP_OF(uint32_t), arena};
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
    arena_free(&groups->arena);
}
