/* Chooses the words of a side's text, and the particles that join them. */
#include "links/phrasing.h"

#include "links/compound.h"

enum {
    FARTHEST_WORD = 12, /* nodes before the span */
};

static const Text GA = TEXT_CELL("が");
static const Text WO = TEXT_CELL("を");
static const Text NO = TEXT_CELL("の");

/* A side, and which of the nodes before its span are printed: bit 0 is the nearest. */
typedef struct {
    const Scene *scene;
    const SceneNode *side;
    SidePlan plan;
    uint32_t extra;
} Phrasing;

static uint32_t bit_of(const Phrasing *phrasing, int32_t node)
{
    int32_t distance = phrasing->plan.first - 1 - node;
    return distance >= 0 && distance < FARTHEST_WORD && node >= phrasing->side->opener
               ? 1U << distance
               : 0;
}

static bool is_printed(const Phrasing *phrasing, int32_t node)
{
    return (node >= phrasing->plan.first && node <= phrasing->plan.node) ||
           phrasing->extra & bit_of(phrasing, node);
}

static bool is_plain_thing(const SceneNode *node)
{
    return node->noun && !node->event && node->noun->general.text.size &&
           (node->noun->kind == NOUN_COMMON || node->noun->kind == NOUN_PLACE);
}

static bool is_owner(const SceneNode *node)
{
    return node->noun && node->head != NO_NODE && text_equal(node->end[-1].surface, NO);
}

/* The subject and the object, the thing where its own particle places it, and its owner. */
static void choose_extra(Phrasing *phrasing)
{
    const SceneNode *nodes = phrasing->scene->nodes;
    int32_t thing = phrasing->plan.thing;
    for (int32_t i = phrasing->plan.first - 1; bit_of(phrasing, i); i--) {
        const Argument *argument = node_argument(phrasing->side, &nodes[i]);
        bool holds_thing = i == thing || (thing != NO_NODE && is_owner(&nodes[thing]) &&
                                          nodes[thing].head == i && !phrasing->plan.linked[i]);
        bool wanted = false;
        if (argument && argument->particle.size && nodes[i].noun &&
            argument->attachment != ATTACHMENT_FUSED)
            wanted = holds_thing ||
                     (argument_is_core(argument) && !argument->circumstance &&
                      argument->attachment <= ATTACHMENT_TOPIC && is_plain_thing(&nodes[i]));
        int32_t owned = is_owner(&nodes[i]) ? nodes[i].head : NO_NODE;
        if (owned != NO_NODE && is_printed(phrasing, owned))
            wanted |= i == thing || (is_plain_thing(&nodes[i]) && owned == i + 1 && owned == thing);
        phrasing->extra |= wanted ? bit_of(phrasing, i) : 0;
    }
}

static Text own_case(const SceneNode *side)
{
    return side->event && side->event->transitive ? WO : GA;
}

static void print_node(const Phrasing *phrasing, const SceneNode *node, GString *out, Arena *arena)
{
    const SceneNode *side = phrasing->side;
    const Argument *argument = node_argument(side, node);
    if (argument && argument->attachment == ATTACHMENT_FUSED)
        return;
    Text particle = argument && node->noun && !node->event ? argument->particle : TEXT("");
    if (argument && argument->attachment == ATTACHMENT_LISTED && node->noun)
        particle = argument->marker.size ? argument->marker : TEXT("、");
    /* 計器の確認をしない has become 確認しない. */
    if (!particle.size && is_owner(node) && node->head + 1 == phrasing->plan.node &&
        node_is_fused(side - 1))
        particle = own_case(side);
    text_append(out, particle.size ? node->noun->word.text
                                   : words_as_written(node->first, node->end, arena));
    bool bare_noun = node->noun && !node->event && node->pause && node->content + 2 == node->end;
    text_append(out, !particle.size && bare_noun ? TEXT("、") : particle);
}

/* The first printed argument with this particle, or NO_NODE. */
static int32_t printed_case(const Phrasing *phrasing, Text particle)
{
    for (int32_t i = MAX(phrasing->plan.first - FARTHEST_WORD, 0); i <= phrasing->plan.node; i++) {
        const SceneNode *node = &phrasing->scene->nodes[i];
        const Argument *argument =
            is_printed(phrasing, i) ? node_argument(phrasing->side, node) : NULL;
        if (argument && !node_is_fused(node) && text_equal(argument->particle, particle))
            return i;
    }
    return NO_NODE;
}

/* The particle that puts a thing from elsewhere in front; empty if none would read well. */
static Text particle_for_thing(const Phrasing *phrasing, int32_t first_printed)
{
    const SceneNode *side = phrasing->side;
    const Argument *argument = node_argument(side, &phrasing->scene->nodes[phrasing->plan.thing]);
    if (argument && argument->particle.size)
        return argument->particle;
    if (side->event ? side->event->kind == EVENT_NOUN : !side->content->entry->inflection.size)
        return NO;
    /* Of はさまれる and 下敷きになる the thing is seldom the subject. */
    if (side->event && side->event->voice == VOICE_PASSIVE && !side->event->continuous)
        return TEXT("");
    int32_t filled = printed_case(phrasing, own_case(side));
    if (filled == NO_NODE)
        return own_case(side);
    return filled == first_printed ? NO : TEXT("");
}

void print_side(const Scene *scene, SidePlan plan, Text head, GString *out, Arena *arena)
{
    Phrasing phrasing = {scene, &scene->nodes[plan.node], plan};
    choose_extra(&phrasing);
    int32_t first = plan.first - (int32_t)g_bit_storage(phrasing.extra) + !phrasing.extra;
    Text thing = TEXT("");
    Text particle = TEXT("");
    if (plan.thing != NO_NODE && !is_printed(&phrasing, plan.thing)) {
        const Noun *noun = scene->nodes[plan.thing].noun;
        thing =
            noun->general.text.size > noun->word.text.size ? noun->general.text : noun->word.text;
        particle = particle_for_thing(&phrasing, first);
    }
    if (particle.size) {
        text_append(out, thing);
        text_append(out, particle);
    }
    for (int32_t i = first; i < plan.node; i++) {
        if (is_printed(&phrasing, i))
            print_node(&phrasing, &scene->nodes[i], out, arena);
    }
    const Argument *inner = node_argument(phrasing.side, phrasing.side);
    if (inner && phrasing.side->noun) {
        text_append(out, phrasing.side->noun->word.text);
        text_append(out, inner->particle);
    }
    text_append(out, head);
    if (thing.size && !particle.size)
        g_string_append_printf(out, "（%.*s）", TEXT_ARGS(thing));
}
