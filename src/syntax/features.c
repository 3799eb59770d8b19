/* What the networks see of a word. */
#include "syntax/features.h"

#include "base/cut.h"
#include "base/hash.h"

typedef enum {
    TRAIT_POS,
    TRAIT_TAG,
    TRAIT_INFLECTION,
    TRAIT_WORD,
    TRAIT_INFLECTED_WORD,
    TRAIT_CATEGORIES,
    TRAIT_NOTES,
    TRAIT_SPELLING,
    TRAIT_LAST_CHARACTER,
    TRAIT_COUNT,
} Trait;

#define BIT(trait) (1U << (trait))
#define FORM_TRAITS                                                                                \
    (BIT(TRAIT_TAG) | BIT(TRAIT_INFLECTION) | BIT(TRAIT_WORD) | BIT(TRAIT_INFLECTED_WORD))

static const unsigned TRAITS_BY_PLACE[PLACE_COUNT] = {
    [PLACE_CHUNKER] = BIT(TRAIT_COUNT) - 1,
    [PLACE_LEADING] = BIT(TRAIT_TAG) | BIT(TRAIT_WORD) | BIT(TRAIT_CATEGORIES),
    [PLACE_CONTENT] = BIT(TRAIT_COUNT) - 1 - BIT(TRAIT_INFLECTED_WORD),
    [PLACE_TRAILING] = FORM_TRAITS,
    [PLACE_ENDING] = FORM_TRAITS | BIT(TRAIT_POS),
};

/* Notes in the dictionary's last field that bear on syntax. */
static const Text NOTES[] = {
    TEXT_CELL("自他動詞:自"),  TEXT_CELL("自他動詞:他"),  TEXT_CELL("可能動詞"),
    TEXT_CELL("補文ト"),       TEXT_CELL("付属動詞候補"), TEXT_CELL("準内容語"),
    TEXT_CELL("人名末尾"),     TEXT_CELL("地名末尾"),     TEXT_CELL("組織名末尾"),
    TEXT_CELL("住所末尾"),     TEXT_CELL("相対名詞修飾"), TEXT_CELL("数量修飾"),
    TEXT_CELL("修飾（ト格）"), TEXT_CELL("修飾（ニ格）"), TEXT_CELL("弱時相名詞"),
    TEXT_CELL("自動獲得"),     TEXT_CELL("連用形名詞化"), TEXT_CELL("用言弱修飾"),
    TEXT_CELL("敬語"),         TEXT_CELL("尊敬動詞"),     TEXT_CELL("謙譲動詞"),
};

static uint64_t note_bits(Text semantics)
{
    uint64_t bits = 0;
    while (semantics.size) {
        Text item = text_cut(&semantics, ' ');
        for (size_t i = 0; item.size > 2 && i < G_N_ELEMENTS(NOTES); i++) {
            if (item.data[2] == NOTES[i].data[2] && text_starts_with(item, NOTES[i]))
                bits |= (uint64_t)1 << i;
        }
    }
    return bits;
}

/* デス列基本形 behaves as 基本形 does: what is learnt of plain text holds for polite text. */
static Text plain_inflection(Text inflection)
{
    static const Text STYLES[] = {TEXT_CELL("デス列"), TEXT_CELL("デアル列"), TEXT_CELL("ダ列"),
                                  TEXT_CELL("音便")};
    for (size_t i = 0; i < G_N_ELEMENTS(STYLES); i++) {
        if (text_starts_with(inflection, STYLES[i]))
            return text_slice(inflection, STYLES[i].size, inflection.size);
    }
    return inflection;
}

static gunichar last_character(Text text)
{
    const char *last = g_utf8_find_prev_char(text.data, text.data + text.size);
    return last ? g_utf8_get_char_validated(last, text.data + text.size - last) : 0;
}

static uint64_t spelling_of(const Entry *entry)
{
    if (entry->unknown)
        return 1 + (uint64_t)entry->character_class;
    uint64_t first = g_unichar_get_script(g_utf8_get_char(entry->lemma.data)) + 2;
    uint64_t last = g_unichar_get_script(last_character(entry->lemma)) + 2;
    return first << 24 | last << 12 | MIN(entry->lemma.size / 3, 4);
}

/* One for every spelling of a word, and for its potential form: いただく, 頂く, 頂ける. */
static Text base_word(const Entry *entry)
{
    static const Text POTENTIAL = TEXT_CELL("可能動詞:");
    for (Text rest = entry->semantics; entry->pos == POS_VERB && rest.size;) {
        Text item = text_cut(&rest, ' ');
        if (text_starts_with(item, POTENTIAL))
            return text_slice(item, POTENTIAL.size, item.size);
    }
    return entry->canonical.size ? entry->canonical : entry->lemma;
}

static uint64_t word_of(const Entry *entry)
{
    bool named = entry->subpos == SUBPOS_NUMERAL || entry->subpos == SUBPOS_PERSON_NAME;
    if (entry->unknown || named)
        return 0;
    if (entry->subpos == SUBPOS_COMMA) /* 、 and ， */
        return SUBPOS_COMMA;
    return hash_join(entry->pos, hash_text(base_word(entry)));
}

/* 0 where the entry lacks the trait. */
static uint64_t trait_of(const Entry *entry, Trait trait)
{
    Text inflection = entry->inflection;
    switch (trait) {
    case TRAIT_POS:
        return 1 + entry->pos;
    case TRAIT_TAG:
        return hash_join(entry->pos * SUBPOS_COUNT + entry->subpos,
                         hash_text(inflection) + entry->unknown);
    case TRAIT_INFLECTION:
        return inflection.size ? hash_text(plain_inflection(inflection)) : 0;
    case TRAIT_WORD:
        return word_of(entry);
    case TRAIT_INFLECTED_WORD:
        if (entry->pos == POS_PARTICLE)
            return hash_join(word_of(entry), entry->subpos);
        return inflection.size && !entry->unknown ? hash_join(word_of(entry), hash_text(inflection))
                                                  : 0;
    case TRAIT_CATEGORIES:
        return entry->categories;
    case TRAIT_NOTES:
        return note_bits(entry->semantics);
    case TRAIT_SPELLING:
        return spelling_of(entry);
    default:
        return entry->pos == POS_NOUN || entry->pos == POS_ADVERB || entry->pos == POS_SUFFIX
                   ? last_character(entry->lemma)
                   : 0;
    }
}

uint32_t entry_features(const Entry *entry, FeaturePlace place, uint32_t keys[MOST_TRAITS])
{
    uint32_t count = 0;
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        uint64_t value = TRAITS_BY_PLACE[place] & BIT(trait) ? trait_of(entry, trait) : 0;
        if (value)
            keys[count++] = (uint32_t)hash_join(place * TRAIT_COUNT + trait, value);
    }
    return count;
}

Likeness entry_likeness(const Entry *entry)
{
    uint32_t word = (uint32_t)word_of(entry);
    return (Likeness){
        .tag = entry->pos * SUBPOS_COUNT + (entry->unknown ? 0 : entry->subpos),
        .word = word,
        .ending = entry->pos == POS_PARTICLE ? word : (uint32_t)trait_of(entry, TRAIT_INFLECTION),
    };
}
