/* The trained judge of wordings: what one means, so that two can be compared, and what it is like.
 */
#pragma once

#include "concepts/gist.h"

enum {
    MEANING_SIZE = VECTOR_SIZE
};

/* Of length 1, unless it is a sum. */
typedef struct {
    float values[MEANING_SIZE];
} Meaning;

typedef struct {
    float valence;   /* from -1, a fault or a complaint, to 1, praise */
    float substance; /* how much it says on its own: little for 不良 or ある */
} Traits;

/* It keeps what it works out for each word, so one thread uses it at a time. */
typedef struct Judge Judge;

Judge *judge_create(void);
void judge_destroy(Judge *judge);

void judge_meaning(Judge *judge, const Gist *gist, Meaning *meaning);
Traits judge_traits(Judge *judge, const Gist *gist);

/* From -1 to 1: how likely an analyst is to put the two in one row. */
float meaning_likeness(const Meaning *first, const Meaning *second);

float same_row_chance(float likeness);

void meaning_add(Meaning *sum, const Meaning *meaning, float weight);

/* The cosine of two words' own vectors; 0 if either has none. */
float term_likeness(TermId first, TermId second);
