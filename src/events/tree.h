/* Reads the parser's tree, and mends the slips of it that would spoil an event. */
#pragma once

#include "events/reading.h"

/* Fills in `marks`. */
void tree_gather_marks(Reading *reading);

/* Gives each unit its head and its dependents. */
void tree_link_units(Reading *reading);
