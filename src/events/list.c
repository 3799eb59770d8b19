/* Chains the nouns that と, や or a comma join. */
#include "events/list.h"

#include "events/noun.h"

/* A comma also ends a note or a time, so only like nouns make a list with it. */
static bool is_listed_with(const Reading *reading, const Unit *unit, const Unit *next)
{
    const Noun *noun = unit_noun(reading, unit);
    if (unit->marker.kind == MARKER_AND || text_equal(unit->marker.written, TEXT("と")))
        return noun->kind != NOUN_EMPTY;
    if (text_equal(unit->marker.written, TEXT("も")))
        return text_equal(next->marker.written, TEXT("も"));
    NounKind kind = unit_noun(reading, next)->kind;
    WordTraits eventful = TRAIT_VERBAL | TRAIT_PHENOMENON;
    return unit->marker.kind == MARKER_BARE && unit->end[-1].pause && !unit->end[-1].stop &&
           (next->marker.written.size || next->list_end) && noun->general.text.size &&
           noun->kind < NOUN_TIME && kind < NOUN_TIME &&
           (noun->kind == NOUN_PERSON) == (kind == NOUN_PERSON) &&
           (!(unit->traits & eventful) || next->traits & eventful);
}

void lists_find(const Reading *reading)
{
    for (Unit *unit = reading->units + reading->count; unit-- > reading->units;) {
        Unit *last = unit->head;
        if (unit->kind != UNIT_NOUN || !last || last->kind != UNIT_NOUN ||
            !is_listed_with(reading, unit, last))
            continue;
        unit->is_cause = last->is_cause && noun_is_cause(unit, last->marker.cause);
        unit->marker.cause = last->marker.cause;
        Unit *end = unit->list_end = last->list_end ? last->list_end : last;
        unit->listed = end->listed;
        end->listed = unit;
    }
}
