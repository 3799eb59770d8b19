/* What a cluster's driver tells its executors: a step, and all of the ranking that it reads. */
#pragma once

#include "mining/ranking.h"

void plan_write(GString *out, const Step *step, const Ranking *ranking, uint32_t piece_count);

typedef struct {
    const Step *step;
    Ranking *ranking; /* the caller's to destroy, and to give a lexicon */
    uint32_t piece_count;
} Plan;

/* False if another build wrote it. The settings' lists live in `arena`. */
bool plan_read(Text bytes, Arena *arena, Plan *plan);
