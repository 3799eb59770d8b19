/* Walks the auxiliaries after a stem, one rule at a time, up to the connective. */
#include "events/ending_rules.h"

/* How a clause is tied when it has no connective but its own form. */
static const ConnectiveRule BARE_FORMS[] = {
    {"", FORM_TE | FORM_CHA, CONNECTIVE_TE, "て"},
    {"", AFTER_STEM | FORM_VERBAL_NOUN | FORM_NOUN, CONNECTIVE_CONTINUATIVE, "連用形"},
    {"", FORM_BA, CONNECTIVE_IF, "ば", MODALITY_CONDITION},
    {"", FORM_TARA, CONNECTIVE_IF, "たら", MODALITY_CONDITION},
    {"", FORM_TARI, CONNECTIVE_LIST, "たり"},
    {"", AFTER_FINITE, CONNECTIVE_RELATIVE, "連体形"},
    {"", AFTER_ANY, CONNECTIVE_OTHER, ""},
};

typedef struct {
    const Token *token;
    const Ending *ending;
} Position;

static bool is_negated(const Ending *ending)
{
    return ending->step_count && ending->steps[ending->step_count - 1] == STEP_NEGATE;
}

static bool auxiliary_fits(IdiomMatch match, const void *context)
{
    const AuxiliaryRule *rule = match.row;
    const Position *position = context;
    const Token *token = position->token;
    if (!(rule->after & position->ending->form))
        return false;
    switch (rule->condition) {
    case IF_ATTACHED:
        return !token_starts_bunsetsu(token);
    case IF_LAST:
        return token_is_last(match.end - 1);
    case IF_LAST_AFTER_VERB: /* 触るな, but not いいな */
        return token_is_last(match.end - 1) && token_kind(token - 1) == TOKEN_VERB;
    case IF_NEGATED:
        return is_negated(position->ending) ||
               text_equal(token[-1].lexeme->lemma.key, TEXT("ない"));
    case IF_ADJECTIVE:
        return token[-1].lexeme->conjugation >= CONJUGATION_ADJECTIVE;
    default:
        return true;
    }
}

/* A connective ends its bunsetsu: the 時 of 時間 and the 前 of 前を are none. */
static bool connective_fits(IdiomMatch match, const void *context)
{
    const ConnectiveRule *rule = match.row;
    const Position *position = context;
    const Token *end = match.end;
    if (!token_starts_bunsetsu(end) &&
        (end->lexeme->mark & (MARK_TOPIC | MARK_NO) || token_kind(end) == TOKEN_SYMBOL ||
         end->lexeme->entry->subpos == SUBPOS_FINAL_PARTICLE))
        end++;
    return rule->after & position->ending->form && (token_starts_bunsetsu(end) || end[-1].pause);
}

void ending_add_step(Ending *ending, FormStep step, const Token *joined)
{
    if (step == STEP_NEGATE && is_negated(ending)) {
        ending->step_count--;
    } else if (step != STEP_NONE && ending->step_count < MOST_STEPS) {
        ending->joined[ending->step_count] = joined;
        ending->steps[ending->step_count++] = step;
    }
}

void ending_remove_step(Ending *ending, uint32_t index)
{
    ending->step_count--;
    for (uint32_t i = index; i < ending->step_count; i++) {
        ending->steps[i] = ending->steps[i + 1];
        ending->joined[i] = ending->joined[i + 1];
    }
}

/* The innermost modality stays: 行きたいそうだ is a wish. Hearsay, the weakest, gives way. */
static void add_modality(Ending *ending, Modality modality)
{
    if (modality != MODALITY_FACT && ending->modality <= MODALITY_HEARSAY)
        ending->modality = modality;
}

static void set_form(Ending *ending, Form form)
{
    ending->form = form;
    if (form == FORM_PAST)
        ending->flags |= ENDING_PAST;
}

