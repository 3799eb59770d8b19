/* Cuts a sentence into units, and tells nouns from predicates. */
#include "events/unit.h"

#include "events/noun.h"
#include "events/statement.h"
#include "events/stem.h"
#include "events/tree.h"

static bool is_stem(const Token *token)
{
    return token_kind(token) == TOKEN_VERB
               ? token->lexeme->form == FORM_CONTINUATIVE && !token_has(token, TRAIT_SURU)
               : token_kind(token) == TOKEN_ADJECTIVE && token->lexeme->form == FORM_STEM;
}

/* Whether the stem before `token` is a noun: 動きは, but not 落ちはしない or 買いに行く. */
static bool makes_stem_a_noun(const Token *token)
{
    Mark mark = token->lexeme->mark;
    if (token_kind(token) == TOKEN_COPULA || mark & (MARK_GA | MARK_WO | MARK_OBLIQUE | MARK_NO))
        return true;
    if (mark == MARK_TOPIC)
        return !token_has(token + 1, TRAIT_SURU);
    if (mark == MARK_NI)
        return !token_has(token + 1, TRAIT_MOTION) &&
               !text_starts_with(token[1].surface, TEXT("行っ"));
    return token_is(token, TEXT("など")) || token_is(token, TEXT("と"));
}

/* The end of the compound noun that starts at `first`, which is `first` where there is none. */
static const Token *find_noun_end(const Token *first)
{
    const Token *end = first;
    for (const Token *token = first; token == first || !token_starts_bunsetsu(token); token++) {
        TokenKind kind = token_kind(token);
        if (is_stem(token)) {
            bool closes = !token_continues(token + 1) || token_has(token + 1, TRAIT_SURU);
            /* 信号待ちする and 荷降ろし are nouns, but the stem of 3人増え is a verb. */
            if (closes && end == token && token_kind(token) == TOKEN_VERB &&
                !text_equal(token->lexeme->lemma.key, TEXT("ある")) &&
                noun_general_start(first, end) < end)
                return token + 1;
            if (!token_continues(token + 1))
                break;
            if (makes_stem_a_noun(token + 1) || (end > first && token[1].lexeme->mark == MARK_NI))
                return token + 1;
            if (token_is(token + 1, TEXT("次第")) || token_is(token + 1, TEXT("そう")))
                break;
        } else if (kind <= TOKEN_ADNOMINAL) {
            if (end > first && token[-1].lexeme->entry->pos != POS_PREFIX &&
                token->lexeme->entry->subpos == SUBPOS_FORMAL_NOUN)
                break;
            if (kind != TOKEN_SYMBOL || token->lexeme->entry->unknown ||
                (token > first && token_kind(token - 1) == TOKEN_NUMBER)) /* 20L */
                end = token + 1;
        } else if (!(token_continues(token + 1) && token_kind(token + 1) == TOKEN_NOUN &&
                     token_kind(token) == TOKEN_PARTICLE && !token->lexeme->mark)) {
            break;
        }
    }
    return end;
}

static void read_host(Reading *reading, const Token *host, const Token *end)
{
    Unit *unit = &reading->units[host->bunsetsu];
    *unit = (Unit){UNIT_HOST, host->bunsetsu, host, host + 1, end, host->lexeme->traits};
    unit->marker =
        marker_read(&reading->grammar->markers, host + 1, reading->marks, reading->arena);
}

static void read_ending(Reading *reading, Unit *unit, const Token *token, Form form)
{
    unit->kind = UNIT_PREDICATE;
    unit->ending = ARENA_NEW(reading->scratch, Ending, 1);
    ending_read(&reading->grammar->endings, token, form, unit->ending);
    unit->end = bunsetsu_end(unit->ending->end);
    if (unit->ending->host) {
        read_host(reading, unit->ending->host, unit->end);
        unit->end = unit->ending->host;
    }
}

/* Makes an argument of the words before `word`, whose particle the writer left out. */
static void split_inner_noun(const Reading *reading, Unit *unit, const Token *word)
{
    unit->inner = ARENA_NEW(reading->scratch, Unit, 1);
    *unit->inner =
        (Unit){UNIT_NOUN,     unit->bunsetsu, unit->first, word, word, word[-1].lexeme->noun_traits,
               {MARKER_TOPIC}};
    unit->first = word;
}

/* Whether the verbal noun only says that the words before it came about or were noticed. */
static bool tells_of_noun(const Unit *unit, const Token *verb, WordTraits traits)
{
    const Token *noun = verb - 1;
    bool happens = traits & TRAIT_LIGHT && traits & TRAIT_UNWILLED;
    if (token_has(noun, TRAIT_MANNER | TRAIT_TIME) ||
        (size_t)(verb->surface.data - unit->first->surface.data) <= sizeof "急" - 1)
        return false;
    if (noun->lexeme->noun_traits & TRAIT_PHENOMENON)
        return happens || traits & TRAIT_OBSERVING;
    return happens && token_kind(noun) == TOKEN_NOUN;
}

