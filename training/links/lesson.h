/* A labelled document, with its labels moved from spans of text to the nodes of its scene. */
#pragma once

#include "analysis/analyzer.h"
#include "links/scorer.h"

/* What two nodes are to each other, besides a Bond. */
enum {
    PAIR_NOTHING = BOND_COUNT,
    PAIR_INDIRECT, /* the earlier leads to the later by way of others */
    PAIR_INDIRECT_BACKWARD,
    PAIR_UNJUDGED,
};

typedef struct {
    int32_t node;
    int32_t first;    /* of its span */
    int32_t thing;    /* a node, or NO_NODE */
    bool has_wording; /* its span and its thing follow the labelling rules */
} LessonSide;

typedef struct {
    int32_t ends[2];
    float chances[BOND_COUNT];
} TaughtPair;

typedef struct {
    Scene scene;
    LessonSide *sides;
    uint32_t side_count;
    int32_t *side_of;       /* for each node, its place in `sides`, or -1 */
    float *linked;          /* for each node, the chance that it is in a link */
    bool *unjudged;         /* for each node: a cause that the labellers left aside */
    uint8_t *pairs;         /* for each two sides, the earlier first */
    CueRows *rows;          /* for each node, once the features are chosen */
    const int8_t **vectors; /* for each node, its word's or NULL */
    float share;            /* of the epochs in which it is shown */
    bool labelled;          /* else teachers give the chances of its pairs, in their order */
    const TaughtPair *taught;
    uint32_t taught_count;
} Lesson;

/* Reads the lines that examples.py writes, into an array of Lesson. They borrow from the worker. */
GArray *lessons_read(const char *path, Worker *worker, Arena *arena, JitaiError **error);

/* A Bond, or one of the other things above. */
unsigned lesson_pair(const Lesson *lesson, int32_t left, int32_t right);
