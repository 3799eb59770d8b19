/* A れる is honorific where the verb's arguments leave no room for a passive. */
#include "events/honorific.h"

#include "events/noun.h"

/* 田中さん, ご本人, 利用者 */
static bool is_honored(const Reading *reading, const Unit *noun)
{
    const Noun *word = unit_noun(reading, noun);
    return token_has(noun->stem_end - 1, TRAIT_HONORED) ||
           traits_of(reading, word->general) & TRAIT_HONORED;
}

static bool is_subject(const Unit *noun)
{
    return noun->kind == UNIT_NOUN &&
           (noun->marker.kind == MARKER_TOPIC || unit_has_particle(noun, TEXT("が")));
}

typedef struct {
    bool agent;   /* 犯人に */
    bool object;  /* other than a part of the body, as in 首を締め付けられた */
    bool thing;   /* is the subject */
    bool honored; /* is the subject */
} Company;

static Company company_of(const Reading *reading, const Unit *verb)
{
    Company company = {0};
    for (const Unit *noun = verb->dependents; noun; noun = noun->sibling) {
        if (noun->kind != UNIT_NOUN)
            continue;
        company.agent |= unit_has_particle(noun, TEXT("によって")) && !noun->is_cause;
        if (unit_has_particle(noun, TEXT("に")) || unit_has_particle(noun, TEXT("から")))
            company.agent |= noun_is_animate(reading, noun) && !noun_is_place(noun->stem_end - 1);
        company.object |=
            unit_has_particle(noun, TEXT("を")) &&
            !(noun->stem_end[-1].lexeme->entry->categories & 1U << CATEGORY_BODY_PART);
        if (is_subject(noun) && unit_noun(reading, noun)->kind != NOUN_TIME) {
            company.honored |= is_honored(reading, noun);
            company.thing |= unit_noun(reading, noun)->kind != NOUN_PERSON;
        }
    }
    return company;
}

/* The られる of 寝られた may also be a potential. */
static bool may_be_potential(Plain verb, const Ending *ending)
{
    return verb.conjugation != CONJUGATION_GODAN && verb.conjugation != CONJUGATION_SURU &&
           !(ending->flags & ENDING_CONTINUOUS) && !text_ends_with(verb.word.text, TEXT("れる"));
}

/* `polite` tells whether the rest of the sentence speaks of someone with respect. `step` is the
 * place of the れる, after any second half of a compound: 立ち上がられた. */
static bool is_honorific(const Reading *reading, const Unit *unit, uint32_t step, bool polite)
{
    const Ending *ending = unit->ending;
    Plain verb = unit->stem;
    WordTraits traits = unit->traits;
    if (step) {
        verb = conjugate_compound(verb, token_as_predicate(ending->joined[0]), reading->scratch);
        traits = traits_merge(ending->joined[0]->lexeme->traits & TRAITS_OF_VALENCY,
                              traits_of(reading, verb.word));
    }
    if (traits & (TRAIT_INFLICTED | TRAIT_GUESSING | TRAIT_HOPING))
        return false;
    Company company = company_of(reading, unit);
    if (company.agent || (company.thing && !company.honored))
        return false;
    polite |= company.honored;
    if (may_be_potential(verb, ending) && (!polite || ending->step_count > step + 1))
        return false;
    if (traits & TRAIT_FRAMING) /* ご本人は「痛い」と話された */
        return polite && verb.conjugation != CONJUGATION_ICHIDAN;
    if (traits & (TRAIT_MOTION | TRAIT_PERSON)) /* but not 連れて行かれた */
        return polite || unit->first == reading->tokens || unit->first[-1].pause ||
               unit->first[-1].lexeme->form != FORM_TE;
    /* 改善する and 小口化する are listed as intransitive, but a thing may well be 改善される. */
    bool modifies = ending->connective == CONNECTIVE_RELATIVE && unit->head && !unit->end[-1].stop;
    if (traits & TRAIT_INTRANSITIVE)
        return polite || !(traits & TRAIT_LIGHT || modifies ||
                           text_ends_with(verb.word.text, TEXT("化する")));
    return polite && (company.object ||
                      (!(traits & TRAIT_TRANSITIVE) && verb.conjugation != CONJUGATION_SURU));
}

static bool drop_honorific(const Reading *reading, Unit *unit, bool polite)
{
    Ending *ending = unit->ending;
    uint32_t step = ending->step_count && ending->steps[0] == STEP_JOIN;
    if (step >= ending->step_count || ending->steps[step] != STEP_PASSIVE ||
        !is_honorific(reading, unit, step, polite))
        return false;
    ending_remove_step(ending, step);
    return unit->honorific = true;
}

void honorifics_drop(const Reading *reading)
{
    bool polite = false;
    const Unit *subject = NULL;
    Unit *end = reading->units + reading->count;
    for (Unit *unit = reading->units; unit < end; unit++) {
        if (unit->kind == UNIT_PREDICATE && unit->ending->step_count) {
            bool honored = subject && is_honored(reading, subject);
            polite |= drop_honorific(reading, unit, polite || honored);
        } else if (is_subject(unit)) {
            subject = unit;
        }
    }
    /* バランスを崩され転倒された */
    for (Unit *unit = end; polite && unit-- > reading->units;) {
        if (unit->kind == UNIT_PREDICATE && unit->head && unit->head->honorific)
            drop_honorific(reading, unit, true);
    }
}
