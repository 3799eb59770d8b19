/* Sums the vectors of a wording's words, a rarer word counting for more. */
#include "concepts/judge.h"

#include <math.h>

#include "base/hash.h"
#include "base/map.h"
#include "neural/matrix.h"

typedef struct {
    Meaning meaning;
    float weight;
} Sense;

struct Judge {
    Map senses;
};

Judge *judge_create(void)
{
    Judge *judge = g_new(Judge, 1);
    judge->senses = MAP_OF(Sense);
    return judge;
}

void judge_destroy(Judge *judge)
{
    map_free(&judge->senses);
    g_free(judge);
}

VECTORISED float meaning_likeness(const Meaning *first, const Meaning *second)
{
    return dot_product(first->values, second->values, MEANING_SIZE);
}

VECTORISED void meaning_add(Meaning *restrict sum, const Meaning *restrict meaning, float weight)
{
    for (size_t i = 0; i < MEANING_SIZE; i++)
        sum->values[i] += weight * meaning->values[i];
}

static const Sense *sense_of(Judge *judge, TermId term)
{
    bool added;
    Sense *sense = map_insert(&judge->senses, term, &added);
    if (!added)
        return sense;
    const int8_t *row = term_is_known(term) ? word_row(term) : NULL;
    for (size_t i = 0; i < MEANING_SIZE; i++) {
        float own = hash_join(term, i / 64) >> i % 64 & 1 ? 0.04F : -0.04F;
        sense->meaning.values[i] = row ? own + (float)row[i] / VECTOR_SCALE : 2 * own;
    }
    sense->weight = (float)(row ? MIN(word_rarity(term), 105) : 105) / 105;
    return sense;
}

void judge_meaning(Judge *judge, const Gist *gist, Meaning *meaning)
{
    *meaning = (Meaning){0};
    for (uint32_t i = 0; i < gist->count; i++) {
        const Sense *sense = sense_of(judge, gist->words[i].term);
        meaning_add(meaning, &sense->meaning, sense->weight);
    }
    float length = sqrtf(meaning_likeness(meaning, meaning)) + 1e-6F;
    for (size_t i = 0; i < MEANING_SIZE; i++)
        meaning->values[i] /= length;
}

Traits judge_traits(Judge *judge, const Gist *gist)
{
    Traits traits = {0};
    for (uint32_t i = 0; i < gist->count; i++)
        traits.substance += sense_of(judge, gist->words[i].term)->weight;
    return traits;
}

float same_row_chance(float likeness)
{
    return 1 / (1 + expf(10 * (0.6F - likeness)));
}

float term_likeness(TermId first, TermId second)
{
    if (!first || !second || !term_is_known(first) || !term_is_known(second))
        return 0;
    const int8_t *rows[] = {word_row(first), word_row(second)};
    int sum = 0;
    for (size_t i = 0; i < VECTOR_SIZE; i++)
        sum += rows[0][i] * rows[1][i];
    return (float)sum / (VECTOR_SCALE * VECTOR_SCALE);
}
