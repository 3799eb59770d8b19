/* Joins the words of a compound noun, strips it of the particular and names its kind. */
#include "events/noun.h"

#include "base/characters.h"
#include "text/normalize.h"

enum {
    CHARACTER = 3,       /* bytes, in the tagger's text */
    LONGEST_LISTED = 12, /* bytes of a compound in the word classes: 落ち込み */
    LONGEST_OWNER = 36,  /* bytes of a modifier that a noun still takes along */
};

#define BIT(category) (1U << (category))

enum {
    PLACES = BIT(CATEGORY_FACILITY) | BIT(CATEGORY_FACILITY_PART) | BIT(CATEGORY_NATURAL_PLACE) |
             BIT(CATEGORY_POSITION) | BIT(CATEGORY_PLACE),
    THINGS = BIT(CATEGORY_FACILITY) - 1, /* the categories from people to natural things */
};

static Text join_parts(const Token *first, const Token *end, bool keys, Arena *arena)
{
    size_t size = 0;
    for (const Token *token = first; token < end; token++)
        size += keys ? token_as_noun(token, true).key.size : token->surface.size;
    char *joined = arena_alloc(arena, size);
    char *next = joined;
    for (const Token *token = first; token < end; token++) {
        Text part = keys ? token_as_noun(token, true).key : token->surface;
        next = mempcpy(next, part.data, part.size);
    }
    return (Text){joined, size};
}

Word noun_compound(const Token *first, const Token *end, Arena *arena)
{
    bool printable = true;
    for (const Token *token = first; token < end; token++)
        printable &= token->lexeme->printable;
    if (printable)
        return word_of(end - first == 1 ? first->surface : join_parts(first, end, false, arena));
    Word word = end - first == 1 ? token_as_noun(first, false)
                                 : (Word){join_parts(first, end, false, arena),
                                          join_parts(first, end, true, arena)};
    Text text = narrow_text(word.text, arena);
    return (Word){text, text_equal(word.key, word.text) ? text : narrow_text(word.key, arena)};
}

/* The A of 作業員A. */
static bool is_label(const Token *token)
{
    return token->surface.size == CHARACTER && token->surface.data[0] == '\xef';
}

/* The 一 of 一酸化炭素 and 一段落 counts nothing. */
static bool is_lexical_number(const Token *token, const Token *end)
{
    return token->surface.size == CHARACTER && !is_label(token) && !token_is(token, TEXT("何")) &&
           !token_is(token, TEXT("数")) && token + 1 < end && token_kind(token + 1) == TOKEN_NOUN &&
           !token_has(token + 1, TRAIT_TIME | TRAIT_PERSON);
}

/* A counter needs a number: the 位 of 転位 is none. */
static bool is_counter(const Token *first, const Token *token)
{
    return token_kind(token) == TOKEN_COUNTER &&
           (token == first || token_kind(token - 1) != TOKEN_NOUN ||
            token[-1].lexeme->entry->unknown);
}

/* The dot of ドラグ・ショベル or the hyphen of Wi-Fi, each of which is one word. */
static bool joins_loanwords(const Token *first, const Token *token, const Token *end)
{
    if (token == first || token + 1 == end)
        return false;
    gunichar before = char_at(token[-1].surface, 0), after = char_at(token[1].surface, 0);
    if (char_in(char_at(token->surface, 0), U"-－−‐"))
        return char_is_latin(before) && char_is_latin(after);
    return token_is(token, TEXT("・")) && char_is_katakana(before) && char_is_katakana(after) &&
           !token_has(token - 1, TRAIT_NAME);
}

static bool is_particular(const Token *first, const Token *token, const Token *end)
{
    TokenKind kind = token_kind(token);
    bool title = token_has(token, TRAIT_TITLE) || token_is(token, TEXT("様"));
    if (title && (token == first || is_label(token - 1)))
        return true; /* A様, Bさん */
    return (kind == TOKEN_NUMBER && !is_lexical_number(token, end)) || is_counter(first, token) ||
           (kind == TOKEN_SYMBOL && !joins_loanwords(first, token, end)) ||
           kind == TOKEN_ADNOMINAL || token_has(token, TRAIT_NAME);
}

static bool is_dispensable_prefix(const Token *token)
{
    return token_has(token, TRAIT_DETERMINER) || token_kind(token) == TOKEN_ADVERB ||
           token_has(token, TRAIT_DATE);
}

