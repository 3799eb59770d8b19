/* Chooses the words of a side's text, and the particles that join them. */
#include "links/phrasing.h"

#include "base/characters.h"
#include "links/compound.h"
#include "text/word_classes.h"

static const Text GA = TEXT_CELL("が");
static const Text WO = TEXT_CELL("を");
static const Text NO = TEXT_CELL("の");

typedef struct {
    Mentions mentions;
    const Scene *scene;
    const SceneNode *side;
    SidePlan plan;
    int32_t pronoun; /* the node in whose place the thing is printed, or NO_NODE */
    int32_t deed;    /* the fused noun that is printed as a noun after all, or NO_NODE */
} Phrasing;

/* How a verbal noun's form ends, and how it does with the noun apart: 点検できる, 点検ができる. */
typedef struct {
    Text fused;
    Text particle;
    Text verb;
} DeedEnding;

static const DeedEnding *deed_ending(Text form)
{
    static const DeedEnding ENDINGS[] = {
        {TEXT_CELL("する"), TEXT_CELL("を"), TEXT_CELL("する")},
        {TEXT_CELL("しない"), TEXT_CELL("を"), TEXT_CELL("行わない")},
        {TEXT_CELL("していない"), TEXT_CELL("を"), TEXT_CELL("していない")},
        {TEXT_CELL("できていない"), TEXT_CELL("が"), TEXT_CELL("できていない")},
        {TEXT_CELL("させる"), TEXT_CELL("を"), TEXT_CELL("させる")},
        {TEXT_CELL("できる"), TEXT_CELL("が"), TEXT_CELL("できる")},
        {TEXT_CELL("できない"), TEXT_CELL("が"), TEXT_CELL("できない")},
    };
    for (const DeedEnding *ending = ENDINGS; ending < ENDINGS + G_N_ELEMENTS(ENDINGS); ending++) {
        Text deed = text_without_end(form, ending->fused);
        if (deed.size < form.size && deed.size && !text_ends_with(deed, TEXT("に")))
            return ending;
    }
    return NULL;
}

static bool is_printed(const Phrasing *phrasing, int32_t node)
{
    return is_mentioned(&phrasing->mentions, node);
}

/* A compound or a modified noun keeps its particle: 安全確認を行わない, 急な作業をする. */
static int32_t find_deed(const Phrasing *phrasing, Text form)
{
    const DeedEnding *ending = phrasing->side->event ? deed_ending(form) : NULL;
    for (int32_t i = first_mention(&phrasing->mentions); ending && i < phrasing->plan.node; i++) {
        const SceneNode *node = &phrasing->scene->nodes[i];
        if (node->head != phrasing->plan.node || !node_is_fused(node) || !node->noun ||
            !text_ends_with(node->noun->word.text, text_without_end(form, ending->fused)))
            continue;
        bool modified = is_printed(phrasing, i - 1) && node[-1].head == i &&
                        (!node_is_owner(node - 1) || node[-1].content + 2 < node[-1].end ||
                         phrasing->side->event->chore || !phrasing->side->event->transitive);
        return modified || node->first < node->content ? i : NO_NODE;
    }
    return NO_NODE;
}

static Text own_case(const SceneNode *side)
{
    return side->event && side->event->transitive ? WO : GA;
}

/* 当該車両 points back to something that the side does not show. */
static Text without_pointer(Text word)
{
    size_t pointer = sizeof "当該" - 1;
    return text_starts_with(word, TEXT("当該")) && word.size > pointer + sizeof "機" - 1
               ? text_slice(word, pointer, word.size)
               : word;
}

static Text noun_text(const Noun *noun)
{
    return without_pointer(noun->word.text);
}

/* With its modifier where it leans on one, but not that of 適切な内容, which is the side itself. */
static Text thing_text(const Phrasing *phrasing)
{
    const SceneNode *thing = &phrasing->scene->nodes[phrasing->plan.thing];
    const SceneNode *side = phrasing->side;
    bool is_modifier =
        side->head == phrasing->plan.thing && side->event && side->event->kind == EVENT_ADJECTIVE;
    bool leans = thing->noun->general.text.size > thing->noun->word.text.size && !is_modifier;
    return leans ? thing->noun->general.text : noun_text(thing->noun);
}

static bool is_limited(const Argument *argument)
{
    return text_ends_with(argument->marker, TEXT("しか"));
}

