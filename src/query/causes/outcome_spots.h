/* Where the reports that a column's value picks tell that outcome. */
#pragma once

#include "concepts/stories.h"
#include "query/document_set.h"

/* The documents of a match that are in `scope`; all of them if that is NULL. */
uint32_t match_count_within(const Match *match, const DocumentSet *scope);

/* A spot for each picked report as a whole. But if the value names an event that most of them tell,
 * as 事故の型=墜落、転落 does, those have the event's spots, so that it is not taken for its own
 * cause. `conditions` are each FIELD=VALUE, ended by NULL; it may be NULL itself. */
const Spot *outcome_spots(Stories *stories, const Codebook *codebook, const DocumentSet *picked,
                          const char *const *conditions, Arena *arena, uint32_t *count);
