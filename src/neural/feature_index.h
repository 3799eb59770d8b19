/* The features that have a row in a table, found by their hashes. */
#pragma once

#include "base/bytes.h"

enum {
    MOST_FEATURES = 65000, /* in a table, whose rows are numbered in 16 bits */
    BUCKET_BITS = 15,
};

typedef struct {
    const char *keys; /* of 32 bits, ascending, in little-endian order; borrowed */
    uint32_t count;
    uint16_t bucket_starts[(1 << BUCKET_BITS) + 1]; /* by a key's highest bits */
} FeatureIndex;

void feature_index_init(FeatureIndex *index, const char *keys, uint32_t count);
void feature_index_read(FeatureIndex *index, ByteReader *reader);
void feature_index_write(const FeatureIndex *index, GString *out);

static inline uint32_t feature_index_key(const FeatureIndex *index, size_t position)
{
    uint32_t key;
    memcpy(&key, index->keys + position * sizeof key, sizeof key);
    return GUINT32_FROM_LE(key);
}

/* The key's position, or -1. */
static inline int32_t feature_index_find(const FeatureIndex *index, uint32_t key)
{
    const uint16_t *bucket = &index->bucket_starts[key >> (32 - BUCKET_BITS)];
    for (int32_t position = bucket[0]; position < bucket[1]; position++) {
        if (feature_index_key(index, (size_t)position) == key)
            return position;
    }
    return -1;
}
