/* Judges by the phrases around a word whether it states something. */
#include "events/statement.h"

#include "events/noun.h"
#include "events/stem.h"

static bool governed_by_predicate(const Reading *reading, const Unit *unit)
{
    int32_t head = reading->sentence->bunsetsu[unit->stem_end[-1].bunsetsu].head;
    return head < 0 || unit->stem_end[-1].stop || reading->marks[head] & MARK_PREDICATE;
}

/* The particle of the phrase just before the unit, past any adverbs: the が of 音が少し大きく. */
static Mark mark_before(const Reading *reading, const Unit *unit)
{
    const Token *token = unit->first;
    while (token > reading->tokens && !token[-1].pause &&
           reading->units[token[-1].bunsetsu].kind == UNIT_ADVERB)
        token--;
    return token > reading->tokens && !token[-1].pause ? token[-1].lexeme->mark : 0;
}

bool bare_noun_is_clause(const Reading *reading, const Unit *unit)
{
    unsigned marks = reading->marks[unit->bunsetsu];
    const Token *last = unit->stem_end - 1;
    if (!last->pause || token_has(last, TRAIT_EMPTY | TRAIT_LEANING))
        return false;
    if (last->lexeme->entry->categories & 1U << CATEGORY_PERSON && !(marks & MARK_WO))
        return false; /* 監督 */
    if (last > unit->first && token_has(last, TRAIT_OCCURRING) && token_is_last(last))
        return true; /* ゴムのひび割れ発生 */
    if (reading->typed && !unit->stem_end->surface.size)
        return !(marks & MARK_NO) || marks & MARK_CASE;
    Mark before =
        unit->first > reading->tokens && !unit->first[-1].pause ? unit->first[-1].lexeme->mark : 0;
    if (before & (MARK_WO | (marks & MARK_CASE)) || marks & (MARK_GA | MARK_WO))
        return true;
    /* 通信 and 判決 take する in the dictionary, but seldom in a text. */
    if (!last->lexeme->is_stem && !verbal_noun_traits(reading, last))
        return marks & MARK_CLAUSE && token_is_last(last);
    return before & MARK_NI || marks & (MARK_CASE | MARK_TOPIC | MARK_CLAUSE) ||
           (!(marks & MARK_NO) && governed_by_predicate(reading, unit));
}

bool has_copula(const Reading *reading, const Unit *unit)
{
    const Token *next = unit->stem_end;
    unsigned marks = reading->marks[unit->bunsetsu];
    bool adjective = token_kind(next - 1) == TOKEN_NA_STEM;
    if (!token_continues(next))
        return !token_is_last(next - 1) ? adjective && next[-1].pause && marks & MARK_SUBJECT
                                        : (adjective && !(marks & MARK_NO)) || marks & MARK_SUBJECT;
    if (ending_follows_noun(&reading->grammar->endings, next))
        return true;
    if (!token_is(next, TEXT("で")) || (token_continues(next + 1) && !adjective))
        return false;
    if (adjective && mark_before(reading, unit) == MARK_GA && !(unit->traits & TRAIT_PHENOMENON))
        return true;
    if (marks & MARK_SUBJECT)
        return adjective ||
               (next->pause && !(unit->traits & TRAIT_PHENOMENON) && !noun_is_place(next - 1));
    return adjective && next->pause && !(marks & MARK_NO) && !(unit->traits & TRAIT_PHENOMENON);
}

/* Whether the bunsetsu that starts with `word` is an adjective or a feeling. */
static bool tells_state(const Token *word)
{
    while (token_kind(word) == TOKEN_ADVERB || token_kind(word) == TOKEN_PREFIX)
        word++;
    if (token_kind(word) == TOKEN_NA_STEM)
        return word[1].lexeme->mark != MARK_NI || token_starts_bunsetsu(word + 1);
    return token_has(word, TRAIT_FEELING) ||
           (token_kind(word) == TOKEN_ADJECTIVE && word->lexeme->form != FORM_CONTINUATIVE);
}

bool is_manner(const Reading *reading, const Unit *unit)
{
    const Token *word = unit->stem_end - 1;
    if (token_kind(word) != TOKEN_ADJECTIVE || word->lexeme->form != FORM_CONTINUATIVE ||
        (unit->end != unit->stem_end && word[1].lexeme->mark != MARK_NO) || word->pause ||
        reading->marks[unit->bunsetsu] & MARK_SUBJECT)
        return false;
    if (text_equal(word->lexeme->lemma.key, TEXT("ない")))
        return word == reading->tokens || token_kind(word - 1) > TOKEN_NA_STEM ||
               token_has(word - 1, TRAIT_EMPTY | TRAIT_LEANING | TRAIT_TIME);
    if (mark_before(reading, unit) != MARK_GA || unit->end != unit->stem_end ||
        token_has(word, TRAIT_DEGREE))
        return true;
    /* A manner stands close to its verb, with no topic or subject between. A feeling has none:
     * 店が多く残念, 景色が良く満足. */
    return token_has(word, TRAIT_MANNER) && !tells_state(unit->end) &&
           (reading->marks[unit->end->bunsetsu] & MARK_PREDICATE ||
            !(bunsetsu_end(unit->end + 1)[-1].lexeme->mark & MARK_SUBJECT));
}
