/* What the corpus tells of two concepts, in the direction that it tells more. */
#pragma once

#include "mining/evidence/telling.h"

typedef struct {
    uint64_t concepts[2];
    Phrase names[2];
    const Telling
        *tellings; /* all in that direction, in an order that follows from their content */
    uint32_t count;
    const Telling **originals; /* of those, one for each near-copy and at most one a document */
    uint32_t original_count;
    double strength; /* the sum of the originals' */
    double opposed;  /* and the same in the other direction */
} Support;

/* False if too few report it. `seen` is a MAP_OF(bool) to work in. */
bool read_support(const Ranking *ranking, const Group *group, Map *seen, Arena *arena,
                  Support *support);

/* Whether the side is counted under the concept of its state alone. */
static inline bool has_lost_thing(const TellingHead *head, int side)
{
    return head->concepts[side] == head->states[side] && telling_has(head, side, TRAIT_OBLIQUE);
}
