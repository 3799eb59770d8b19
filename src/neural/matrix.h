/* A network's weights: floats while it is trained, and bytes, used in place, once it is stored.
 * No sum depends on the width of the processor's vectors, so every machine gives the same tree. */
#pragma once

#include "base/bytes.h"
#include "base/prefetch.h"

enum {
    MATRIX_LANES = 16,   /* every width is a multiple of this */
    MATRIX_WIDEST = 192, /* and at most this */
};

/* Compiles a function for each width of vectors, and picks one when the library loads. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__OPTIMIZE__) &&                          \
    !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#if __GNUC__ >= 12 && !defined(__SANITIZE_ADDRESS__)
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else /* GCC 11 can't ask a processor for its level; 14 misaligns ASan's frames for AVX-512 */
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#endif
#else
#define VECTORISED
#endif

/* Sixteen bytes as a vector of wider integers. GCC makes one instruction of this, and four of
 * __builtin_convertvector. */
#define WIDEN(Wide, v)                                                                             \
    (Wide)                                                                                         \
    {                                                                                              \
        (v)[0], (v)[1], (v)[2], (v)[3], (v)[4], (v)[5], (v)[6], (v)[7], (v)[8], (v)[9], (v)[10],   \
            (v)[11], (v)[12], (v)[13], (v)[14], (v)[15]                                            \
    }

typedef enum {
    MATRIX_TABLE, /* a row for each feature, to be summed */
    MATRIX_LAYER, /* a row for each input, and a last row of biases */
} MatrixKind;

/* A processor that has one kind has those before it too. */
typedef enum {
    INSTRUCTIONS_PORTABLE,
    INSTRUCTIONS_AVX2,
    INSTRUCTIONS_VNNI,
} Instructions;

typedef struct {
    MatrixKind kind;
    uint32_t rows; /* not counting the biases */
    uint32_t columns;
    float *values;       /* NULL once stored */
    const int8_t *codes; /* a layer's are laid out for matrix_apply */
    float *scales;       /* of the codes, by column; after them, a layer's biases */
    Instructions instructions;
} Matrix;

static inline size_t matrix_size(const Matrix *matrix)
{
    return (size_t)(matrix->rows + (matrix->kind == MATRIX_LAYER)) * matrix->columns;
}

/* Starts loading a row of a stored table, which is at most a cache line wide. */
static inline void matrix_prefetch_row(const Matrix *table, uint32_t row)
{
    if (table->codes)
        prefetch_line(table->codes + (size_t)row * table->columns);
}

/* Sets `sum` to the sum of at most 255 rows of a table. */
void matrix_sum_rows(const Matrix *table, const uint16_t *rows, uint32_t count, float *sum);

/* The same for a stored table, but in codes: each column is still to be scaled. */
void matrix_sum_codes(const Matrix *table, const uint16_t *rows, uint32_t count, int16_t *sum);

/* Takes `count` inputs, `stride` floats apart, through a layer, without an activation. */
void matrix_apply(const Matrix *layer, const float *inputs, size_t stride, uint32_t count,
                  float *outputs);

/* Adds to `output` the rows of `values`, each times its element of `input`. */
void add_product(const float *values, uint32_t rows, uint32_t columns, const float *input,
                 float *output);

/* The sum is taken in one order, whatever the width of the processor's vectors. */
static inline float dot_product(const float *first, const float *second, size_t size)
{
    typedef float Lanes __attribute__((vector_size(32), aligned(4)));
    Lanes sums = {0};
    for (size_t i = 0; i < size; i += 8)
        sums += *(const Lanes *)&first[i] * *(const Lanes *)&second[i];
    typedef float Half __attribute__((vector_size(16)));
    Half half =
        (Half){sums[0], sums[1], sums[2], sums[3]} + (Half){sums[4], sums[5], sums[6], sums[7]};
    half += (Half){half[1], half[0], half[3], half[2]};
    return half[0] + half[2];
}

void matrix_write(const Matrix *matrix, GString *out);

/* The shape must be set. The codes stay in the reader's bytes. */
void matrix_read(Matrix *matrix, ByteReader *reader);

void matrix_free(Matrix *matrix);
