/* Builds and stores the index of a table's features. */
#include "neural/feature_index.h"

void feature_index_init(FeatureIndex *index, const char *keys, uint32_t count)
{
    *index = (FeatureIndex){keys, count, 32 - MIN(g_bit_storage(count / 3), BUCKET_BITS)};
    for (size_t i = 0; i < count; i++)
        index->bucket_starts[(feature_index_key(index, i) >> index->shift) + 1]++;
    for (size_t bucket = 1; bucket < G_N_ELEMENTS(index->bucket_starts); bucket++)
        index->bucket_starts[bucket] += index->bucket_starts[bucket - 1];
}

void feature_index_read(FeatureIndex *index, ByteReader *reader)
{
    Text keys = bytes_take(reader, bytes_get_below(reader, MOST_FEATURES + 1) * sizeof(uint32_t));
    feature_index_init(index, keys.data, (uint32_t)(keys.size / sizeof(uint32_t)));
}

void feature_index_write(const FeatureIndex *index, GString *out)
{
    bytes_put_number(out, index->count);
    text_append(out, (Text){index->keys, index->count * sizeof(uint32_t)});
}
