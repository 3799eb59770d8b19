/* An accident with four victims is four reports that say nearly the same. They all count as
 * reports, but as evidence against chance they are one. */
#pragma once

#include "query/fields/grouping.h"

/* A new set of those `documents` that nearly copy an earlier one of them; of the same group, unless
 * `grouping` is NULL. */
DocumentSet *repeats_among(JitaiKnowledge *knowledge, const DocumentSet *documents,
                           const Grouping *grouping);

uint32_t count_incidents(JitaiKnowledge *knowledge, DocumentList documents);
