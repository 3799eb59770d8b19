/* Gives each event its arguments, each with the particle that it takes beside the event's form. */
#include "events/argument.h"

#include "events/noun.h"

static const Text GA = TEXT_CELL("が");
static const Text WO = TEXT_CELL("を");
static const Text NONE = TEXT_CELL("");

static const Argument *find_case(const Event *event, Text particle)
{
    for (uint32_t i = 0; i < event->argument_count; i++) {
        if (text_equal(event->arguments[i].particle, particle) &&
            event->arguments[i].attachment != ATTACHMENT_LISTED)
            return &event->arguments[i];
    }
    return NULL;
}

const Argument *argument_subject(const Event *event)
{
    return find_case(event, GA);
}

static void insert(Event *event, Argument argument)
{
    Argument *place = event->arguments + event->argument_count++;
    for (; place > event->arguments && place[-1].bunsetsu > argument.bunsetsu; place--)
        *place = place[-1];
    *place = argument;
}

static bool may_take_object(const Unit *unit)
{
    const Event *event = unit->event;
    return event->kind == EVENT_VERB &&
           (event->voice == VOICE_CAUSATIVE ||
            (event->voice == VOICE_ACTIVE && !(unit->traits & TRAIT_INTRANSITIVE)));
}

static bool takes_object(const Unit *unit)
{
    return may_take_object(unit) &&
           (unit->traits & TRAIT_TRANSITIVE || unit->event->voice == VOICE_CAUSATIVE);
}

/* The を of 走行する marks a road, so what is no place is its subject. */
static bool moves(const Reading *reading, const Unit *unit, const Unit *noun)
{
    return unit->traits & TRAIT_MOTION && !noun_is_place(noun->stem_end - 1) &&
           unit_noun(reading, noun)->kind != NOUN_PLACE;
}

typedef struct {
    bool subject;
    bool object;
} Taken;

/* The case of a noun that shows none: a topic, or the noun after a relative clause. */
static Text hidden_case(const Reading *reading, const Unit *unit, const Unit *noun, Taken *taken)
{
    if (text_equal(unit->stem.word.key, TEXT("行く")) && noun_is_place(noun->stem_end - 1))
        return TEXT("に"); /* 昨日行った店 */
    bool object = taken->subject ? may_take_object(unit)
                                 : takes_object(unit) && !noun_is_animate(reading, noun) &&
                                       !moves(reading, unit, noun);
    if (object && !taken->object) {
        taken->object = true;
        return WO;
    }
    if (taken->subject)
        return NONE;
    taken->subject = true;
    return GA;
}

static bool is_time_or_quantity(const Noun *noun)
{
    return noun->kind == NOUN_TIME || noun->kind == NOUN_QUANTITY;
}

/* ため, 場合 */
static bool is_adverbial(const Unit *noun)
{
    return noun->stem_end[-1].lexeme->entry->subpos == SUBPOS_ADVERBIAL_NOUN &&
           noun->traits & TRAIT_EMPTY;
}

/* は hides a case, and so do など and a note's silence: 異常 なし. */
static bool hides_case(const Unit *unit, const Unit *noun, const Noun *word)
{
    if (noun->marker.kind != MARKER_BARE)
        return noun->marker.kind == MARKER_TOPIC && !token_is(noun->first, TEXT("どこ"));
    const Token *last = noun->stem_end - 1;
    /* A deed before a verb is a clause of its own, but in 清掃汚い it is the subject. */
    bool rated = unit->traits & TRAIT_LIGHT ||
                 (unit->event_kind == EVENT_ADJECTIVE && token_kind(last) == TOKEN_NOUN);
    if ((last->lexeme->is_stem || token_has(last, TRAIT_VERBAL)) && !rated)
        return false;
    return noun->end == unit->first && !noun->end[-1].pause && word->general.text.size &&
           (token_kind(last) <= TOKEN_NA_STEM || token_has(last, TRAIT_PLURAL | TRAIT_PERSON)) &&
           !is_adverbial(noun);
}

/* An object far from a verb that takes none was meant for another. */
static bool is_stray_object(const Unit *unit, const Unit *noun)
{
    return unit_has_particle(noun, WO) && noun->end != unit->first &&
           unit->event->voice == VOICE_ACTIVE && !(unit->traits & TRAIT_MOTION) &&
           !may_take_object(unit) && !unit->ending->step_count;
}

