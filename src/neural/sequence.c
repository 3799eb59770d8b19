/* Reads a run of bunsetsu both ways. */
#include "neural/sequence.h"

void sequence_lay_out(Matrix layers[SEQUENCE_LAYER_COUNT])
{
    layers[GATE_LAYER] = (Matrix){MATRIX_LAYER, BUNSETSU_WIDTH, 2 * GATES_WIDTH};
    for (int way = 0; way < 2; way++)
        layers[STATE_LAYERS + way] = (Matrix){MATRIX_LAYER, STATE_WIDTH, GATES_WIDTH};
}

/* Close to tanh, in arithmetic that every machine rounds alike. */
static inline float squash(float x)
{
    x = x < 3 ? x : 3;
    x = x > -3 ? x : -3;
    return x * (27 + x * x) / (27 + 9 * x * x);
}

static inline float sigmoid(float x)
{
    return 0.5F + 0.5F * squash(0.5F * x);
}

VECTORISED void sequence_squash(Sequence *sequence)
{
    for (uint32_t i = 0; i < sequence->count; i++) {
        for (size_t k = 0; k < BUNSETSU_WIDTH; k++)
            sequence->contexts[i].own[k] = squash(sequence->contexts[i].own[k]);
    }
}

const float *sequence_previous_state(const Sequence *sequence, uint32_t way, uint32_t index)
{
    static const float START[STATE_WIDTH] = {0};
    if (index == (way ? sequence->count - 1 : 0))
        return START;
    return sequence->contexts[way ? index + 1 : index - 1].states[way];
}

/* One step of a gated recurrent unit. `gates` come in with the bunsetsu's share of them. */
VECTORISED static void step(float *restrict gates, const float *restrict carried,
                            const float *restrict previous, float *restrict state)
{
    for (size_t k = 0; k < NEWS; k++)
        gates[k] = sigmoid(gates[k] + carried[k]);
    for (size_t k = 0; k < STATE_WIDTH; k++) {
        float fresh = squash(gates[NEWS + k] + gates[RESETS + k] * carried[NEWS + k]);
        gates[NEWS + k] = fresh;
        state[k] = fresh + gates[UPDATES + k] * (previous[k] - fresh);
    }
}

/* The two ways go side by side, as each step has to wait for the last of its own way. */
void sequence_read(Sequence *sequence, const Context *contexts)
{
    matrix_apply(&sequence->layers[GATE_LAYER], (const float *)contexts, CONTEXT_WIDTH,
                 sequence->count, (float *)sequence->gates);
    for (uint32_t i = 0; i < sequence->count; i++) {
        uint32_t indices[2] = {i, sequence->count - 1 - i};
        const float *previous[2];
        for (uint32_t way = 0; way < 2; way++) {
            previous[way] = sequence_previous_state(sequence, way, indices[way]);
            matrix_apply(&sequence->layers[STATE_LAYERS + way], previous[way], 0, 1,
                         sequence->carried[indices[way]][way]);
        }
        for (uint32_t way = 0; way < 2; way++) {
            uint32_t index = indices[way];
            step(sequence->gates[index][way], sequence->carried[index][way], previous[way],
                 sequence->contexts[index].states[way]);
        }
    }
}
