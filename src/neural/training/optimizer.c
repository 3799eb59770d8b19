/* Moves a network's weights down their gradients. */
#include "neural/training/optimizer.h"

#include <math.h>

#include "neural/sequence.h"

/* Most rows of a table have a gradient once in many steps. They move without momentum, and a high
 * floor under their variance keeps a rare word from leaping at its first sight. */
static const Gait LAYER_GAIT = {0.004F, 0.9F, 1e-4F, 0.06F};
static const Gait TABLE_GAIT = {0.008F, 0, 0.03F, 0.06F};

static float *new_floats(size_t count)
{
    return g_aligned_alloc0(count + 1, sizeof(float), 64);
}

static Slope *slope_of(const Optimizer *optimizer, const Matrix *matrix)
{
    return &optimizer->slopes[matrix - optimizer->matrices];
}

static void transpose(const Matrix *layer, float *transposed)
{
    for (size_t c = 0; c < layer->columns; c++) {
        for (size_t r = 0; r < layer->rows; r++)
            transposed[c * layer->rows + r] = layer->values[r * layer->columns + c];
    }
}

Optimizer *optimizer_create(Matrix *matrices, size_t count, uint64_t seed)
{
    Optimizer *optimizer = g_new(Optimizer, 1);
    *optimizer = (Optimizer){matrices, g_new(Slope, count), count, seed};
    for (Matrix *matrix = matrices; matrix < matrices + count; matrix++) {
        size_t size = matrix_size(matrix);
        matrix->values = new_floats(size);
        float reach = matrix->kind == MATRIX_LAYER ? sqrtf(3.0F / (float)matrix->rows)
                      : matrix->rows == 1          ? 0.3F
                                                   : 0.05F;
        for (size_t i = 0; i < (size_t)matrix->rows * matrix->columns; i++)
            matrix->values[i] = reach * (2 * optimizer_draw(optimizer) - 1);
        Slope *slope = slope_of(optimizer, matrix);
        *slope = (Slope){matrix->kind == MATRIX_LAYER ? LAYER_GAIT : TABLE_GAIT, new_floats(size),
                         new_floats(size), new_floats(size)};
        slope->touched = g_array_new(FALSE, FALSE, sizeof(uint16_t));
        slope->is_touched = g_new0(bool, matrix->rows);
        if (matrix->kind == MATRIX_LAYER)
            transpose(matrix, slope->transposed = new_floats(size));
    }
    return optimizer;
}

void optimizer_destroy(Optimizer *optimizer)
{
    for (Slope *slope = optimizer->slopes; slope < optimizer->slopes + optimizer->count; slope++) {
        g_aligned_free(slope->gradient);
        g_aligned_free(slope->mean);
        g_aligned_free(slope->variance);
        g_aligned_free(slope->transposed);
        g_array_unref(slope->touched);
        g_free(slope->is_touched);
    }
    g_free(optimizer->slopes);
    g_free(optimizer);
}

uint32_t drop_rows(Optimizer *optimizer, const uint16_t *rows, uint32_t count, const float *chances,
                   uint16_t *kept)
{
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        kept[kept_count] = rows[i];
        kept_count += optimizer_draw(optimizer) >= chances[rows[i]];
    }
    return kept_count;
}

VECTORISED void add_scaled(float *restrict sum, const float *restrict values, float factor,
                           size_t size)
{
    for (size_t k = 0; k < size; k++)
        sum[k] += factor * values[k];
}

void learn_rows(Optimizer *optimizer, const Matrix *table, const uint16_t *rows, uint32_t count,
                const float *gradient)
{
    Slope *slope = slope_of(optimizer, table);
    size_t columns = table->columns;
    for (uint32_t i = 0; i < count; i++) {
        add_scaled(slope->gradient + rows[i] * columns, gradient, 1, columns);
        if (!slope->is_touched[rows[i]])
            g_array_append_val(slope->touched, rows[i]);
        slope->is_touched[rows[i]] = true;
    }
}

VECTORISED void learn_output(Optimizer *optimizer, const Matrix *output, uint16_t row,
                             float *hidden, float error)
{
    for (size_t k = 0; k < output->columns; k++)
        hidden[k] *= error;
    learn_rows(optimizer, output, &row, 1, hidden);
    for (size_t k = 0; k < output->columns; k++)
        hidden[k] =
            (float)(hidden[k] != 0) * error * output->values[(size_t)row * output->columns + k];
}

void pass_back(const Optimizer *optimizer, const Matrix *layer, const float *output_gradient,
               float *input_gradient)
{
    add_product(slope_of(optimizer, layer)->transposed, layer->columns, layer->rows,
                output_gradient, input_gradient);
}

void learn_layer(Optimizer *optimizer, const Matrix *layer, const float *const *inputs,
                 uint32_t count, const float *output_gradients)
{
    float column[LONGEST_SEQUENCE];
    for (size_t r = 0; r <= layer->rows; r++) {
        for (uint32_t i = 0; i < count; i++)
            column[i] = r < layer->rows ? inputs[i][r] : 1;
        add_product(output_gradients, count, layer->columns, column,
                    slope_of(optimizer, layer)->gradient + r * layer->columns);
    }
}

VECTORISED static void adam(float *restrict values, const Slope *slope, size_t first, size_t end,
                            Gait gait)
{
    typedef float Lanes __attribute__((vector_size(64)));
    typedef int32_t Bits __attribute__((vector_size(64)));
    for (size_t k = first; k < end; k += MATRIX_LANES) {
        Lanes gradient = *(Lanes *)&slope->gradient[k];
        *(Lanes *)&slope->gradient[k] = (Lanes){0};
        Lanes variance =
            0.99F * *(Lanes *)&slope->variance[k] + 0.01F * gradient * gradient + 1e-8F;
        *(Lanes *)&slope->variance[k] = variance;
        if (gait.momentum > 0) {
            gradient =
                gait.momentum * *(Lanes *)&slope->mean[k] + (1 - gait.momentum) * gradient + 1e-20F;
            *(Lanes *)&slope->mean[k] = gradient;
        }
        /* 1 / sqrt(variance) to within 4%, from its bits. */
        Lanes inverse_root = (Lanes)(0x5f3759df - ((Bits)(variance + gait.least_variance) >> 1));
        *(Lanes *)&values[k] -=
            gait.rate * (gradient * inverse_root + gait.decay * *(Lanes *)&values[k]);
    }
}

void optimizer_step(Optimizer *optimizer, float pace)
{
    for (size_t m = 0; m < optimizer->count; m++) {
        Matrix *matrix = &optimizer->matrices[m];
        Slope *slope = &optimizer->slopes[m];
        Gait gait = slope->gait;
        gait.rate *= pace;
        if (matrix->kind == MATRIX_LAYER) {
            adam(matrix->values, slope, 0, matrix_size(matrix), gait);
            transpose(matrix, slope->transposed);
        }
        for (guint i = 0; i < slope->touched->len; i++) {
            size_t row = g_array_index(slope->touched, uint16_t, i);
            adam(matrix->values, slope, row * matrix->columns, (row + 1) * matrix->columns, gait);
            slope->is_touched[row] = false;
        }
        g_array_set_size(slope->touched, 0);
    }
}
