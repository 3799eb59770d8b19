/* Composes a wording's meaning and traits from those of its words. training/concepts/networks.py
 * has the same sums. */
#include "concepts/judge.h"

#include <math.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/model_file.h"
#include "concepts/fragments.h"
#include "neural/matrix.h"

enum {
    WORD_KINDS = WORD_GRAMMAR + 1,
    RARITY_BANDS = 8,
    FIRST_BORROWED_RARITY = 121,
    UNKNOWN_RARITY = 141,
    TONE_SIZE = PLACE_COUNT * TONE_WIDTH,
};

typedef struct {
    Meaning meaning;
    Tone tone;
    float log_weight;
} Sense;

struct Judge {
    const CauseWeights *weights;
    Arena arena;
    Map senses;    /* by term, pointers */
    Map fragments; /* by key, pointers; empty until a meaning is asked for */
};

Judge *judge_create(Text model)
{
    Judge *judge = g_new(Judge, 1);
    *judge = (Judge){(const CauseWeights *)(model.data + MODEL_HEADER_SIZE),
                     .senses = MAP_OF(Sense *), .fragments = MAP_OF(TunedFragment *)};
    return judge;
}

void judge_destroy(Judge *judge)
{
    map_free(&judge->senses);
    map_free(&judge->fragments);
    arena_free(&judge->arena);
    g_free(judge);
}

const CauseWeights *judge_weights(const Judge *judge)
{
    return judge->weights;
}

VECTORISED float meaning_likeness(const Meaning *first, const Meaning *second)
{
    return dot_product(first->values, second->values, MEANING_SIZE);
}

float meaning_length(const Meaning *sum)
{
    return sqrtf(meaning_likeness(sum, sum) + 1e-12F);
}

VECTORISED void meaning_add(Meaning *restrict sum, const Meaning *restrict meaning, float weight)
{
    for (size_t i = 0; i < MEANING_SIZE; i++)
        sum->values[i] += weight * meaning->values[i];
}

VECTORISED static void meaning_normalize(Meaning *meaning)
{
    float scale = 1 / sqrtf(meaning_likeness(meaning, meaning) + 1e-6F);
    for (size_t i = 0; i < MEANING_SIZE; i++)
        meaning->values[i] *= scale;
}

VECTORISED void meaning_draw(Meaning *restrict pull, float share, const Meaning *restrict meaning)
{
    for (size_t i = 0; i < MEANING_SIZE; i++)
        pull->values[i] = meaning->values[i] + share * pull->values[i];
    meaning_normalize(pull);
}

static void read_inputs(TermId term, float inputs[WORD_INPUTS])
{
    bool known = term_is_known(term);
    const int8_t *row = known ? word_row(term) : NULL;
    for (size_t i = 0; i < WORD_INPUTS; i++)
        inputs[i] = row && i < VECTOR_SIZE ? (float)row[i] / VECTOR_SCALE : 0;
    float *shapes = inputs + VECTOR_SIZE;
    int rarity = known ? (int)word_rarity(term) : UNKNOWN_RARITY;
    shapes[known ? word_kind(term) : WORD_UNKNOWN] = 1;
    shapes[WORD_KINDS + CLAMP((rarity - 40) / 13, 0, RARITY_BANDS - 1)] = 1;
    shapes[WORD_KINDS + RARITY_BANDS] = rarity >= FIRST_BORROWED_RARITY ? 1 : 0;
}

