/* The words of a text, as the search for people's names sees what stands around one. */
#pragma once

#include "analysis/analyzer.h"
#include "answer/datum.h"

typedef struct {
    ByteRange range; /* without the spaces after it */
    Text text;
    uint32_t length; /* in characters */
    bool is_noun;    /* that a compound could go on with; no time or number */
    bool is_role;    /* 作業員, 課長, 客 */
    bool is_body;    /* it takes さん without being a person: 会社, 店, 屋 */
    bool ends_place; /* 県, 駅, and the 建設 of a company */
    bool is_particle;
} NameWord;

/* There is a blank word after the last, and two are before the first. NULL on failure. */
const NameWord *name_words_read(Worker *worker, Text text, Arena *arena, JitaiError **error);
