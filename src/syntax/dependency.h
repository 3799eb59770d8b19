/* Finds each bunsetsu's head. A recurrent network reads the bunsetsu both ways; then, from the end
 * of the sentence back, each takes the best of the heads that would cross no arc. */
#pragma once

#include "syntax/sketch.h"

enum {
    LONGEST_SPAN = 256, /* bunsetsu read at once; a longer sentence is parsed in parts */
    MOST_CANDIDATES = 12,
};

typedef struct {
    _Alignas(64) float hidden[ARC_WIDTH];
    uint32_t head;
    uint32_t sibling; /* the dependent itself when the head has none */
    uint16_t rows[ARC_FEATURE_COUNT];
    float score;
} HeadCandidate;

/* One thread's room for a span of bunsetsu. Training goes back through what is left in it. */
typedef struct {
    Sequence sequence;
    Parts parts[LONGEST_SPAN];
    float output_weights[ARC_WIDTH];
    HeadCandidate candidates[MOST_CANDIDATES];
    Sketch sketches[LONGEST_SPAN];
    int32_t heads[LONGEST_SPAN];
    const Network *network;
} Span;

Span *span_create(const Network *network);
void span_destroy(Span *span);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Span, span_destroy)

/* Takes the sequence's contexts, or in training a thinned copy. */
void span_cast_parts(Span *span, const Context *contexts);

/* Lists the heads that `dependent` may take, given those of all after it; returns how many. */
uint32_t list_candidates(Span *span, uint32_t dependent);

/* Scores them, and returns the position of the best. */
uint32_t score_candidates(Span *span, uint32_t dependent, uint32_t count);

void attach_bunsetsu(Span *span, Profiles *profiles, const Morpheme *morphemes, Bunsetsu *bunsetsu,
                     uint32_t count);
