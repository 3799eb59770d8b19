/* The pairs that are known to be right: the built-in ones, or the user's. */
#pragma once

#include "mining/occurrence.h"
#include "mining/ranking.h"

Text builtin_seeds(void);
bool seeds_are_own(const Ranking *ranking);

/* Puts the occurrence_key of each seed in `trusted`. */
void seeds_trust(Ranking *ranking);

/* Whether the occurrence's events include those of the seed with this number. */
bool seed_occurs(const Ranking *ranking, uint32_t number, const Occurrence *occurrence);

/* Names the user's own seeds that never occur. */
void seeds_report_missing(const Ranking *ranking, const bool *occurs,
                          const JitaiObserver *observer);
