/* Builds a predicate's stem from its words. */
#include "events/stem.h"

#include "base/characters.h"
#include "events/noun.h"

static const Plain SURU = {{TEXT_CELL("する"), TEXT_CELL("する")}, CONJUGATION_SURU};

bool is_loanword(const Token *noun)
{
    const Entry *entry = noun->lexeme->entry;
    return token_kind(noun) == TOKEN_NOUN && char_is_katakana(char_at(noun->surface, 0)) &&
           (!entry->categories || entry->categories == 1U << CATEGORY_ABSTRACT);
}

static Plain with_suffix(const Reading *reading, Word noun, Plain suffix)
{
    return (Plain){word_join(noun, suffix.word, reading->arena), suffix.conjugation};
}

/* The dictionary does not know that エンスト does, but the corpora do. */
static bool takes_suru(const Reading *reading, const Token *noun)
{
    if (noun->surface.size <= sizeof "こぶ" - 1 && char_is_hiragana(char_at(noun->surface, 0)) &&
        token_kind(noun) == TOKEN_NOUN)
        return verbal_noun_traits(reading, noun); /* not 鼓舞 */
    return token_has(noun, TRAIT_VERBAL) ||
           (is_loanword(noun) && verbal_noun_traits(reading, noun));
}

bool is_verbal_noun(const Reading *reading, const Token *first, const Token *end)
{
    if (end - first > 1 && (token_is(end - 2, TEXT("未")) || token_is(end - 2, TEXT("不"))))
        return false; /* 未設置 is a state */
    if (end - first > 1)
        return takes_suru(reading, end - 1) || end[-1].lexeme->is_stem ||
               (token_has(end - 2, TRAIT_BOUND) && end[-1].surface.size == sizeof "社" - 1);
    /* 片付けをする is 片付ける, but 動きをする is not 動く. */
    return end > first &&
           (first->lexeme->is_stem ? first->surface.size > sizeof "動き" - 1
                                   : takes_suru(reading, first) && token_kind(first) == TOKEN_NOUN);
}

WordTraits verbal_noun_traits(const Reading *reading, const Token *noun)
{
    if (noun->lexeme->entry->pos == POS_NOUN && !noun->lexeme->entry->unknown)
        return noun->lexeme->verb_traits;
    return traits_of(reading, with_suffix(reading, word_of(noun->surface), SURU).word);
}

/* The tagger reads 伐倒した as 伐 and a form of 倒す. */
static bool hides_suru(const Token *first, const Token *word)
{
    Text lemma = word->lexeme->lemma.text;
    return first + 1 == word && first->surface.size == sizeof "伐" - 1 &&
           token_has(first, TRAIT_BOUND) && lemma.size == sizeof "倒す" - 1 &&
           text_ends_with(lemma, TEXT("す"));
}

void stem_replace(const Reading *reading, Unit *unit, Text verb)
{
    unit->stem.word = word_of(verb);
    unit->traits = traits_of(reading, unit->stem.word);
}

void stem_from_word(const Reading *reading, Unit *unit, const Token *word)
{
    unit->event_kind = token_kind(word) == TOKEN_VERB ? EVENT_VERB : EVENT_ADJECTIVE;
    unit->stem = token_as_predicate(word);
    unit->traits = word->lexeme->traits;
    /* The tagger cannot tell which verb is behind 被った, 行った or 通った. */
    unsigned marks = reading->marks[word->bunsetsu];
    if (text_starts_with(word->surface, TEXT("被っ")))
        stem_replace(reading, unit, TEXT("被る"));
    else if (text_starts_with(word->surface, TEXT("行っ")) && marks & MARK_WO)
        stem_replace(reading, unit, TEXT("行う"));
    else if (text_starts_with(word->surface, TEXT("通っ")) && marks & (MARK_GA | MARK_WO) &&
             !(marks & MARK_NI))
        stem_replace(reading, unit, TEXT("通る"));
    if (text_equal(unit->stem.word.text, TEXT("きる")) && word == unit->first &&
        unit->stem.conjugation == CONJUGATION_ICHIDAN && token_is(word, TEXT("き")) &&
        !(marks & MARK_WO)) { /* きました */
        stem_replace(reading, unit, TEXT("来る"));
        unit->stem.conjugation = CONJUGATION_KURU;
    }
    const Token *first = noun_general_start(unit->first, word);
    if (hides_suru(first, word))
        unit->stem =
            with_suffix(reading, word_of(text_without_end(unit->stem.word.text, TEXT("す"))), SURU);
    if (first < word) {
        unit->stem = with_suffix(reading, noun_compound(first, word, reading->arena), unit->stem);
        unit->traits =
            traits_merge(unit->traits & TRAITS_OF_VALENCY, traits_of(reading, unit->stem.word));
    }
}

