/* A sentence cut into units, the state that the passes of event extraction share.
 *
 * A unit is a bunsetsu with the later ones that only help it: 工場に|おいて, 降るかも|しれない. */
#pragma once

#include "events/ending.h"
#include "events/marker.h"

typedef enum {
    UNIT_ABSORBED, /* a bunsetsu inside an earlier unit */
    UNIT_NOUN,
    UNIT_PREDICATE,
    UNIT_HOST, /* a noun that serves the unit before it as a connective: ため, 際, 影響で */
    UNIT_ADVERB,
    UNIT_OTHER,
} UnitKind;

typedef struct Unit {
    UnitKind kind;
    uint32_t bunsetsu;
    const Token *first;
    const Token *stem_end; /* past the noun, or the first word of the predicate */
    const Token *end;
    WordTraits traits; /* of the noun's last word, or of the predicate */
    Marker marker;

    struct Unit *head;       /* always a later unit, or NULL */
    struct Unit *dependents; /* the nearest; the others follow through `sibling` */
    struct Unit *sibling;
    struct Unit *listed; /* of a list's last noun, the first; the others follow through this too */
    struct Unit *list_end; /* the last noun of the list that it is an earlier one of */
    struct Unit *served;   /* by a host */
    struct Unit *inner; /* a noun in the predicate's own bunsetsu: the エンジン of エンジン停止 */

    Plain stem;         /* of a predicate */
    Ending *ending;     /* of a predicate */
    struct Unit *fused; /* the noun that has become part of the predicate: 点検を(行う) */
    bool nominal;       /* the predicate is written as a noun, so の marks its argument */
    bool able;          /* it is written with できる */
    bool honorific;     /* it had a れる that is no passive */
    bool is_cause;      /* the noun is an event */
    EventKind event_kind;
    Event *event;
    const Argument *subject; /* while subjects are shared */
    bool offered;            /* an earlier clause has offered it one */
} Unit;

/* The tables of the grammar, and what has been learnt of the dictionary. */
typedef struct {
    Vocabulary vocabulary;
    EndingTables endings;
    MarkerTables markers;
} Grammar;

typedef struct {
    const Grammar *grammar;
    const Sentence *sentence;
    Arena *arena;   /* for the results */
    Arena *scratch; /* for tokens and units, reused so that they stay in the cache */
    bool typed;     /* a phrase that a person typed as an event */
    const Token *tokens;
    unsigned *marks; /* for each bunsetsu, the Marks of its dependents */
    Unit *units;     /* one for each bunsetsu */
    Noun *nouns;     /* likewise */
    uint32_t count;
} Reading;

static inline WordTraits traits_of(const Reading *reading, Word word)
{
    return word_traits(&reading->grammar->vocabulary, word);
}

/* Whether that kind of mark, which makes no token, stands just before the token. */
static inline bool token_follows(const Reading *reading, const Token *token, Subpos mark)
{
    return token->morpheme &&
           reading->sentence->morphemes[token->morpheme - 1].entry->subpos == mark;
}

static inline Noun *unit_noun(const Reading *reading, const Unit *unit)
{
    return &reading->nouns[unit->bunsetsu];
}

static inline Unit *unit_next(const Reading *reading, const Unit *unit)
{
    return unit->end->surface.size ? &reading->units[unit->end->bunsetsu] : NULL;
}

static inline bool unit_has_particle(const Unit *unit, Text particle)
{
    return text_equal(unit->marker.particle, particle);
}

/* The nearest noun that modifies the unit with の, or NULL. */
static inline Unit *unit_owner(const Unit *unit)
{
    Unit *owner = unit->dependents;
    while (owner && !(owner->kind == UNIT_NOUN && unit_has_particle(owner, TEXT("の"))))
        owner = owner->sibling;
    return owner;
}
