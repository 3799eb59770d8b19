/* The features that have a row in a table, found by their hashes. */
#pragma once

#include "base/bytes.h"

enum {
    MOST_FEATURES = 65000, /* in a table, whose rows are numbered in 16 bits */
    BUCKET_BITS = 15,      /* at most */
    USUAL_BUCKET = 4,
};

typedef struct {
    const char *keys; /* of 32 bits, ascending, in little-endian order; borrowed */
    uint32_t count;
    uint32_t shift; /* from a key to its bucket; a small table has few, which stay in the cache */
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

/* The key's position, or -1. Few buckets hold more keys than are compared here without a branch. */
static inline int32_t feature_index_find(const FeatureIndex *index, uint32_t key)
{
    const size_t first = index->bucket_starts[key >> index->shift];
    size_t position = first;
    if (first + USUAL_BUCKET < index->count) {
        for (size_t i = 0; i < USUAL_BUCKET; i++)
            position += feature_index_key(index, first + i) < key;
    }
    for (; position < index->count; position++) {
        uint32_t found = feature_index_key(index, position);
        if (found >= key)
            return (int32_t)position | -(int32_t)(found != key);
    }
    return -1;
}
