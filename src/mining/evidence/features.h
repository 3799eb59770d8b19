/* Describes a pair in numbers that mean the same in every corpus. No word is a feature, and neither
 * is tense, which tells more of the genre than of the pair. */
#pragma once

#include "mining/evidence/support.h"

/* Whether an event reads alone and names its thing. Counts are logarithms, and the rest are flags
 * or shares. */
typedef struct {
    float traits[TRAIT_COUNT]; /* over the pair's tellings */
    float told_size;           /* how much longer they word it than its name does */
    /* Over the corpus. */
    float mentions, corpus_share, on_this_side, only_guessed;
    float state_alone, state_with_subject, lacks_subject, lacks_setting;
    /* Of its name. */
    float items, has_subject, has_object, has_genitive, words, is_empty, empty_state, single_word,
        size;
    float in_kana, has_number, state_rarity, thing_rarity, unknown_words;
} EventFeatures;

typedef struct {
    float support, once, strength, opposed;
    float kinds[TOLD_KIND_COUNT];
    float causes, mean_strength, best_strength, reliability, patterns;
    float marked, backward, hypothetical, direct, across, sentence_length, shares_participant;
    float pmi, forward_chance, backward_chance;
    float shared_words, one_contains_other, same_state, same_thing, same_scale;
    float states_alike, things_alike;
    EventFeatures events[2]; /* the earlier first */
} PairFeatures;

enum {
    PAIR_FEATURE_COUNT = sizeof(PairFeatures) / sizeof(float),
};

/* `seen` is a MAP_OF(bool) to work in, and `text` a buffer. */
PairFeatures describe_pair(const Ranking *ranking, const Support *support, Map *seen,
                           GString *text);
