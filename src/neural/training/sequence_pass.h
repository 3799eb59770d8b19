/* Takes one sequence forth under dropout, and its gradients back to the weights. */
#pragma once

#include "base/arena.h"
#include "neural/sequence.h"
#include "neural/training/optimizer.h"

/* Each array has an element for each bunsetsu. */
typedef struct {
    Optimizer *optimizer;
    Sequence *sequence;
    Arena *arena;
    Context *masks; /* of dropout */
    Context *shown; /* the contexts under their masks */
    Context *gradients;
} SequencePass;

/* Draws the masks for the sequence's `count` bunsetsu. */
SequencePass sequence_pass_begin(Optimizer *optimizer, Sequence *sequence, float dropout,
                                 Arena *arena);

/* From the sums in each context's `own` to `shown`. */
void sequence_pass_read(SequencePass *pass);

/* The reverse of applying `layer` to the start of each shown context. */
void sequence_pass_learn_layer(SequencePass *pass, const Matrix *layer,
                               const float *output_gradients);

/* The reverse of sequence_pass_read: leaves the gradients of the sums in `gradients[i].own`. */
void sequence_pass_back(SequencePass *pass);
