/* The link model: one network that reads a scene, with a head for each decision. */
#pragma once

#include "base/model_file.h"
#include "neural/feature_index.h"
#include "neural/sequence.h"

enum {
    MEANING_WIDTH = 96,  /* the leading dimensions of a word's vector that the model sees */
    PAIR_WIDTH = 32,     /* the hidden layer that scores two nodes as a link */
    THING_WIDTH = 32,    /* the one that scores a noun as a side's thing */
    AFFINITY_WIDTH = 16, /* vectors whose product scores two words together */
};

/* What a node adds to the hidden layer of a pair, as each part that it can play. */
typedef struct {
    float ends[2][PAIR_WIDTH];  /* the earlier node, and the later */
    float above[2][PAIR_WIDTH]; /* on the route from the one, or from the other */
    float affinities[2][AFFINITY_WIDTH];
} PairParts;

/* Log odds for one node. */
typedef enum {
    ODDS_LINKED,  /* it is a side of some link */
    ODDS_BELONGS, /* it is in the span of the side after it, if all between are */
    ODDS_NO_THING,
    ODDS_COUNT = MATRIX_LANES,
} NodeOdds;

typedef struct {
    float odds[ODDS_COUNT];
    float asks[THING_WIDTH]; /* as a side that wants a thing */
    float answers[THING_WIDTH];
} NodeParts;

/* What two nodes can be to each other, besides nothing. */
typedef enum {
    BOND_CAUSE,   /* the earlier causes the later */
    BOND_REASON,  /* the later gives the cause of the earlier */
    BOND_SETTING, /* the earlier is the setting of the later */
    BOND_COUNT,
} Bond;

typedef enum {
    NODE_TABLE, /* the three tables of features come first */
    PAIR_TABLE,
    THING_TABLE,
    CUE_TABLE_COUNT,
    MEANING_LAYER = CUE_TABLE_COUNT, /* from a word's vector to a share of its node's */
    READING_LAYERS,
    PAIR_LAYER = READING_LAYERS + SEQUENCE_LAYER_COUNT, /* from a Context to PairParts */
    NODE_LAYER,                                         /* to NodeParts */
    BOND_OUTPUT,
    THING_OUTPUT,
    LINK_MATRIX_COUNT,
} LinkMatrix;

/* Any number of threads may share a model. */
typedef struct {
    FeatureIndex features[CUE_TABLE_COUNT];
    Matrix matrices[LINK_MATRIX_COUNT];
    ModelFile file;
} LinkModel;

/* Sets the matrices' sizes from the numbers of features. */
void link_model_lay_out(LinkModel *model);

/* A NULL path opens the built-in model. */
LinkModel *link_model_open(const char *path, JitaiError **error);
bool link_model_save(const LinkModel *model, const char *path, JitaiError **error);
void link_model_close(LinkModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LinkModel, link_model_close)

Text builtin_link_model(void);
