/* Adds to a side's span the subject, the object, the thing, and the words that complete them. */
#include "links/mention.h"

#include "text/word_classes.h"

enum {
    ENOUGH_NODES = 4, /* a wording of so many takes only what it cannot do without */
};

static uint32_t bit_of(const Mentions *mentions, int32_t node)
{
    int32_t distance = mentions->plan.first - 1 - node;
    return distance >= 0 && distance < FARTHEST_WORD && node >= mentions->side->statement
               ? 1U << distance
               : 0;
}

bool is_mentioned(const Mentions *mentions, int32_t node)
{
    return (node >= mentions->plan.first && node <= mentions->plan.node) ||
           mentions->extra & bit_of(mentions, node);
}

static int count_mentions(const Mentions *mentions)
{
    return mentions->plan.node - mentions->plan.first + 1 + __builtin_popcount(mentions->extra);
}

static bool is_plain_thing(const SceneNode *node)
{
    return node->noun && !node->event && node->noun->general.text.size &&
           (node->noun->kind == NOUN_COMMON || node->noun->kind == NOUN_PLACE) &&
           !(node->noun->traits & TRAIT_REASON);
}

/* The subject and the object, and the thing where its own particle places it. */
static bool is_needed_argument(const Mentions *mentions, int32_t index, const Argument *argument)
{
    const SceneNode *nodes = mentions->scene->nodes;
    int32_t thing = mentions->plan.thing;
    if (!argument->particle.size || !nodes[index].noun || argument->attachment == ATTACHMENT_FUSED)
        return false;
    bool core = argument_is_core(argument) && !argument->circumstance &&
                argument->attachment <= ATTACHMENT_TOPIC;
    bool holds_thing = thing != NO_NODE && node_is_owner(&nodes[thing]) &&
                       nodes[thing].head == index && (core || !mentions->plan.linked[index]);
    if (core && mentions->side->event->kind == EVENT_COPULA) /* 届いたのは9月だ */
        return nodes[index].event || !(nodes[index].noun->traits & (TRAIT_REASON | TRAIT_EMPTY));
    return index == thing || holds_thing || (core && is_plain_thing(&nodes[index]));
}

static bool is_needed(const Mentions *mentions, int32_t index, const Argument *argument)
{
    const SceneNode *node = &mentions->scene->nodes[index];
    int32_t thing = mentions->plan.thing;
    if (argument && is_needed_argument(mentions, index, argument))
        return true;
    if (node->head == NO_NODE || !is_mentioned(mentions, node->head))
        return false;
    if (node_is_fused(node))
        return true;
    if (node->event && node->event->connective == CONNECTIVE_QUOTE && node + 1 == mentions->side)
        return !node->pause && mentions->side->event; /* 止まったと(誤認する) */
    if (node_is_owner(node) && (index == thing || (is_plain_thing(node) &&
                                                   node->head == index + 1 && node->head == thing)))
        return true;
    /* The 板を of 板を外す作業中 belongs to a clause that is mentioned. */
    return index == thing && !argument && node->argument && node->argument->particle.size &&
           node->head < mentions->plan.node;
}

/* 配置, 情報 and 手順 leave a reader asking of what. */
static bool wants_modifier(const SceneNode *node)
{
    return node->noun && node->noun->kind != NOUN_TIME &&
           node->noun->traits & (TRAIT_VERBAL | TRAIT_VAGUE | TRAIT_LEANING | TRAIT_EMPTY |
                                 TRAIT_CONTENT | TRAIT_SAYING | TRAIT_CHORE);
}

/* 1時間, and the 点検を of 点検を行う. */
static bool is_mere_part(const SceneNode *node)
{
    return node_is_fused(node) || (node->noun && !node->event && !node->noun->general.text.size);
}

/* Whether the side says little from `first` on: 作業する, 思う, 1件3分, 火炎. */
static bool says_little(const Mentions *mentions, int32_t first)
{
    const SceneNode *side = mentions->side;
    for (int32_t i = first; i < mentions->plan.node; i++) {
        if (is_mentioned(mentions, i) && !is_mere_part(&mentions->scene->nodes[i]))
            return false;
    }
    if (!side->event || side->event->kind >= EVENT_COPULA)
        return !side->noun || !(side->noun->traits & TRAIT_PHENOMENON);
    return side->event->light || side->event->framing;
}

/* Where it happened or went, or how far: レンズに(粉が付く), 駅から(店が遠い). */
static bool is_place(const SceneNode *side, const SceneNode *node, const Argument *argument)
{
    if (!argument || argument->circumstance || !is_plain_thing(node) ||
        node->noun->traits & (TRAIT_EMPTY | TRAIT_TIME))
        return false;
    return text_equal(argument->particle, TEXT("に")) ||
           (side->event->kind == EVENT_ADJECTIVE && (text_equal(argument->particle, TEXT("から")) ||
                                                     text_equal(argument->particle, TEXT("まで"))));
}

/* Who it was tells something of 対応, but nothing of 脇見運転. */
static bool is_telling_modifier(const Mentions *mentions, int32_t index)
{
    const SceneNode *node = &mentions->scene->nodes[index];
    if (node->event)
        return true;
    if (!node->noun || !node->noun->general.text.size ||
        (index && mentions->plan.linked[index - 1] && node[-1].head == index))
        return false;
    return node->noun->kind != NOUN_PERSON || node + 1 != mentions->side ||
           node[1].first == node[1].content;
}

/* Whether the node, which stands just before a mentioned one, makes the wording whole. */
static bool completes(const Mentions *mentions, int32_t index, const Argument *argument)
{
    const SceneNode *node = &mentions->scene->nodes[index];
    if (node->head == NO_NODE || !is_mentioned(mentions, node->head) || node->pause ||
        (node->noun && (node->noun->kind == NOUN_TIME || node->noun->traits & TRAIT_REASON)))
        return false;
    const SceneNode *head = &mentions->scene->nodes[node->head];
    bool linked = mentions->plan.linked[index];
    if (head != mentions->side && head->event && head->event->kind < EVENT_COPULA)
        return !linked && node->argument && node->argument->particle.size &&
               (head->event->light || (head == node + 1 && argument_is_core(node->argument)));
    if (count_mentions(mentions) >= ENOUGH_NODES || linked)
        return false;
    if (argument && argument->attachment == ATTACHMENT_LISTED) /* 道路と(現場が離れる) */
        return text_equal(argument->marker, TEXT("と"));
    if (node_ends_adnominally(node) && head == node + 1 && wants_modifier(head))
        return is_telling_modifier(mentions, index);
    if (head != mentions->side)
        return false;
    bool tied = node_ends_adnominally(node) || node->end[-1].entry->pos == POS_PARTICLE ||
                (argument && argument->particle.size) ||
                (node->noun && node->noun->kind == NOUN_QUANTITY);
    return is_place(head, node, argument) || (tied && says_little(mentions, index + 1));
}

Mentions mentions_choose(const Scene *scene, SidePlan plan)
{
    Mentions mentions = {scene, &scene->nodes[plan.node], plan};
    for (int32_t i = plan.first - 1; bit_of(&mentions, i); i--) {
        const Argument *argument = node_argument(mentions.side, &scene->nodes[i]);
        if (is_needed(&mentions, i, argument) ||
            (is_mentioned(&mentions, i + 1) && completes(&mentions, i, argument)))
            mentions.extra |= bit_of(&mentions, i);
    }
    return mentions;
}
