/* Groups a corpus's outcomes so that a row's name, typed as an event, finds all of its reports. */
#pragma once

#include "concepts/cluster.h"

/* Like cluster_concepts. The first concept of a cluster `leads` it, and the others tell that one:
 * 売上が前年より減る tells 売上が減る. */
uint32_t cluster_outcomes(Clustered *const *concepts, uint32_t count);
