/* Lays sentences out as nodes, folding helpers and frames into the words that they serve. */
#include "links/scene.h"

#include "base/characters.h"
#include "syntax/stop.h"
#include "text/word_classes.h"

/* ものがある and こともある add nothing to the clause before them; ことがない does. */
static bool opens_frame(const SceneSentence *in, uint32_t bunsetsu, const Event *next)
{
    return next && next->bunsetsu == bunsetsu + 1 && !next->negated &&
           in->sentence->bunsetsu[bunsetsu].head == (int32_t)next->bunsetsu &&
           text_equal(next->form.text, TEXT("ある"));
}

/* How many bunsetsu from `bunsetsu` on only help the node before them. `next` is the first event
 * that the node does not hold yet. */
static uint32_t count_helpers(const SceneNode *node, uint32_t bunsetsu, const Event *next)
{
    const Noun *noun = &node->in.events->nouns[bunsetsu];
    if (node->in.sentence->bunsetsu[bunsetsu - 1].head != (int32_t)bunsetsu ||
        (next && next->bunsetsu == bunsetsu))
        return 0;
    if (!noun->word.text.size)
        return 1;
    if (!node->event)
        return 0;
    bool empty = noun->kind == NOUN_EMPTY;
    bool formal = node->in.sentence->morphemes[noun->head].entry->subpos == SUBPOS_FORMAL_NOUN;
    return (empty || formal) && opens_frame(&node->in, bunsetsu, next) ? 2 : empty;
}

static void read_words(SceneNode *node)
{
    const Sentence *sentence = node->in.sentence;
    const Bunsetsu *last = &sentence->bunsetsu[node->last_bunsetsu];
    node->first = sentence->morphemes + node_bunsetsu(node)->first;
    node->content = sentence->morphemes + node_bunsetsu(node)->words.content;
    node->end = sentence->morphemes + last->first + last->count;
    node->word = hash_word(node->content);
    node->tail = hash_text(node->content->entry->inflection);
    for (const Morpheme *word = node->content + 1; word < node->end; word++) {
        if (word->entry->pos != POS_SPECIAL)
            node->tail = hash_join(node->tail, hash_text(word->surface));
    }
    node->noun_key = node->noun ? hash_text(node->noun->word.key) : 0;
    Subpos mark = node->end[-1].entry->subpos;
    node->pause = mark == SUBPOS_COMMA || mark == SUBPOS_SPACE;
}

static void read_arguments(SceneNode *node, const Event *event)
{
    for (uint32_t i = 0; i < event->argument_count; i++) {
        const Argument *argument = &event->arguments[i];
        node->argument_bits |= 1ULL << argument->bunsetsu % 64;
        if (event == node->event && argument->attachment != ATTACHMENT_FUSED) {
            node->has_subject |= text_equal(argument->particle, TEXT("が"));
            node->has_object |= text_equal(argument->particle, TEXT("を"));
        }
    }
}

/* Each side asks about the same few things for every noun near it. */
static void read_cases(SceneNode *node)
{
    for (uint32_t bunsetsu = node->bunsetsu; bunsetsu <= node->last_bunsetsu; bunsetsu++)
        node->own_bits |= 1ULL << bunsetsu % 64;
    if (node->event)
        read_arguments(node, node->event);
    if (node->outer != node->event)
        read_arguments(node, node->outer);
}

int32_t scene_find(const Scene *scene, int32_t near, uint32_t bunsetsu)
{
    const SceneNode *nodes = scene->nodes;
    int32_t at = near;
    while (at > nodes[near].opener && nodes[at].bunsetsu > bunsetsu)
        at--;
    while (at + 1 < (int32_t)scene->count && nodes[at + 1].opener == nodes[near].opener &&
           nodes[at].last_bunsetsu < bunsetsu)
        at++;
    return nodes[at].bunsetsu <= bunsetsu && bunsetsu <= nodes[at].last_bunsetsu ? at : NO_NODE;
}

static const Argument *argument_in(const Event *event, const SceneNode *noun)
{
    for (uint32_t i = 0; event && i < event->argument_count; i++) {
        const Argument *argument = &event->arguments[i];
        if (argument->bunsetsu >= noun->bunsetsu && argument->bunsetsu <= noun->last_bunsetsu)
            return argument;
    }
    return NULL;
}

const Argument *node_argument(const SceneNode *node, const SceneNode *noun)
{
    if (!(node->argument_bits & noun->own_bits) || node->opener != noun->opener)
        return NULL;
    const Argument *own = argument_in(node->event, noun);
    if (node == noun)
        return own && own->bunsetsu == node->bunsetsu && own->attachment != ATTACHMENT_RELATIVE
                   ? own
                   : NULL;
    return own || node->outer == node->event ? own : argument_in(node->outer, noun);
}

bool node_is_own(const Scene *scene, int32_t side, int32_t noun)
{
    const SceneNode *node = &scene->nodes[noun];
    return noun == side || node->governor == side || node->head == side ||
           node_argument(&scene->nodes[side], node);
}

bool node_is_nominal(const SceneNode *node)
{
    Text inflection = node->content->entry->inflection;
    return !inflection.size || (node->noun && node->noun->traits & TRAIT_PHENOMENON &&
                                text_equal(inflection, TEXT("語幹")));
}

