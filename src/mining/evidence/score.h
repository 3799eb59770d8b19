/* Makes a pair of the tellings of each two concepts: its score, relation, name and variants. */
#pragma once

#include "mining/evidence/features.h"
#include "mining/pair.h"

extern const Step step_score_by_evidence;

/* All that goes before that step. */
bool count_tellings(Ranking *ranking, const Runner *runner, JitaiError **error);

double evidence_score(const Support *support, const PairFeatures *features);
