/* Lists the sides that a document ties together, each two with the pattern that joins them. */
#pragma once

#include "mining/evidence/telling.h"

typedef struct {
    const Side *sides[2];   /* the earlier event first */
    const Event *events[2]; /* NULL for a noun */
    ToldKind kind;
    const Link *link; /* NULL if only a connective ties them */
    Pattern pattern;
    uint32_t distance; /* as in TellingHead */
} SideTie;

/* Fills `ties` with those within `max_distance`, but none among measures, which did not happen.
 * `linked` is a MAP_OF(bool) to work in. */
void list_ties(const DocumentRecord *document, uint32_t max_distance, Map *linked, GArray *ties);
