/* Names a row by a wording that is common, central and short. */
#include "concepts/naming.h"

#include <math.h>

#include "base/characters.h"
#include "concepts/rules.h"
#include "concepts/wishes.h"

enum {
    MOST_TRIED = 200 /* of a row's wordings, as its name */
};

/* A row is mixed if it weighs this much, and its name's thing is rare in it but its state common.
 */
static const float LEAST_MIXED = 5;
static const float RARE_SHARE = 0.25F;
static const float COMMON_SHARE = 0.35F;

static const float BARENESS_COST = 3; /* of a name's clarity */

typedef struct {
    Meaning sum;
    float weight;
    Map terms; /* the weight of the wordings that hold each */
} Cluster;

static void add_to_cluster(Cluster *cluster, const Member *member)
{
    const Gist *gist = &member->clustered->gist;
    meaning_add(&cluster->sum, member->clustered->meaning, member->weight);
    cluster->weight += member->weight;
    for (uint32_t i = 0; i < gist->count; i++)
        *(float *)map_insert(&cluster->terms, gist->words[i].term, NULL) += member->weight;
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

/* 狭い, 分かりにくい and 寒くなる leave the reader asking what is. */
static bool is_bare_quality(const Gist *gist)
{
    for (uint32_t i = 0; i < gist->count; i++) {
        TermId term = gist->words[i].term;
        if (gist->words[i].tie != TIE_NONE || !term_is_known(term) || word_kind(term) < WORD_VERB)
            return false;
    }
    return gist->count && word_kind(gist_head(gist).term) != WORD_VERB;
}

bool is_mere_hint(const CodingRequest *request, Text wording, const Gist *gist)
{
    GistWord head = gist_head(gist);
    return request->topic == TOPIC_CAUSES && request->spots->side == NO_SIDE &&
           gist->ends_in_head && !head.denied && !head.family && !gist->wished &&
           !char_is_hiragana(char_before(wording, wording.size));
}

/* A name should be common, central to its row, fit for its table, and short without being empty. */
static float clarity_of(Stories *stories, const CodingRequest *request, const Member *member,
                        const Cluster *cluster)
{
    Topic topic = request->topic;
    const Clustered *concept = member->clustered;
    float centrality =
        meaning_likeness(concept->meaning, &cluster->sum) / meaning_length(&cluster->sum);
    float characters = (float)member->saying->text.size / 3;
    Traits traits = *saying_traits(stories, member->saying);
    bool asks = saying_gist(stories, member->saying)->wished ||
                text_ends_with(member->saying->text, TEXT("がある"));
    float fitness = topic == TOPIC_CAUSES ? traits.blame : (float)(topic == TOPIC_REQUESTS && asks);
    if ((topic == TOPIC_CAUSES && is_bare_quality(&concept->gist)) ||
        is_mere_hint(request, member->saying->text, &concept->gist))
        fitness -= BARENESS_COST;
    float commonness = logf(concept->weight + 1e-6F) + 0.4F * logf(member->weight + 1e-6F) +
                       logf(coverage_of(cluster, &concept->gist) + 1e-6F);
    return commonness + 5 * centrality + fitness + 2 * MIN(traits.substance, 1) -
           0.15F * MAX(characters - 7, 0);
}

/* 確認不足だ reads better without its だ. */
static Text as_name(Stories *stories, const Member *member)
{
    Saying *saying = member->saying;
    if (member->wished)
        return wish_name(saying->text, &stories->arena);
    TermId head = gist_head(saying_gist(stories, saying)).term;
    bool is_noun = term_is_known(head) && word_kind(head) == WORD_NOUN;
    return is_noun ? text_without_end(saying->text, TEXT("だ")) : saying->text;
}

/* A row that one fault holds together may have many things, and must not pass for one of them:
 * フックなどが外れる. */
static Text widened(Stories *stories, const Cluster *cluster, Spot spot, Text name)
{
    Tale tale = stories_tale(stories, spot.document);
    const SheetSide *side = &tale.story.sides[spot.side];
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

/* Whether most of the faults that have an attribute have another than `model`'s: 遠い, 古い, 狭い.
 */
static bool has_other_faults(const Member *model, const Member *const *members, uint32_t count)
{
    float own = 0, others = 0;
    for (uint32_t i = 0; i < count && model->clustered->attribute; i++) {
        uint32_t attribute = members[i]->clustered->attribute;
        if (attribute == model->clustered->attribute)
            own += members[i]->weight;
        else if (attribute)
            others += members[i]->weight;
    }
    return others > own && own + others >= LEAST_MIXED;
}

static const Member *clearest(Stories *stories, const CodingRequest *request,
                              const Member *const *members, uint32_t count, const Cluster *cluster)
{
    const Member *best = members[0];
    float most = -INFINITY;
    for (uint32_t i = 0; i < MIN(count, MOST_TRIED); i++) {
        float clarity = clarity_of(stories, request, members[i], cluster);
        if (clarity > most) {
            best = members[i];
            most = clarity;
        }
    }
    return best;
}

/* An outcome's name must find all that it counts. */
static const Member *leader(const Member *const *members, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (members[i]->clustered->leads)
            return members[i];
    }
    return members[0];
}

Naming name_cluster(Stories *stories, const CodingRequest *request, const Member *const *members,
                    uint32_t count)
{
    Topic topic = request->topic;
    bool has_choice = count > 1 && topic != TOPIC_OUTCOMES;
    Cluster cluster = {.terms = MAP_OF(float)};
    for (uint32_t i = 0; has_choice && i < count; i++)
        add_to_cluster(&cluster, members[i]);
    const Member *model =
        has_choice ? clearest(stories, request, members, count, &cluster) : leader(members, count);
    Text name = codebook_synonym(request->codebook, model->concept);
    if (!name.size) {
        name = as_name(stories, model);
        if (has_choice && !model->wished)
            name = widened(stories, &cluster, model->spot, name);
        if (has_choice && !text_find(name, TEXT("など")) && has_other_faults(model, members, count))
            name = arena_join(&stories->arena, name, TEXT("など"));
    }
    map_free(&cluster.terms);
    return (Naming){model, name};
}
