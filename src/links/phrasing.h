/* Writes a side as a phrase that reads alone. */
#pragma once

#include "base/arena.h"
#include "links/scene.h"

/* What the model has decided about a side. */
typedef struct {
    int32_t node;
    int32_t first;      /* the first node of its span */
    int32_t thing;      /* NO_NODE, or `node` for a thing within it */
    const bool *linked; /* for each node, whether it is a side of a told link */
} SidePlan;

/* Writes into the empty `out` the span with `head` for its last node, after whatever else a reader
 * needs: the subject, the object, the thing and its owner. */
void print_side(const Scene *scene, SidePlan plan, Text head, GString *out, Arena *arena);
