/* From the tree of bunsetsu to the tree of units. */
#include "events/tree.h"

static bool is_inflected(const Token *token)
{
    TokenKind kind = token_kind(token);
    if (kind == TOKEN_COPULA)
        return !token->lexeme->mark;
    return (kind == TOKEN_VERB || kind == TOKEN_ADJECTIVE) && token->lexeme->form != FORM_STEM;
}

/* には and では are no topics that could hide a subject. */
static Mark closing_mark(const Reading *reading, const Token *last)
{
    bool after_case = last > reading->tokens && last[-1].lexeme->mark & MARK_CASE;
    return last->lexeme->mark == MARK_TOPIC && after_case ? last[-1].lexeme->mark
                                                          : last->lexeme->mark;
}

void tree_gather_marks(Reading *reading)
{
    unsigned *marks = reading->marks = ARENA_NEW0(reading->scratch, unsigned, reading->count + 1);
    const Token *token = reading->tokens;
    for (; token->surface.size; token++) {
        int32_t head = reading->sentence->bunsetsu[token->bunsetsu].head;
        if (is_inflected(token) || (token_is_last(token) && token_has(token, TRAIT_VERBAL)))
            marks[token->bunsetsu] |= MARK_PREDICATE;
        if (head >= 0 && token_starts_bunsetsu(token + 1) && !token->stop)
            marks[head] |= closing_mark(reading, token);
    }
    for (; token > reading->tokens; token--) {
        if (token->joined)
            marks[token[-1].bunsetsu] |= marks[token->bunsetsu];
    }
}

/* A unit depends on whatever the last of its bunsetsu depends on. */
static void find_heads(Reading *reading)
{
    Unit **holders = ARENA_NEW(reading->scratch, Unit *, reading->count);
    Unit *holder = NULL;
    for (uint32_t b = 0; b < reading->count; b++)
        holders[b] = holder = reading->units[b].kind == UNIT_ABSORBED ? holder : &reading->units[b];
    for (Unit *unit = reading->units; unit < reading->units + reading->count; unit++) {
        if (unit->kind == UNIT_ABSORBED)
            continue;
        int32_t head = reading->sentence->bunsetsu[unit->end[-1].bunsetsu].head;
        Unit *next = unit_next(reading, unit);
        if (next && next->kind == UNIT_HOST) {
            unit->head = next;
            next->served = unit;
        } else if (head >= 0 && holders[head] && holders[head] > unit) {
            unit->head = holders[head];
        }
    }
}

/* Whether a subject just before the predicate is surely its own: 字が小さく, 道が不安定になって. */
static bool takes_any_subject(const Unit *predicate, bool own_clause)
{
    const Ending *ending = predicate->ending;
    bool chained =
        ending->connective == CONNECTIVE_CONTINUATIVE || ending->connective == CONNECTIVE_TE;
    if (predicate->event_kind == EVENT_ADJECTIVE)
        return chained;
    return own_clause && (predicate->nominal || predicate->event_kind != EVENT_VERB ||
                          predicate->traits & TRAIT_INTRANSITIVE);
}

/* Whether the noun can hardly belong to any predicate but the one right after it. */
static bool clings_to(const Reading *reading, const Unit *noun, const Unit *next)
{
    if (noun->marker.kind != MARKER_CASE || noun->end[-1].pause || next->kind != UNIT_PREDICATE ||
        next->inner)
        return false;
    if (unit_has_particle(noun, TEXT("を")))
        return next->event_kind == EVENT_VERB && (next->ending->connective != CONNECTIVE_RELATIVE ||
                                                  !(noun->head->traits & TRAIT_TRANSITIVE));
    bool own_clause = next->ending->connective == CONNECTIVE_CONTINUATIVE && next->end[-1].pause;
    if (unit_has_particle(noun, TEXT("が")))
        return takes_any_subject(next, own_clause);
    return own_clause && next->nominal && !(reading->marks[next->bunsetsu] & MARK_CASE);
}

