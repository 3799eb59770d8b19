/* Goes forth and back through the chunker, from a sentence's gaps to the weights. */
#include <math.h>

#include "syntax/chunker.h"
#include "syntax/training/learn.h"

/* A morpheme, or a place beyond the sentence. */
typedef struct {
    float sum[CHUNK_WINDOW][CHUNK_WIDTH];
    float gradient[CHUNK_WINDOW][CHUNK_WIDTH];
    RowList list;
    bool has_gradient;
} WindowSlot;

static WindowSlot *fill_slots(Learner *learner, const Sentence *sentence, size_t count, bool rough)
{
    WindowSlot *slots = ARENA_NEW0(&learner->arena, WindowSlot, count);
    for (size_t i = 0; i < count; i++) {
        RowList *list = &slots[i].list;
        *list = (RowList){1, {ROW_EDGE}};
        if (i >= CHUNK_BEFORE && i - CHUNK_BEFORE < sentence->morpheme_count) {
            const Entry *entry = sentence->morphemes[i - CHUNK_BEFORE].entry;
            const RowList *all = placed(&learner->profiles, entry, PLACE_CHUNKER);
            list->count = (uint16_t)drop_rows(learner->optimizer, all->rows, all->count,
                                              learner->chunk_chances, list->rows);
        }
        if (rough)
            list->rows[list->count++] = ROW_ROUGH;
        matrix_sum_rows(&learner->optimizer->matrices[CHUNK_FEATURES], list->rows, list->count,
                        (float *)slots[i].sum);
    }
    return slots;
}

/* The loss is logistic. */
static void learn_gap(Optimizer *optimizer, WindowSlot *window, bool parted, bool rough)
{
    float hidden[CHUNK_WIDTH] = {0};
    for (size_t place = 0; place < CHUNK_WINDOW; place++)
        add_scaled(hidden, window[place].sum[place], 1, CHUNK_WIDTH);
    for (size_t k = 0; k < CHUNK_WIDTH; k++)
        hidden[k] = MAX(hidden[k], 0);
    float score = dot_product(hidden, optimizer->matrices[CHUNK_OUTPUT].values, CHUNK_WIDTH);
    float error = 1 / (1 + expf(-CLAMP(score, -30, 30))) - (float)parted;
    if (fabsf(error) < 1e-3F)
        return;
    learn_output(optimizer, &optimizer->matrices[CHUNK_OUTPUT], 0, hidden,
                 trust_in(1 - fabsf(error), rough) * error);
    for (size_t place = 0; place < CHUNK_WINDOW; place++) {
        add_scaled(window[place].gradient[place], hidden, 1, CHUNK_WIDTH);
        window[place].has_gradient = true;
    }
}

void learn_boundaries(Learner *learner, const Sentence *sentence, bool rough)
{
    arena_reset(&learner->arena);
    size_t count = sentence->morpheme_count + CHUNK_WINDOW - 1;
    WindowSlot *slots = fill_slots(learner, sentence, count, rough);
    for (uint32_t i = 1, next = 1; i < sentence->morpheme_count; i++) {
        bool parted = next < sentence->bunsetsu_count && sentence->bunsetsu[next].first == i;
        next += parted;
        if (rule_on_gap(sentence, i) == GAP_OPEN)
            learn_gap(learner->optimizer, slots + i, parted, rough);
    }
    for (const WindowSlot *slot = slots; slot < slots + count; slot++) {
        if (slot->has_gradient)
            learn_rows(learner->optimizer, &learner->optimizer->matrices[CHUNK_FEATURES],
                       slot->list.rows, slot->list.count, (const float *)slot->gradient);
    }
}