/* エンジン停止 is エンジンが停止する, and so with 油漏れ発生 and 液漏れ確認. But 緊急停止, 自然発生
 * and 男を書類送検 are single verbs. */
static bool holds_own_argument(const Reading *reading, const Unit *unit, const Token *verb)
{
    const Token *noun = verb - 1;
    if (verb == unit->first || reading->marks[unit->bunsetsu] & (MARK_GA | MARK_WO) ||
        token_has(noun, TRAIT_MANNER))
        return false;
    if (verb->lexeme->is_stem) /* 運転見合わせ, but not 信号待ち */
        return token_kind(noun) == TOKEN_NOUN && !noun->lexeme->is_stem &&
               verb->surface.size >= sizeof "見合わせ" - 1;
    WordTraits traits = verbal_noun_traits(reading, verb);
    return (traits && noun_is_concrete(noun)) || tells_of_noun(unit, verb, traits);
}

/* A verbal noun that is a predicate without する: 走行中, 落下、, 荷物を配達に. */
static bool read_verbal_noun(Reading *reading, Unit *unit)
{
    const Token *end = unit->stem_end;
    bool phase = end - unit->first > 1 && end[-1].lexeme->noun_traits & TRAIT_PHASE;
    if (phase)
        end--;
    bool has_object = reading->marks[unit->bunsetsu] & MARK_WO;
    if (!is_verbal_noun(reading, unit->first, end) &&
        !(phase && (end[-1].lexeme->is_stem || (has_object && !token_has(end - 1, TRAIT_TIME) &&
                                                token_kind(end - 1) == TOKEN_NOUN))))
        return false;
    if (!phase && !token_continues(end)) {
        if (!bare_noun_is_clause(reading, unit))
            return false;
    } else {
        if (!phase && !has_object)
            return false;
        Ending trial;
        ending_read(&reading->grammar->endings, end, FORM_VERBAL_NOUN, &trial);
        if (trial.connective == CONNECTIVE_CONTINUATIVE && !trial.flags)
            return false;
    }
    if (!phase && !token_continues(end) && holds_own_argument(reading, unit, end - 1))
        split_inner_noun(reading, unit, end - 1);
    unit->nominal = true;
    stem_from_verbal_noun(reading, unit, unit->first, end);
    read_ending(reading, unit, end, FORM_VERBAL_NOUN);
    return true;
}

static void read_particles(Reading *reading, Unit *unit)
{
    TokenKind kind = token_kind(unit->stem_end - 1);
    unit->marker =
        marker_read(&reading->grammar->markers, unit->stem_end, reading->marks, reading->arena);
    unit->end = bunsetsu_end(unit->marker.end);
    unit->kind = kind == TOKEN_ADVERB      ? UNIT_ADVERB
                 : kind == TOKEN_ADNOMINAL ? UNIT_OTHER
                                           : UNIT_NOUN;
    if (unit->kind != UNIT_NOUN)
        return;
    unit->is_cause = noun_is_cause(unit, unit->marker.cause);
    if (kind == TOKEN_NA_STEM && !unit->is_cause && !(reading->marks[unit->bunsetsu] & MARK_NO) &&
        (unit_has_particle(unit, TEXT("に")) ||
         (unit->marker.kind == MARKER_BARE && !(unit->traits & TRAIT_PHENOMENON))))
        unit->kind = UNIT_ADVERB;
    if (!unit->is_cause || unit->marker.cause_end <= unit->end)
        return;
    const Token *end = bunsetsu_end(unit->marker.cause_end);
    if (token_kind(unit->end) == TOKEN_VERB) {
        unit->end = end;
        unit->marker.particle = TEXT("によって");
        unit->marker.kind = MARKER_CASE;
    } else {
        read_host(reading, unit->end, end);
    }
}

static void read_noun(Reading *reading, Unit *unit)
{
    const Token *last = unit->stem_end - 1;
    while (last > unit->first && token_has(last, TRAIT_PLURAL))
        last--;
    unit->traits = last->lexeme->noun_traits;
    if (last > unit->first && last->lexeme->is_stem && token_has(last, TRAIT_INTRANSITIVE) &&
        noun_is_concrete(last - 1))
        unit->traits |= TRAIT_PHENOMENON; /* バッテリー上がり */
    if (last > unit->first && token_has(last - 1, TRAIT_FAILING) &&
        token_kind(last - 1) == TOKEN_PREFIX)
        unit->traits |= TRAIT_PHENOMENON; /* 不具合, 誤操作 */
    if (read_verbal_noun(reading, unit))
        return;
    if (has_copula(reading, unit)) {
        stem_from_copula(reading, unit, unit->first, unit->stem_end);
        read_ending(reading, unit, unit->stem_end, FORM_NOUN);
    } else {
        read_particles(reading, unit);
    }
}