/* What is left of 3号機, 2塁打 or 大阪市 is no word. */
static bool is_remnant(const Token *token, const Token *end)
{
    const Token *before = token - 1;
    if (token_has(before, TRAIT_DATE) &&
        (token->lexeme->is_stem || token_has(token, TRAIT_DETERMINER | TRAIT_LEANING)))
        return true; /* 前年割れ */
    if (token_kind(token) != TOKEN_NOUN)
        return token_kind(token) == TOKEN_SUFFIX;
    if (token + 1 < end && (token_kind(before) == TOKEN_NUMBER ||
                            (token_has(before, TRAIT_NAME) && noun_is_place(token))))
        return true; /* 2けた増, 能登半島地震 */
    return token->surface.size == CHARACTER &&
           (token + 1 == end || token_has(before, TRAIT_NAME | TRAIT_DATE));
}

const Token *noun_general_start(const Token *first, const Token *end)
{
    const Token *start = end;
    while (start > first && !is_particular(first, start - 1, end))
        start--;
    while (start > first && start < end && is_remnant(start, end))
        start++;
    while (start < end && is_dispensable_prefix(start) &&
           (start + 1 == end ? token_kind(start) != TOKEN_NOUN : !is_remnant(start + 1, end)))
        start++;
    return start;
}

/* The end of the noun without what only counts or labels it: 作業員ら, トラック2台, 作業員A. */
static const Token *general_end(const Unit *unit)
{
    const Token *end = unit->stem_end;
    while (end - 1 > unit->first &&
           (token_has(end - 1, TRAIT_PLURAL) || is_label(end - 1) ||
            token_kind(end - 1) == TOKEN_NUMBER || is_counter(unit->first, end - 1) ||
            token_has(end - 1, TRAIT_DETERMINER)))
        end--;
    /* 利用者様 is 利用者. */
    if (end - 1 > unit->first && token_has(end - 1, TRAIT_TITLE) &&
        end[-2].lexeme->entry->categories & BIT(CATEGORY_PERSON) && !token_has(end - 2, TRAIT_NAME))
        end--;
    return end;
}

bool noun_is_concrete(const Token *word)
{
    const Entry *entry = word->lexeme->entry;
    return entry->unknown || (entry->categories & THINGS && !token_has(word, TRAIT_VERBAL));
}

bool noun_is_place(const Token *word)
{
    const Entry *entry = word->lexeme->entry;
    return !entry->unknown && (entry->subpos == SUBPOS_PLACE_NAME || entry->categories & PLACES);
}

static NounKind kind_of_number(const Token *first, const Token *end)
{
    for (const Token *token = first; token < end; token++) {
        if (token_has(token, TRAIT_TIME))
            return NOUN_TIME;
    }
    return token_has(end - 1, TRAIT_PERSON) ? NOUN_PERSON : NOUN_QUANTITY;
}

static NounKind kind_of_word(const Token *word)
{
    const Entry *entry = word->lexeme->entry;
    if (entry->unknown)
        return NOUN_COMMON;
    if (token_has(word, TRAIT_TIME) || entry->categories == BIT(CATEGORY_TIME))
        return NOUN_TIME;
    if (token_has(word, TRAIT_PERSON | TRAIT_TITLE) || entry->subpos == SUBPOS_PERSON_NAME ||
        entry->categories & BIT(CATEGORY_PERSON))
        return NOUN_PERSON;
    if (entry->subpos == SUBPOS_ORGANIZATION_NAME || entry->categories & BIT(CATEGORY_ORGANIZATION))
        return NOUN_ORGANIZATION;
    if (entry->subpos == SUBPOS_PLACE_NAME || (entry->categories && !(entry->categories & ~PLACES)))
        return NOUN_PLACE;
    return NOUN_COMMON;
}

/* The unit of 高さ3m or 前年比5%, unlike the 台 of トラック2台, makes a quantity of the whole. */
static bool is_measure(const Token *token)
{
    return token_kind(token) == TOKEN_COUNTER && !token_has(token, TRAIT_TIME) &&
           (token->surface.data[0] == '\xef' || token->surface.size > sizeof "か所" - 1 ||
            token_is(token, TEXT("円")) || token_is(token, TEXT("割")));
}

