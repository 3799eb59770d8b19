/* Adds to a side's span the subject, the object, the thing, and the words that complete them. */
#include "links/mention.h"

#include "base/characters.h"
#include "text/word_classes.h"

enum {
    FEW_NODES = 2,    /* a wording of so many has room for who it was, and for a list */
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

/* The 隣が of 隣が工場で、うるさい belongs to the statement between. */
static bool is_taken_subject(const Scene *scene, int32_t side, int32_t noun)
{
    const Event *event = scene->nodes[side].event;
    if (!event || event->kind != EVENT_ADJECTIVE)
        return false;
    int32_t next = noun + 1;
    while (next < side && node_is_owner(&scene->nodes[next]))
        next++;
    return next < side && scene->nodes[next].pause && node_stated_subject(scene, next) == noun;
}

bool thing_is_spent(const Scene *scene, SidePlan plan)
{
    const SceneNode *thing = &scene->nodes[plan.thing];
    const Event *event = scene->nodes[plan.node].event;
    if (is_taken_subject(scene, plan.node, plan.thing))
        return true;
    if (!event || event->kind != EVENT_VERB || event->transitive || event->light || event->meets ||
        event->voice != VOICE_ACTIVE || node_is_own(scene, plan.node, plan.thing))
        return false;
    /* Another clause's deed or lack is no subject: 目測を誤り接触した, 合図なしに動かし接触した. */
    if (text_equal(thing->content->surface, TEXT("なし")))
        return true;
    bool subject = thing->argument && text_equal(thing->argument->particle, TEXT("が"));
    return !subject && thing->noun->traits & TRAIT_VERBAL &&
           node_noun_entry(thing)->categories == 1U << CATEGORY_ABSTRACT;
}

/* The subject and the object, and the thing where its own particle places it. */
static bool is_needed_argument(const Mentions *mentions, int32_t index, const Argument *argument)
{
    const SceneNode *nodes = mentions->scene->nodes;
    int32_t thing = mentions->plan.thing;
    if (!argument->particle.size || !nodes[index].noun ||
        argument->attachment == ATTACHMENT_FUSED ||
        is_taken_subject(mentions->scene, mentions->plan.node, index))
        return false;
    if (argument->circumstance && text_equal(argument->particle, TEXT("を")) &&
        !mentions->side->event->transitive)
        return false;
    bool core = argument_is_core(argument) && !argument->circumstance &&
                argument->attachment <= ATTACHMENT_TOPIC;
    bool holds_thing = thing != NO_NODE && node_is_owner(&nodes[thing]) &&
                       nodes[thing].head == index && (core || !mentions->plan.linked[index]);
    if (core && mentions->side->event->kind == EVENT_COPULA) /* 届いたのは9月だ */
        return nodes[index].event || !(nodes[index].noun->traits & (TRAIT_REASON | TRAIT_EMPTY));
    return index == thing || holds_thing || (core && is_plain_thing(&nodes[index]));
}

/* The parser cuts some compounds: 玉掛け|ワイヤー, and 直接|雇用 with what it takes for an adverb.
 */
static bool starts_compound(const SceneNode *node, int32_t index)
{
    const SceneNode *next = node + 1;
    if (node->content + 1 != node->end || node->event || !node->noun || !next->noun ||
        next->first->entry->pos != POS_NOUN || next->noun->kind >= NOUN_TIME)
        return false;
    if (node->content->entry->pos == POS_ADVERB)
        return !next->event && next->first->entry->subpos == SUBPOS_VERBAL_NOUN &&
               char_is_kanji(char_at(node->content->surface, 0)) &&
               node_ends_in(next, TEXT("が")) && next->head == node->head;
    return node->head == index + 1 && node->noun->kind < NOUN_TIME && !node->argument &&
           node->content->entry->pos != POS_CONJUNCTION &&
           node->content->entry->subpos != SUBPOS_ADVERBIAL_NOUN;
}

/* The clause that holds the thing, between it and the wording: 窓の(ない)部屋,
 * 傷が(付くのを)避ける. */
static bool carries_thing(const Mentions *mentions, int32_t index)
{
    const SceneNode *nodes = mentions->scene->nodes;
    const SceneNode *node = &nodes[index];
    int32_t thing = mentions->plan.thing;
    if (thing == NO_NODE || nodes[thing].head != index || !node->event || node->pause ||
        node->head != index + 1 || thing + FEW_NODES < index)
        return false;
    Connective connective = node->outer->connective;
    return connective == CONNECTIVE_RELATIVE || connective == CONNECTIVE_COMPLEMENT ||
           connective == CONNECTIVE_QUOTE;
}

static bool is_needed(const Mentions *mentions, int32_t index, const Argument *argument)
{
    const SceneNode *node = &mentions->scene->nodes[index];
    int32_t thing = mentions->plan.thing;
    if (argument && is_needed_argument(mentions, index, argument))
        return true;
    if (is_mentioned(mentions, index + 1) && starts_compound(node, index))
        return true;
    if (node->head == NO_NODE || !is_mentioned(mentions, node->head))
        return false;
    if (node_is_fused(node) || carries_thing(mentions, index))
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

/* 配置, 手順, 正面 and 角 leave a reader asking of what. */
static bool wants_modifier(const SceneNode *node)
{
    const Noun *noun = node->noun;
    if (!noun || noun->kind == NOUN_TIME)
        return false;
    if (noun->traits & (TRAIT_VERBAL | TRAIT_VAGUE | TRAIT_LEANING | TRAIT_EMPTY | TRAIT_CONTENT |
                        TRAIT_SAYING | TRAIT_CHORE))
        return true;
    uint32_t categories = node_noun_entry(node)->categories;
    if (categories == 1U << CATEGORY_POSITION)
        return node->first == node->content;
    return noun->word.text.size < sizeof "角" && !(noun->traits & TRAIT_PHENOMENON) &&
           !(categories & 1U << CATEGORY_BODY_PART);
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
    if (text_equal(argument->particle, TEXT("から")))
        return !side->event->transitive && !side->event->personal && !side->event->moves;
    return text_equal(argument->particle, TEXT("に")) ||
           (side->event->kind == EVENT_ADJECTIVE && text_equal(argument->particle, TEXT("まで")));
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

/* 誘導員 and 運転手 are named for a duty. 作業員 and 被災者 may be anyone. */
static bool names_duty(const SceneNode *node)
{
    const Morpheme *last = node->in.sentence->morphemes + node->noun->head;
    return last > node->first && last[-1].entry->subpos == SUBPOS_VERBAL_NOUN &&
           !text_equal(last[-1].lemma, TEXT("作業")) && !text_equal(last[-1].lemma, TEXT("従業")) &&
           !text_equal(last->lemma, TEXT("者"));
}

/* Who it was matters if it was their duty, or if the side tells how they are: 店員が無愛想だ. */
static bool is_telling_person(const SceneNode *side, const SceneNode *node,
                              const Argument *argument)
{
    return argument && node->noun && node->noun->kind == NOUN_PERSON &&
           node->noun->general.text.size && argument->attachment == ATTACHMENT_DIRECT &&
           text_equal(argument->particle, TEXT("が")) &&
           (names_duty(node) ||
            (side->event->kind != EVENT_VERB && side->event->connective != CONNECTIVE_QUOTE));
}

/* What was left out in doing it (合図をせずに), or how a mere 作業する was done (中に入って). */
static bool tells_how(const Mentions *mentions, int32_t index)
{
    const Event *event = mentions->scene->nodes[index].event;
    const Event *side = mentions->side->event;
    if (!event || event->kind != EVENT_VERB || !side || side->kind != EVENT_VERB ||
        (event->connective != CONNECTIVE_TE && event->connective != CONNECTIVE_WHILE))
        return false;
    return (event->negated && !side->negated) ||
           ((side->chore || side->moves) && says_little(mentions, index + 1));
}

/* 業者からの and 客への say more than an owner does. */
static bool is_oblique_owner(const SceneNode *node)
{
    return node_is_owner(node) && node->noun->general.text.size && node->content + 2 < node->end &&
           node->end[-2].entry->subpos == SUBPOS_CASE_PARTICLE;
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
               (head->event->light ||
                (head == node + 1 && (argument_is_core(node->argument) ||
                                      (text_equal(node->argument->particle, TEXT("に")) &&
                                       node->noun && node->noun->kind != NOUN_QUANTITY))));
    if (count_mentions(mentions) >= ENOUGH_NODES || linked)
        return false;
    bool roomy = count_mentions(mentions) <= FEW_NODES;
    if (argument && argument->attachment == ATTACHMENT_LISTED) /* 道路と(現場が離れる) */
        return text_equal(argument->marker, TEXT("と")) ||
               (roomy && text_equal(argument->marker, TEXT("や")));
    if (roomy && (is_telling_person(mentions->side, node, argument) ||
                  (head == node + 1 && is_oblique_owner(node))))
        return true;
    if (node_ends_adnominally(node) && head == node + 1 && wants_modifier(head))
        return is_telling_modifier(mentions, index);
    if (head != mentions->side)
        return false;
    bool tied = node_ends_adnominally(node) || node->end[-1].entry->pos == POS_PARTICLE ||
                (argument && argument->particle.size) ||
                (node->noun && node->noun->kind == NOUN_QUANTITY);
    return is_place(head, node, argument) || tells_how(mentions, index) ||
           (tied && says_little(mentions, index + 1));
}

/* The くる of 慣れからくる油断 says nothing without the words before it. */
static bool dangles(const Mentions *mentions, int32_t index)
{
    const SceneNode *node = &mentions->scene->nodes[index];
    const Event *event = node->event;
    return node != mentions->side && index > node->statement && node[-1].head == index && event &&
           event->kind == EVENT_VERB && event->connective == CONNECTIVE_RELATIVE &&
           (event->light || event->framing) && node->first == node->content &&
           node->content->entry->pos == POS_VERB && !event->negated;
}

Mentions mentions_choose(const Scene *scene, SidePlan plan)
{
    Mentions mentions = {scene, &scene->nodes[plan.node], plan};
    int32_t subject = node_stated_subject(scene, plan.node);
    for (int32_t i = plan.first - 1; bit_of(&mentions, i); i--) {
        const Argument *argument = node_argument(mentions.side, &scene->nodes[i]);
        if ((subject != NO_NODE && i >= subject) || is_needed(&mentions, i, argument) ||
            (is_mentioned(&mentions, i + 1) && completes(&mentions, i, argument)))
            mentions.extra |= bit_of(&mentions, i);
    }
    int32_t first = first_mention(&mentions);
    if (!dangles(&mentions, first))
        return mentions;
    if (!plan.linked[first - 1] && !scene->nodes[first - 1].pause) {
        mentions.extra |= bit_of(&mentions, first - 1);
    } else {
        mentions.plan.first += first == plan.first;
        mentions.extra &= ~bit_of(&mentions, first);
    }
    return mentions;
}