static void take_auxiliary(Ending *ending, IdiomMatch match)
{
    const AuxiliaryRule *rule = match.row;
    Form form = match.end[-1].lexeme->form;
    ending_add_step(ending, rule->step, NULL);
    add_modality(ending, rule->modality);
    ending->flags |= rule->flags;
    set_form(ending, rule->form ? rule->form : form == FORM_NONE ? FORM_PLAIN : form);
}

/* A word that no rule knows: the second half of a compound, or a particle to pass over. */
static void take_other(Ending *ending, const Token *token)
{
    TokenKind kind = token_kind(token);
    if (kind != TOKEN_VERB && kind != TOKEN_ADJECTIVE && kind != TOKEN_AUXILIARY &&
        kind != TOKEN_COPULA)
        return;
    if (ending->form & AFTER_STEM && (kind == TOKEN_VERB || kind == TOKEN_ADJECTIVE))
        ending_add_step(ending, STEP_JOIN, token);
    set_form(ending, token->lexeme->form);
}

static void take_connective(Ending *ending, const ConnectiveRule *rule)
{
    ending->connective = rule->connective;
    ending->connective_text = text_of(rule->connective_text);
    ending->particle = text_of(rule->particle);
    ending->flags |= rule->flags;
    if (ending->form == FORM_IMPERATIVE)
        ending->modality = MODALITY_REQUEST;
    if (ending->form & (FORM_VOLITIONAL | FORM_CONJECTURAL))
        add_modality(ending, ending->form == FORM_VOLITIONAL ? MODALITY_INTENTION : MODALITY_GUESS);
    add_modality(ending, rule->modality);
}

/* A formal noun keeps its bunsetsu, since it is an argument of the next predicate. */
static void end_with_connective(Ending *ending, const Token *token, IdiomMatch match)
{
    take_connective(ending, match.row);
    const Token *noun = token + (token->lexeme->mark == MARK_NO && token + 1 < match.end);
    if (token_starts_bunsetsu(noun) && token_kind(noun) != TOKEN_PARTICLE)
        ending->host = noun;
    ending->end = bunsetsu_end(match.end);
}

void ending_read(const EndingTables *tables, const Token *token, Form form, Ending *ending)
{
    *ending = (Ending){0};
    set_form(ending, form);
    while (!token[-1].pause) {
        Position position = {token, ending};
        IdiomMatch auxiliary = idiom_match(&tables->auxiliaries, token, auxiliary_fits, &position);
        IdiomMatch connective =
            idiom_match(&tables->connectives, token, connective_fits, &position);
        bool closes = auxiliary.row && ((const AuxiliaryRule *)auxiliary.row)->condition == IF_LAST;
        if (connective.row && connective.end >= auxiliary.end + closes) {
            ending->final = token;
            end_with_connective(ending, token, connective);
            return;
        }
        if (auxiliary.row) {
            take_auxiliary(ending, auxiliary);
            token = auxiliary.end;
        } else if (token_starts_bunsetsu(token)) {
            break;
        } else {
            take_other(ending, token++);
        }
    }
    const ConnectiveRule *bare = BARE_FORMS;
    while (!(bare->after & ending->form))
        bare++;
    take_connective(ending, bare);
    ending->final = ending->end = token;
}

bool ending_follows_noun(const EndingTables *tables, const Token *token)
{
    Ending ending = {.form = FORM_NOUN};
    Position position = {token, &ending};
    IdiomMatch match = idiom_match(&tables->auxiliaries, token, auxiliary_fits, &position);
    /* A lone で, に or の is left to the caller: the tagger takes them for particles and back. */
    if (!match.row || (match.end == token + 1 && token->lexeme->mark))
        return false;
    /* Where なる has a bunsetsu of its own, the noun is its argument. */
    return ((const AuxiliaryRule *)match.row)->step < STEP_BECOME ||
           match.end[-1].bunsetsu == token->bunsetsu;
}
