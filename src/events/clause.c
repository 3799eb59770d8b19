/* Chooses among the senses of a connective, and passes tense and modality down the clauses. */
#include "events/clause.h"

#include "events/argument.h"
#include "events/noun.h"
#include "events/predicate.h"
#include "events/stem.h"

static const WordTraits TAKES_QUOTE = TRAIT_SAYING | TRAIT_GUESSING | TRAIT_HOPING | TRAIT_PLANNING;

static bool is_tied_by(const Event *event, Text words)
{
    return text_equal(event->connective_text, words);
}

static void connect_cause(const Reading *reading, const Unit *unit)
{
    Event *event = unit->event;
    Cause cause = unit->marker.cause;
    /* 点検のため gives a purpose, and 故障のため a cause. */
    bool purpose = cause == CAUSE_OR_PURPOSE && !(unit->traits & TRAIT_PHENOMENON) &&
                   verbal_noun_traits(reading, unit->stem_end - 1) &
                       (TRAIT_TRANSITIVE | TRAIT_CHORE | TRAIT_MOTION);
    static const Text texts[] = {
        [CAUSE_NEVER] = TEXT_CELL(""),          [CAUSE_IF_PHENOMENON] = TEXT_CELL("で"),
        [CAUSE_IF_EVENT] = TEXT_CELL("により"), [CAUSE_OR_PURPOSE] = TEXT_CELL("のため"),
        [CAUSE_ALWAYS] = TEXT_CELL("の影響で"),
    };
    event->connective = purpose ? CONNECTIVE_PURPOSE : CONNECTIVE_BECAUSE;
    event->modality = purpose ? MODALITY_INTENTION : MODALITY_FACT;
    event->connective_text = texts[cause];
}

/* と quotes in 来ると思う, and gives a condition in 来ると、 */
static bool is_quoted(const Unit *unit)
{
    const Unit *head = unit->head;
    if (unit->ending->final[-1].quoted)
        return true;
    if (head->first == unit->end && !unit->end[-1].pause)
        return head->traits & (TAKES_QUOTE | TRAIT_QUOTING | TRAIT_PERFORM) ||
               text_equal(head->stem.word.key, TEXT("なる"));
    return head->traits & TAKES_QUOTE && (!unit->end[-1].pause || head->traits & TRAIT_SAYING);
}

static void connect_predicate(const Unit *unit)
{
    Event *event = unit->event;
    const Ending *ending = unit->ending;
    const Unit *head = unit->head;
    event->connective = ending->connective;
    event->connective_text = ending->connective_text;
    event->modality = ending->modality;
    if (!head || (unit->end[-1].stop && head->served != unit)) {
        event->connective = CONNECTIVE_END;
        event->connective_text = TEXT("");
    } else if (event->connective == CONNECTIVE_WHENEVER && ending->particle.size) {
        if (is_quoted(unit))
            event->connective = CONNECTIVE_QUOTE;
    } else if (event->connective == CONNECTIVE_QUOTE && ending->form == FORM_VOLITIONAL) {
        if (!is_quoted(unit) && ending->particle.size) /* 動かそうとスイッチを入れる */
            event->connective = CONNECTIVE_TRYING;
    } else if (event->connective == CONNECTIVE_PURPOSE && head->traits & TRAIT_HOPING &&
               is_tied_by(event, TEXT("ように"))) {
        event->connective = CONNECTIVE_QUOTE; /* 調べるよう求める */
        event->modality = MODALITY_WISH;
    } else if (event->connective == CONNECTIVE_RELATIVE) {
        if (ending->final[-1].pause && head->kind == UNIT_PREDICATE &&
            head->event_kind == EVENT_VERB)
            event->connective = CONNECTIVE_LIST;
    }
}

/* 走行中の車, 貯めるためのタンク and 地震による被害 tell of the noun, not of the verb beyond it. */
static bool only_modifies_noun(const Unit *unit)
{
    unit = unit->list_end ? unit->list_end : unit;
    const Unit *last = unit->head && unit->head->served == unit ? unit->head : unit;
    bool adnominal = last->end[-1].lexeme->mark == MARK_NO || last->marker.kind == MARKER_ADNOMINAL;
    return adnominal && last->head && last->head->kind == UNIT_NOUN && !last->head->event;
}

void clause_connect(const Reading *reading, const Unit *unit)
{
    if (unit->event->kind == EVENT_NOUN)
        connect_cause(reading, unit);
    else
        connect_predicate(unit);
    if (unit->event->connective < CONNECTIVE_QUOTE && only_modifies_noun(unit))
        unit->event->connective = CONNECTIVE_RELATIVE;
}

/* 取るため gives a purpose; 取れないため and 雨が降るため give causes. */
static bool is_willed(const Reading *reading, const Unit *unit)
{
    const Event *event = unit->event;
    if (event->kind != EVENT_VERB || event->past || event->continuous || event->negated ||
        event->modality != MODALITY_FACT ||
        (unit->traits & TRAIT_UNWILLED && !(unit->traits & TRAIT_MOTION)) ||
        (event->voice != VOICE_ACTIVE && event->voice != VOICE_CAUSATIVE))
        return false;
    const Argument *subject = argument_subject(event);
    return !subject || noun_is_actor(reading, &reading->units[subject->bunsetsu]);
}

