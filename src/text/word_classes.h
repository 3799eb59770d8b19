/* What the grammar needs to know of a word and the dictionary does not say. */
#pragma once

#include "base/map.h"
#include "base/text.h"

typedef enum {
    /* Predicates, in their plain form. */
    TRAIT_LIGHT = 1ULL << 0,
    TRAIT_FRAMING = 1ULL << 1,
    TRAIT_SAYING = 1ULL << 2,   /* its clause is hearsay */
    TRAIT_GUESSING = 1ULL << 3, /* its clause is a guess */
    TRAIT_HOPING = 1ULL << 4,   /* its clause is a wish */
    TRAIT_PLANNING = 1ULL << 5, /* its clause is an intention */
    TRAIT_TRANSITIVE = 1ULL << 6,
    TRAIT_INTRANSITIVE = 1ULL << 7,
    TRAIT_UNWILLED = 1ULL << 8,  /* nobody does it on purpose */
    TRAIT_PERFORM = 1ULL << 9,   /* hands its place to a verbal noun: 点検を行う */
    TRAIT_SURU = 1ULL << 10,     /* makes a verb of the noun before it */
    TRAIT_COURTESY = 1ULL << 11, /* does so after お or ご: ご確認ください */

    /* Nouns and their affixes. */
    TRAIT_EMPTY = 1ULL << 12,
    TRAIT_LEANING = 1ULL << 13, /* says nothing without its modifier or complement: 上, 達する */
    TRAIT_VAGUE = 1ULL << 14, /* says more with it (動き); of a predicate, its noun does (続く) */
    TRAIT_CONTENT = 1ULL << 15,    /* a clause before it gives its content: 倒れる事故 */
    TRAIT_PHENOMENON = 1ULL << 16, /* befalls people, so that で marks it as a cause */
    TRAIT_DETERMINER = 1ULL << 17, /* adds nothing to the noun after it: 当該, 約, ご */
    TRAIT_QUOTING = 1ULL << 18,    /* may take a clause with と */
    TRAIT_PLURAL = 1ULL << 19,     /* ら, 等 */
    TRAIT_TITLE = 1ULL << 20,      /* follows a name: さん, 容疑者 */
    TRAIT_TIME = 1ULL << 21,
    TRAIT_PERSON = 1ULL << 22, /* of a verb: it befalls only people */
    TRAIT_PHASE = 1ULL << 23,  /* makes a clause of a verbal noun: 中, 後 */
    TRAIT_CHORE = 1ULL << 24,  /* adds nothing to a verbal noun: 解体作業 */
    TRAIT_VERBAL = 1ULL << 25, /* takes する; of a verb, is in common use */
    TRAIT_NAME = 1ULL << 26,
    TRAIT_POTENTIAL = 1ULL << 27,  /* 読める */
    TRAIT_MOTION = 1ULL << 28,     /* a stem with に before it is its purpose: 買いに行く */
    TRAIT_ASPECT = 1ULL << 29,     /* leaves a verb its meaning in a compound: 増え始める */
    TRAIT_DATE = 1ULL << 30,       /* a time that is no part of the noun after it: 昨年 */
    TRAIT_INFLICTED = 1ULL << 31,  /* its れる is a passive: 追突される */
    TRAIT_HONORED = 1ULL << 32,    /* 利用者 */
    TRAIT_OBSERVING = 1ULL << 33,  /* 確認する */
    TRAIT_MANNER = 1ULL << 34,     /* tells how: the 自然 of 自然発生, 大きく */
    TRAIT_QUALITY = 1ULL << 35,    /* 不可 */
    TRAIT_AFFLICTION = 1ULL << 36, /* the end of a phenomenon's name: 症 */
    TRAIT_BOUND = 1ULL << 37,      /* a kanji that is half of a word: the 帰 of 帰社 */
    TRAIT_FAILING = 1ULL << 38,    /* a prefix that makes a phenomenon: 不, 誤 */
    TRAIT_OCCURRING = 1ULL << 39,  /* makes a noun of a stem before it: 詰まり発生 */
    TRAIT_FEELING = 1ULL << 40,    /* a clause before it is its reason and not its manner: 満足 */
    TRAIT_DEGREE = 1ULL << 41,     /* only strengthens the next word: すごく */
    TRAIT_HUMAN = 1ULL << 42,      /* only a person does it, or comes to it: 気付く */
    TRAIT_REASON = 1ULL << 43,     /* only says that another thing is a cause: 原因 */
    TRAIT_MEETING = 1ULL << 44, /* a person meets a thing that takes に: つまずく, 激突される */
} WordTrait;

/* Any number of them. */
typedef uint64_t WordTraits;

enum {
    TRAITS_OF_VALENCY = TRAIT_TRANSITIVE | TRAIT_INTRANSITIVE,
};

/* Both sets, but with the valency of the second where it has one. */
static inline WordTraits traits_merge(WordTraits general, WordTraits specific)
{
    return specific |
           (specific & TRAITS_OF_VALENCY ? general & ~(WordTraits)TRAITS_OF_VALENCY : general);
}

typedef struct {
    Map traits;
} WordClasses;

void word_classes_init(WordClasses *classes);
void word_classes_free(WordClasses *classes);

/* Of a word with that spelling and that key, which may be the same. */
WordTraits word_classes_find(const WordClasses *classes, Text spelling, Text key);