static Argument noun_argument(const Reading *reading, const Unit *unit, const Unit *noun)
{
    const Marker *marker = &noun->marker;
    Argument argument = {noun->bunsetsu, marker->particle, marker->written};
    bool core = text_equal(marker->particle, GA) || text_equal(marker->particle, WO);
    const Noun *word = unit_noun(reading, noun);
    argument.circumstance = noun->kind != UNIT_NOUN || noun->is_cause || marker->aside ||
                            (is_time_or_quantity(word) && !(core && word->general.text.size)) ||
                            (!core && is_adverbial(noun) && !word->general.text.size);
    if (noun == unit->fused) {
        argument.attachment = ATTACHMENT_FUSED;
        argument.circumstance = true;
    } else if (hides_case(unit, noun, word) && !argument.circumstance) {
        argument.attachment = ATTACHMENT_TOPIC;
    } else if (marker->kind == MARKER_ADNOMINAL || marker->kind == MARKER_AND) {
        /* 雨の降る日 */
        bool subject = text_equal(marker->particle, TEXT("の")) && !argument.circumstance;
        argument.particle = subject ? GA : NONE;
    } else if (text_equal(marker->particle, GA) && unit->ending->flags & ENDING_PREPARED &&
               unit->event->voice == VOICE_ACTIVE) { /* 窓が開けてある */
        argument.particle = WO;
    }
    argument.circumstance |= (!argument.particle.size && argument.attachment != ATTACHMENT_TOPIC) ||
                             is_stray_object(unit, noun);
    return argument;
}

/* The の of 設備の点検を行う stands for を, and that of エンジンの停止後 for が. */
static Argument owner_argument(const Reading *reading, const Unit *unit, const Unit *owner)
{
    Argument argument = {owner->bunsetsu, owner->marker.particle, owner->marker.written};
    argument.circumstance = is_time_or_quantity(unit_noun(reading, owner));
    bool verbal = unit->nominal || (unit->fused && !unit_has_particle(unit->fused, TEXT("に")) &&
                                    !unit_has_particle(unit->fused, TEXT("と")));
    if (!verbal)
        return argument;
    if (unit->traits & TRAIT_INTRANSITIVE)
        argument.particle = unit->nominal && !(unit->traits & TRAIT_CHORE) ? GA : NONE;
    else if (unit->traits & TRAIT_TRANSITIVE || unit->fused)
        argument.particle = unit->event->voice == VOICE_PASSIVE ? GA : WO;
    else
        argument.particle = NONE;
    if (argument.circumstance || !argument.particle.size) {
        argument.particle = NONE;
        argument.circumstance = true;
    }
    return argument;
}

/* A clause is an argument where it stands as a noun does: 走行中に, 落ちるのを, 危ないと. */
static bool clause_argument(const Reading *reading, const Unit *clause, Argument *argument)
{
    Connective connective = clause->ending->connective;
    if (clause->end[-1].stop)
        return false;
    *argument = (Argument){clause->bunsetsu, clause->ending->particle, .circumstance = true};
    if (clause->nominal && connective != CONNECTIVE_CONTINUATIVE) {
        Marker marker = marker_read(&reading->grammar->markers, clause->stem_end, reading->marks,
                                    reading->arena);
        argument->particle = marker.kind == MARKER_CASE ? marker.particle : NONE;
        argument->marker = marker.written;
        return true;
    }
    argument->marker = argument->particle;
    if (text_equal(argument->particle, TEXT("は")))
        argument->particle = GA;
    if (!argument->particle.size || clause->event->connective == CONNECTIVE_WHENEVER)
        return false;
    Noun *noun = unit_noun(reading, clause);
    *noun = (Noun){clause->event->form, .kind = NOUN_EMPTY, .head = clause->stem_end[-1].morpheme};
    return true;
}

static void add_dependents(const Reading *reading, const Unit *unit, const Unit *owner)
{
    Event *event = unit->event;
    Argument *next = event->arguments;
    for (const Unit *dependent = unit->dependents; dependent; dependent = dependent->sibling) {
        if (dependent == owner || dependent->kind == UNIT_OTHER)
            continue;
        if (dependent->kind == UNIT_PREDICATE)
            next += clause_argument(reading, dependent, next);
        else if (event->kind != EVENT_COPULA || dependent->marker.kind != MARKER_ADNOMINAL)
            *next++ = noun_argument(reading, unit, dependent);
    }
    event->argument_count = (uint32_t)(next - event->arguments);
    for (Argument *first = event->arguments; first < --next; first++) {
        Argument swapped = *first;
        *first = *next;
        *next = swapped;
    }
}

