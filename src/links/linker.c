/* Takes each scene through the model, and gathers the sides and links of a document. */
#include "links/linker.h"

#include "links/choice.h"
#include "links/wording.h"
#include "text/word_classes.h"

/* Labellers often name no thing where one does no harm, so that choice counts for less. */
#define NO_THING_WEIGHT 0.5F
#define LEAST_FAR_CHANCE 0.3F

struct Linker {
    LinkScorer *scorer;
    Scene scene;
    GArray *chosen;   /* of NodeLink, in the scene */
    GArray *sides;    /* of Side, in the document */
    GArray *links[2]; /* of Link: the told ones, and the doubtful */
    GString *buffer;
    Arena arena;
    bool only_links;
};

Linker *linker_create(const LinkModel *model)
{
    Linker *linker = g_new(Linker, 1);
    *linker = (Linker){
        .scorer = scorer_create(model),
        .scene = {g_new(SceneNode, LONGEST_SEQUENCE)},
        .chosen = g_array_new(FALSE, FALSE, sizeof(NodeLink)),
        .sides = g_array_new(FALSE, FALSE, sizeof(Side)),
        .links = {g_array_new(FALSE, FALSE, sizeof(Link)), g_array_new(FALSE, FALSE, sizeof(Link))},
        .buffer = g_string_new(NULL),
    };
    return linker;
}

void linker_destroy(Linker *linker)
{
    scorer_destroy(linker->scorer);
    g_free(linker->scene.nodes);
    g_array_unref(linker->chosen);
    g_array_unref(linker->sides);
    g_array_unref(linker->links[0]);
    g_array_unref(linker->links[1]);
    g_string_free(linker->buffer, TRUE);
    arena_free(&linker->arena);
    g_free(linker);
}

static void pool_mentions(const Scene *scene, int32_t side, const int32_t *nouns, float *chances,
                          uint32_t count)
{
    for (uint32_t i = nouns[0] == side; i < count; i++) {
        uint64_t key = scene->nodes[nouns[i]].noun_key;
        for (uint32_t k = i + 1; k < count; k++) {
            if (key == scene->nodes[nouns[k]].noun_key) {
                chances[i] += chances[k];
                chances[k] = 0;
            }
        }
    }
}

/* The 倉庫 of 倉庫で塗装する is not what is painted. */
static bool is_place_of_work(const Scene *scene, int32_t side, int32_t noun)
{
    const SceneNode *node = &scene->nodes[noun];
    const Event *event = scene->nodes[side].event;
    return node->head == side && event && event->transitive && node->argument &&
           node->noun->kind == NOUN_PLACE && text_equal(node->argument->particle, TEXT("で"));
}

/* The めまい of めまいがする is itself what happens. */
static bool is_sensation(const Scene *scene, int32_t noun)
{
    const SceneNode *node = &scene->nodes[noun];
    return node->argument && text_equal(node->argument->particle, TEXT("が")) &&
           text_equal(scene->nodes[node->head].event->predicate.key, TEXT("する"));
}

/* The parser may hang the スレートを of スレートを踏み抜き墜落する on the verb that takes none. */
static bool is_stray_object(const SceneNode *side, const SceneNode *noun)
{
    const Argument *argument = node_argument(side, noun);
    return argument && argument->circumstance && text_equal(argument->particle, TEXT("を")) &&
           argument->attachment == ATTACHMENT_DIRECT && !side->event->transitive;
}

/* A wrong thing from another clause misleads more than none, so it must be likelier; more so the
 * owner of a cause, as in 操作の誤りで追突する. */
static float least_chance(const Scene *scene, int32_t side, int32_t noun, const bool *linked)
{
    int32_t head = scene->nodes[noun].head;
    if (is_stray_object(&scene->nodes[side], &scene->nodes[noun]))
        return 1;
    if (is_place_of_work(scene, side, noun))
        return linked[side] ? 2 * LEAST_FAR_CHANCE : 1;
    if (!node_is_own(scene, side, noun))
        return is_sensation(scene, noun) || node_is_fused(&scene->nodes[noun]) ? 1
                                                                               : LEAST_FAR_CHANCE;
    bool of_cause = noun < side && head != NO_NODE && head < side && linked[head];
    return of_cause ? 2 * LEAST_FAR_CHANCE : 0;
}

