/* Decodes the JUMAN dictionary's feature strings, each once. */
#include "syntax/lexicon.h"

#include "base/cut.h"
#include "base/hash.h"

static const Text POS_NAMES[POS_COUNT] = {
    TEXT_CELL("特殊"),   TEXT_CELL("動詞"),   TEXT_CELL("形容詞"), TEXT_CELL("判定詞"),
    TEXT_CELL("助動詞"), TEXT_CELL("名詞"),   TEXT_CELL("指示詞"), TEXT_CELL("副詞"),
    TEXT_CELL("助詞"),   TEXT_CELL("接続詞"), TEXT_CELL("連体詞"), TEXT_CELL("感動詞"),
    TEXT_CELL("接頭辞"), TEXT_CELL("接尾辞"),
};

static const Text SUBPOS_NAMES[SUBPOS_COUNT] = {
    [SUBPOS_NONE] = TEXT_CELL("*"),
    [SUBPOS_PERIOD] = TEXT_CELL("句点"),
    [SUBPOS_COMMA] = TEXT_CELL("読点"),
    [SUBPOS_OPEN_BRACKET] = TEXT_CELL("括弧始"),
    [SUBPOS_CLOSE_BRACKET] = TEXT_CELL("括弧終"),
    [SUBPOS_SYMBOL] = TEXT_CELL("記号"),
    [SUBPOS_SPACE] = TEXT_CELL("空白"),
    [SUBPOS_COMMON_NOUN] = TEXT_CELL("普通名詞"),
    [SUBPOS_VERBAL_NOUN] = TEXT_CELL("サ変名詞"),
    [SUBPOS_PROPER_NOUN] = TEXT_CELL("固有名詞"),
    [SUBPOS_PLACE_NAME] = TEXT_CELL("地名"),
    [SUBPOS_PERSON_NAME] = TEXT_CELL("人名"),
    [SUBPOS_ORGANIZATION_NAME] = TEXT_CELL("組織名"),
    [SUBPOS_NUMERAL] = TEXT_CELL("数詞"),
    [SUBPOS_FORMAL_NOUN] = TEXT_CELL("形式名詞"),
    [SUBPOS_ADVERBIAL_NOUN] = TEXT_CELL("副詞的名詞"),
    [SUBPOS_TEMPORAL_NOUN] = TEXT_CELL("時相名詞"),
    [SUBPOS_NOUN_DEMONSTRATIVE] = TEXT_CELL("名詞形態指示詞"),
    [SUBPOS_ADNOMINAL_DEMONSTRATIVE] = TEXT_CELL("連体詞形態指示詞"),
    [SUBPOS_ADVERB_DEMONSTRATIVE] = TEXT_CELL("副詞形態指示詞"),
    [SUBPOS_CASE_PARTICLE] = TEXT_CELL("格助詞"),
    [SUBPOS_ADVERBIAL_PARTICLE] = TEXT_CELL("副助詞"),
    [SUBPOS_CONJUNCTIVE_PARTICLE] = TEXT_CELL("接続助詞"),
    [SUBPOS_FINAL_PARTICLE] = TEXT_CELL("終助詞"),
    [SUBPOS_NOUN_PREFIX] = TEXT_CELL("名詞接頭辞"),
    [SUBPOS_VERB_PREFIX] = TEXT_CELL("動詞接頭辞"),
    [SUBPOS_I_ADJECTIVE_PREFIX] = TEXT_CELL("イ形容詞接頭辞"),
    [SUBPOS_NA_ADJECTIVE_PREFIX] = TEXT_CELL("ナ形容詞接頭辞"),
    [SUBPOS_NOUN_SUFFIX] = TEXT_CELL("名詞性名詞接尾辞"),
    [SUBPOS_COUNTER_SUFFIX] = TEXT_CELL("名詞性名詞助数辞"),
    [SUBPOS_SPECIAL_SUFFIX] = TEXT_CELL("名詞性特殊接尾辞"),
    [SUBPOS_NOMINALIZING_SUFFIX] = TEXT_CELL("名詞性述語接尾辞"),
    [SUBPOS_NOUN_ADJECTIVE_SUFFIX] = TEXT_CELL("形容詞性名詞接尾辞"),
    [SUBPOS_PREDICATE_ADJECTIVE_SUFFIX] = TEXT_CELL("形容詞性述語接尾辞"),
    [SUBPOS_VERB_SUFFIX] = TEXT_CELL("動詞性接尾辞"),
};

