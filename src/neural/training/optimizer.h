/* Moves a network's weights down their gradients, by Adam with weight decay. */
#pragma once

#include "neural/matrix.h"

typedef struct {
    float rate;
    float momentum;
    float least_variance;
    float decay;
} Gait;

/* What training keeps beside one matrix. */
typedef struct {
    Gait gait; /* a trainer may change it */
    float *gradient;
    float *mean;
    float *variance;
    float *transposed; /* of a layer */
    GArray *touched;   /* the rows of a table that have a gradient, as uint16_t */
    bool *is_touched;
} Slope;

typedef struct {
    Matrix *matrices;
    Slope *slopes;
    size_t count;
    uint64_t random;
} Optimizer;

/* Gives the matrices, which are laid out, their first weights. */
Optimizer *optimizer_create(Matrix *matrices, size_t count, uint64_t seed);
void optimizer_destroy(Optimizer *optimizer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Optimizer, optimizer_destroy)

/* From 0 up to 1; cheap enough to draw for every element that dropout may hide. */
static inline float optimizer_draw(Optimizer *optimizer)
{
    optimizer->random = optimizer->random * 6364136223846793005U + 1442695040888963407U;
    return (float)(optimizer->random >> 40) / (1 << 24);
}

/* Copies the rows, leaving out each feature's with the given chance; returns how many are left. */
uint32_t drop_rows(Optimizer *optimizer, const uint16_t *rows, uint32_t count, const float *chances,
                   uint16_t *kept);

/* sum += factor * values */
void add_scaled(float *sum, const float *values, float factor, size_t size);

/* The reverse of matrix_sum_rows. */
void learn_rows(Optimizer *optimizer, const Matrix *table, const uint16_t *rows, uint32_t count,
                const float *gradient);

/* The reverse of score = a row of `output` · max(hidden, 0). `hidden` becomes its own gradient. */
void learn_output(Optimizer *optimizer, const Matrix *output, uint16_t row, float *hidden,
                  float error);

/* The reverse of matrix_apply: adds to the gradient of one input, then learns from many. */
void pass_back(const Optimizer *optimizer, const Matrix *layer, const float *output_gradient,
               float *input_gradient);
void learn_layer(Optimizer *optimizer, const Matrix *layer, const float *const *inputs,
                 uint32_t count, const float *output_gradients);

/* Applies and clears the gradients; `pace`, up to 1, scales the rates. */
void optimizer_step(Optimizer *optimizer, float pace);
