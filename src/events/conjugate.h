/* Derives one plain form from another: 逮捕する, 逮捕される, 逮捕されない. */
#pragma once

#include "base/arena.h"
#include "events/event.h"

typedef enum {
    CONJUGATION_GODAN,
    CONJUGATION_ICHIDAN,
    CONJUGATION_SURU,
    CONJUGATION_KURU,
    CONJUGATION_ADJECTIVE, /* 高い */
    CONJUGATION_COPULA,    /* 静かだ, 故障だ */
    CONJUGATION_COUNT,
} Conjugation;

typedef enum {
    STEP_NONE,
    STEP_NEGATE,
    STEP_PASSIVE,
    STEP_CAUSE,
    STEP_SHORT_CAUSE, /* 書かす, as in 書かされる */
    STEP_POTENTIAL,
    STEP_BECOME, /* 眠くなる, 下敷きになる */
    STEP_TURN,   /* 下敷きとなる */
    STEP_MAKE,   /* 細くする */
    STEP_NEARLY, /* 転びそうになる */
    STEP_JOIN,   /* the first half of a compound: 踏み, 高(すぎる) */
    STEP_COUNT,
} FormStep;

/* A word in its dictionary form. */
typedef struct {
    Word word;
    Conjugation conjugation;
} Plain;

/* A step that the word cannot take leaves it as it is. */
Plain conjugate(Plain plain, FormStep step, Arena *arena);

/* 踏む and 抜く give 踏み抜く. */
Plain conjugate_compound(Plain first, Plain second, Arena *arena);

/* The verb of which this is the potential: 読める gives 読む. */
Plain conjugate_from_potential(Plain potential, Arena *arena);

/* Sets `*verb` to the verb of a stem that ends in a fitting kana: 届け gives 届ける, 送り 送る. */
void conjugate_from_stem(Text stem, Plain *verb, Arena *arena);

/* Of a verb's negative: 締めない gives 締めていない, and 貼らない 貼っていない. Any other word, and
 * 行わない, which would read as 行く, stay as they are. */
Text conjugate_not_yet(Text negative, Arena *arena);

Word word_join(Word first, Word second, Arena *arena);

static inline Word word_of(Text text)
{
    return (Word){text, text};
}
