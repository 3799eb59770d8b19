/* The arithmetic of the networks, and the storing of their weights as bytes. */
#include "neural/matrix.h"

#include <math.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

enum {
    GROUP = 4, /* inputs that one instruction multiplies into a column */
    CODE_MOST = 127,
    INPUT_MOST = 63, /* shifted above zero, two products still fit 16 bits */
    BLOCK = 4 * MATRIX_LANES,
    BATCH = 4,       /* inputs that share each load of a layer's codes */
    TILE_GROUPS = 3, /* of columns, that share each load of an input */
    TILE_COLUMNS = TILE_GROUPS * MATRIX_LANES,
};

typedef int16_t CodeSums __attribute__((vector_size(2 * MATRIX_LANES), aligned(2)));
typedef int32_t Integers __attribute__((vector_size(4 * MATRIX_LANES)));
typedef float Floats __attribute__((vector_size(4 * MATRIX_LANES), aligned(4)));

/* Sums `groups` groups of columns, from column `first`. That number is a constant where this is
 * inlined, so that the sums stay in registers. */
__attribute__((always_inline)) static inline void sum_columns(const Matrix *table,
                                                              const uint16_t *rows, uint32_t count,
                                                              size_t first, size_t groups,
                                                              CodeSums *out)
{
    typedef int8_t Codes __attribute__((vector_size(MATRIX_LANES), aligned(1)));
    CodeSums sums[2] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const int8_t *row = table->codes + (size_t)rows[i] * table->columns;
        for (size_t g = 0; g < groups; g++)
            sums[g] += WIDEN(CodeSums, ((const Codes *)(row + first))[g]);
    }
    for (size_t g = 0; g < groups; g++)
        out[first / MATRIX_LANES + g] = sums[g];
}

__attribute__((always_inline)) static inline void
sum_codes(const Matrix *table, const uint16_t *rows, uint32_t count, CodeSums *out)
{
    size_t c = 0;
    for (; c + BLOCK / 2 <= table->columns; c += BLOCK / 2)
        sum_columns(table, rows, count, c, 2, out);
    if (c < table->columns)
        sum_columns(table, rows, count, c, 1, out);
}

VECTORISED void matrix_sum_codes(const Matrix *table, const uint16_t *rows, uint32_t count,
                                 int16_t *restrict sum)
{
    sum_codes(table, rows, count, (CodeSums *)sum);
}

VECTORISED void matrix_sum_rows(const Matrix *table, const uint16_t *rows, uint32_t count,
                                float *restrict sum)
{
    size_t columns = table->columns;
    if (table->values) {
        memset(sum, 0, columns * sizeof *sum);
        for (uint32_t i = 0; i < count; i++) {
            for (size_t c = 0; c < columns; c++)
                sum[c] += table->values[rows[i] * columns + c];
        }
        return;
    }
    CodeSums codes[MATRIX_WIDEST / MATRIX_LANES];
    sum_codes(table, rows, count, codes);
    for (size_t g = 0; g < columns / MATRIX_LANES; g++)
        ((Floats *)sum)[g] = __builtin_convertvector(WIDEN(Integers, codes[g]), Floats) *
                             ((const Floats *)table->scales)[g];
}

static inline void add_block(const float *restrict values, uint32_t rows, size_t columns,
                             const float *restrict input, float *restrict output, int width)
{
    float sums[BLOCK];
    memcpy(sums, output, (size_t)width * sizeof *sums);
    for (size_t r = 0; r < rows; r++) {
        for (int k = 0; k < width; k++)
            sums[k] += input[r] * values[r * columns + k];
    }
    memcpy(output, sums, (size_t)width * sizeof *sums);
}

VECTORISED void add_product(const float *values, uint32_t rows, uint32_t columns,
                            const float *input, float *output)
{
    size_t c = 0;
    for (; c + BLOCK <= columns; c += BLOCK)
        add_block(values + c, rows, columns, input, output + c, BLOCK);
    for (; c + BLOCK / 2 <= columns; c += BLOCK / 2)
        add_block(values + c, rows, columns, input, output + c, BLOCK / 2);
    if (c < columns)
        add_block(values + c, rows, columns, input, output + c, MATRIX_LANES);
}

/* A layer's codes go by 16 columns, then by 4 rows, so that they are read straight through. */
static size_t code_position(const Matrix *matrix, size_t row, size_t column)
{
    if (matrix->kind == MATRIX_TABLE)
        return row * matrix->columns + column;
    return column / MATRIX_LANES * MATRIX_LANES * matrix->rows +
           row / GROUP * GROUP * MATRIX_LANES + column % MATRIX_LANES * GROUP + row % GROUP;
}

