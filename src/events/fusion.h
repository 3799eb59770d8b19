/* Makes one predicate of 点検を行う or 下敷きになる. */
#pragma once

#include "events/reading.h"

/* Changes the unit's stem where the unit ends such a phrase. */
void predicate_fuse(const Reading *reading, Unit *unit);
