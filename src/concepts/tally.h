/* Counts documents by wording. */
#pragma once

#include "base/map.h"
#include "concepts/stories.h"

typedef struct {
    WordingCount count;
    uint32_t last_document;
} WordingTally;

#define WORDING_TALLIES MAP_OF(WordingTally)

/* Documents come in order, and each counts once for a wording. */
void tally_wording(Map *tallies, Text wording, uint32_t document);

/* Commonest first, then shortest, then by text. */
WordingCount *tallied_wordings(const Map *tallies, Arena *arena);

int compare_wording_counts(const void *first, const void *second);
