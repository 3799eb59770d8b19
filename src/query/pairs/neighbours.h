/* The pairs that lead to an event, follow it, or link it to another. */
#pragma once

#include "query/pairs/pairs.h"
#include "query/subject/subject.h"

/* How a pair stands to what was asked about. */
typedef enum {
    BEARING_NONE,
    BEARING_BEFORE, /* it leads to the event */
    BEARING_AFTER,
    BEARING_BETWEEN, /* it joins the two events */
    BEARING_BESIDE,  /* it only shares sentences with the noun */
    BEARING_VIA,     /* it is half of a way from one event to the other */
    BEARING_COUNT,
} Bearing;

const char *bearing_name(Bearing bearing);

typedef struct {
    Bearing bearing;
    StoredPair pair;     /* as `pairs` gives it */
    StoredPair matching; /* narrowed to where the event, as it was asked for, really happened */
    bool is_second_half; /* of a way through a third event */
} Neighbour;

/* The pair to quote from: a pair that is only ever supposed has no matching place. */
static inline const StoredPair *neighbour_evidence(const Neighbour *neighbour)
{
    return neighbour->matching.count ? &neighbour->matching : &neighbour->pair;
}

typedef struct {
    Arena arena;
    GArray *list;                  /* Neighbour, by bearing and then best first */
    uint32_t found[BEARING_COUNT]; /* how many there were before `top` cut the list */
    DocumentSet *documents;        /* in scope, that report the event, or both events */
    DocumentSet *explained;        /* those that hold a pair on the bearing of `explaining` */
    uint32_t explained_once;       /* how many of those hold only pairs that no other does */
    Bearing explaining; /* the bearing asked for, or else what leads to an event; BEARING_NONE for a
                           noun */
} Neighbours;

/* A new set of those in `scope` that report the subject, and `other` unless that is NULL. */
DocumentSet *subject_documents(const Subject *subject, const Subject *other,
                               const DocumentSet *scope);

/* `bearing` is BEARING_BEFORE, BEARING_AFTER, or BEARING_NONE for both. `other` may be NULL. The
 * bearings take turns in filling the filter's `top`. */
Neighbours *neighbours_find(const Subject *subject, const Subject *other, Bearing bearing,
                            const PairFilter *filter);
void neighbours_keep_top(Neighbours *neighbours, uint64_t top);
void neighbours_destroy(Neighbours *neighbours);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Neighbours, neighbours_destroy)
