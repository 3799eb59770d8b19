/* Works out the gradients of the link model's loss on one lesson. */
#pragma once

#include "lesson.h"
#include "neural/training/optimizer.h"

typedef struct {
    LinkModel *model;
    Optimizer *optimizer;
    LinkScorer *scorer;
    const float *chances[CUE_TABLE_COUNT]; /* for each row, how often it is left out */
    Arena arena;
} LinkLearner;

/* Chooses the model's features, and sets their chances and the rows of the lessons' nodes. */
void choose_cues(LinkLearner *learner, GArray *lessons, Arena *arena);

void learn_lesson(LinkLearner *learner, const Lesson *lesson);