static NounKind kind_of(const Unit *unit, const Token *end, bool has_general)
{
    const Token *last = end - 1;
    bool digits = last > unit->first && token_kind(last - 1) == TOKEN_NUMBER &&
                  (token_is(last, TEXT("けた")) || token_is(last, TEXT("桁")));
    if (is_measure(unit->stem_end - 1) || digits ||
        (last > unit->first && token_is(last, TEXT("比"))))
        return NOUN_QUANTITY;
    if (last == unit->first && token_has(last, TRAIT_EMPTY))
        return token_has(last, TRAIT_PERSON) ? NOUN_PERSON
               : token_has(last, TRAIT_TIME) ? NOUN_TIME
                                             : NOUN_EMPTY;
    if (last > unit->first && token_has(last, TRAIT_PHASE) &&
        token_has(last - 1, TRAIT_VERBAL | TRAIT_TIME))
        return NOUN_TIME;
    for (const Token *token = unit->first; !has_general && token < end; token++) {
        if (token_kind(token) == TOKEN_NUMBER && kind_of_word(last) != NOUN_PLACE)
            return kind_of_number(token, unit->stem_end);
    }
    return kind_of_word(last);
}

Word noun_alone(const Reading *reading, const Unit *unit)
{
    const Token *end = general_end(unit);
    const Token *start = noun_general_start(unit->first, end);
    if (start == end || (start + 1 == end && token_has(start, TRAIT_EMPTY)))
        return word_of(TEXT(""));
    if (start == unit->first && end == unit->stem_end)
        return unit_noun(reading, unit)->word;
    return noun_compound(start, end, reading->arena);
}

/* Which hand it was makes two events of one. */
static Word without_side(Word word, const Token *head)
{
    bool sided = text_starts_with(word.text, TEXT("右")) || text_starts_with(word.text, TEXT("左"));
    if (!sided || word.text.size == CHARACTER ||
        !(head->lexeme->entry->categories & BIT(CATEGORY_BODY_PART)))
        return word;
    /* 右側足首 and 左手人差し指, but not 左手首 */
    Text rest = text_slice(word.text, CHARACTER, word.text.size);
    size_t side = text_starts_with(rest, TEXT("側")) ||
                          (text_starts_with(rest, TEXT("手")) && text_ends_with(rest, TEXT("指")) &&
                           rest.size > sizeof "手指")
                      ? 2 * CHARACTER
                      : CHARACTER;
    if (side >= word.text.size || side >= word.key.size)
        return word;
    return (Word){text_slice(word.text, side, word.text.size),
                  text_slice(word.key, side, word.key.size)};
}

/* An adjective on its own before the noun: 暑い, 必要な. */
static bool is_epithet(const Unit *unit)
{
    return unit->kind == UNIT_PREDICATE && unit->event_kind == EVENT_ADJECTIVE &&
           unit->ending->connective == CONNECTIVE_RELATIVE && !unit->ending->step_count &&
           unit->end - unit->stem_end <= 1 &&
           (!unit->dependents || unit->dependents->kind == UNIT_ADVERB);
}

/* The words before the noun that it may take along (脚立の, 暑い), or none. */
static Word modifier_of(const Reading *reading, const Unit *unit, bool with_owner)
{
    if (unit->dependents && is_epithet(unit->dependents))
        return noun_compound(unit->dependents->first, unit->dependents->end, reading->arena);
    const Unit *owner = with_owner ? unit_owner(unit) : NULL;
    const Noun *noun = owner ? unit_noun(reading, owner) : NULL;
    if (!noun || !noun->general.text.size || noun->general.text.size > LONGEST_OWNER ||
        noun->kind == NOUN_TIME || noun->kind == NOUN_QUANTITY)
        return word_of(TEXT(""));
    return word_join(noun->general, word_of(TEXT("の")), reading->arena);
}

/* 上 is nothing without 脚立の, 動き is more with 客の, and what lasts in 暑い夏が続く is the heat.
 */
static void lean_on_modifier(const Reading *reading, const Unit *unit, WordTraits traits,
                             Noun *noun)
{
    bool vague = traits & (TRAIT_LEANING | TRAIT_VAGUE);
    if (!vague &&
        !(unit->head && unit->head->kind == UNIT_PREDICATE && unit->head->traits & TRAIT_VAGUE))
        return;
    Word modifier = modifier_of(reading, unit, vague);
    if (modifier.text.size) {
        noun->general = word_join(modifier, noun->general, reading->arena);
        noun->kind = noun->kind == NOUN_EMPTY ? NOUN_COMMON : noun->kind;
    } else if (traits & TRAIT_LEANING) {
        noun->general = word_of(TEXT(""));
    }
}

