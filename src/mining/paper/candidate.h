/* The pairs that one group of occurrences could stand for: each choice of arguments on each side.
 */
#pragma once

#include "mining/occurrence.h"
#include "mining/ranking.h"

typedef struct CandidateMember {
    const Occurrence *occurrence;
    const struct CandidateMember *next;
} CandidateMember;

typedef struct {
    uint64_t keys[2];               /* of its events */
    Subset subsets[2];              /* of the items of its first member */
    const CandidateMember *members; /* every occurrence that includes both events */
    double score;
    bool dropped;
} Candidate;

/* Higashiyama section 3.3. Fills `candidates`, a MAP_OF(Candidate). */
void find_candidates(const Ranking *ranking, const Occurrence *occurrences, uint32_t count,
                     Map *candidates, Arena *arena);

/* Goes through the candidates that have fewer of the same arguments as `whole`. */
typedef struct {
    const Map *candidates;
    const Candidate *whole;
    Subset next; /* both sides' subsets, the second's in the high bits */
    Candidate *part;
} PartWalk;

/* False when none is left. */
bool next_part(PartWalk *walk);

static inline const Phrase *candidate_side(const Candidate *candidate, int side)
{
    return &candidate->members->occurrence->events[side];
}
