/* Chooses the features that a network will know. */
#include "syntax/training/vocabulary.h"

#include "base/hash.h"
#include "syntax/sketch.h"

#define ROUGH_WEIGHT 0.25F /* of a rough sentence in the counts */

/* Shares are occurrences for each sentence. */
typedef struct {
    uint32_t most_features;
    float least_share; /* of a feature that gets a row */
    float rare_share;  /* of a feature that is left out half the time */
    float least_chance;
} Policy;

static const Policy CHUNK_POLICY = {12000, 1e-4F, 3.5e-4F, 0.15F};
static const Policy BUNSETSU_POLICY = {40000, 1e-4F, 2e-3F, 0.1F};

typedef struct {
    const Entry *entry;
    FeaturePlace place;
    float count;
} Use;

typedef struct {
    uint32_t key;
    float count;
} Feature;

static void count_use(Map *uses, const Entry *entry, FeaturePlace place, float weight)
{
    Use *use = map_insert(uses, hash_join(entry->id, place), NULL);
    *use = (Use){entry, place, use->count + weight};
}

static void count_uses(Map *uses, const GArray *sentences, bool for_chunker, float weight)
{
    for (guint s = 0; s < sentences->len; s++) {
        const Sentence *sentence = &g_array_index(sentences, Sentence, s);
        for (uint32_t i = 0; for_chunker && i < sentence->morpheme_count; i++)
            count_use(uses, sentence->morphemes[i].entry, PLACE_CHUNKER, weight);
        for (uint32_t b = 0; !for_chunker && b < sentence->bunsetsu_count; b++) {
            PlacedWord words[MOST_PLACED_WORDS];
            uint32_t count = place_words(sentence->morphemes, &sentence->bunsetsu[b], words);
            for (uint32_t i = 0; i < count; i++)
                count_use(uses, words[i].entry, words[i].place, weight);
        }
    }
}

static int by_key(const void *first, const void *second)
{
    const Feature *a = first;
    const Feature *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

static int commonest_first(const void *first, const void *second)
{
    const Feature *a = first;
    const Feature *b = second;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count) : by_key(a, b);
}

/* Every feature that occurs, as Feature. */
static GArray *count_features(const GArray *exact, const GArray *rough, bool for_chunker)
{
    g_auto(Map) uses = MAP_OF(Use);
    count_uses(&uses, exact, for_chunker, 1);
    count_uses(&uses, rough, for_chunker, ROUGH_WEIGHT);
    g_auto(Map) features = MAP_OF(Feature);
    for (uint32_t u = 0; u < uses.count; u++) {
        const Use *use = map_value_at(&uses, u);
        uint32_t keys[MOST_TRAITS];
        for (uint32_t i = entry_features(use->entry, use->place, keys); i-- > 0;) {
            Feature *feature = map_insert(&features, hash_join(0, keys[i]), NULL);
            *feature = (Feature){keys[i], feature->count + use->count};
        }
    }
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Feature));
    for (uint32_t i = 0; i < features.count; i++)
        g_array_append_vals(list, map_value_at(&features, i), 1);
    return list;
}

/* The rarer a feature is, the more often training leaves it out, so that the networks learn to do
 * without a word that they have not seen, and do not learn the treebank by heart. */
const float *choose_features(MatrixName table, const GArray *exact, const GArray *rough,
                             Arena *arena, FeatureIndex *vocabulary)
{
    Policy policy = table == CHUNK_FEATURES ? CHUNK_POLICY : BUNSETSU_POLICY;
    float sentences = (float)exact->len + ROUGH_WEIGHT * (float)rough->len;
    g_autoptr(GArray) list = count_features(exact, rough, table == CHUNK_FEATURES);
    g_array_sort(list, commonest_first);
    guint count = MIN(list->len, policy.most_features);
    while (count && g_array_index(list, Feature, count - 1).count < policy.least_share * sentences)
        count--;
    g_array_sort(g_array_set_size(list, count), by_key);
    uint32_t *keys = ARENA_NEW(arena, uint32_t, count + 1);
    float *chances = ARENA_NEW0(arena, float, FIXED_ROWS + count);
    float rare = policy.rare_share * sentences;
    for (guint i = 0; i < count; i++) {
        const Feature *feature = &g_array_index(list, Feature, i);
        keys[i] = GUINT32_TO_LE(feature->key);
        chances[FIXED_ROWS + i] =
            policy.least_chance + (1 - policy.least_chance) * rare / (rare + feature->count);
    }
    feature_index_init(vocabulary, (const char *)keys, count);
    return chances;
}