/* The vehicle that 同車 stands for, or else the noun itself. */
static int32_t antecedent(const Scene *scene, int32_t noun)
{
    if (!scene->nodes[noun].noun || !node_is_same_vehicle(&scene->nodes[noun]))
        return noun;
    for (int32_t i = noun - 1; i >= 0; i--) {
        const SceneNode *node = &scene->nodes[i];
        if (node->noun && !node->event && !node_is_same_vehicle(node) &&
            node_noun_entry(node)->categories & 1U << CATEGORY_VEHICLE)
            return i;
    }
    return noun;
}

static int32_t choose_thing(const Linker *linker, int32_t side, bool far, const bool *linked)
{
    const Scene *scene = &linker->scene;
    int32_t nouns[MOST_THING_CHOICES];
    float chances[MOST_THING_CHOICES];
    uint32_t count = list_things(scene, side, far, nouns);
    if (!count)
        return NO_NODE;
    ThingTrial trials[MOST_THING_CHOICES];
    for (uint32_t i = 0; i < count; i++)
        thing_describe(linker->scorer, scene, side, nouns[i], i, &trials[i]);
    for (uint32_t i = 0; i < count; i++) {
        thing_score(linker->scorer, &trials[i]);
        chances[i] = trials[i].odds;
    }
    float best_chance = odds_to_chances(chances, count) * NO_THING_WEIGHT;
    pool_mentions(scene, side, nouns, chances, count);
    int32_t best = NO_NODE;
    for (uint32_t i = 0; i < count; i++) {
        if (chances[i] > best_chance && chances[i] > least_chance(scene, side, nouns[i], linked)) {
            best = nouns[i];
            best_chance = chances[i];
        }
    }
    return best == NO_NODE || best == side ? best : antecedent(scene, best);
}

/* The 影響で of 地震の影響で, where 地震 is a side. */
static bool serves_other_side(const SceneNode *nodes, int32_t node, const bool *linked)
{
    return node && linked[node - 1] && nodes[node - 1].head == node && nodes[node].argument &&
           nodes[node].argument->circumstance;
}

/* A span grows leftward over what depends on it, and stops at another link's side. */
static int32_t choose_first(const Linker *linker, int32_t side, const bool *linked)
{
    const SceneNode *nodes = linker->scene.nodes;
    int32_t first = side;
    for (; first > nodes[side].statement; first--) {
        int32_t node = first - 1;
        bool belongs = linker->scorer->node_parts[node].odds[ODDS_BELONGS] > 0 &&
                       nodes[node].head != NO_NODE && nodes[node].head <= side && !linked[node] &&
                       !serves_other_side(nodes, node, linked);
        if (!belongs && !side_needs_more(&linker->scene, side, first))
            break;
    }
    return first;
}

/* Whether a predicate that the rules take for a frame is itself the news. */
static bool frame_tells(const SceneNode *node)
{
    const Event *event = node->event;
    if (event->explains)
        return false;
    /* 分からない and 分かりにくい tell of a trouble, and 思っていた of a mistake. */
    if (event->negated || event->voice == VOICE_POTENTIAL ||
        text_ends_with(event->form.text, TEXT("い")))
        return true;
    if (event->personal)
        return event->past && event->continuous && event->voice == VOICE_ACTIVE;
    /* 受付が9階, 対応が事務的だが, 私は対象外になった */
    if (event->connective == CONNECTIVE_RELATIVE)
        return false;
    return event->kind == EVENT_COPULA ||
           ((event->kind == EVENT_ADJECTIVE || event->connective == CONNECTIVE_END) &&
            node->has_subject);
}

static bool tells_something(const Linker *linker, int32_t index)
{
    const SceneNode *node = &linker->scene.nodes[index];
    if (node->event)
        return !node->event->framing || frame_tells(node);
    if (!node->noun || node->noun->traits & TRAIT_REASON)
        return false;
    bool general = node->noun->general.text.size;
    if (node->head == NO_NODE || node[1].statement > index) /* 駅まで1時間 */
        return general || index > node->statement;
    /* Without a pause it may only tell how: 差が大きく開く. */
    if ((node->pause || text_ends_with(node->end[-1].surface, TEXT("で"))) &&
        node_stated_subject(&linker->scene, index) != NO_NODE)
        return true;
    if (node_is_mere_subject(&linker->scene, index))
        return false;
    bool listed = node->content + 1 + node->pause == node->end; /* 確認不足、 */
    if (listed && node->pause && text_equal(node->content->entry->inflection, TEXT("語幹")))
        return true; /* 真っ暗、 */
    return general && ((listed && node->noun->traits & TRAIT_PHENOMENON) ||
                       linker->scorer->node_parts[index].odds[ODDS_LINKED] > LEAST_LINKED_ODDS);
}

