/* Scores pairs and chooses their arguments exactly as Higashiyama, Onishi and Watanabe do. */
#pragma once

#include "mining/ranking.h"

extern const Step step_score_by_pmi;
