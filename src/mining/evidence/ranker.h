/* A small network that judges a pair from its features. training/pairs/train.py fits it. */
#pragma once

#include "mining/evidence/features.h"

/* From 0 to 1: a pair that is right and specific is worth 1, and one that is right but vague half.
 */
double ranker_judge(const PairFeatures *features);