/* In 作業員 2名が, the number has the particle and the noun before it the meaning. */
static void count_noun_before(const Reading *reading, const Unit *unit, Noun *noun)
{
    const Unit *counted = unit->dependents;
    const Token *number = unit->first + (unit->first + 1 < unit->stem_end &&
                                         token_has(unit->first, TRAIT_DETERMINER));
    if (token_kind(number) != TOKEN_NUMBER || noun->kind == NOUN_TIME || !counted ||
        counted->kind != UNIT_NOUN || counted->marker.kind != MARKER_BARE ||
        counted->end != unit->first || token_follows(reading, unit->first, SUBPOS_COMMA))
        return;
    const Noun *before = unit_noun(reading, counted);
    /* トルエン20Lが tells of a thing, and 高さ3mから of a measure. */
    bool amount =
        noun_is_concrete(counted->stem_end - 1) && unit->end[-1].lexeme->mark & (MARK_GA | MARK_WO);
    if (before->general.text.size && before->kind != NOUN_TIME &&
        (amount || !is_measure(unit->stem_end - 1)))
        *noun = (Noun){word_join(before->word, noun->word, reading->arena), before->general,
                       before->kind, before->head};
}

/* The word classes list few compounds, and all are short and derived: 可能性, 落ち込み. */
static WordTraits traits_of_whole(const Reading *reading, Word noun, const Token *last)
{
    if (noun.text.size == last->surface.size)
        return last->lexeme->noun_traits;
    bool derived = token_kind(last) == TOKEN_SUFFIX || last->lexeme->is_stem ||
                   last->lexeme->noun_traits & TRAIT_LEANING;
    return derived && noun.text.size <= LONGEST_LISTED ? traits_of(reading, noun) : 0;
}

static void read_noun(const Reading *reading, Unit *unit)
{
    Noun *noun = unit_noun(reading, unit);
    const Token *end = general_end(unit);
    noun->word = noun_compound(unit->first, unit->stem_end, reading->arena);
    noun->head = end[-1].morpheme;
    noun->traits = unit->traits;
    if (unit->kind != UNIT_NOUN) {
        noun->kind = unit->kind == UNIT_ADVERB ? NOUN_COMMON : kind_of(unit, end, true);
        return;
    }
    Word general = noun_alone(reading, unit);
    noun->kind = kind_of(unit, end, general.text.size);
    if (noun->kind == NOUN_EMPTY && unit->traits & TRAIT_LEANING)
        general = token_as_noun(end - 1, false); /* 必要な物 */
    if (!general.text.size) {
        count_noun_before(reading, unit, noun);
        return;
    }
    noun->general = without_side(general, end - 1);
    WordTraits traits = traits_of_whole(reading, general, end - 1);
    unit->traits = (unit->traits & ~(WordTraits)(TRAIT_LEANING | TRAIT_VAGUE)) | traits;
    noun->traits = unit->traits;
    lean_on_modifier(reading, unit, traits, noun);
}

bool noun_is_animate(const Reading *reading, const Unit *unit)
{
    const Noun *noun = unit_noun(reading, unit);
    const Entry *entry = reading->sentence->morphemes[noun->head].entry;
    return noun->kind == NOUN_PERSON || noun->kind == NOUN_ORGANIZATION ||
           entry->categories & BIT(CATEGORY_ANIMAL) ||
           (entry->subpos == SUBPOS_PLACE_NAME && !entry->unknown);
}

bool noun_is_actor(const Reading *reading, const Unit *unit)
{
    const Entry *entry = reading->sentence->morphemes[unit_noun(reading, unit)->head].entry;
    return entry->categories & BIT(CATEGORY_VEHICLE) || noun_is_animate(reading, unit);
}

bool noun_is_cause(const Unit *unit, Cause cause)
{
    const Token *last = unit->stem_end - 1;
    switch (cause) {
    case CAUSE_IF_PHENOMENON:
        return unit->traits & TRAIT_PHENOMENON;
    case CAUSE_IF_EVENT:
    case CAUSE_OR_PURPOSE:
        return unit->traits & TRAIT_PHENOMENON ||
               (!(unit->traits & (TRAIT_EMPTY | TRAIT_LEANING)) &&
                (unit->traits & TRAIT_VERBAL || token_kind(last) == TOKEN_NA_STEM));
    case CAUSE_ALWAYS:
        return !(unit->traits & TRAIT_EMPTY);
    default:
        return false;
    }
}

void nouns_read(Reading *reading)
{
    reading->nouns = ARENA_NEW0(reading->arena, Noun, reading->count);
    for (Unit *unit = reading->units; unit < reading->units + reading->count; unit++) {
        if (unit->inner)
            read_noun(reading, unit->inner);
        else if (unit->kind == UNIT_NOUN || unit->kind == UNIT_HOST || unit->kind == UNIT_ADVERB ||
                 unit->nominal)
            read_noun(reading, unit);
    }
}
