/* Settles how each clause is tied to the next, and what it takes over from there. */
#pragma once

#include "events/reading.h"

/* The connective of the unit's event, as far as its own words and its head tell. */
void clause_connect(const Reading *reading, const Unit *unit);

/* Governors, tense and modality, and the connectives that depend on them or on arguments. */
void clauses_settle(const Reading *reading, const Event *events);