static const Text CATEGORY_NAMES[CATEGORY_COUNT] = {
    [CATEGORY_PERSON] = TEXT_CELL("人"),
    [CATEGORY_ORGANIZATION] = TEXT_CELL("組織・団体"),
    [CATEGORY_ANIMAL] = TEXT_CELL("動物"),
    [CATEGORY_BODY_PART] = TEXT_CELL("動物-部位"),
    [CATEGORY_PLANT] = TEXT_CELL("植物"),
    [CATEGORY_PLANT_PART] = TEXT_CELL("植物-部位"),
    [CATEGORY_FOOD] = TEXT_CELL("人工物-食べ物"),
    [CATEGORY_CLOTHING] = TEXT_CELL("人工物-衣類"),
    [CATEGORY_VEHICLE] = TEXT_CELL("人工物-乗り物"),
    [CATEGORY_MONEY] = TEXT_CELL("人工物-金銭"),
    [CATEGORY_ARTIFACT] = TEXT_CELL("人工物-その他"),
    [CATEGORY_NATURAL_THING] = TEXT_CELL("自然物"),
    [CATEGORY_FACILITY] = TEXT_CELL("場所-施設"),
    [CATEGORY_FACILITY_PART] = TEXT_CELL("場所-施設部位"),
    [CATEGORY_NATURAL_PLACE] = TEXT_CELL("場所-自然"),
    [CATEGORY_POSITION] = TEXT_CELL("場所-機能"),
    [CATEGORY_PLACE] = TEXT_CELL("場所-その他"),
    [CATEGORY_ABSTRACT] = TEXT_CELL("抽象物"),
    [CATEGORY_SHAPE] = TEXT_CELL("形・模様"),
    [CATEGORY_COLOR] = TEXT_CELL("色"),
    [CATEGORY_QUANTITY] = TEXT_CELL("数量"),
    [CATEGORY_TIME] = TEXT_CELL("時間"),
};

/* `count` when the name is not there. */
static unsigned position_of(Text name, const Text *names, unsigned count)
{
    unsigned position = 0;
    while (position < count && !text_equal(name, names[position]))
        position++;
    return position;
}

static Text unless_blank(Text field)
{
    return text_equal(field, TEXT("*")) ? TEXT("") : field;
}

/* In 代表表記:踏む/ふむ カテゴリ:人;組織・団体, what stands after `key`. */
static Text semantic_value(Text semantics, Text key)
{
    while (semantics.size) {
        Text item = text_cut(&semantics, ' ');
        if (text_starts_with(item, key))
            return text_slice(item, key.size, item.size);
    }
    return TEXT("");
}

static uint32_t decode_categories(Text names)
{
    uint32_t categories = 0;
    while (names.size) {
        unsigned category = position_of(text_cut(&names, ';'), CATEGORY_NAMES, CATEGORY_COUNT);
        if (category < CATEGORY_COUNT)
            categories |= 1U << category;
    }
    return categories;
}

static Entry *decode(TagLexicon *lexicon, Text features)
{
    Entry *entry = arena_alloc_line(&lexicon->arena, sizeof *entry);
    *entry = (Entry){0};
    /* Beside the entry, its strings cost fewer cache misses than amid the dictionary's 97 MB. */
    features = arena_copy(&lexicon->arena, features);
    entry->id = lexicon_count(lexicon) - 1;
    entry->features = features;
    Text rest = features;
    entry->pos = position_of(text_cut(&rest, ','), POS_NAMES, POS_COUNT) % POS_COUNT;
    entry->subpos = position_of(text_cut(&rest, ','), SUBPOS_NAMES, SUBPOS_COUNT) % SUBPOS_COUNT;
    entry->conjugation = unless_blank(text_cut(&rest, ','));
    entry->inflection = unless_blank(text_cut(&rest, ','));
    entry->lemma = unless_blank(text_cut(&rest, ','));
    entry->reading = unless_blank(text_cut(&rest, ','));
    entry->semantics = unless_blank(rest);
    entry->unknown = !entry->lemma.size;
    entry->canonical = semantic_value(rest, TEXT("代表表記:"));
    entry->lemma_hash = hash_text(entry->lemma);
    entry->word_hash = entry->canonical.size ? hash_text(entry->canonical) : entry->lemma_hash;
    entry->categories = decode_categories(semantic_value(rest, TEXT("カテゴリ:")));
    return entry;
}

static uint8_t character_class_of(const mecab_node_t *node)
{
    return node->stat == MECAB_UNK_NODE ? node->char_type : 0;
}

static uint64_t node_key(const mecab_node_t *node)
{
    return hash_join(character_class_of(node), (uintptr_t)node->feature);
}

void lexicon_prefetch(const TagLexicon *lexicon, const mecab_node_t *node)
{
    for (; node; node = node->next)
        map_prefetch(&lexicon->by_address, node_key(node));
}

const Entry *lexicon_find(TagLexicon *lexicon, const mecab_node_t *node)
{
    Entry **entry = map_insert(&lexicon->by_address, node_key(node), NULL);
    if (!*entry) {
        *entry = decode(lexicon, text_of(node->feature));
        (*entry)->character_class = character_class_of(node);
    }
    return *entry;
}

const Entry *lexicon_coin(TagLexicon *lexicon, Text features)
{
    return lexicon_derive(lexicon, features, NULL);
}

const Entry *lexicon_derive(TagLexicon *lexicon, Text features, const Entry *verb)
{
    uint64_t key = hash_join(hash_text(features), (uintptr_t)verb);
    Entry **entry = map_insert(&lexicon->by_content, key, NULL);
    if (!*entry) {
        *entry = decode(lexicon, features);
        (*entry)->verb = verb;
    }
    return *entry;
}

void lexicon_free(TagLexicon *lexicon)
{
    map_free(&lexicon->by_address);
    map_free(&lexicon->by_content);
    arena_free(&lexicon->arena);
}