/* 誰も, 何個も and 現金しか mean another thing with a particle of case. */
static bool keeps_marker(const SceneNode *node, const Argument *argument)
{
    gunichar first = char_at(node->noun->word.key, 0);
    return argument->attachment == ATTACHMENT_LISTED || is_limited(argument) ||
           (text_ends_with(argument->marker, TEXT("も")) && char_in(first, U"誰何"));
}

/* A topic, or a first subject, takes は beside another subject: 料理は味が濃すぎる. */
static bool stays_topic(const SceneNode *side, const SceneNode *node, const Argument *argument)
{
    bool topic = argument->attachment == ATTACHMENT_TOPIC;
    if (topic && node->noun->kind == NOUN_PERSON && text_equal(argument->particle, WO))
        return true;
    if (!topic && !text_equal(argument->particle, GA))
        return false;
    for (const SceneNode *later = node + 1; later < side; later++) {
        const Argument *subject = node_argument(side, later);
        if (subject && subject->attachment == ATTACHMENT_DIRECT &&
            text_equal(subject->particle, GA))
            return true;
    }
    return false;
}

/* The の of 上段の木箱落下した belongs to the noun that the verb starts with. */
static bool owns_side(const SceneNode *side, const SceneNode *node)
{
    if (node + 1 != side || !node_is_owner(node) || !side->event || side->event->kind != EVENT_VERB)
        return false;
    if (node_stays_noun(side))
        return true;
    const Entry *verb = side->content->entry;
    return side->first < side->content && !side->noun && side->first->entry->pos == POS_NOUN &&
           (verb->pos == POS_VERB ? side->event->light
                                  : verb->subpos == SUBPOS_VERBAL_NOUN &&
                                        side->first->surface.size > sizeof "仮" - 1);
}

/* The particle that a noun takes beside the side's form; empty if it stays as it is written. */
static Text particle_of(const Phrasing *phrasing, const SceneNode *node)
{
    const SceneNode *side = phrasing->side;
    const Argument *argument = node_argument(side, node);
    if (!node->noun || (phrasing->deed != NO_NODE && node->head == phrasing->deed) ||
        owns_side(side, node))
        return TEXT("");
    if (argument && argument->attachment == ATTACHMENT_LISTED &&
        text_equal(argument->marker, TEXT("も")))
        return TEXT("と");
    if (argument && argument->particle.size > sizeof "から" - 1 &&
        !text_starts_with(argument->marker, argument->particle))
        return TEXT(""); /* を境に only acts as をはじめ does */
    if (argument && keeps_marker(node, argument))
        return argument->marker.size ? argument->marker : TEXT("、");
    if (argument && !node->event && argument->particle.size)
        return stays_topic(side, node, argument) ? TEXT("は") : argument->particle;
    /* 計器の確認をしない has become 確認しない. */
    bool owns_deed = node_is_owner(node) && node->head + 1 == phrasing->plan.node &&
                     node_is_fused(side - 1) && side->event && !side->event->chore &&
                     node->noun->kind != NOUN_QUANTITY;
    return owns_deed ? own_case(side) : TEXT("");
}

/* Returns whether what it printed modifies the side's own noun: 配管の, 板を外す. */
static bool print_node(const Phrasing *phrasing, int32_t index, GString *out, Arena *arena)
{
    const SceneNode *nodes = phrasing->scene->nodes;
    const SceneNode *node = &nodes[index];
    Text particle = particle_of(phrasing, node);
    if (particle.size) {
        text_append(out, index == phrasing->pronoun ? thing_text(phrasing) : noun_text(node->noun));
        text_append(out, particle);
        return false;
    }
    text_append(out, without_pointer(words_as_written(node->first, node->end, arena)));
    if (node->noun && !node->event && node->pause && node->content + 2 == node->end)
        text_append(out, TEXT("、"));
    return node_ends_adnominally(node) && node->head != NO_NODE && nodes[node->head].noun;
}

