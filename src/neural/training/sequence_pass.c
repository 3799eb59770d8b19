/* Goes forth and back through the recurrent layers. */
#include "neural/training/sequence_pass.h"

SequencePass sequence_pass_begin(Optimizer *optimizer, Sequence *sequence, float dropout,
                                 Arena *arena)
{
    size_t count = sequence->count;
    SequencePass pass = {optimizer,
                         sequence,
                         arena,
                         ARENA_NEW(arena, Context, count),
                         ARENA_NEW(arena, Context, count),
                         ARENA_NEW0(arena, Context, count)};
    float *masks = (float *)pass.masks;
    for (size_t k = 0; k < count * CONTEXT_WIDTH; k++)
        masks[k] = (float)(optimizer_draw(optimizer) >= dropout) * (1 / (1 - dropout));
    return pass;
}

/* Sets `product` to `values` under the masks, in the first `width` floats of each context. */
VECTORISED static void apply_masks(const SequencePass *pass, const Context *values, size_t width,
                                   Context *product)
{
    for (uint32_t i = 0; i < pass->sequence->count; i++) {
        for (size_t k = 0; k < width; k++)
            ((float *)&product[i])[k] =
                ((const float *)&values[i])[k] * ((float *)&pass->masks[i])[k];
    }
}

void sequence_pass_read(SequencePass *pass)
{
    Sequence *sequence = pass->sequence;
    sequence_squash(sequence);
    apply_masks(pass, sequence->contexts, BUNSETSU_WIDTH, pass->shown);
    sequence_read(sequence, pass->shown);
    apply_masks(pass, sequence->contexts, CONTEXT_WIDTH, pass->shown);
}

void sequence_pass_learn_layer(SequencePass *pass, const Matrix *layer,
                               const float *output_gradients)
{
    uint32_t count = pass->sequence->count;
    Context *gradients = ARENA_NEW0(pass->arena, Context, count);
    const float *inputs[LONGEST_SEQUENCE];
    for (size_t i = 0; i < count; i++) {
        pass_back(pass->optimizer, layer, output_gradients + i * layer->columns,
                  (float *)&gradients[i]);
        inputs[i] = (const float *)&pass->shown[i];
    }
    apply_masks(pass, gradients, layer->rows, gradients);
    add_scaled((float *)pass->gradients, (float *)gradients, 1, (size_t)count * CONTEXT_WIDTH);
    learn_layer(pass->optimizer, layer, inputs, count, output_gradients);
}

/* The reverse of step. `of_state`, the gradient of its state, becomes that of the previous one. */
VECTORISED static void step_back(const Sequence *sequence, uint32_t way, uint32_t index,
                                 float *restrict of_state, float *restrict of_gates,
                                 float *restrict of_carried)
{
    const float *gates = sequence->gates[index][way];
    const float *carried = sequence->carried[index][way];
    const float *previous = sequence_previous_state(sequence, way, index);
    for (size_t k = 0; k < STATE_WIDTH; k++) {
        float reset = gates[RESETS + k];
        float update = gates[UPDATES + k];
        float fresh = gates[NEWS + k];
        float state = of_state[k];
        float of_fresh = state * (1 - update) * (1 - fresh * fresh);
        of_gates[NEWS + k] = of_fresh;
        of_carried[NEWS + k] = of_fresh * reset;
        of_carried[RESETS + k] = of_gates[RESETS + k] =
            of_fresh * carried[NEWS + k] * reset * (1 - reset);
        of_carried[UPDATES + k] = of_gates[UPDATES + k] =
            state * (previous[k] - fresh) * update * (1 - update);
        of_state[k] = state * update;
    }
}

static void learn_way(SequencePass *pass, uint32_t way, float (*gates)[2][GATES_WIDTH])
{
    const Sequence *sequence = pass->sequence;
    float state[STATE_WIDTH] = {0};
    float *carried = ARENA_NEW(pass->arena, float, (size_t)sequence->count *GATES_WIDTH);
    const float *inputs[LONGEST_SEQUENCE];
    for (uint32_t step = 0; step < sequence->count; step++) {
        uint32_t i = way ? step : sequence->count - 1 - step;
        float *of_carried = carried + (size_t)i * GATES_WIDTH;
        inputs[i] = sequence_previous_state(sequence, way, i);
        add_scaled(state, pass->gradients[i].states[way], 1, STATE_WIDTH);
        step_back(sequence, way, i, state, gates[i][way], of_carried);
        pass_back(pass->optimizer, &sequence->layers[STATE_LAYERS + way], of_carried, state);
    }
    learn_layer(pass->optimizer, &sequence->layers[STATE_LAYERS + way], inputs, sequence->count,
                carried);
}

void sequence_pass_back(SequencePass *pass)
{
    const Sequence *sequence = pass->sequence;
    void *gates = arena_alloc(pass->arena, sequence->count * sizeof sequence->gates[0]);
    for (uint32_t way = 0; way < 2; way++)
        learn_way(pass, way, gates);
    sequence_pass_learn_layer(pass, &sequence->layers[GATE_LAYER], gates);
    for (size_t i = 0; i < sequence->count; i++) {
        const float *squashed = sequence->contexts[i].own;
        for (size_t k = 0; k < BUNSETSU_WIDTH; k++)
            pass->gradients[i].own[k] *= 1 - squashed[k] * squashed[k];
    }
}