static bool ends_as_subject(const SceneNode *node)
{
    return node->noun && !node->event &&
           (node_ends_in(node, TEXT("が")) || node_ends_in(node, TEXT("は")));
}

int32_t node_stated_subject(const Scene *scene, int32_t index)
{
    const SceneNode *nodes = scene->nodes;
    const SceneNode *node = &nodes[index];
    if (node->event || node->head == NO_NODE || node_ends_adnominally(node))
        return NO_NODE;
    int32_t subject = index - 1;
    while (subject >= node->statement && node_is_owner(&nodes[subject]))
        subject--;
    bool bare = node->content + 1 + node->pause == node->end;
    if (subject < node->statement || nodes[subject].pause || !ends_as_subject(&nodes[subject]) ||
        !(bare || node_ends_in(node, TEXT("で"))))
        return NO_NODE;
    bool adjective = node->content->entry->pos == POS_ADJECTIVE;
    if (adjective ? text_starts_with(node->content->entry->inflection, TEXT("ダ列基本"))
                  : !node->noun || node->content->entry->pos == POS_ADVERB ||
                        node->content->entry->subpos == SUBPOS_NUMERAL)
        return NO_NODE; /* 大幅に, 大量の */
    if (adjective || char_in(char_at(node->first->surface, 0), U"不未"))
        return subject + 1 == index && node_ends_in(&nodes[subject], TEXT("が")) ? subject
                                                                                 : NO_NODE;
    /* A later verb has the better claim: 車が雨で、滑った. */
    const Event *later = nodes[subject].argument ? nodes[nodes[subject].head].event : NULL;
    bool claimed = later && later->kind == EVENT_VERB && !ends_as_subject(node + 1);
    return node->pause && !claimed && !(node->noun->traits & (TRAIT_PHENOMENON | TRAIT_REASON))
               ? subject
               : NO_NODE;
}

bool node_is_mere_subject(const Scene *scene, int32_t index)
{
    const SceneNode *node = &scene->nodes[index];
    if (node->head != index + 1 || !node->argument || !node->noun || !node[1].event ||
        !ends_as_subject(node) || node->noun->traits & (TRAIT_PHENOMENON | TRAIT_VERBAL))
        return false;
    return node[1].event->kind == EVENT_VERB && node[1].event->light && !node[1].event->explains;
}

bool node_stays_noun(const SceneNode *node)
{
    const Event *event = node->event;
    if (!event || event->kind != EVENT_VERB || !node->noun || node->has_object ||
        event->connective != CONNECTIVE_END || node_argument(node, node))
        return false;
    for (const Morpheme *word = node->content + 1; word < node->end; word++) {
        if (word->entry->pos != POS_SPECIAL)
            return false;
    }
    return node->content->entry->verb || node->content->entry->pos == POS_VERB ||
           (node->first->entry->pos == POS_VERB && !node->has_subject);
}

static void attach_nodes(Scene *scene, int32_t opener)
{
    for (int32_t i = (int32_t)scene->count - 1; i >= opener; i--) {
        SceneNode *node = &scene->nodes[i];
        int32_t head = node->in.sentence->bunsetsu[node->last_bunsetsu].head;
        node->head = node->governor = NO_NODE;
        if (head > (int32_t)node->last_bunsetsu)
            node->head = scene_find(scene, i, (uint32_t)head);
        if (node->head == NO_NODE)
            continue;
        const SceneNode *above = &scene->nodes[node->head];
        node->governor = above->event ? node->head : above->governor;
        node->argument = node_argument(above, node);
    }
}

uint32_t scene_add(Scene *scene, SceneSentence in, uint32_t first)
{
    const Event *next = in.events->events;
    const Event *const end = next + in.events->count;
    while (next < end && next->bunsetsu < first)
        next++;
    int32_t opener = (int32_t)scene->count;
    uint32_t bunsetsu = first;
    while (bunsetsu < in.sentence->bunsetsu_count && scene->count < LONGEST_SEQUENCE) {
        SceneNode *node = &scene->nodes[scene->count];
        *node = (SceneNode){in, bunsetsu, .opener = opener};
        if (scene->count++) {
            node->events_before = node[-1].events_before + (node[-1].event != NULL);
            node->pauses_before = node[-1].pauses_before + node[-1].pause;
        }
        if (in.events->nouns[bunsetsu].word.text.size)
            node->noun = &in.events->nouns[bunsetsu];
        if (next < end && next->bunsetsu == bunsetsu)
            node->event = node->outer = next++;
        for (bunsetsu++; bunsetsu < in.sentence->bunsetsu_count;) {
            uint32_t helpers = count_helpers(node, bunsetsu, next < end ? next : NULL);
            if (!helpers)
                break;
            bunsetsu += helpers;
            if (helpers > 1)
                node->outer = next++;
        }
        node->last_bunsetsu = bunsetsu - 1;
        read_words(node);
        read_cases(node);
        int32_t index = (int32_t)scene->count - 1;
        bool starts =
            index == opener || follows_stop(in.sentence->morphemes, node_bunsetsu(node)->first);
        node->statement = starts ? index : node[-1].statement;
    }
    attach_nodes(scene, opener);
    return bunsetsu;
}
