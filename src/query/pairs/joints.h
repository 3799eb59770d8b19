/* Pairs as the arrows of chains: which of them meet at an event, and which fit together there. */
#pragma once

#include "query/pairs/pairs.h"

/* Which way a chain grows; also the position, in its last arrow, of the event that it grows from.
 */
typedef enum {
    BACKWARD,
    FORWARD,
} Direction;

typedef struct Arrow Arrow;

struct Arrow {
    StoredPair pair;
    DocumentList documents;
    Arrow **joints[2]; /* by Direction; NULL until arrow_joints is asked */
    uint32_t joint_counts[2];
};

typedef struct {
    JitaiKnowledge *knowledge;
    const PairFilter *filter;
    Arena *arena;
    Map crossings;
    Map arrows;
} JointFinder;

JointFinder joint_finder(JitaiKnowledge *knowledge, const PairFilter *filter, Arena *arena);
void joint_finder_clear(JointFinder *finder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JointFinder, joint_finder_clear)

/* An arrow made of a copy of the pair. */
Arrow *arrow_create(JointFinder *finder, const StoredPair *pair);

/* The arrows that may come next to this one. */
Arrow *const *arrow_joints(JointFinder *finder, Arrow *arrow, Direction direction, uint32_t *count);