/* A tuned word starts with its key. */
static int compare_keys(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

VECTORISED static void add_codes(Meaning *restrict sum, const int8_t *restrict codes, float scale)
{
    for (size_t i = 0; i < MEANING_SIZE; i++)
        sum->values[i] += scale * (float)codes[i];
}

static void tune_sense(Sense *sense, const TunedWord *tuned)
{
    sense->log_weight += tuned->weight;
    add_codes(&sense->meaning, tuned->meaning, tuned->meaning_scale);
    for (WordPlace place = 0; place < PLACE_COUNT; place++) {
        for (size_t i = 0; i < TONE_WIDTH; i++)
            sense->tone.values[place][i] += tuned->tone_scale * (float)tuned->tone[place][i];
    }
}

/* Signs drawn from the term tell it from a word with the same vector, or with none. */
static void make_sense(const CauseWeights *weights, TermId term, Sense *sense)
{
    float inputs[WORD_INPUTS];
    read_inputs(term, inputs);
    float own = dot_product(inputs + VECTOR_SIZE, weights->meaning.identity, WORD_SHAPES) /
                sqrtf(MEANING_SIZE);
    const uint64_t signs[] = {hash_join(term, 0), hash_join(term, 1)};
    for (size_t i = 0; i < MEANING_SIZE; i++)
        sense->meaning.values[i] = inputs[i] + (signs[i / 64] >> i % 64 & 1 ? own : -own);
    sense->log_weight = dot_product(inputs, weights->meaning.by_input, WORD_INPUTS);
    sense->tone = (Tone){0};
    add_product((const float *)weights->tone.inputs, WORD_INPUTS, TONE_SIZE, inputs,
                (float *)&sense->tone);
    const TunedWord *tuned =
        bsearch(&term, weights->words, weights->word_count, sizeof *tuned, compare_keys);
    if (tuned)
        tune_sense(sense, tuned);
}

static const Sense *sense_of(Judge *judge, TermId term)
{
    Sense **sense = map_insert(&judge->senses, term, NULL);
    if (!*sense)
        make_sense(judge->weights, term, *sense = ARENA_NEW(&judge->arena, Sense, 1));
    return *sense;
}

static void index_fragments(Judge *judge)
{
    const CauseWeights *weights = judge->weights;
    const uint32_t *keys = (const uint32_t *)&weights->words[weights->word_count];
    const TunedFragment *tuned = (const TunedFragment *)&keys[weights->fragment_count];
    for (uint32_t i = 0; i < weights->fragment_count; i++)
        *(const TunedFragment **)map_insert(&judge->fragments, keys[i], NULL) = &tuned[i];
}

static void add_fragments(Judge *judge, const Gist *gist, Text text, Meaning *meaning)
{
    if (!judge->fragments.count)
        index_fragments(judge);
    uint32_t keys[MOST_FRAGMENTS];
    for (uint32_t i = wording_fragments(gist, text, keys); i-- > 0;) {
        const TunedFragment **tuned = map_find(&judge->fragments, keys[i]);
        if (tuned)
            add_codes(meaning, (*tuned)->meaning, (*tuned)->scale);
    }
}

static float word_weight(const MeaningWeights *weights, const Sense *sense, GistWord word,
                         uint32_t place)
{
    return expf(sense->log_weight + weights->by_place[place] +
                (place ? weights->by_tie[word.tie] : 0) + weights->by_use[word.use] +
                weights->by_family[word.family]);
}

static void read_marks(const Gist *gist, bool marks[MARK_COUNT])
{
    marks[MARK_ALWAYS] = true;
    marks[MARK_DENIED] = gist_head(gist).denied;
    marks[MARK_INNER_DENIAL] = false;
    marks[MARK_UNABLE] = gist->unable;
    marks[MARK_WISHED] = gist->wished;
    marks[MARK_ONE_WORD] = gist->count <= 1;
    for (uint32_t place = 1; place < MIN(gist->count, WORDS_READ); place++)
        marks[MARK_INNER_DENIAL] |= gist_word(gist, place).denied;
}

void judge_meaning(Judge *judge, const Gist *gist, Text text, Meaning *meaning)
{
    const MeaningWeights *weights = &judge->weights->meaning;
    *meaning = (Meaning){0};
    for (uint32_t place = 0; place < MIN(gist->count, WORDS_READ); place++) {
        GistWord word = gist_word(gist, place);
        const Sense *sense = sense_of(judge, word.term);
        float weight = word_weight(weights, sense, word, place);
        meaning_add(meaning, &sense->meaning, weight);
        if (word.family)
            meaning_add(meaning, &weights->families[family_as_told(word)], weight);
    }
    add_fragments(judge, gist, text, meaning);
    bool marks[MARK_COUNT];
    read_marks(gist, marks);
    for (WordingMark mark = MARK_DENIED; mark < MARK_ONE_WORD; mark++) {
        if (marks[mark])
            meaning_add(meaning, &weights->marks[mark], 1);
    }
    meaning_normalize(meaning);
}

/* From -1 to 1, as tanh is, and cheaper. */
static float squash(float value)
{
    return value / (1 + fabsf(value));
}

static float tone_output(const float outputs[2][TONE_WIDTH], const float hidden[TONE_WIDTH])
{
    float odds = 0;
    for (size_t i = 0; i < TONE_WIDTH; i++)
        odds += outputs[0][i] * hidden[i] + outputs[1][i] * MAX(hidden[i], 0);
    return tanhf(odds / 2);
}

Traits judge_traits(Judge *judge, const Gist *gist)
{
    const ToneWeights *weights = &judge->weights->tone;
    float hidden[TONE_WIDTH] = {0};
    float substance = 0;
    for (uint32_t place = 0; place < MIN(gist->count, WORDS_READ); place++) {
        GistWord word = gist_word(gist, place);
        const Sense *sense = sense_of(judge, word.term);
        WordPlace as = place ? AS_MODIFIER : word.denied ? AS_DENIED_HEAD : AS_HEAD;
        const float *family = weights->families[family_as_told(word)].values[as];
        for (size_t i = 0; i < TONE_WIDTH; i++)
            hidden[i] += weights->by_place[place] * (sense->tone.values[as][i] + family[i]);
        if (word.use != USE_FILLER)
            substance += word_weight(&judge->weights->meaning, sense, word, place);
    }
    bool marks[MARK_COUNT];
    read_marks(gist, marks);
    for (WordingMark mark = 0; mark < MARK_COUNT; mark++) {
        for (size_t i = 0; marks[mark] && i < TONE_WIDTH; i++)
            hidden[i] += weights->marks[mark][i];
    }
    Traits traits = {tone_output(weights->outputs[0], hidden),
                     tone_output(weights->outputs[1], hidden), substance};
    for (size_t i = 0; i < TONE_WIDTH; i++)
        traits.tone[i] = squash(hidden[i]);
    return traits;
}

float same_row_chance(float likeness)
{
    return 1 / (1 + expf(10 * (0.45F - likeness)));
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
