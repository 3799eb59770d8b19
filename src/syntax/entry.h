/* An entry of MeCab's JUMAN dictionary, decoded once. */
#pragma once

#include <stdint.h>

#include "base/text.h"

typedef enum {
    POS_SPECIAL,       /* 特殊 */
    POS_VERB,          /* 動詞 */
    POS_ADJECTIVE,     /* 形容詞 */
    POS_COPULA,        /* 判定詞 */
    POS_AUXILIARY,     /* 助動詞 */
    POS_NOUN,          /* 名詞 */
    POS_DEMONSTRATIVE, /* 指示詞 */
    POS_ADVERB,        /* 副詞 */
    POS_PARTICLE,      /* 助詞 */
    POS_CONJUNCTION,   /* 接続詞 */
    POS_ADNOMINAL,     /* 連体詞 */
    POS_INTERJECTION,  /* 感動詞 */
    POS_PREFIX,        /* 接頭辞 */
    POS_SUFFIX,        /* 接尾辞 */
    POS_COUNT,
} Pos;

typedef enum {
    SUBPOS_NONE,
    SUBPOS_PERIOD,                     /* 句点 */
    SUBPOS_COMMA,                      /* 読点 */
    SUBPOS_OPEN_BRACKET,               /* 括弧始 */
    SUBPOS_CLOSE_BRACKET,              /* 括弧終 */
    SUBPOS_SYMBOL,                     /* 記号 */
    SUBPOS_SPACE,                      /* 空白 */
    SUBPOS_COMMON_NOUN,                /* 普通名詞 */
    SUBPOS_VERBAL_NOUN,                /* サ変名詞 */
    SUBPOS_PROPER_NOUN,                /* 固有名詞 */
    SUBPOS_PLACE_NAME,                 /* 地名 */
    SUBPOS_PERSON_NAME,                /* 人名 */
    SUBPOS_ORGANIZATION_NAME,          /* 組織名 */
    SUBPOS_NUMERAL,                    /* 数詞 */
    SUBPOS_FORMAL_NOUN,                /* 形式名詞 */
    SUBPOS_ADVERBIAL_NOUN,             /* 副詞的名詞 */
    SUBPOS_TEMPORAL_NOUN,              /* 時相名詞 */
    SUBPOS_NOUN_DEMONSTRATIVE,         /* 名詞形態指示詞 */
    SUBPOS_ADNOMINAL_DEMONSTRATIVE,    /* 連体詞形態指示詞 */
    SUBPOS_ADVERB_DEMONSTRATIVE,       /* 副詞形態指示詞 */
    SUBPOS_CASE_PARTICLE,              /* 格助詞 */
    SUBPOS_ADVERBIAL_PARTICLE,         /* 副助詞 */
    SUBPOS_CONJUNCTIVE_PARTICLE,       /* 接続助詞 */
    SUBPOS_FINAL_PARTICLE,             /* 終助詞 */
    SUBPOS_NOUN_PREFIX,                /* 名詞接頭辞 */
    SUBPOS_VERB_PREFIX,                /* 動詞接頭辞 */
    SUBPOS_I_ADJECTIVE_PREFIX,         /* イ形容詞接頭辞 */
    SUBPOS_NA_ADJECTIVE_PREFIX,        /* ナ形容詞接頭辞 */
    SUBPOS_NOUN_SUFFIX,                /* 名詞性名詞接尾辞 */
    SUBPOS_COUNTER_SUFFIX,             /* 名詞性名詞助数辞 */
    SUBPOS_SPECIAL_SUFFIX,             /* 名詞性特殊接尾辞 */
    SUBPOS_NOMINALIZING_SUFFIX,        /* 名詞性述語接尾辞 */
    SUBPOS_NOUN_ADJECTIVE_SUFFIX,      /* 形容詞性名詞接尾辞 */
    SUBPOS_PREDICATE_ADJECTIVE_SUFFIX, /* 形容詞性述語接尾辞 */
    SUBPOS_VERB_SUFFIX,                /* 動詞性接尾辞 */
    SUBPOS_COUNT,
} Subpos;

/* The dictionary's カテゴリ of nouns. */
typedef enum {
    CATEGORY_PERSON,        /* 人 */
    CATEGORY_ORGANIZATION,  /* 組織・団体 */
    CATEGORY_ANIMAL,        /* 動物 */
    CATEGORY_BODY_PART,     /* 動物-部位 */
    CATEGORY_PLANT,         /* 植物 */
    CATEGORY_PLANT_PART,    /* 植物-部位 */
    CATEGORY_FOOD,          /* 人工物-食べ物 */
    CATEGORY_CLOTHING,      /* 人工物-衣類 */
    CATEGORY_VEHICLE,       /* 人工物-乗り物 */
    CATEGORY_MONEY,         /* 人工物-金銭 */
    CATEGORY_ARTIFACT,      /* 人工物-その他 */
    CATEGORY_NATURAL_THING, /* 自然物 */
    CATEGORY_FACILITY,      /* 場所-施設 */
    CATEGORY_FACILITY_PART, /* 場所-施設部位 */
    CATEGORY_NATURAL_PLACE, /* 場所-自然 */
    CATEGORY_POSITION,      /* 場所-機能 */
    CATEGORY_PLACE,         /* 場所-その他 */
    CATEGORY_ABSTRACT,      /* 抽象物 */
    CATEGORY_SHAPE,         /* 形・模様 */
    CATEGORY_COLOR,         /* 色 */
    CATEGORY_QUANTITY,      /* 数量 */
    CATEGORY_TIME,          /* 時間 */
    CATEGORY_COUNT,
} Category;

/* It lives as long as the parser that met it. A field that the dictionary leaves out is empty. */
typedef struct Entry {
    /* Counts from 0 within one parser, so that a later stage can cache in an array what it works
     * out about an entry. It depends on the order of the text: never let it reach a result. */
    uint32_t id;
    Pos pos;
    Subpos subpos;
    bool unknown; /* not in the dictionary: shared by many words, with a made-up subpos */
    uint8_t character_class; /* of an unknown word: its place in the dictionary's char.def */
    Text inflection;         /* 基本連用形 */
    Text lemma;
    uint64_t lemma_hash;
    uint64_t word_hash; /* of `canonical`, or else of the lemma */
    /* What every stage reads stands above, in one cache line. */
    uint32_t categories; /* a bit for each Category */
    Text conjugation;    /* 子音動詞ラ行 */
    Text reading;
    Text canonical; /* 代表表記 with its reading, 踏む/ふむ: for joining variants, never for
                       printing */
    Text semantics; /* the last field, whole: 自他動詞, 可能動詞, 反義 and the like */
    Text features;  /* every field, as MeCab prints them */
    const struct Entry *verb; /* of a noun that the tagger took for this verb's stem: 動き */
} Entry;
