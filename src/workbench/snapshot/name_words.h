/* The words of a text, as the search for people's names sees them. */
#pragma once

#include "analysis/analyzer.h"
#include "answer/datum.h"

typedef enum {
    NAME_WORD_OTHER,     /* it can be no part of a name */
    NAME_WORD_PERSON,    /* the dictionary has it as a Japanese name: 山田, 花子 */
    NAME_WORD_PROPER,    /* a place, a foreign name or an unknown word */
    NAME_WORD_PIECE,     /* one kanji, as names that the dictionary lacks fall into */
    NAME_WORD_COMMON,    /* any other noun */
    NAME_WORD_ROLE,      /* 作業員, 課長, 看護師 */
    NAME_WORD_HONORIFIC, /* さん, 氏 */
} NameWordKind;

typedef struct {
    NameWordKind kind;
    ByteRange range; /* without the spaces after it */
    Text text;
    uint32_t length;   /* in characters */
    bool ends_place;   /* 県, 駅, and the 建設 of a company */
    bool is_addressee; /* it takes さん without being a name: 客, 店, 皆 */
    bool is_particle;
} NameWord;

/* Ended by a blank one of NAME_WORD_OTHER, and with another before the first. NULL on failure. */
const NameWord *name_words_read(Worker *worker, Text text, Arena *arena, JitaiError **error);