/* A modifier needs its noun back: 板を外す作業をする, and not 板を外す作業する. */
static void print_deed(Text head, GString *out)
{
    const DeedEnding *ending = deed_ending(head);
    text_append(out, ending ? text_without_end(head, ending->fused) : head);
    if (ending) {
        text_append(out, ending->particle);
        text_append(out, ending->verb);
    }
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

static bool moves_itself(const SceneNode *thing)
{
    const Entry *entry = node_noun_entry(thing);
    return entry->unknown || entry->categories & (1U << CATEGORY_VEHICLE | 1U << CATEGORY_ANIMAL);
}

static bool is_subject_elsewhere(const SceneNode *thing)
{
    return thing->argument && thing->argument->attachment == ATTACHMENT_DIRECT &&
           text_equal(thing->argument->particle, GA);
}

static bool is_object_elsewhere(const SceneNode *thing)
{
    return thing->argument && text_equal(thing->argument->particle, WO);
}

static bool is_oblique(const SceneNode *thing)
{
    const Argument *argument = thing->argument;
    return argument && !thing->pause && !thing->event && argument->particle.size &&
           !argument_is_core(argument) && !text_equal(argument->particle, TEXT("と"));
}

/* The case that the side's predicate leaves open to the thing; empty if it could take none. */
static Text open_case(const SceneNode *side, const SceneNode *thing, bool bare, bool spans)
{
    const Event *event = side->event;
    if (!event)
        return GA;
    if (event->meets)
        return TEXT("に");
    /* The subject of a later clause is that of this one too. */
    if (event->voice == VOICE_ACTIVE && !event->personal && spans && is_subject_elsewhere(thing))
        return GA;
    /* Of はさまれる the thing is seldom the subject. */
    if (event->voice == VOICE_PASSIVE && !event->continuous)
        return TEXT("");
    if (event->moves && event->voice != VOICE_CAUSATIVE) {
        bool moves = moves_itself(thing) || is_subject_elsewhere(thing);
        bool climbed =
            event->personal && !moves && bare && !is_object_elsewhere(thing); /* はしごを降りる */
        if (event->transitive && (thing->noun->kind == NOUN_PLACE || climbed))
            return WO;
        return moves && !event->personal ? GA : TEXT("");
    }
    /* アーク溶接する has its object in it. */
    if (event->transitive && side->first < side->content && side->first->entry->pos == POS_NOUN &&
        side->content->entry->subpos == SUBPOS_VERBAL_NOUN && !is_object_elsewhere(thing) &&
        thing < side)
        return TEXT("");
    bool needs_person = event->personal && event->kind == EVENT_VERB && !event->transitive &&
                        event->voice == VOICE_ACTIVE;
    return needs_person ? TEXT("") : own_case(side);
}

/* For a thing whose case is filled: 台車がバランスを崩す and 木が作業員を直撃する, but
 * 台車の車輪が外れる and 衣料品は特に動きが悪い. */
static Text particle_if_filled(const Phrasing *phrasing, int32_t filled, int32_t first_printed)
{
    const SceneNode *nodes = phrasing->scene->nodes;
    const SceneNode *side = phrasing->side;
    const SceneNode *thing = &nodes[phrasing->plan.thing];
    bool light = side->event && side->event->light;
    bool person = nodes[filled].noun && nodes[filled].noun->kind == NOUN_PERSON;
    bool acts =
        thing < side && (thing->argument ? text_equal(thing->argument->particle, GA) : person);
    if ((light || person) && acts && printed_case(phrasing, GA) == NO_NODE)
        return GA;
    if (filled == first_printed)
        return person || (light && is_object_elsewhere(thing)) ? TEXT("") : NO;
    bool topic = thing < side && thing->opener == side->opener &&
                 text_equal(thing->end[-1 - thing->pause].surface, TEXT("は"));
    return topic && side->event && side->event->kind == EVENT_ADJECTIVE ? TEXT("は") : TEXT("");
}

/* The particle that puts a thing from elsewhere in front; empty if none would read well. */
static Text particle_for_thing(const Phrasing *phrasing, int32_t first_printed)
{
    const SceneNode *nodes = phrasing->scene->nodes;
    const SceneNode *side = phrasing->side;
    const SceneNode *thing = &nodes[phrasing->plan.thing];
    const Argument *argument = node_argument(side, thing);
    if (argument && argument->particle.size)
        return printed_case(phrasing, argument->particle) == NO_NODE ? argument->particle
                                                                     : TEXT("");
    /* What someone handled owns nothing: 手すりを握り、油断で. */
    Text owning = is_object_elsewhere(thing) ? TEXT("") : NO;
    if (side->event ? side->event->kind == EVENT_NOUN || node_stays_noun(side)
                    : node_is_nominal(side))
        return owning;
    const SceneNode *first = &nodes[first_printed];
    if (node_is_fused(first) && first->noun &&
        first->noun->traits & (TRAIT_LEANING | TRAIT_VAGUE)) /* 柱の下敷きになる */
        return NO;
    if (phrasing->deed != NO_NODE)
        return first_printed == phrasing->deed && !is_subject_elsewhere(thing) ? NO : TEXT("");
    if (thing + 1 == side && is_oblique(thing)) /* 駅から近く便利 */
        return thing->argument->particle;
    Text particle =
        open_case(side, thing, first == side, thing < side && thing->head > phrasing->plan.node);
    int32_t filled = particle.size ? printed_case(phrasing, particle) : NO_NODE;
    return filled == NO_NODE ? particle : particle_if_filled(phrasing, filled, first_printed);
}

/* The それ of それを使わない, which stands for the thing; or NO_NODE. */
static int32_t find_pronoun(const Phrasing *phrasing)
{
    int32_t filled = printed_case(phrasing, own_case(phrasing->side));
    const SceneNode *node = filled != NO_NODE ? &phrasing->scene->nodes[filled] : NULL;
    return node && node->noun &&
                   (node->content->entry->subpos == SUBPOS_NOUN_DEMONSTRATIVE ||
                    node_is_same_vehicle(node))
               ? filled
               : NO_NODE;
}

/* The noun of 車|2台が is printed with its number. */
static bool is_counted(const Phrasing *phrasing, int32_t index)
{
    const SceneNode *node = &phrasing->scene->nodes[index];
    const SceneNode *next = node + 1;
    return node->noun && node->head == index + 1 && next->noun &&
           next->noun->head == node->noun->head && next < phrasing->side &&
           particle_of(phrasing, next).size;
}

static void print_words(const Phrasing *phrasing, int32_t first, Text head, GString *out,
                        Arena *arena)
{
    const SceneNode *side = phrasing->side;
    bool modified = false;
    for (int32_t i = first; i < phrasing->plan.node; i++) {
        const Argument *argument = node_argument(side, &phrasing->scene->nodes[i]);
        if (i == phrasing->deed) {
            text_append(out, noun_text(phrasing->scene->nodes[i].noun));
            text_append(out, deed_ending(head)->particle);
        } else if (is_printed(phrasing, i) && !is_counted(phrasing, i) &&
                   !(argument && argument->attachment == ATTACHMENT_FUSED)) {
            modified = print_node(phrasing, i, out, arena);
        }
    }
    if (phrasing->deed != NO_NODE) {
        Text verb = deed_ending(head)->verb;
        bool apart = phrasing->deed + 1 < phrasing->plan.node && text_equal(verb, TEXT("する"));
        text_append(out, apart ? TEXT("行う") : verb);
        return;
    }
    const Argument *inner = node_argument(side, side);
    if (inner && side->noun) {
        text_append(out, side->noun->word.text);
        text_append(out, is_limited(inner) ? inner->marker : inner->particle);
    }
    if (modified && !inner && side->event && side->event->kind == EVENT_VERB)
        print_deed(head, out);
    else
        text_append(out, head);
}

/* 荷崩れを起こす names the 荷, but 停車する names no 車. */
static bool names_thing(Text text, Text thing)
{
    return thing.size > sizeof "車" ? text_find(text, thing) != NULL
                                    : text_starts_with(text, thing);
}

void print_side(const Scene *scene, SidePlan plan, Text head, GString *out, Arena *arena)
{
    Phrasing phrasing = {mentions_choose(scene, plan), scene, &scene->nodes[plan.node], plan,
                         .pronoun = NO_NODE};
    phrasing.deed = find_deed(&phrasing, head);
    int32_t first = first_mention(&phrasing.mentions);
    bool borrows =
        plan.thing != NO_NODE && !is_printed(&phrasing, plan.thing) && !thing_is_spent(scene, plan);
    if (borrows)
        phrasing.pronoun = find_pronoun(&phrasing);
    print_words(&phrasing, first, head, out, arena);
    Text thing = borrows ? thing_text(&phrasing) : TEXT("");
    if (!borrows || phrasing.pronoun != NO_NODE || names_thing(text_of_buffer(out), thing))
        return;
    Text particle = particle_for_thing(&phrasing, first);
    if (particle.size) {
        g_string_prepend_len(out, particle.data, (gssize)particle.size);
        g_string_prepend_len(out, thing.data, (gssize)thing.size);
    } else if (!(scene->nodes[plan.thing].noun->traits & (TRAIT_CHORE | TRAIT_REASON))) {
        text_append(out, TEXT("（"));
        text_append(out, thing);
        text_append(out, TEXT("）"));
    }
}
