/* The two steps that only a cluster takes. */
#pragma once

#include "mining/ranking.h"

/* Writes each pair as a line of JSON. */
extern const Step step_tabulate_pairs;

/* Collects each document of `quoted` as a block of its own, in a row keyed by its id. A last row,
 * keyed TOTALS_KEY, holds the numbers of documents and sentences that the task saw. */
extern const Step step_pick_documents;
#define TOTALS_KEY UINT64_MAX
