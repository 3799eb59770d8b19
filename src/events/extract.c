/* Runs the passes that find a sentence's events: tokens, units, nouns, predicates, arguments. */
#include "events/extract.h"

#include "events/argument.h"
#include "events/clause.h"
#include "events/fusion.h"
#include "events/honorific.h"
#include "events/list.h"
#include "events/noun.h"
#include "events/predicate.h"
#include "events/stem.h"
#include "events/unit.h"

struct Extractor {
    Grammar grammar;
    Arena scratch;
};

Extractor *extractor_create(void)
{
    Extractor *extractor = g_new0(Extractor, 1);
    vocabulary_init(&extractor->grammar.vocabulary);
    ending_tables_init(&extractor->grammar.endings);
    marker_tables_init(&extractor->grammar.markers);
    return extractor;
}

void extractor_destroy(Extractor *extractor)
{
    vocabulary_free(&extractor->grammar.vocabulary);
    ending_tables_free(&extractor->grammar.endings);
    marker_tables_free(&extractor->grammar.markers);
    arena_free(&extractor->scratch);
    g_free(extractor);
}

/* ポンプの不良, typed as an event, means the noun that the corpus gives as a cause. */
static bool is_typed_cause(const Reading *reading, const Unit *unit)
{
    return reading->typed && unit->kind == UNIT_NOUN && !unit->head && unit_owner(unit);
}

/* 大雨 and 競争激化 stand alone; 激化 and 導入 leave the reader asking of what. */
static bool is_light_noun(const Reading *reading, const Unit *unit, Word noun)
{
    const Token *last = unit->stem_end - 1;
    if (unit->traits & (TRAIT_VAGUE | TRAIT_LEANING))
        return true;
    return noun.text.size == last->surface.size && unit->traits & TRAIT_VERBAL &&
           verbal_noun_traits(reading, last) & TRAIT_LIGHT;
}

static bool read_event(const Reading *reading, Unit *unit, Event *event)
{
    if (unit->kind == UNIT_PREDICATE) {
        *event = (Event){unit->bunsetsu};
        unit->event = event;
        predicate_fuse(reading, unit);
        predicate_inflect(reading, unit);
        return true;
    }
    if (!unit->is_cause && !is_typed_cause(reading, unit))
        return false;
    Word noun = noun_alone(reading, unit);
    if (!noun.text.size)
        return false;
    *event = (Event){unit->bunsetsu, EVENT_NOUN, noun, noun};
    event->light = is_light_noun(reading, unit, noun);
    unit->event = event;
    return true;
}

static EventList extract(Extractor *extractor, const Sentence *sentence, Arena *arena, bool typed)
{
    arena_reset(&extractor->scratch);
    Reading reading = {&extractor->grammar, sentence, arena,
                       &extractor->scratch, typed,    .count = sentence->bunsetsu_count};
    reading.tokens = tokens_read(&extractor->grammar.vocabulary, sentence, reading.scratch);
    units_read(&reading);
    nouns_read(&reading);
    lists_find(&reading);
    honorifics_drop(&reading);

    EventList list = {ARENA_NEW(arena, Event, reading.count), 0, reading.nouns};
    list.opener = marker_find_opener(&extractor->grammar.markers, reading.tokens);
    for (uint32_t i = 0; i < reading.count; i++)
        list.count += read_event(&reading, &reading.units[i], &list.events[list.count]);
    for (uint32_t i = 0; i < list.count; i++) {
        const Unit *unit = &reading.units[list.events[i].bunsetsu];
        clause_connect(&reading, unit);
        arguments_read(&reading, unit);
    }
    clauses_settle(&reading, list.events);
    arguments_share(&reading);
    return list;
}

EventList extract_events(Extractor *extractor, const Sentence *sentence, Arena *arena)
{
    return extract(extractor, sentence, arena, false);
}

int32_t extract_typed_event(Extractor *extractor, const Sentence *sentence, Arena *arena,
                            EventList *events)
{
    *events = extract(extractor, sentence, arena, true);
    return (int32_t)events->count - 1;
}
