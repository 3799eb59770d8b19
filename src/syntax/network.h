/* The parser's model: two small neural networks, and the features that they know. */
#pragma once

#include "base/model_file.h"
#include "neural/feature_index.h"
#include "neural/sequence.h"

/* The sizes are part of the model's format. Doubling them gains nothing on the open treebanks. */
enum {
    CHUNK_BEFORE = 3, /* morphemes that the chunker sees before a gap */
    CHUNK_WINDOW = 6,
    CHUNK_WIDTH = 32, /* the chunker's hidden layer */
    CHUNK_ROW_WIDTH = CHUNK_WINDOW * CHUNK_WIDTH,

    ARC_WIDTH = 32,   /* the hidden layer that scores an arc */
    MATCH_WIDTH = 16, /* the vectors whose product scores two words as a pair */
    ARC_ROW_COUNT = 96,
};

/* A bunsetsu's vector for each part that it can play when an arc is scored. */
typedef struct {
    float dependent[ARC_WIDTH];
    float head[ARC_WIDTH];
    float sibling[ARC_WIDTH]; /* the head's leftmost dependent so far */
    float dependent_match[MATCH_WIDTH];
    float head_match[MATCH_WIDTH];
} Parts;

enum {
    PARTS_WIDTH = sizeof(Parts) / sizeof(float),
};

/* Rows that both tables of features start with. */
enum {
    ROW_NONE,
    ROW_EDGE,  /* beyond the sentence, to the chunker; the last bunsetsu, to the parser */
    ROW_ROUGH, /* a tree of another convention; it takes up the difference in training */
    FIXED_ROWS,
};

typedef enum {
    CHUNK_FEATURES, /* a row holds a feature's vector for each place in the window */
    CHUNK_OUTPUT,
    BUNSETSU_FEATURES,
    SEQUENCE_LAYERS,
    ARC_LAYER = SEQUENCE_LAYERS + SEQUENCE_LAYER_COUNT, /* from a Context to Parts */
    ARC_FEATURES,
    ARC_OUTPUT,
    MATRIX_COUNT,
} MatrixName;

typedef struct {
    FeatureIndex chunk_vocabulary;
    FeatureIndex bunsetsu_vocabulary;
    Matrix matrices[MATRIX_COUNT];
    ModelFile file;
} Network;

/* ROW_NONE for a feature that has no row. */
uint16_t vocabulary_row(const FeatureIndex *vocabulary, uint32_t key);

/* Sets the matrices' sizes from the vocabularies. */
void network_lay_out(Network *network);

/* A NULL `path` opens the model that is built in. */
bool network_open(Network *network, const char *path, JitaiError **error);
bool network_save(const Network *network, const char *path, JitaiError **error);
void network_close(Network *network);

Text builtin_parser_model(void);
