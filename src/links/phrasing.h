/* Writes a side as a phrase that reads alone. */
#pragma once

#include "base/arena.h"
#include "links/mention.h"

/* Writes into the empty `out` the span with `head` for its last node, after whatever else a reader
 * needs: the subject, the object, the thing and its owner. */
void print_side(const Scene *scene, SidePlan plan, Text head, GString *out, Arena *arena);
