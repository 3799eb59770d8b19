/* Cuts a sentence into units, and tells nouns from predicates. */
#pragma once

#include "events/reading.h"

/* Fills in `marks` and `units`. */
void units_read(Reading *reading);
