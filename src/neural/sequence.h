/* Reads a run of bunsetsu both ways with gated recurrent units (Cho et al. 2014). */
#pragma once

#include "neural/matrix.h"

/* The widths are part of the models' formats. */
enum {
    BUNSETSU_WIDTH = 64, /* a bunsetsu by itself */
    STATE_WIDTH = 32,    /* what is carried along, each way */
    LONGEST_SEQUENCE = 512,
};

/* Where the gates start in their vector. */
enum {
    RESETS = 0,
    UPDATES = STATE_WIDTH,
    NEWS = 2 * STATE_WIDTH,
    GATES_WIDTH = 3 * STATE_WIDTH,
};

/* The matrices that a network keeps side by side for this. */
enum {
    GATE_LAYER,   /* from a bunsetsu by itself to the gates of both ways */
    STATE_LAYERS, /* for each way, from the previous state to the gates */
    SEQUENCE_LAYER_COUNT = STATE_LAYERS + 2,
};

/* A bunsetsu among its neighbours. */
typedef struct {
    float own[BUNSETSU_WIDTH];
    float states[2][STATE_WIDTH]; /* reading from the start, and from the end */
} Context;

enum {
    CONTEXT_WIDTH = sizeof(Context) / sizeof(float),
};

/* Training goes back through what reading leaves here. */
typedef struct {
    _Alignas(64) Context contexts[LONGEST_SEQUENCE];
    float gates[LONGEST_SEQUENCE][2][GATES_WIDTH];   /* for each way, after their activation */
    float carried[LONGEST_SEQUENCE][2][GATES_WIDTH]; /* the previous state's share of them */
    uint32_t count;
    const Matrix *layers;
} Sequence;

void sequence_lay_out(Matrix layers[SEQUENCE_LAYER_COUNT]);

/* The steps of reading, between which training drops some values. The first takes the sum of each
 * bunsetsu's features in `own`, and the second takes `contexts` or a thinned copy. */
void sequence_squash(Sequence *sequence);
void sequence_read(Sequence *sequence, const Context *contexts);

/* The state from which one way comes to bunsetsu `index`. */
const float *sequence_previous_state(const Sequence *sequence, uint32_t way, uint32_t index);