/* A link is as sure as its sides, and as the predicate that states it: 摩耗が原因だろう. */
static Modality link_modality(const Scene *scene, const NodeLink *link)
{
    const SceneNode *cause = &scene->nodes[link->cause];
    Modality modality = node_modality(cause);
    if (modality == MODALITY_FACT)
        modality = node_modality(&scene->nodes[link->effect]);
    const SceneNode *later = &scene->nodes[MAX(link->cause, link->effect)];
    bool is_clause = later->event && later->event->kind != EVENT_NOUN &&
                     later->outer->connective != CONNECTIVE_COMPLEMENT;
    if (modality == MODALITY_FACT && !is_clause && later->governor != NO_NODE)
        modality = node_modality(&scene->nodes[later->governor]);
    return modality;
}

static int by_cause(const void *first, const void *second)
{
    const NodeLink *a = first;
    const NodeLink *b = second;
    return a->cause != b->cause ? a->cause - b->cause : a->effect - b->effect;
}

static void tell_scene(Linker *linker)
{
    const Scene *scene = &linker->scene;
    bool linked[LONGEST_SEQUENCE];
    bool suspected[LONGEST_SEQUENCE];
    uint32_t sides[LONGEST_SEQUENCE];
    memset(linked, 0, scene->count);
    memset(suspected, 0, scene->count);
    g_array_sort(linker->chosen, by_cause);
    const NodeLink *chosen = (const NodeLink *)linker->chosen->data;
    for (guint i = 0; i < linker->chosen->len; i++) {
        bool *marks = chosen[i].told ? linked : suspected;
        marks[chosen[i].cause] = marks[chosen[i].effect] = true;
    }
    for (int32_t i = 0; i < (int32_t)scene->count; i++) {
        bool in_link = linked[i] || suspected[i];
        sides[i] = linker->sides->len;
        if (linker->only_links ? !linked[i] : !in_link && !tells_something(linker, i))
            continue;
        SidePlan plan = {i, choose_first(linker, i, linked),
                         choose_thing(linker, i, in_link, linked), linked};
        Side side = side_word(scene, plan, linker->buffer, &linker->arena);
        g_array_append_val(linker->sides, side);
    }
    for (guint i = 0; i < linker->chosen->len; i++) {
        const NodeLink *found = &chosen[i];
        if (linker->only_links && !found->told)
            continue;
        Link link = {sides[found->cause],
                     sides[found->effect],
                     found->kind,
                     found->confidence,
                     link_modality(scene, found),
                     node_marker(&scene->nodes[found->cause], &linker->arena)};
        g_array_append_val(linker->links[!found->told], link);
    }
}

void linker_begin(Linker *linker, bool only_links)
{
    linker->only_links = only_links;
    g_array_set_size(linker->sides, 0);
    g_array_set_size(linker->links[0], 0);
    g_array_set_size(linker->links[1], 0);
    arena_reset(&linker->arena);
}

void linker_break(Linker *linker)
{
    if (!linker->scene.count)
        return;
    scorer_read(linker->scorer, &linker->scene);
    choose_links(linker->scorer, &linker->scene, linker->chosen);
    tell_scene(linker);
    linker->scene.count = 0;
}

void linker_add(Linker *linker, SceneSentence sentence)
{
    uint32_t count = sentence.sentence->bunsetsu_count;
    for (uint32_t next = 0; next < count;) {
        if (linker->scene.count + count - next > LONGEST_SEQUENCE)
            linker_break(linker);
        next = scene_add(&linker->scene, sentence, next);
    }
}

Story linker_finish(Linker *linker)
{
    linker_break(linker);
    GArray *links = linker->links[0];
    uint32_t told = links->len;
    g_array_append_vals(links, linker->links[1]->data, linker->links[1]->len);
    return (Story){(const Side *)linker->sides->data, linker->sides->len, (const Link *)links->data,
                   told, links->len - told};
}
