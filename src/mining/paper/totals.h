/* Totals each event over the corpus, and finds its commonest spelling. */
#pragma once

#include "mining/ranking.h"

/* The paper's weights are summed as integers in units of 2^-32, so that no order of summing
 * changes them. */
#define WEIGHT_UNIT 4294967296.0

extern const Step step_find_events;
extern const Step step_total_events;

/* The weight of one occurrence of a pattern; 0 if it is not acquired. */
uint64_t pattern_weight(const Ranking *ranking, uint64_t pattern_key);

/* θ(e) and N, once both steps have run. */
uint64_t event_weight(const Ranking *ranking, uint64_t key);
double total_weight(const Ranking *ranking);
