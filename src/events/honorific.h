/* Tells the れる of respect from that of the passive: 転倒された, 追突された. */
#pragma once

#include "events/reading.h"

/* Takes each one out of its predicate's ending. The nouns must have been read. */
void honorifics_drop(const Reading *reading);