/* Up to BATCH inputs on their way through a stored layer. */
typedef struct {
    _Alignas(64) uint8_t inputs[BATCH][MATRIX_WIDEST];
    float *outputs;
} Batch;

/* Scales the sums of a group of columns, from column `first`, into their place in an output. */
__attribute__((always_inline)) static inline void
put_sums(const float *scales, size_t columns, size_t first, const Integers *sums, float *output)
{
    *(Floats *)(output + first) =
        __builtin_convertvector(*sums, Floats) * *(const Floats *)(scales + first) +
        *(const Floats *)(scales + columns + first);
}

static void multiply_portably(const Matrix *layer, const uint8_t *input, float *output)
{
    const int8_t *code = layer->codes;
    for (size_t c = 0; c < layer->columns; c += MATRIX_LANES) {
        Integers sums = {0};
        for (const uint8_t *in = input; in < input + layer->rows; in += GROUP) {
            for (int k = 0; k < MATRIX_LANES; k++, code += GROUP)
                sums[k] += in[0] * code[0] + in[1] * code[1] + in[2] * code[2] + in[3] * code[3];
        }
        put_sums(layer->scales, layer->columns, c, &sums, output);
    }
}

#ifdef __x86_64__
/* Not _mm_loadu_si32, which in GCC 11.2 fills the wrong lane. */
static inline int32_t load_group(const uint8_t *input)
{
    int32_t group;
    memcpy(&group, input, sizeof group);
    return group;
}

__attribute__((target("avx2"))) static void multiply_with_avx2(const Matrix *layer,
                                                               const uint8_t *input, float *output)
{
    const __m256i *code = (const __m256i *)layer->codes;
    const __m256i ones = _mm256_set1_epi16(1);
    for (size_t c = 0; c < layer->columns; c += MATRIX_LANES) {
        __m256i halves[2] = {_mm256_setzero_si256(), _mm256_setzero_si256()};
        for (size_t r = 0; r < layer->rows; r += GROUP) {
            __m256i group = _mm256_set1_epi32(load_group(input + r));
            for (int k = 0; k < 2; k++) {
                __m256i pairs = _mm256_maddubs_epi16(group, _mm256_loadu_si256(code++));
                halves[k] = _mm256_add_epi32(halves[k], _mm256_madd_epi16(pairs, ones));
            }
        }
        Integers sums;
        memcpy(&sums, halves, sizeof sums);
        put_sums(layer->scales, layer->columns, c, &sums, output);
    }
}

/* Multiplies `count` inputs into `groups` groups of columns, from column `first`. Both numbers are
 * constants where this is inlined, so that the sums stay in registers. */
__attribute__((target("avx512vnni"), always_inline)) static inline void
multiply_tile(const Matrix *layer, Batch *batch, size_t first, int count, int groups)
{
    size_t rows = layer->rows;
    const int8_t *codes = layer->codes + first * rows;
    Integers sums[BATCH][TILE_GROUPS] = {0};
    for (size_t r = 0; r < rows; r += GROUP) {
#pragma GCC unroll 4
        for (int i = 0; i < count; i++) {
            __m512i input = _mm512_set1_epi32(load_group(&batch->inputs[i][r]));
#pragma GCC unroll 4
            for (int g = 0; g < groups; g++)
                sums[i][g] = (Integers)_mm512_dpbusd_epi32(
                    (__m512i)sums[i][g], input,
                    _mm512_loadu_si512(codes + (g * rows + r) * MATRIX_LANES));
        }
    }
    const float *scales = layer->scales;
    float *outputs = batch->outputs;
    size_t columns = layer->columns;
#pragma GCC unroll 4
    for (size_t i = 0; i < (size_t)count; i++) {
#pragma GCC unroll 4
        for (size_t g = 0; g < (size_t)groups; g++)
            put_sums(scales, columns, first + g * MATRIX_LANES, &sums[i][g], outputs + i * columns);
    }
}

__attribute__((target("avx512vnni"), always_inline)) static inline void
multiply_several(const Matrix *layer, Batch *batch, int count)
{
    size_t c = 0;
    for (; c + TILE_COLUMNS <= layer->columns; c += TILE_COLUMNS)
        multiply_tile(layer, batch, c, count, TILE_GROUPS);
    if (c + 2 * (size_t)MATRIX_LANES == layer->columns)
        multiply_tile(layer, batch, c, count, 2);
    else if (c < layer->columns)
        multiply_tile(layer, batch, c, count, 1);
}

__attribute__((target("avx512vnni"))) static void multiply_with_vnni(const Matrix *layer,
                                                                     Batch *batch, uint32_t count)
{
    if (count == 1)
        multiply_several(layer, batch, 1);
    else if (count == 2)
        multiply_several(layer, batch, 2);
    else if (count == 3)
        multiply_several(layer, batch, 3);
    else
        multiply_several(layer, batch, BATCH);
}
#endif

