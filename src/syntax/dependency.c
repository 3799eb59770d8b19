/* Finds each bunsetsu's head. */
#include "syntax/dependency.h"

#include "syntax/stop.h"

Span *span_create(const Network *network)
{
    Span *span = g_aligned_alloc(1, sizeof(Span), _Alignof(Span));
    span->network = network;
    span->sequence.layers = &network->matrices[SEQUENCE_LAYERS];
    return span;
}

void span_destroy(Span *span)
{
    g_aligned_free(span);
}

VECTORISED static void sum_words(Span *span)
{
    const Matrix *table = &span->network->matrices[BUNSETSU_FEATURES];
    int16_t edge[BUNSETSU_WIDTH];
    matrix_sum_codes(table, (uint16_t[]){ROW_EDGE}, 1, edge);
    for (uint32_t i = 0; i < span->sequence.count; i++) {
        const Sketch *sketch = &span->sketches[i];
        int16_t sum[BUNSETSU_WIDTH] = {0};
        for (uint32_t w = 0; w < sketch->word_count + (i + 1 == span->sequence.count); w++) {
            const int16_t *word = w < sketch->word_count ? sketch->words[w] : edge;
            for (size_t k = 0; k < BUNSETSU_WIDTH; k++)
                sum[k] = (int16_t)(sum[k] + word[k]);
        }
        for (size_t k = 0; k < BUNSETSU_WIDTH; k++)
            span->sequence.contexts[i].own[k] = (float)sum[k] * table->scales[k];
    }
}

void span_cast_parts(Span *span, const Context *contexts)
{
    const Matrix *matrices = span->network->matrices;
    matrix_apply(&matrices[ARC_LAYER], (const float *)contexts, CONTEXT_WIDTH, span->sequence.count,
                 (float *)span->parts);
    matrix_sum_rows(&matrices[ARC_OUTPUT], (uint16_t[]){0}, 1, span->output_weights);
}

uint32_t list_candidates(Span *span, uint32_t dependent)
{
    uint32_t count = 0;
    uint32_t sibling = dependent;
    for (int32_t head = (int32_t)dependent + 1; head >= 0; head = span->heads[head]) {
        /* Past the limit, the last place goes to the end of the sentence. */
        count -= count == MOST_CANDIDATES;
        span->candidates[count].head = (uint32_t)head;
        span->candidates[count++].sibling = sibling;
        sibling = (uint32_t)head;
    }
    return count;
}

static bool has_like_dependent(const Span *span, uint32_t dependent, uint32_t head)
{
    bool found = false;
    for (uint32_t i = dependent + 1; i < head; i++)
        found |= (span->heads[i] == (int32_t)head) &
                 (span->sketches[i].likeness.ending == span->sketches[dependent].likeness.ending);
    return found;
}

VECTORISED static void score_arc(const Span *span, uint32_t dependent, HeadCandidate *candidate)
{
    const Parts *from = &span->parts[dependent];
    const Parts *to = &span->parts[candidate->head];
    const Parts *sibling = &span->parts[candidate->sibling];
    float *restrict hidden = candidate->hidden;
    float has_sibling = candidate->sibling != dependent ? 1.0F : 0.0F;
    matrix_sum_rows(&span->network->matrices[ARC_FEATURES], candidate->rows, ARC_FEATURE_COUNT,
                    hidden);
    for (size_t k = 0; k < ARC_WIDTH; k++) {
        float sum =
            hidden[k] + from->dependent[k] + to->head[k] + has_sibling * sibling->sibling[k];
        hidden[k] = sum > 0 ? sum : 0;
    }
    candidate->score = dot_product(hidden, span->output_weights, ARC_WIDTH) +
                       dot_product(from->dependent_match, to->head_match, MATCH_WIDTH);
}

uint32_t score_candidates(Span *span, uint32_t dependent, uint32_t count)
{
    uint32_t best = 0;
    for (uint32_t rank = 0; count > 1 && rank < count; rank++) {
        HeadCandidate *candidate = &span->candidates[rank];
        bool taken = has_like_dependent(span, dependent, candidate->head);
        sketch_arc(span->sketches, (Arc){dependent, candidate->head, rank, taken}, candidate->rows);
        score_arc(span, dependent, candidate);
        best = candidate->score > span->candidates[best].score ? rank : best;
    }
    return best;
}

/* How many of the candidates lie within the dependent's own statement, which ends at `last`. */
static uint32_t count_within(const Span *span, uint32_t count, uint32_t last)
{
    while (count > 1 && span->candidates[count - 1].head > last)
        count--;
    return count;
}

/* A statement hangs from the end of the next, which may be the end of their quotation. */
static uint32_t end_of_next_statement(const Span *span, uint32_t stop, uint32_t count)
{
    uint32_t rank = 0;
    while (rank + 1 < count &&
           span->sketches[span->candidates[rank].head].depth >= span->sketches[stop].depth)
        rank++;
    return rank;
}

/* `morphemes` and `bunsetsu` show where statements end. */
static void attach_span(Span *span, const Morpheme *morphemes, const Bunsetsu *bunsetsu)
{
    if (span->sequence.count > 2) {
        sum_words(span);
        sequence_squash(&span->sequence);
        sequence_read(&span->sequence, span->sequence.contexts);
        span_cast_parts(span, span->sequence.contexts);
    }
    uint32_t root = span->sequence.count - 1;
    uint32_t last = root;
    span->heads[root] = -1;
    for (uint32_t i = root; i-- > 0;) {
        if (span->sketches[i].opened < span->sketches[last].depth && last != root)
            last = root; /* before the quotation that holds the stop */
        uint32_t count = count_within(span, list_candidates(span, i), last);
        bool stop = follows_stop(morphemes, bunsetsu[i + 1].first);
        uint32_t best =
            stop ? end_of_next_statement(span, i, count) : score_candidates(span, i, count);
        last = stop ? i : last;
        span->heads[i] = (int32_t)span->candidates[best].head;
    }
}

/* A part of an overlong sentence ends at its last full stop or comma, if its second half has one.
 */
static uint32_t span_length(const Morpheme *morphemes, const Bunsetsu *bunsetsu, uint32_t count)
{
    if (count <= LONGEST_SPAN)
        return count;
    for (uint32_t length = LONGEST_SPAN; length > LONGEST_SPAN / 2; length--) {
        Subpos subpos = morphemes[bunsetsu[length].first - 1].entry->subpos;
        if (subpos == SUBPOS_PERIOD || subpos == SUBPOS_COMMA)
            return length;
    }
    return LONGEST_SPAN;
}

void attach_bunsetsu(Span *span, Profiles *profiles, const Morpheme *morphemes, Bunsetsu *bunsetsu,
                     uint32_t count)
{
    for (uint32_t first = 0; first < count; first += span->sequence.count) {
        span->sequence.count = span_length(morphemes, bunsetsu + first, count - first);
        sketch_bunsetsu(profiles, morphemes, bunsetsu + first, span->sequence.count,
                        span->sketches);
        attach_span(span, morphemes, bunsetsu + first);
        for (uint32_t i = 0; i + 1 < span->sequence.count; i++)
            bunsetsu[first + i].head = (int32_t)first + span->heads[i];
        if (first) /* the last part's root hangs from this one's */
            bunsetsu[first - 1].head = (int32_t)(first + span->sequence.count - 1);
    }
}
