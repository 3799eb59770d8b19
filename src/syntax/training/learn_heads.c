/* Goes forth and back through the dependency parser, from a sentence's heads to the weights. */
#include <math.h>

#include "neural/training/sequence_pass.h"
#include "syntax/training/learn.h"

#define DROPOUT 0.22F

typedef struct {
    uint16_t rows[MOST_PLACED_WORDS * MOST_TRAITS + FIXED_ROWS];
    uint32_t count;
} KeptRows;

/* One sentence on its way; each array has an element for each bunsetsu. */
typedef struct {
    Learner *learner;
    Optimizer *optimizer;
    Span *span;
    bool rough;
    KeptRows *kept;
    Parts *part_gradients;
} Pass;

static void sum_some_rows(Pass *pass, uint32_t index)
{
    Span *span = pass->span;
    const Sketch *sketch = &span->sketches[index];
    KeptRows *kept = &pass->kept[index];
    for (uint32_t w = 0; w < sketch->word_count; w++) {
        const RowList *all = sketch->words[w];
        kept->count += drop_rows(pass->optimizer, all->rows, all->count,
                                 pass->learner->bunsetsu_chances, kept->rows + kept->count);
    }
    if (index + 1 == span->sequence.count)
        kept->rows[kept->count++] = ROW_EDGE;
    if (pass->rough)
        kept->rows[kept->count++] = ROW_ROUGH;
    matrix_sum_rows(&span->network->matrices[BUNSETSU_FEATURES], kept->rows, kept->count,
                    span->sequence.contexts[index].own);
}

/* The reverse of score_arc. */
static void learn_arc(Pass *pass, uint32_t dependent, HeadCandidate *candidate, float error)
{
    Parts *from = &pass->part_gradients[dependent];
    Parts *to = &pass->part_gradients[candidate->head];
    float *hidden = candidate->hidden;
    const Matrix *matrices = pass->span->network->matrices;
    learn_output(pass->optimizer, &matrices[ARC_OUTPUT], 0, hidden, error);
    learn_rows(pass->optimizer, &matrices[ARC_FEATURES], candidate->rows, ARC_FEATURE_COUNT,
               hidden);
    add_scaled(from->dependent, hidden, 1, ARC_WIDTH);
    add_scaled(to->head, hidden, 1, ARC_WIDTH);
    if (candidate->sibling != dependent)
        add_scaled(pass->part_gradients[candidate->sibling].sibling, hidden, 1, ARC_WIDTH);
    const Parts *parts = pass->span->parts;
    add_scaled(from->dependent_match, parts[candidate->head].head_match, error, MATCH_WIDTH);
    add_scaled(to->head_match, parts[dependent].dependent_match, error, MATCH_WIDTH);
}

/* The loss is the cross-entropy of a softmax over the candidates. */
static void learn_choice(Pass *pass, uint32_t dependent, int32_t wanted)
{
    Span *span = pass->span;
    HeadCandidate *candidates = span->candidates;
    uint32_t count = list_candidates(span, dependent);
    uint32_t best = score_candidates(span, dependent, count);
    uint32_t right = 0;
    while (right < count && (int32_t)candidates[right].head != wanted)
        right++;
    span->heads[dependent] = (int32_t)candidates[right < count ? right : best].head;
    if (count == 1 || right >= count)
        return;
    float odds[MOST_CANDIDATES] = {0};
    float total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += odds[i] = expf(MAX(candidates[i].score - candidates[best].score, -30));
    float trust = trust_in(odds[right] / total, pass->rough);
    for (uint32_t i = 0; i < count; i++) {
        float error = trust * (odds[i] / total - (float)(i == right));
        if (fabsf(error) > 1e-3F)
            learn_arc(pass, dependent, &candidates[i], error);
    }
}

void learn_heads(Learner *learner, const Sentence *sentence, bool rough)
{
    uint32_t count = sentence->bunsetsu_count;
    if (count < 3)
        return;
    Arena *arena = &learner->arena;
    arena_reset(arena);
    Span *span = learner->span;
    span->sequence.count = count;
    sketch_bunsetsu(&learner->profiles, sentence->morphemes, sentence->bunsetsu, count,
                    span->sketches);
    Pass pass = {
        .learner = learner,
        .optimizer = learner->optimizer,
        .span = span,
        .rough = rough,
        .kept = ARENA_NEW0(arena, KeptRows, count),
        .part_gradients = ARENA_NEW0(arena, Parts, count),
    };
    SequencePass reading = sequence_pass_begin(pass.optimizer, &span->sequence, DROPOUT, arena);
    for (uint32_t i = 0; i < count; i++)
        sum_some_rows(&pass, i);
    sequence_pass_read(&reading);
    span_cast_parts(span, reading.shown);
    span->heads[count - 1] = -1;
    for (uint32_t i = count - 1; i-- > 0;)
        learn_choice(&pass, i, sentence->bunsetsu[i].head);
    const Matrix *matrices = span->network->matrices;
    sequence_pass_learn_layer(&reading, &matrices[ARC_LAYER], (const float *)pass.part_gradients);
    sequence_pass_back(&reading);
    for (uint32_t i = 0; i < count; i++)
        learn_rows(pass.optimizer, &matrices[BUNSETSU_FEATURES], pass.kept[i].rows,
                   pass.kept[i].count, reading.gradients[i].own);
}
