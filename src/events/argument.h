/* Finds the arguments of each event, those that the tree shows and those that it implies. */
#pragma once

#include "events/reading.h"

/* The arguments that depend on the predicate, and the noun that it modifies. */
void arguments_read(const Reading *reading, const Unit *unit);

/* Lends subjects along chains of clauses, once every event has its own arguments. */
void arguments_share(const Reading *reading);

/* The event's argument with が, or NULL. */
const Argument *argument_subject(const Event *event);
