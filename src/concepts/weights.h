/* The layout of models/causes.model, which training/concepts/train.py writes. */
#pragma once

#include "concepts/gist.h"

enum {
    MEANING_SIZE = VECTOR_SIZE,
    WORD_SHAPES = 16, /* a word's kind, its band of rarity, and whether its vector is borrowed */
    WORD_INPUTS = VECTOR_SIZE + WORD_SHAPES,
    WORDS_READ = 8, /* the last of a gist */
    TONE_WIDTH = 16,
    CLUE_COUNT = 55,
    BLAME_WIDTH = 32,
};

/* Of length 1, unless it is a sum. */
typedef struct {
    float values[MEANING_SIZE];
} Meaning;

/* What a word adds to the hidden layer that gives a wording's traits, in each place. */
typedef enum {
    AS_HEAD,
    AS_DENIED_HEAD,
    AS_MODIFIER,
    PLACE_COUNT
} WordPlace;

typedef struct {
    float values[PLACE_COUNT][TONE_WIDTH];
} Tone;

/* What holds of a whole wording. */
typedef enum {
    MARK_ALWAYS,
    MARK_DENIED,
    MARK_INNER_DENIAL,
    MARK_UNABLE,
    MARK_WISHED,
    MARK_ONE_WORD,
    MARK_COUNT
} WordingMark;

/* A meaning is a weighted sum over words. Each weight is the exponential of these terms. */
typedef struct {
    float by_input[WORD_INPUTS];
    float by_place[WORDS_READ];
    float by_tie[TIE_COUNT];
    float by_use[USE_COUNT];
    float by_family[FAMILY_LIMIT];
    float identity[WORD_SHAPES]; /* how much of a word's vector is its own, shared with no other */
    Meaning families[FAMILY_LIMIT];
    Meaning marks[MARK_COUNT];
} MeaningWeights;

typedef struct {
    Tone inputs[WORD_INPUTS];
    Tone families[FAMILY_LIMIT];
    float by_place[WORDS_READ];
    float marks[MARK_COUNT][TONE_WIDTH];
    /* To valence and blame: from the hidden layer, and from it rectified. */
    float outputs[2][2][TONE_WIDTH];
} ToneWeights;

typedef struct {
    float clues[CLUE_COUNT];
    float agreement; /* its valence, turned so that 1 is the outcome's */
    float tone[TONE_WIDTH];
    float tone_if_good[TONE_WIDTH]; /* 0 where the outcome is bad news */
} BlameInputs;

/* The suspects whose first layers a suspect's second layer reads. */
typedef enum {
    VIEW_OWN,
    VIEW_CAUSES,
    VIEW_EFFECTS,
    VIEW_PREVIOUS,
    VIEW_NEXT,
    VIEW_COUNT
} View;

typedef struct {
    float first[sizeof(BlameInputs) / sizeof(float)][BLAME_WIDTH];
    float second[VIEW_COUNT * BLAME_WIDTH][BLAME_WIDTH];
    float biases[BLAME_WIDTH]; /* of the second layer; a clue of 1 serves the first */
    /* To the log odds of being the main cause, and of being a cause: from each layer. */
    float outputs[2][2][BLAME_WIDTH];
} BlameWeights;

/* What the labels have added to a word that they hold. */
typedef struct {
    TermId term;
    float weight;
    float meaning_scale;
    float tone_scale;
    int8_t meaning[MEANING_SIZE];
    int8_t tone[PLACE_COUNT][TONE_WIDTH];
} TunedWord;

/* What a fragment adds to a wording's meaning. */
typedef struct {
    float scale;
    int8_t meaning[MEANING_SIZE];
} TunedFragment;

typedef struct {
    MeaningWeights meaning;
    ToneWeights tone;
    BlameWeights blame;
    uint32_t word_count;
    uint32_t fragment_count;
    /* In order. The fragments' keys follow, and then a TunedFragment for each. */
    TunedWord words[];
} CauseWeights;

Text builtin_cause_model(void);