/* 運転見合わせる and 異常なし lack one; 幅広い and 荷降ろす are single words. */
static bool lacks_particle(const Unit *unit, const Token *word)
{
    const Token *start = noun_general_start(unit->first, word);
    Text key = word->lexeme->lemma.key;
    if (start < word && (text_equal(key, TEXT("ない")) || text_equal(key, TEXT("ある"))) &&
        (word[-1].lexeme->is_stem || token_kind(word - 1) == TOKEN_SUFFIX ||
         word[-1].lexeme->noun_traits & TRAIT_PHENOMENON))
        return word->lexeme->entry->pos != POS_SUFFIX || token_kind(word - 1) != TOKEN_VERB;
    return start < word && (word - start > 1 || start->surface.size > sizeof "幅" - 1) &&
           token_kind(word - 1) == TOKEN_NOUN && !word[-1].lexeme->is_stem &&
           !token_has(word - 1, TRAIT_TIME) &&
           !token_has(word, TRAIT_SURU | TRAIT_COURTESY | TRAIT_ASPECT) &&
           (word->lexeme->entry->pos != POS_SUFFIX || token_has(word, TRAIT_LIGHT));
}

static void read_predicate(Reading *reading, Unit *unit)
{
    const Token *word = unit->stem_end++;
    if (lacks_particle(unit, word))
        split_inner_noun(reading, unit, word);
    else if (word - unit->first > 1 && token_has(word, TRAIT_SURU) &&
             !(reading->marks[unit->bunsetsu] & (MARK_SUBJECT | MARK_WO)) &&
             tells_of_noun(unit, word - 1, verbal_noun_traits(reading, word - 1)))
        split_inner_noun(reading, unit, word - 1); /* 亀裂発生した */
    if (word > unit->first && token_has(word, TRAIT_SURU | TRAIT_COURTESY))
        stem_from_suru(reading, unit, word);
    else
        stem_from_word(reading, unit, word);
    read_ending(reading, unit, word + 1, word->lexeme->form);
    if (is_manner(reading, unit))
        unit->kind = UNIT_ADVERB;
}

/* ありがとうございます */
static bool is_greeting(const Token *before, const Token *word)
{
    return text_ends_with(before->surface, TEXT("う")) &&
           text_starts_with(word->surface, TEXT("ございま"));
}

static bool starts_predicate(const Reading *reading, const Unit *unit, const Token *word)
{
    if (word >= unit->end || (word > reading->tokens && is_greeting(word - 1, word)))
        return false;
    /* The そうだ of 元気そうだ only helps the noun. */
    bool helps = word > unit->first && word->lexeme->conjugation == CONJUGATION_COPULA;
    return token_kind(word) == TOKEN_VERB || (token_kind(word) == TOKEN_ADJECTIVE && !helps);
}

static void read_words(Reading *reading, Unit *unit, const Token *first)
{
    const Token *end = marker_find_adverbial(&reading->grammar->markers, first, reading->marks);
    if (end) {
        unit->kind = UNIT_ADVERB;
        unit->stem_end = unit->end = end;
        return;
    }
    while (first + 1 < unit->end &&
           (token_kind(first) == TOKEN_SYMBOL || token_kind(first) > TOKEN_ADJECTIVE))
        first++;
    unit->first = first;
    unit->stem_end = find_noun_end(first);
    if (starts_predicate(reading, unit, unit->stem_end))
        read_predicate(reading, unit);
    else if (unit->stem_end > first)
        read_noun(reading, unit);
}

/* The word after the particles, where the parser left it in the noun's bunsetsu: 夏が|くる. */
static const Token *find_overflow(const Unit *unit)
{
    const Token *rest = unit->marker.end;
    bool found = unit->kind == UNIT_NOUN && !unit->is_cause && rest > unit->stem_end &&
                 rest < unit->end && rest->bunsetsu == unit->bunsetsu &&
                 token_kind(rest) <= TOKEN_ADJECTIVE && token_kind(rest) != TOKEN_SYMBOL &&
                 token_kind(rest) != TOKEN_SUFFIX;
    return found ? rest : NULL;
}

static void read_unit(Reading *reading, Unit *unit, const Token *first)
{
    const Token *end = bunsetsu_end(first + 1);
    Unit noun = {UNIT_ABSORBED};
    for (;;) {
        *unit = (Unit){UNIT_OTHER, first->bunsetsu, first, first + 1, end};
        read_words(reading, unit, first);
        first = find_overflow(unit);
        if (!first)
            break;
        noun = *unit;
        noun.end = first;
        reading->marks[unit->bunsetsu] |= first[-1].lexeme->mark;
    }
    if (noun.kind == UNIT_NOUN && unit->kind == UNIT_PREDICATE && !unit->nominal) {
        unit->inner = ARENA_NEW(reading->scratch, Unit, 1);
        *unit->inner = noun;
    }
}

void units_read(Reading *reading)
{
    reading->units = ARENA_NEW0(reading->scratch, Unit, reading->count);
    tree_gather_marks(reading);
    for (const Token *token = reading->tokens; token->surface.size;) {
        Unit *unit = &reading->units[token->bunsetsu];
        if (unit->kind != UNIT_HOST)
            read_unit(reading, unit, token);
        token = unit->end;
    }
    tree_link_units(reading);
}
