/* A linear model's weights: a hash table that is read where it lies in the model's file. */
#pragma once

#include "base/bytes.h"
#include "roles/features.h"

enum {
    MAX_WEIGHT = INT8_MAX,
};

/* Buckets lead from a feature's key to its row, a weight for each role. Row 0 is all zeros. */
typedef struct {
    const char *buckets;
    const int8_t *rows;
    uint32_t home_count; /* the buckets in which a search can start */
    uint32_t last_row;
    uint32_t role_count;
} Weights;

/* `values` holds `role_count` weights for each of the keys, which are distinct. Earlier keys will
 * be quicker to find. */
void weights_write(GString *out, const uint32_t *keys, const int8_t *values, uint32_t key_count,
                   uint32_t role_count);

/* The result points into the reader's bytes. */
Weights weights_read(ByteReader *reader);

/* A weight for each role; zeros for an unknown key. */
const int8_t *weights_find(const Weights *weights, uint32_t key);

/* Adds the weights of all the features to the scores. */
void weights_add(const Weights *weights, const RoleFeatures *features, Scores *scores);