static void multiply(const Matrix *layer, Batch *batch, uint32_t count)
{
    void (*multiply_one)(const Matrix *, const uint8_t *, float *) = multiply_portably;
#ifdef __x86_64__
    if (layer->instructions == INSTRUCTIONS_VNNI) {
        multiply_with_vnni(layer, batch, count);
        return;
    }
    if (layer->instructions == INSTRUCTIONS_AVX2)
        multiply_one = multiply_with_avx2;
#endif
    for (size_t i = 0; i < count; i++)
        multiply_one(layer, batch->inputs[i], batch->outputs + i * layer->columns);
}

static Instructions best_instructions(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vnni"))
        return INSTRUCTIONS_VNNI;
    if (__builtin_cpu_supports("avx2"))
        return INSTRUCTIONS_AVX2;
#endif
    return INSTRUCTIONS_PORTABLE;
}

/* Inputs lie between -1 and 1, and become bytes around INPUT_MOST + 1; the stored biases make up
 * for that shift. */
VECTORISED static void apply_stored(const Matrix *layer, const float *restrict inputs,
                                    size_t stride, uint32_t count, float *restrict outputs)
{
    size_t rows = layer->rows;
    Batch batch;
    batch.outputs = outputs;
    for (size_t i = 0; i < count; i++) {
        for (size_t r = 0; r < rows; r += MATRIX_LANES) {
            const float *input = inputs + i * stride + r;
            for (size_t k = 0; k < MATRIX_LANES; k++)
                batch.inputs[i][r + k] =
                    (uint8_t)(int32_t)(input[k] * INPUT_MOST + (INPUT_MOST + 1.5F));
        }
    }
    multiply(layer, &batch, count);
}

void matrix_apply(const Matrix *layer, const float *inputs, size_t stride, uint32_t count,
                  float *outputs)
{
    size_t columns = layer->columns;
    for (size_t i = 0; layer->values && i < count; i++) {
        float *output = outputs + i * columns;
        memcpy(output, layer->values + layer->rows * columns, columns * sizeof *output);
        add_product(layer->values, layer->rows, layer->columns, inputs + i * stride, output);
    }
    for (size_t i = 0; !layer->values && i < count; i += BATCH)
        apply_stored(layer, inputs + i * stride, stride, MIN(count - i, BATCH),
                     outputs + i * columns);
}

static void put_float(GString *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bytes_put_number(out, bits);
}

static float get_float(ByteReader *reader)
{
    uint32_t bits = bytes_get_below(reader, UINT64_MAX);
    float value;
    memcpy(&value, &bits, sizeof value);
    if (fabsf(value) < 1e6F)
        return value;
    bytes_fail(reader);
    return 0;
}

void matrix_write(const Matrix *matrix, GString *out)
{
    size_t columns = matrix->columns;
    g_autofree int8_t *codes = g_malloc0(matrix->rows * columns + 1);
    for (size_t c = 0; c < columns; c++) {
        float most = 1e-6F;
        for (size_t r = 0; r < matrix->rows; r++)
            most = fmaxf(most, fabsf(matrix->values[r * columns + c]));
        float scale = most / CODE_MOST;
        long total = 0;
        for (size_t r = 0; r < matrix->rows; r++) {
            long code = lroundf(matrix->values[r * columns + c] / scale);
            codes[code_position(matrix, r, c)] = (int8_t)code;
            total += code;
        }
        if (matrix->kind == MATRIX_LAYER)
            scale /= INPUT_MOST;
        put_float(out, scale);
        if (matrix->kind == MATRIX_LAYER)
            put_float(out, matrix->values[matrix->rows * columns + c] -
                               (float)total * (INPUT_MOST + 1) * scale);
    }
    size_t padding = 63 - out->len % 64; /* so that the codes start a cache line */
    bytes_put_text(out, (Text){(char[64]){0}, padding});
    text_append(out, (Text){(const char *)codes, matrix->rows * columns});
}

void matrix_read(Matrix *matrix, ByteReader *reader)
{
    matrix->instructions = best_instructions();
    matrix->scales = g_aligned_alloc0(2 * (size_t)matrix->columns, sizeof(float), CACHE_LINE);
    for (size_t c = 0; c < matrix->columns; c++) {
        matrix->scales[c] = get_float(reader);
        if (matrix->kind == MATRIX_LAYER)
            matrix->scales[matrix->columns + c] = get_float(reader);
    }
    bytes_get_text(reader);
    matrix->codes = (const int8_t *)bytes_take(reader, (size_t)matrix->rows * matrix->columns).data;
}

void matrix_free(Matrix *matrix)
{
    g_aligned_free(matrix->values);
    g_aligned_free(matrix->scales);
}