/* Words that take no argument: ため, 相次いで, and most nouns (２階から１階に降りる). */
static bool passes_on(const Unit *head, const Unit *unit)
{
    bool argument = unit->kind == UNIT_NOUN &&
                    (unit->marker.kind == MARKER_CASE || unit->marker.kind == MARKER_TOPIC);
    if (!argument || head->kind == UNIT_PREDICATE)
        return false;
    return head->kind != UNIT_NOUN ||
           ((head->marker.kind == MARKER_CASE || head->marker.kind == MARKER_BARE) && head->head &&
            !unit_has_particle(unit, TEXT("と")));
}

static bool ends_in_mo(const Unit *noun)
{
    return text_equal(noun->marker.written, TEXT("も")) &&
           !(noun->traits & (TRAIT_TIME | TRAIT_EMPTY)) && !noun->end[-1].pause &&
           token_kind(noun->first) != TOKEN_NUMBER;
}

static bool is_thing(const Unit *noun)
{
    const Token *word = noun->stem_end - 1;
    return !(word->lexeme->entry->categories &
             (1U << CATEGORY_PERSON | 1U << CATEGORY_ORGANIZATION)) &&
           !(noun->traits &
             (TRAIT_PERSON | TRAIT_TIME | TRAIT_EMPTY | TRAIT_LEANING | TRAIT_NAME)) &&
           token_kind(word) == TOKEN_NOUN;
}

/* 卵も野菜も, and 頭と腰を but not 同僚と荷物を. */
static bool starts_list(const Unit *noun, const Unit *next)
{
    if (next->kind != UNIT_NOUN)
        return false;
    if (ends_in_mo(noun))
        return ends_in_mo(next);
    return text_equal(noun->marker.written, TEXT("と")) && !noun->end[-1].pause &&
           !noun->end[-2].quoted && unit_has_particle(next, TEXT("を")) &&
           next->head == noun->head && is_thing(noun) && is_thing(next) &&
           !(noun->head->traits & TRAIT_FRAMING);
}

/* The speaker of 客が「寒い」と言った. */
static bool stands_outside_quote(const Reading *reading, const Unit *noun)
{
    const Unit *head = noun->head;
    return head->kind == UNIT_PREDICATE && head->head && head->ending->final[-1].quoted &&
           head->ending->particle.size && noun->end[-1].lexeme->mark & MARK_SUBJECT &&
           token_follows(reading, noun->end, SUBPOS_OPEN_BRACKET);
}

static Unit *mended_head(const Reading *reading, const Unit *unit)
{
    Unit *head = unit->head;
    if (!head || head->served == unit)
        return head;
    if (unit->end[-1].stop)
        return unit->kind == UNIT_PREDICATE ? head : NULL;
    Unit *next = unit_next(reading, unit);
    if (unit->kind == UNIT_NOUN) {
        if (starts_list(unit, next))
            return next;
        if (stands_outside_quote(reading, unit))
            return head->head;
        while (next->kind == UNIT_ADVERB && next < head && unit_has_particle(unit, TEXT("が")))
            next = unit_next(reading, next);
        if (clings_to(reading, unit, next))
            return next;
    }
    if (head->served && head->served->kind == UNIT_PREDICATE)
        return head->served;
    if (head->inner && unit->marker.kind == MARKER_ADNOMINAL)
        return head->inner;
    return passes_on(head, unit) ? head->head : head;
}

static void attach(Unit *unit, Unit *head)
{
    unit->head = head;
    if (head) {
        unit->sibling = head->dependents;
        head->dependents = unit;
    }
}

void tree_link_units(Reading *reading)
{
    find_heads(reading);
    for (Unit *unit = reading->units; unit < reading->units + reading->count; unit++) {
        if (unit->inner)
            attach(unit->inner, unit);
        attach(unit, mended_head(reading, unit));
    }
}
