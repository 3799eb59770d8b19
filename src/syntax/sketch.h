/* What the parser sees of a bunsetsu, and of an arc between two. */
#pragma once

#include "syntax/profile.h"
#include "syntax/sentence.h"

enum {
    MOST_PLACED_WORDS = 9,
    ARC_FEATURE_COUNT = 8,
};

typedef struct {
    const Entry *entry;
    FeaturePlace place;
} PlacedWord;

/* The words by which the parser knows a bunsetsu; returns how many. */
uint32_t place_words(const Morpheme *morphemes, const Bunsetsu *bunsetsu,
                     PlacedWord words[MOST_PLACED_WORDS]);

typedef struct {
    const void *words[MOST_PLACED_WORDS]; /* each as `placed` gives it */
    uint32_t word_count;
    /* What is compared between two bunsetsu, chiefly to find the parts of a coordination. */
    Likeness likeness;
    uint32_t categories;
    uint32_t first_tag;
    uint32_t first_character; /* as three bytes */
    uint32_t last_character;  /* of the content word */
    uint32_t length;          /* in characters, up to the end of the content word */
    /* Counts from the start of the sentence through this bunsetsu. */
    uint32_t commas;
    uint32_t topics;
    int32_t depth;  /* brackets open after it */
    int32_t opened; /* brackets open at its content word */
} Sketch;

/* Sketches `count` bunsetsu that follow one another. */
void sketch_bunsetsu(Profiles *profiles, const Morpheme *morphemes, const Bunsetsu *bunsetsu,
                     uint32_t count, Sketch *sketches);

typedef struct {
    uint32_t dependent;
    uint32_t head;
    uint32_t rank; /* of the head among the dependent's candidates, the nearest first */
    bool taken;    /* the head has a dependent with the same ending already, as a second を */
} Arc;

/* Sets the arc's rows in the table ARC_FEATURES. */
void sketch_arc(const Sketch *sketches, Arc arc, uint16_t rows[ARC_FEATURE_COUNT]);
