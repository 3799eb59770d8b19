/* Describes a pair in numbers that mean the same in every corpus. No word is a feature, and neither
 * is tense, which tells more of the genre than of the pair. */
#pragma once

#include "concepts/judge.h"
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
    float items, has_subject, has_object, has_genitive, words, is_empty, single_word, size;
    float in_kana, has_number, state_rarity, thing_rarity, unknown_words;
    float valence, feeling, blame, substance, graded, verdict, bare_noun, in_family;
} EventFeatures;

typedef struct {
    float support, once, strength, opposed;
    float kinds[TOLD_KIND_COUNT];
    float causes, mean_strength, best_strength, reliability, patterns;
    float marked, backward, hypothetical, direct, across, gap, sentence_length, shares_participant;
    float pmi, forward_chance, backward_chance;
    float shared_words, one_contains_other, same_state, same_thing, same_scale;
    float states_alike, things_alike;
    float same_valence, valences_clash, guessed_same_thing, lone_words, bare_verdict;
    EventFeatures events[2]; /* the earlier first */
} PairFeatures;

enum {
    PAIR_FEATURE_COUNT = sizeof(PairFeatures) / sizeof(float),
};

/* What one thread works with. */
typedef struct {
    Map seen;
    Map gists; /* by the hash of a name */
    GString *text;
    Judge *judge;
} Describer;

Describer describer_create(void);
void describer_free(Describer *describer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Describer, describer_free)

PairFeatures describe_pair(const Ranking *ranking, const Support *support, Describer *describer);
