/* Picks the sides of one report that may be what a table is about. */
#pragma once

#include "concepts/coding.h"
#include "concepts/tale.h"

typedef struct {
    uint32_t side;
    float main; /* the chance that it is the main one; a report's add up to 1 at most */
    float told; /* the chance that it is one at all */
} Pick;

/* One report, and the sides of it that a table asks about. */
typedef struct {
    Tale tale;
    const Spot *spots;
    uint32_t spot_count;
    float valence; /* of the outcome, where that is a column's value */
} Report;

/* Appends to `picks`. */
void report_pick(const Report *report, Topic topic, GArray *picks);
