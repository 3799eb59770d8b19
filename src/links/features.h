/* What the link model is told of a node, of two nodes, and of a node and a noun. */
#pragma once

#include "links/scene.h"

enum {
    MOST_CUES = 64,
    LONGEST_ROUTE = 5,
};

/* The hashes of some features. */
typedef struct {
    uint32_t keys[MOST_CUES];
    uint32_t count;
} Cues;

/* The way through the tree from a node to a later one, without the two. For each, it lists the
 * nodes above it; where the ways meet counts as above the later one. */
typedef struct {
    int32_t above[2][LONGEST_ROUTE];
    uint32_t lengths[2];
    int32_t meeting; /* NO_NODE between two sentences */
} TreeRoute;

TreeRoute route_between(const Scene *scene, int32_t left, int32_t right);

/* A node's cues come in groups. The first ones recur as wholes, so their sums are worth keeping. */
typedef enum {
    GROUP_WORD,
    GROUP_TAIL,
    GROUP_SHAPE,
    RECURRING_GROUPS,
    GROUP_NEIGHBOURS = RECURRING_GROUPS,
    GROUP_COUNT,
} CueGroup;

/* Adds to `cues`, where the others start it afresh. */
void node_cues(const Scene *scene, int32_t index, CueGroup group, Cues *cues);

/* Within one parser, a group with an equal key has equal cues. */
void node_group_keys(const Scene *scene, int32_t index, uint64_t keys[RECURRING_GROUPS]);

void pair_cues(const Scene *scene, int32_t left, int32_t right, const TreeRoute *route, Cues *cues);

/* `rank` counts the nouns that are nearer to the side. */
void thing_cues(const Scene *scene, int32_t side, int32_t noun, uint32_t rank, Cues *cues);
