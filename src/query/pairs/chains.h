/* Follows pairs into scenarios, keeping to the arrows that fit together. */
#pragma once

#include "query/pairs/neighbours.h"

enum {
    MOST_ARROWS = 5,
};

typedef struct {
    const StoredPair *arrows[MOST_ARROWS]; /* from the earliest event on */
    uint32_t arrow_count;
    DocumentList documents; /* that hold every arrow; one at least */
    double score;           /* that of its weakest arrow */
} Chain;

/* The best `filter->top` chains through `subject`, or of the whole base if it is NULL. With
 * BEARING_BEFORE they end at it, with BEARING_AFTER they start from it. They live in `arena`. */
Chain *chains_find(JitaiKnowledge *knowledge, const Subject *subject, Bearing bearing,
                   const PairFilter *filter, Arena *arena, uint32_t *count);

/* The event at a step from 0 to `arrow_count`, in the fuller of its two arrows' wordings. */
Text chain_event(const Chain *chain, uint32_t step);

/* The first and the last event in one of its documents. */
Place chain_place(const Chain *chain, uint32_t index);
