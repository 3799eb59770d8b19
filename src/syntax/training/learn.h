/* Works out the gradients of the chunker's and the parser's loss on one sentence. */
#pragma once

#include <math.h>

#include "neural/training/optimizer.h"
#include "syntax/dependency.h"

typedef struct {
    Optimizer *optimizer;
    Profiles profiles;
    Span *span;
    const float *chunk_chances; /* for each row, how often it is left out */
    const float *bunsetsu_chances;
    Arena arena;
} Learner;

/* The weight of a label to which the network gives this probability. A rough label that it finds
 * unlikely is probably wrong; this makes the loss a generalised cross-entropy. */
static inline float trust_in(float probability, bool rough)
{
    return rough ? sqrtf(probability) : 1;
}

/* `rough` says that the tree follows another convention, or is another parser's. */
void learn_boundaries(Learner *learner, const Sentence *sentence, bool rough);

/* A head that is missing, leftward or across another arc teaches nothing. */
void learn_heads(Learner *learner, const Sentence *sentence, bool rough);