/* A verb has one object: a second, further away, was meant for another. */
static Taken take_shown_cases(Event *event)
{
    Taken taken = {false, false};
    for (uint32_t i = event->argument_count; i--;) {
        Argument *argument = &event->arguments[i];
        if (argument->attachment == ATTACHMENT_FUSED)
            continue;
        bool object = text_equal(argument->particle, WO);
        argument->circumstance |= object && taken.object;
        taken.subject |= text_equal(argument->particle, GA);
        taken.object |= object;
    }
    return taken;
}

/* What is said fills the place of the object. */
static bool has_quote(const Unit *unit)
{
    const Unit *dependent = unit->dependents;
    while (dependent && !(dependent->event && dependent->event->connective == CONNECTIVE_QUOTE))
        dependent = dependent->sibling;
    return dependent;
}

/* Nearest first, so that in 今年は売上も伸びた it is 売上 that becomes the subject. */
static void settle_topics(const Reading *reading, const Unit *unit, Taken *taken)
{
    Event *event = unit->event;
    for (uint32_t i = event->argument_count; i--;) {
        Argument *argument = &event->arguments[i];
        const Unit *noun = &reading->units[argument->bunsetsu];
        /* Beside another subject, a person with は is more often an outer clause's than an object.
         */
        if (argument->attachment == ATTACHMENT_TOPIC &&
            !(taken->subject && noun_is_animate(reading, noun)))
            argument->particle = hidden_case(reading, unit, noun, taken);
    }
}

/* 意欲 has no place in the clause of 買う意欲, nor 跡 in that of 首を絞められた跡. */
static bool fits_in_clause(const Reading *reading, const Unit *unit, const Unit *noun,
                           const Taken *taken)
{
    const Event *event = unit->event;
    if (unit_has_particle(noun, TEXT("で")) && noun_is_place(noun->stem_end - 1))
        return false; /* 入院していた病院で */
    if (noun_is_actor(reading, noun) ||
        (unit->traits & TRAIT_UNWILLED && !(unit->traits & TRAIT_MOTION)))
        return true;
    if (taken->object)
        return false;
    return event->past || event->continuous || event->voice == VOICE_PASSIVE ||
           noun_is_concrete(noun->stem_end - 1);
}

static void add_modified_noun(const Reading *reading, const Unit *unit, Taken *taken)
{
    const Unit *noun = unit->head;
    if (unit->event->connective != CONNECTIVE_RELATIVE || !noun ||
        !unit_noun(reading, noun)->word.text.size || noun->kind == UNIT_HOST || noun->inner ||
        noun->kind == UNIT_ADVERB || unit->ending->flags & ENDING_CONTENT)
        return;
    bool adjective = unit->event->kind == EVENT_ADJECTIVE && !taken->subject;
    WordTraits outside =
        TRAIT_CONTENT | TRAIT_GUESSING | TRAIT_PLANNING | TRAIT_HOPING | TRAIT_LEANING;
    if (!adjective &&
        (noun->traits & outside || noun->nominal || unit_noun(reading, noun)->kind == NOUN_TIME))
        return;
    if (unit->event->kind == EVENT_VERB && !fits_in_clause(reading, unit, noun, taken))
        return;
    Text particle = hidden_case(reading, unit, noun, taken);
    /* Where the noun has taken the adjective along, the event would read 安い物が安い. */
    const Noun *word = unit_noun(reading, noun);
    bool repeats = adjective && word->general.text.size > word->word.text.size &&
                   text_starts_with(word->general.text, unit->first->surface);
    if (particle.size)
        insert(unit->event,
               (Argument){noun->bunsetsu, particle, NONE, ATTACHMENT_RELATIVE, repeats});
}

static size_t count_listed(const Unit *noun)
{
    size_t count = 0;
    while ((noun = noun->listed))
        count++;
    return count;
}

/* Gives the earlier nouns of each list the case of its last. */
static void add_listed(const Unit *unit)
{
    Event *event = unit->event;
    for (const Unit *noun = unit->dependents; noun; noun = noun->sibling) {
        for (uint32_t i = 0; noun->listed && i < event->argument_count; i++) {
            Argument last = event->arguments[i];
            if (last.bunsetsu != noun->bunsetsu || last.attachment > ATTACHMENT_TOPIC)
                continue;
            for (const Unit *listed = noun->listed; listed; listed = listed->listed)
                insert(event, (Argument){listed->bunsetsu, last.particle, listed->marker.written,
                                         ATTACHMENT_LISTED, last.circumstance});
            break;
        }
    }
}

