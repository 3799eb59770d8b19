/* Where the reports that a column's value picks tell that outcome. */
#pragma once

#include "query/inquiry.h"

/* A spot for each picked report as a whole. But with `in_text`, if the question's outcome names an
 * event that most of them tell, as 事故の型=墜落、転落 does, those have the event's spots, so that
 * it is not taken for its own cause. */
const Spot *outcome_spots(const Inquiry *inquiry, const DocumentSet *picked, bool in_text,
                          uint32_t *count);
