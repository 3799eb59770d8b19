/* Picks the sides of one report that may be what a table is about. */
#pragma once

#include "concepts/coding.h"
#include "concepts/tale.h"

typedef struct {
    uint32_t side;
    float main; /* the chance that it is the main one; a report's add up to 1 at most */
    float told; /* the chance that it is one at all */
    float step; /* the chance that it only follows from another */
} Pick;

#define LEAST_TOLD 0.5F

/* One report, and the sides of it that a table asks about. */
typedef struct {
    Tale tale;
    const Spot *spots;
    uint32_t spot_count;
    bool good; /* the outcome is good news */
    bool only_linked;
} Report;

/* The report whose spots start at `*at`, which moves past them. */
Report report_at(Stories *stories, const CodingRequest *request, uint32_t *at, bool good);

/* The chance that its writer wishes for a side: 増やしてほしい, あれば助かる. */
float side_hope(const Tale *tale, uint32_t side);

/* Appends to `picks`. */
void report_pick(const Report *report, Topic topic, GArray *picks);