void arguments_read(const Reading *reading, const Unit *unit)
{
    Event *event = unit->event;
    size_t most = 3; /* an owner, a modified noun and a shared subject */
    for (const Unit *dependent = unit->dependents; dependent; dependent = dependent->sibling)
        most += 1 + count_listed(dependent);
    event->arguments = ARENA_NEW(reading->arena, Argument, most);

    bool owned = unit->fused || unit->nominal || event->kind >= EVENT_COPULA;
    const Unit *owner = owned ? unit_owner(unit->fused ? unit->fused : unit) : NULL;
    if (event->kind != EVENT_NOUN)
        add_dependents(reading, unit, owner);
    if (owner)
        insert(event, owner_argument(reading, unit, owner));
    if (event->kind == EVENT_NOUN)
        return;
    event->transitive = takes_object(unit);
    Taken taken = take_shown_cases(event);
    taken.object |= has_quote(unit);
    settle_topics(reading, unit, &taken);
    add_modified_noun(reading, unit, &taken);
    add_listed(unit);
}

/* The clause that this one is chained to, or NULL. */
static const Unit *chained_to(const Unit *unit)
{
    const Unit *head = unit->head && unit->head->kind == UNIT_HOST ? unit->head->head : unit->head;
    Connective connective = unit->event->connective;
    bool chains = connective < CONNECTIVE_QUOTE && connective != CONNECTIVE_END;
    return chains && head && head->kind == UNIT_PREDICATE ? head : NULL;
}

/* A thing is seldom the subject of two clauses: in ロープが切れて落ちた someone else falls. */
static bool suits_subject(const Reading *reading, const Argument *subject, const Unit *unit)
{
    const Event *event = unit->event;
    const Unit *noun = &reading->units[subject->bunsetsu];
    if (noun_is_animate(reading, noun))
        return event->kind == EVENT_VERB;
    if (unit->traits & TRAIT_PERSON)
        return false;
    bool drives = noun_is_actor(reading, noun) && event->voice == VOICE_ACTIVE && !unit->fused;
    if (drives && unit->traits & TRAIT_MOTION)
        return true;
    bool befalls =
        event->kind != EVENT_VERB || event->voice != VOICE_ACTIVE || unit->traits & TRAIT_UNWILLED;
    bool spans = noun->head > unit; /* the topic reaches over this clause to a later one */
    return (drives || (subject->attachment == ATTACHMENT_TOPIC && (befalls || spans))) &&
           !takes_object(unit) && !find_case(event, WO);
}

static void lend(const Reading *reading, const Argument *subject, const Unit *unit)
{
    if (!subject->circumstance && !argument_subject(unit->event) &&
        suits_subject(reading, subject, unit))
        insert(unit->event, (Argument){subject->bunsetsu, GA, subject->marker, ATTACHMENT_SHARED});
}

/* After ところ, と or ので a new subject is likely, unless the old one is a person and the topic.
 */
static bool hands_on(const Reading *reading, const Argument *subject, Connective connective)
{
    if (!noun_is_animate(reading, &reading->units[subject->bunsetsu]))
        return connective <= CONNECTIVE_WHILE;
    return subject->attachment != ATTACHMENT_DIRECT ||
           (connective != CONNECTIVE_THEREUPON && connective != CONNECTIVE_BECAUSE &&
            connective != CONNECTIVE_WHENEVER && connective != CONNECTIVE_IF);
}

void arguments_share(const Reading *reading)
{
    /* 男は走って転んだ: the subject hangs on the last clause but precedes the others. */
    for (const Unit *unit = reading->units + reading->count; unit-- > reading->units;) {
        const Unit *later = unit->kind == UNIT_PREDICATE ? chained_to(unit) : NULL;
        const Argument *subject = later ? later->subject : NULL;
        if (subject && (subject->bunsetsu < unit->bunsetsu ||
                        (subject->attachment == ATTACHMENT_RELATIVE && !unit->end[-1].pause)))
            lend(reading, subject, unit);
        if (unit->kind == UNIT_PREDICATE)
            reading->units[unit->bunsetsu].subject = argument_subject(unit->event);
    }
    /* 男が走って転んだ: it hangs on the first. */
    for (const Unit *unit = reading->units; unit < reading->units + reading->count; unit++) {
        const Unit *later = unit->kind == UNIT_PREDICATE ? chained_to(unit) : NULL;
        const Argument *subject = later && !later->subject ? argument_subject(unit->event) : NULL;
        if (subject && !later->offered && hands_on(reading, subject, unit->event->connective)) {
            reading->units[later->bunsetsu].offered = true;
            lend(reading, subject, later);
        }
    }
}
