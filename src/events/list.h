/* Finds lists of nouns, which share the particle of the last: 摩耗と腐食により has two causes. */
#pragma once

#include "events/reading.h"

/* Sets `listed` and `list_end`. The nouns must have been read. */
void lists_find(const Reading *reading);
