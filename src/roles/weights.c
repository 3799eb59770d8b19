/* Lays out and searches the table of weights. */
#include "roles/weights.h"

#include "base/prefetch.h"
#include "neural/matrix.h"

enum {
    LANES = 16,      /* rows are padded to a multiple of this, so that they add up as vectors */
    BUCKET_KEYS = 4, /* compared all at once, since a guessed branch costs more than the search */
};
G_STATIC_ASSERT(MAX_ROLES % LANES == 0);

typedef int8_t WeightLanes __attribute__((vector_size(LANES)));
typedef int16_t SumLanes __attribute__((vector_size(2 * LANES)));

/* A bucket's keys, and the numbers of their rows; 0 where it is free. Little-endian. */
typedef struct {
    uint32_t keys[BUCKET_KEYS];
    uint32_t rows[BUCKET_KEYS];
} Bucket;

static size_t row_size(uint32_t role_count)
{
    return (size_t)(role_count + LANES - 1) / LANES * LANES;
}

static size_t home_of(uint32_t key, uint32_t home_count)
{
    return (uint64_t)key * home_count >> 32;
}

static bool is_full(const Bucket *bucket)
{
    return bucket->keys[BUCKET_KEYS - 1] != 0;
}

static Bucket bucket_at(const Weights *weights, size_t index)
{
    Bucket bucket;
    memcpy(&bucket, weights->buckets + index * sizeof bucket, sizeof bucket);
    return bucket;
}

/* A full bucket overflows into the next. The last is never full, so no search wraps around. */
static inline uint32_t row_number(const Weights *weights, uint32_t key)
{
    for (size_t index = home_of(key, weights->home_count);; index++) {
        Bucket bucket = bucket_at(weights, index);
        uint32_t row = 0;
        for (size_t i = 0; i < BUCKET_KEYS; i++)
            row |= bucket.rows[i] & -(uint32_t)(bucket.keys[i] == GUINT32_TO_LE(key));
        if (row | !is_full(&bucket))
            return MIN(GUINT32_FROM_LE(row), weights->last_row);
    }
}

void weights_write(GString *out, const uint32_t *keys, const int8_t *values, uint32_t key_count,
                   uint32_t role_count)
{
    uint32_t home_count = key_count / 2 + 1;
    size_t size = row_size(role_count);
    g_autofree Bucket *buckets = g_new0(Bucket, (size_t)2 * home_count);
    g_autofree char *rows = g_malloc0_n((size_t)key_count + 1, size);
    size_t end = home_count;
    for (uint32_t i = 0; i < key_count; i++) {
        size_t index = home_of(keys[i], home_count);
        while (is_full(&buckets[index]))
            index++;
        size_t place = 0;
        while (buckets[index].keys[place])
            place++;
        buckets[index].keys[place] = GUINT32_TO_LE(keys[i]);
        buckets[index].rows[place] = GUINT32_TO_LE(i + 1);
        memcpy(rows + (i + 1) * size, values + (size_t)i * role_count, role_count);
        end = MAX(end, index + 1);
    }
    bytes_put_number(out, role_count);
    bytes_put_number(out, home_count);
    bytes_put_text(out, (Text){(const char *)buckets, (end + 1) * sizeof(Bucket)});
    bytes_put_text(out, (Text){rows, (key_count + 1) * size});
}

Weights weights_read(ByteReader *reader)
{
    Weights weights = {0};
    weights.role_count = bytes_get_below(reader, MAX_ROLES + 1);
    weights.home_count = bytes_get_count(reader);
    Text buckets = bytes_get_text(reader);
    Text rows = bytes_get_text(reader);
    size_t bucket_count = buckets.size / sizeof(Bucket);
    if (!weights.role_count || bucket_count <= weights.home_count ||
        rows.size < row_size(weights.role_count)) {
        bytes_fail(reader);
        return weights;
    }
    weights.buckets = buckets.data;
    weights.rows = (const int8_t *)rows.data;
    weights.last_row = (uint32_t)(rows.size / row_size(weights.role_count) - 1);
    Bucket last = bucket_at(&weights, bucket_count - 1);
    if (is_full(&last))
        bytes_fail(reader);
    return weights;
}

const int8_t *weights_find(const Weights *weights, uint32_t key)
{
    return weights->rows + row_number(weights, key) * row_size(weights->role_count);
}

VECTORISED void weights_add(const Weights *weights, const RoleFeatures *features, Scores *scores)
{
    const int8_t *rows[MAX_FEATURES];
    for (uint32_t i = 0; i < features->count; i++) {
        size_t home = home_of(features->keys[i], weights->home_count);
        prefetch_bytes(weights->buckets + home * sizeof(Bucket), sizeof(Bucket));
    }
    for (uint32_t i = 0; i < features->count; i++) {
        rows[i] = weights_find(weights, features->keys[i]);
        PREFETCH(rows[i], weights->role_count);
    }
    for (uint32_t first = 0; first < weights->role_count; first += LANES) {
        SumLanes sums;
        memcpy(&sums, scores->of + first, sizeof sums);
        for (uint32_t i = 0; i < features->count; i++) {
            WeightLanes row;
            memcpy(&row, rows[i] + first, sizeof row);
            sums += WIDEN(SumLanes, row);
        }
        memcpy(scores->of + first, &sums, sizeof sums);
    }
}
