/* Tells the marks that end a statement from those that only part words. */
#include "syntax/stop.h"

#include "base/characters.h"
#include "syntax/bunsetsu.h"

enum {
    MOST_MARKS = 8, /* that are passed over in search of the word before */
};

/* 入らない, 狭かった, ください, 高いよ */
static bool is_final_form(const Entry *entry)
{
    static const Text FORMS[] = {TEXT_CELL("基本形"), TEXT_CELL("タ形"), TEXT_CELL("意志形"),
                                 TEXT_CELL("推量形"), TEXT_CELL("命令形")};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        if (text_ends_with(entry->inflection, FORMS[i]))
            return true;
    }
    return entry->subpos == SUBPOS_FINAL_PARTICLE;
}

/* The last word of a note: ベッドから転落, エンジン停止, 案内が不親切, 異音あり. */
static bool ends_note(const Morpheme *word)
{
    const Entry *entry = word->entry;
    const Entry *before = word[-1].entry;
    bool states = entry->subpos == SUBPOS_VERBAL_NOUN ||
                  (entry->pos == POS_ADJECTIVE && text_equal(entry->inflection, TEXT("語幹"))) ||
                  (entry->pos == POS_VERB && text_starts_with(entry->canonical, TEXT("有る/")));
    return states &&
           (before->pos == POS_NOUN || before->subpos == SUBPOS_CASE_PARTICLE ||
            before->subpos == SUBPOS_ADVERBIAL_PARTICLE || before->subpos == SUBPOS_NOUN_SUFFIX);
}

/* An item of a list of faults: 確認不足, 手順書の不備, 未実施. */
static bool ends_with_lack(const Morpheme *word)
{
    const Entry *before = word[-1].entry;
    if (before->pos == POS_PREFIX)
        return char_in(char_at(word[-1].surface, 0), U"不未") &&
               word->entry->subpos == SUBPOS_VERBAL_NOUN;
    return text_starts_with(word->surface, TEXT("不")) &&
           (word->entry->subpos == SUBPOS_VERBAL_NOUN ||
            text_equal(word->entry->inflection, TEXT("語幹"))) &&
           (before->pos == POS_NOUN || text_equal(word[-1].surface, TEXT("の")));
}

bool gap_is_stop(const Morpheme *next)
{
    return next->surface.size > sizeof "感" - 1 && ends_with_lack(next - 1);
}

bool mark_is_stop(const Morpheme *morphemes, uint32_t index)
{
    const Morpheme *next = &morphemes[index];
    const Morpheme *word = next - 1;
    Subpos mark = word->entry->subpos;
    gunichar character = char_at(word->surface, 0);
    if (mark == SUBPOS_COMMA || !is_content_word(next->entry) || next->entry->pos == POS_SUFFIX)
        return false;
    if (mark == SUBPOS_PERIOD)
        return true;
    if (mark != SUBPOS_SPACE && !char_in(character, U"！？…‥～〜・／"))
        return false;
    for (int i = 0; i < MOST_MARKS && word > morphemes && word->entry->pos == POS_SPECIAL; i++)
        word--;
    if (word > morphemes && ends_with_lack(word))
        return true;
    if (char_in(character, U"・／")) /* 見る・聞く is a list */
        return is_final_form(word->entry) &&
               (word->entry->pos == POS_SUFFIX || text_ends_with(word->surface, TEXT("た")));
    return is_final_form(word->entry) ||
           (mark == SUBPOS_SPACE && word > morphemes && ends_note(word));
}
