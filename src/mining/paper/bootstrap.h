/* Learns how reliable each pattern is, from seed pairs and then from the pairs that they lead to.
 */
#pragma once

#include "mining/ranking.h"

extern const Step step_survey_seeds;
extern const Step step_propose_pairs;

/* Sets the reliability of every pattern in `ranking`; one that is not acquired has 0. */
bool bootstrap_patterns(Ranking *ranking, const Runner *runner, JitaiError **error);
