/* Inflects a predicate's stem for voice and polarity. */
#pragma once

#include "events/reading.h"

/* Sets the form, voice, polarity and the like of the unit's event. */
void predicate_inflect(const Reading *reading, Unit *unit);

/* Whether its のではない denies why it happened and not that it did: 雨で遅れたのではない. */
bool predicate_denies_cause(const Unit *unit);
