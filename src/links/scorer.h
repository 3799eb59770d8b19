/* Runs the link model forward over a scene. Training goes back through what each step leaves. */
#pragma once

#include "links/node_sums.h"

enum {
    LINK_REACH = 12, /* likely sides after one, which may be linked to it */
    MOST_THING_CHOICES = 16,
};

/* A node is tried as a side if its odds of being linked are above these. */
#define LEAST_LINKED_ODDS (-2.5F)

/* One thread's room. */
typedef struct {
    Sequence sequence;
    PairParts pair_parts[LONGEST_SEQUENCE];
    NodeParts node_parts[LONGEST_SEQUENCE];
    float bond_weights[BOND_COUNT][PAIR_WIDTH];
    float thing_weights[THING_WIDTH];
    const LinkModel *model;
    SumCache *sums;
} LinkScorer;

LinkScorer *scorer_create(const LinkModel *model);
void scorer_destroy(LinkScorer *scorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LinkScorer, scorer_destroy)

/* Takes the sequence's contexts, or in training a thinned copy, to the parts of each node. */
void scorer_cast_parts(LinkScorer *scorer, const Context *contexts);

/* A stored model does it all in two steps: everything but the PairParts, and then those of some
 * nodes and of the routes between them. */
void scorer_read(LinkScorer *scorer, const Scene *scene);
void scorer_cast_for(LinkScorer *scorer, const Scene *scene, const int32_t *nodes, uint32_t count);

typedef struct {
    _Alignas(64) float hidden[PAIR_WIDTH];
    int32_t ends[2];
    TreeRoute route;
    CueRows rows;
    float odds[BOND_COUNT]; /* the logarithm of each bond's against none */
} PairTrial;

/* Sets the route and the rows; pair_score does the rest. */
void pair_describe(const LinkScorer *scorer, const Scene *scene, int32_t left, int32_t right,
                   PairTrial *trial);
void pair_score(const LinkScorer *scorer, PairTrial *trial);

/* Turns log odds against a further choice into chances; returns that choice's. */
float odds_to_chances(float *odds, uint32_t count);

typedef struct {
    _Alignas(64) float hidden[THING_WIDTH];
    int32_t side;
    int32_t noun;
    CueRows rows;
    float odds; /* the logarithm, against no thing */
} ThingTrial;

/* The nodes that may be the side's thing, nearest first, and itself where a compound may hold it.
 * Unless `far`, only its own arguments and modifiers. Returns how many. */
uint32_t list_things(const Scene *scene, int32_t side, bool far, int32_t nouns[MOST_THING_CHOICES]);

void thing_describe(const LinkScorer *scorer, const Scene *scene, int32_t side, int32_t noun,
                    uint32_t rank, ThingTrial *trial);
void thing_score(const LinkScorer *scorer, ThingTrial *trial);
