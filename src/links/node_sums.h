/* Sums the rows of each node's cues, and its word's meaning, into the link model's input. */
#pragma once

#include "links/features.h"
#include "links/model.h"

typedef struct {
    uint16_t rows[MOST_CUES];
    uint32_t count;
} CueRows;

/* The rows of those cues that one of the model's tables knows. */
void cue_rows(const LinkModel *model, LinkMatrix table, const Cues *cues, CueRows *rows);

/* The vector of a node's content word, or NULL. */
const int8_t *node_vector(const SceneNode *node);

/* Sets `sum` from the rows and a vector, which may be NULL, and `meaning` to that vector scaled. */
void sum_node(const LinkModel *model, const CueRows *rows, const int8_t *vector,
              float meaning[MEANING_WIDTH], float sum[BUNSETSU_WIDTH]);

/* The sums of the recurring groups of cues that one thread has lately met. */
typedef struct SumCache SumCache;

SumCache *sum_cache_create(const LinkModel *model);
void sum_cache_destroy(SumCache *cache);

/* Sets `own` in each node's context. The result does not depend on what the cache holds. */
void sum_nodes(SumCache *cache, const Scene *scene, Context *contexts);
