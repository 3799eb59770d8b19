/* Applies a predicate's auxiliaries to its stem. */
#include "events/predicate.h"

#include "events/noun.h"
#include "events/stem.h"

static Voice voice_after(Voice voice, FormStep step)
{
    switch (step) {
    case STEP_PASSIVE:
        return voice == VOICE_CAUSATIVE ? VOICE_CAUSATIVE_PASSIVE : VOICE_PASSIVE;
    case STEP_CAUSE:
    case STEP_SHORT_CAUSE:
        return VOICE_CAUSATIVE;
    case STEP_POTENTIAL:
        return VOICE_POTENTIAL;
    default:
        return voice;
    }
}

/* Takes a step that makes a new word of the old, which is then the predicate. */
static Plain derive(const Reading *reading, Unit *unit, Plain plain, uint32_t index)
{
    const Token *joined = unit->ending->joined[index];
    FormStep step = unit->ending->steps[index];
    plain = joined ? conjugate_compound(plain, token_as_predicate(joined), reading->arena)
                   : conjugate(plain, step, reading->arena);
    if (joined && !token_has(joined, TRAIT_ASPECT) && token_kind(joined) == TOKEN_VERB)
        unit->traits &= TRAITS_OF_VALENCY;
    if (!joined && step != STEP_NEARLY)
        unit->traits |= step == STEP_MAKE ? TRAIT_TRANSITIVE : TRAIT_INTRANSITIVE | TRAIT_UNWILLED;
    unit->traits = traits_merge(unit->traits, traits_of(reading, plain.word));
    unit->event->kind = plain.conjugation >= CONJUGATION_ADJECTIVE ? EVENT_ADJECTIVE : EVENT_VERB;
    return plain;
}

static bool has_named_complement(const Reading *reading, const Unit *unit)
{
    for (const Unit *noun = unit->dependents; noun; noun = noun->sibling) {
        if (noun->kind == UNIT_NOUN &&
            (unit_has_particle(noun, TEXT("に")) || unit_has_particle(noun, TEXT("を"))))
            return unit_noun(reading, noun)->general.text.size &&
                   token_kind(noun->first) != TOKEN_NUMBER &&
                   unit_noun(reading, noun)->kind != NOUN_QUANTITY;
    }
    return false;
}

/* A name for something (会長だ), a viewpoint (内訳をみると), or a verb whose point is a number or a
 * name (1.2倍になる, 田中さんとする). */
static bool says_nothing_happens(const Reading *reading, const Unit *unit)
{
    Text stem = unit->stem.word.key;
    if (unit->event->kind == EVENT_COPULA)
        return !token_has(unit->stem_end - 1, TRAIT_VERBAL | TRAIT_PHENOMENON);
    if (unit->traits & TRAIT_LEANING)
        return !has_named_complement(reading, unit);
    if (!(unit->traits & TRAIT_LIGHT))
        return false;
    if (text_equal(stem, TEXT("見る")))
        return unit->ending->connective == CONNECTIVE_WHENEVER ||
               unit->ending->connective == CONNECTIVE_ALTHOUGH;
    if (text_equal(stem, TEXT("する")))
        return unit->dependents && unit->dependents->marker.kind != MARKER_TOPIC &&
               !unit_has_particle(unit->dependents, TEXT("を")) &&
               !unit_has_particle(unit->dependents, TEXT("が"));
    return false;
}

static bool gives_cause(const Unit *unit)
{
    unit = unit->served ? unit->served : unit;
    if (unit->end[-1].pause)
        return false;
    if (unit->kind == UNIT_PREDICATE)
        return unit->ending->connective == CONNECTIVE_BECAUSE;
    return unit->is_cause || unit_has_particle(unit, TEXT("で"));
}

bool predicate_denies_cause(const Unit *unit)
{
    const Unit *dependent = unit->ending->flags & ENDING_DENIAL ? unit->dependents : NULL;
    while (dependent && !gives_cause(dependent))
        dependent = dependent->sibling;
    return dependent;
}

/* Takes out of the ending what is negative or causative only in form. */
static void settle_steps(const Reading *reading, Unit *unit)
{
    Ending *ending = unit->ending;
    const Token *root = unit->stem_end - 1;
    if (ending->step_count && ending->steps[0] == STEP_CAUSE && token_kind(root) == TOKEN_VERB &&
        root->lexeme->form == FORM_STEM && text_ends_with(root->lexeme->lemma.text, TEXT("す")) &&
        text_starts_with(root[1].surface, TEXT("せ")))
        ending->steps[0] = STEP_POTENTIAL; /* the tagger cuts 潰せる as it does 読ませる */
    if (predicate_denies_cause(unit))
        ending_add_step(ending, STEP_NEGATE, NULL);
    if (ending->step_count && ending->steps[0] == STEP_NEGATE &&
        text_equal(unit->stem.word.key, TEXT("ない"))) { /* 痛みがなくはない */
        ending_remove_step(ending, 0);
        unit->stem.conjugation = CONJUGATION_GODAN;
        unit->event_kind = EVENT_VERB;
        stem_replace(reading, unit, TEXT("ある"));
    }
}

void predicate_inflect(const Reading *reading, Unit *unit)
{
    settle_steps(reading, unit);
    Event *event = unit->event;
    const Ending *ending = unit->ending;
    Plain plain = unit->stem;
    event->kind = unit->event_kind;
    event->predicate = plain.word;
    if (unit->able) {
        plain = conjugate(plain, STEP_POTENTIAL, reading->arena);
        event->voice = VOICE_POTENTIAL;
    } else if (unit->traits & TRAIT_POTENTIAL) {
        event->predicate = conjugate_from_potential(plain, reading->arena).word;
        event->voice = VOICE_POTENTIAL;
    }
    for (uint32_t i = 0; i < ending->step_count; i++) {
        FormStep step = ending->steps[i];
        if (step < STEP_BECOME) {
            plain = conjugate(plain, step, reading->arena);
            event->voice = voice_after(event->voice, step);
            event->negated ^= step == STEP_NEGATE;
            continue;
        }
        plain = derive(reading, unit, plain, i);
        if (!event->negated && event->voice == VOICE_ACTIVE)
            event->predicate = plain.word;
    }
    event->form = plain.word;
    if (event->voice == VOICE_PASSIVE)
        event->form.key =
            spelling_key(&reading->grammar->vocabulary.spellings, plain.word.key, TEXT(""), true);
    event->negated |= text_equal(unit->stem.word.key, TEXT("ない")) && !ending->step_count;
    event->past = ending->flags & ENDING_PAST;
    event->continuous = ending->flags & ENDING_CONTINUOUS;
    event->personal = unit->traits & (TRAIT_HUMAN | TRAIT_PERSON | TRAIT_CHORE | TRAIT_FEELING |
                                      TRAIT_GUESSING | TRAIT_SAYING);
    event->moves = unit->traits & TRAIT_MOTION;
    event->chore = unit->traits & TRAIT_CHORE;
    event->explains = token_has((unit->fused ? unit->fused : unit)->stem_end - 1, TRAIT_REASON);
    event->meets =
        unit->traits & TRAIT_MEETING && (event->personal || event->voice == VOICE_PASSIVE);
    event->light = unit->traits & TRAIT_LIGHT;
    event->framing = unit->traits & TRAIT_FRAMING || says_nothing_happens(reading, unit);
}
