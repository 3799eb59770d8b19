/* Joins a light verb with the noun that holds its meaning. */
#include "events/fusion.h"

#include "events/noun.h"
#include "events/stem.h"

static bool is_passive(const Unit *verb)
{
    return verb->ending->step_count && verb->ending->steps[0] == STEP_PASSIVE;
}

static bool is_able(const Unit *verb)
{
    return is_dekiru(verb->stem.word) || verb->traits & TRAIT_POTENTIAL;
}

/* The noun that 行う or する has for its object, or NULL. */
static Unit *find_performed(const Unit *verb)
{
    bool may_be_subject = is_able(verb) || is_passive(verb);
    for (Unit *noun = verb->dependents; noun; noun = noun->sibling) {
        if (noun->kind == UNIT_NOUN &&
            (unit_has_particle(noun, TEXT("を")) || noun->marker.kind == MARKER_TOPIC ||
             (may_be_subject && unit_has_particle(noun, TEXT("が")))))
            return noun;
    }
    return NULL;
}

/* ノッキングをした tells what happened, and ハーネスをしていた what was worn. */
static bool names_happening(const Unit *verb, const Token *noun)
{
    bool worn = verb->ending->flags & ENDING_CONTINUOUS || verb->ending->step_count;
    return is_loanword(noun) && text_equal(verb->stem.word.key, TEXT("する")) &&
           (text_ends_with(noun->surface, TEXT("ング")) ||
            (!worn && !noun->lexeme->entry->categories));
}

static void fuse_verbal_noun(const Reading *reading, Unit *unit)
{
    Unit *noun = find_performed(unit);
    if (!noun || noun->traits & (TRAIT_EMPTY | TRAIT_LEANING))
        return;
    const Token *end = noun->stem_end;
    while (end - 1 > noun->first && token_has(end - 1, TRAIT_PLURAL))
        end--;
    if (!is_verbal_noun(reading, noun->first, end) && !names_happening(unit, end - 1))
        return;
    if (is_able(unit) && unit_noun(reading, noun)->kind == NOUN_PLACE)
        return; /* 施設ができる */
    Unit fused = *unit;
    fused.able = is_able(unit);
    fused.fused = noun;
    stem_from_verbal_noun(reading, &fused, noun->first, end);
    /* 補修される is Japanese; 競技される is not. */
    if (!is_passive(unit) || fused.traits & TRAIT_TRANSITIVE)
        *unit = fused;
}

/* お帰り(になる) */
static bool is_honorific(const Unit *noun)
{
    const Token *word = noun->first + 1;
    return noun->stem_end == word + 1 &&
           ((token_is(noun->first, TEXT("お")) && word->lexeme->is_stem) ||
            (token_is(noun->first, TEXT("ご")) && token_has(word, TRAIT_VERBAL)));
}

static void fuse_complement(const Reading *reading, Unit *unit, bool becomes)
{
    Unit *noun = unit->dependents;
    if (!noun || noun->end != unit->first || (noun->kind != UNIT_NOUN && noun->kind != UNIT_ADVERB))
        return;
    bool with_to = becomes && unit_has_particle(noun, TEXT("と"));
    NounKind kind = unit_noun(reading, noun)->kind;
    if ((!with_to && !unit_has_particle(noun, TEXT("に"))) || kind == NOUN_QUANTITY ||
        kind == NOUN_TIME || noun->traits & TRAIT_EMPTY ||
        token_kind(noun->first) == TOKEN_NUMBER ||
        noun_general_start(noun->first, noun->stem_end) == noun->stem_end)
        return;
    unit->fused = noun;
    if (becomes && is_honorific(noun)) {
        stem_from_verbal_noun(reading, unit, noun->first + 1, noun->stem_end);
        return;
    }
    stem_from_copula(reading, unit, noun->first, noun->stem_end);
    FormStep step = with_to ? STEP_TURN : becomes ? STEP_BECOME : STEP_MAKE;
    unit->stem = conjugate(unit->stem, step, reading->arena);
    unit->traits |= traits_of(reading, unit->stem.word) |
                    (becomes ? TRAIT_INTRANSITIVE | TRAIT_UNWILLED : TRAIT_TRANSITIVE);
    unit->event_kind = EVENT_VERB;
}

/* Whether the noun is something that one does. */
static bool is_deed(const Reading *reading, const Unit *noun)
{
    return noun->kind == UNIT_NOUN && is_verbal_noun(reading, noun->first, noun->stem_end);
}

/* The tagger cannot tell whether 行った is a form of 行く or of 行う, but the arguments can. */
static bool is_going(const Reading *reading, const Unit *verb)
{
    const Unit *modified = verb->ending->connective == CONNECTIVE_RELATIVE ? verb->head : NULL;
    bool deed = false;
    bool goal = modified && noun_is_place(modified->stem_end - 1);
    if (verb->first - reading->tokens > 1 && verb->first[-1].lexeme->mark == MARK_NI &&
        verb->first[-2].lexeme->is_stem)
        return true; /* 様子を見に行った */
    if (reading->marks[verb->bunsetsu] & MARK_WO)
        return false;
    for (const Unit *noun = verb->dependents; noun; noun = noun->sibling) {
        bool to = unit_has_particle(noun, TEXT("に")) || unit_has_particle(noun, TEXT("へ")) ||
                  unit_has_particle(noun, TEXT("まで"));
        deed |= noun->marker.kind == MARKER_TOPIC && is_deed(reading, noun);
        goal |= to && noun->kind == UNIT_NOUN && unit_noun(reading, noun)->kind != NOUN_TIME;
    }
    if (goal || deed)
        return !deed;
    bool doubtful = verb->ending->flags & ENDING_CONTINUOUS ||
                    (modified && modified->kind == UNIT_NOUN && !(modified->traits & TRAIT_EMPTY));
    return !doubtful || text_equal(verb->stem.word.text, TEXT("行く"));
}

void predicate_fuse(const Reading *reading, Unit *unit)
{
    if (text_starts_with(unit->first->surface, TEXT("行っ")))
        stem_replace(reading, unit, is_going(reading, unit) ? TEXT("行く") : TEXT("行う"));
    bool becomes = text_equal(unit->stem.word.key, TEXT("なる"));
    if (becomes || text_equal(unit->stem.word.key, TEXT("する")))
        fuse_complement(reading, unit, becomes);
    if (unit->traits & TRAIT_PERFORM)
        fuse_verbal_noun(reading, unit);
}