/* The verb behind a noun made of stems: 積み込み gives 積み込む. */
static void from_stems(const Reading *reading, Unit *unit, const Token *first, const Token *last)
{
    unit->stem = token_as_predicate(last);
    unit->traits = last->lexeme->traits & TRAITS_OF_VALENCY;
    if (last > first)
        unit->stem = conjugate_compound(token_as_predicate(first), unit->stem, reading->arena);
}

/* A writer who saves commas runs another phrase into a verbal noun: 搬送後|死亡, 車ごと|転落,
 * 倒れ|墜落. */
static const Token *find_verb_start(const Token *first, const Token *end)
{
    const Token *last = end - 1;
    first = MIN(noun_general_start(first, end), last);
    if (first == last || last->surface.size < sizeof "死亡" - 1 || last->lexeme->is_stem)
        return first;
    const Token *before = last - 1;
    bool phrase = token_is(before, TEXT("ごと")) ||
                  (before > first && token_has(before, TRAIT_PHASE)) ||
                  (token_kind(before) == TOKEN_VERB && !token_has(last, TRAIT_CHORE));
    return phrase ? last : first;
}

void stem_from_verbal_noun(const Reading *reading, Unit *unit, const Token *first, const Token *end)
{
    unit->event_kind = EVENT_VERB;
    if (end - first > 1 && token_has(end - 1, TRAIT_CHORE))
        end -= token_has(end - 2, TRAIT_VERBAL) || end[-2].lexeme->is_stem;
    first = find_verb_start(first, end);
    if (end - first <= 2 && first->lexeme->is_stem && end[-1].lexeme->is_stem) {
        from_stems(reading, unit, first, end - 1);
        return;
    }
    unit->stem = with_suffix(reading, noun_compound(first, end, reading->arena), SURU);
    unit->traits = verbal_noun_traits(reading, end - 1);
    if (end - first > 1)
        unit->traits = traits_merge(unit->traits & ~(WordTraits)(TRAIT_LIGHT | TRAIT_PERFORM),
                                    traits_of(reading, unit->stem.word));
}

bool is_dekiru(Word word)
{
    return text_equal(word.key, TEXT("できる"));
}

void stem_from_suru(const Reading *reading, Unit *unit, const Token *suru)
{
    if (noun_general_start(unit->first, suru) == suru && token_kind(suru - 1) != TOKEN_ADVERB &&
        !token_has(suru - 1, TRAIT_NAME) && !token_has(suru - 1, TRAIT_VERBAL)) {
        stem_from_word(reading, unit, suru);
        return;
    }
    stem_from_verbal_noun(reading, unit, unit->first, suru);
    const Token *word = suru - 1;
    if (word > unit->first && token_is(word - 1, TEXT("お")) && !word->lexeme->is_stem)
        conjugate_from_stem(word->surface, &unit->stem, reading->arena); /* おかけする */
    unit->able = is_dekiru(suru->lexeme->lemma);
}

void stem_from_copula(const Reading *reading, Unit *unit, const Token *first, const Token *end)
{
    static const Plain da = {{TEXT_CELL("だ"), TEXT_CELL("だ")}, CONJUGATION_COPULA};
    const Token *start = noun_general_start(first, end);
    unit->event_kind = token_kind(end - 1) == TOKEN_NA_STEM ? EVENT_ADJECTIVE : EVENT_COPULA;
    unit->stem =
        with_suffix(reading, noun_compound(start < end ? start : first, end, reading->arena), da);
    unit->traits = traits_of(reading, unit->stem.word);
    if (start == end || token_has(end - 1, TRAIT_EMPTY | TRAIT_LEANING | TRAIT_TIME))
        unit->traits |= TRAIT_LIGHT | TRAIT_FRAMING;
    if (token_has(end - 1, TRAIT_VAGUE) && end - start == 1)
        unit->traits |= TRAIT_LIGHT;
}