/* In 板を外す作業中 it is 外す that goes on while the next thing happens. */
static void take_over_chore(const Unit *unit, const Event *governor)
{
    const Unit *noun = unit->head;
    bool performed = noun->nominal || (noun->head && noun->head->fused == noun);
    if (!performed || !token_has(noun->first, TRAIT_CHORE) || governor->governor < 0)
        return;
    Event *event = unit->event;
    event->connective = governor->connective;
    event->connective_text = governor->connective_text;
    event->governor = governor->governor;
    event->past = governor->past;
    event->continuous = governor->continuous;
}

static void settle_connective(const Reading *reading, const Unit *unit, const Event *governor)
{
    Event *event = unit->event;
    if (event->connective == CONNECTIVE_RELATIVE) {
        take_over_chore(unit, governor);
    } else if (event->connective == CONNECTIVE_TRYING ||
               (unit->ending->flags & ENDING_TRYING && event->connective <= CONNECTIVE_BECAUSE)) {
        event->connective = CONNECTIVE_TRYING;
        event->connective_text = TEXT("ようとして");
    } else if (event->connective == CONNECTIVE_BECAUSE && is_tied_by(event, TEXT("ため"))) {
        if (is_willed(reading, unit)) {
            event->connective = CONNECTIVE_PURPOSE;
            event->connective_text = TEXT("ために");
            event->modality = MODALITY_INTENTION;
        }
    } else if (event->connective == CONNECTIVE_IF && governor->past &&
               is_tied_by(event, TEXT("たら"))) {
        event->connective = CONNECTIVE_THEREUPON;
        event->modality = MODALITY_FACT;
        event->past = true;
    }
}

/* What 期待する or 可能性 makes of the clause before it. */
static Modality modality_under(WordTraits traits)
{
    return traits & TRAIT_HOPING     ? MODALITY_WISH
           : traits & TRAIT_PLANNING ? MODALITY_INTENTION
           : traits & TRAIT_GUESSING ? MODALITY_GUESS
           : traits & TRAIT_SAYING   ? MODALITY_HEARSAY
                                     : MODALITY_FACT;
}

static void inherit(const Unit *unit, const Event *governor)
{
    Event *event = unit->event;
    Connective connective = event->connective;
    Modality modality = MODALITY_FACT;
    if (connective >= CONNECTIVE_CONTINUATIVE && connective <= CONNECTIVE_WHILE) {
        event->past |= governor->past;
        /* In 転んで起きようとした and 転んで、泣くだろう the fall is a fact. */
        if (!unit->end[-1].pause && governor->modality != MODALITY_INTENTION)
            modality = governor->modality;
    } else if (connective >= CONNECTIVE_QUOTE && connective <= CONNECTIVE_COMPLEMENT) {
        const Unit *head =
            unit->head->kind == UNIT_HOST && unit->head->head ? unit->head->head : unit->head;
        /* 来るとみる guesses, and 来るのを見る does not. */
        if (connective == CONNECTIVE_QUOTE || !(head->traits & (TRAIT_LIGHT | TRAIT_SAYING)))
            modality = modality_under(head->traits);
    }
    if (event->modality == MODALITY_FACT)
        event->modality = modality;
}

/* 雨のせいではなく, 疲れたから休んだのではない */
static bool is_denied_cause(const Reading *reading, const Unit *unit, const Event *governor)
{
    if (unit->event->connective != CONNECTIVE_BECAUSE)
        return false;
    if (unit->event->kind == EVENT_NOUN && (unit->list_end ? unit->list_end : unit)->marker.denied)
        return true;
    const Unit *effect = governor ? &reading->units[governor->bunsetsu] : NULL;
    return effect && effect->kind == UNIT_PREDICATE && predicate_denies_cause(effect) &&
           !unit->end[-1].pause;
}

void clauses_settle(const Reading *reading, const Event *events)
{
    /* The nearest event at or above each unit. */
    Event **above = ARENA_NEW(reading->scratch, Event *, reading->count);
    for (const Unit *unit = reading->units + reading->count; unit-- > reading->units;) {
        if (unit->kind == UNIT_ABSORBED)
            continue;
        const Unit *head = unit->list_end ? unit->list_end->head : unit->head;
        Event *governor = head ? above[head->bunsetsu] : NULL;
        above[unit->bunsetsu] = unit->event ? unit->event : governor;
        if (!unit->event)
            continue;
        unit->event->governor = governor ? (int32_t)(governor - events) : -1;
        if (is_denied_cause(reading, unit, governor)) {
            unit->event->connective = CONNECTIVE_OTHER;
            unit->event->connective_text = TEXT("ではない");
        }
        if (!governor || unit->kind != UNIT_PREDICATE)
            continue;
        settle_connective(reading, unit, governor);
        inherit(unit, governor);
        if (unit->event->connective == CONNECTIVE_QUOTE && unit->head->event == governor)
            governor->framing |= !(unit->ending->flags & ENDING_CONTENT);
    }
}
