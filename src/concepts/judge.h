/* The trained judge of wordings: what one means, so that two can be compared, and what it is like.
 */
#pragma once

#include "concepts/weights.h"

typedef struct {
    float valence;   /* from -1, a fault or a complaint, to 1, praise */
    float blame;     /* from -1 to 1: whether such words tend to tell a cause */
    float substance; /* the sum of its words' weights: 0 for ある, and 1.5 for the median head */
    float tone[TONE_WIDTH]; /* what else the chooser of causes has learned to see in it */
} Traits;

/* It keeps what it works out for each word, so one thread uses it at a time. */
typedef struct Judge Judge;

/* `model` is the whole of a model's file, and must outlive the judge. */
Judge *judge_create(Text model);
void judge_destroy(Judge *judge);

const CauseWeights *judge_weights(const Judge *judge);

void judge_meaning(Judge *judge, const Gist *gist, Text text, Meaning *meaning);
Traits judge_traits(Judge *judge, const Gist *gist);

/* From -1 to 1. The higher, the likelier an analyst is to put the two in one row. */
float meaning_likeness(const Meaning *first, const Meaning *second);
float meaning_length(const Meaning *sum); /* never 0 */
float same_row_chance(float likeness);

void meaning_add(Meaning *sum, const Meaning *meaning, float weight);

/* Turns `pull` into `meaning` drawn so far toward it. */
void meaning_draw(Meaning *pull, float share, const Meaning *meaning);

/* The cosine of two words' own vectors; 0 if either has none. */
float term_likeness(TermId first, TermId second);
