/* Totals each concept over the corpus and names it, and then sorts the tellings by their concepts.
 */
#pragma once

#include "mining/evidence/telling.h"

/* Appends what one side adds to the totals. `name` is the codebook's for it, or empty. */
void write_concept_rows(GString *rows, const Telling *telling, int side, Text name);

extern const Step step_total_concepts;

/* Both directions of two names meet in one group, so concepts that take one name are one event.
 * Each row tells its direction, as 0 or 1, and then holds a telling. A side whose thing only says
 * where, and whose state the corpus often tells alone, takes the state's concept: 足場から墜落する
 * is 墜落する. */
extern const Step step_group_tellings;

ConceptTotal concept_total(const Ranking *ranking, uint64_t key);

/* The distinct tellings that a pair needs. */
uint32_t least_support(const Ranking *ranking);
