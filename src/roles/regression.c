/* Multinomial logistic regression by stochastic gradient descent. liblinear would not do: a
 * correction starts from another model's scores, and each recipe learns at its own pace. */
#include "roles/regression.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/map.h"
#include "roles/weights.h"

typedef struct {
    uint32_t epochs;
    uint32_t least_steps; /* few examples get more epochs */
    float rate;
    double dropout; /* the chance that a step leaves a feature out, so that others stand in */
    /* The kept features count so many times. Below 1 / (1 - dropout), they learn to be enough
     * without the others, as they must be in a sentence that is only similar. */
    float boost;
    int8_t negligible; /* a feature with no weight above this is left out of the model */
} Schedule;

static const Schedule SCHEDULES[FEATURES_COUNT] = {
    [FEATURES_GENERAL] = {100, 20000, 0.15F, 0.5, 2, 5},
    [FEATURES_CORRECTION] = {30, 0, 0.25F, 0.25, 1, 1},
};

typedef struct {
    uint32_t *features; /* positions in the regression's map */
    uint32_t feature_count;
    uint32_t role;
    Scores *start;
} Sample;

struct Regression {
    FeatureSet set;
    Map features; /* of WeightedFeature */
    GArray *samples;
    Arena arena;
};

typedef struct {
    uint32_t position;
    uint32_t key;
    float pace;
} WeightedFeature;

Regression *regression_create(FeatureSet set)
{
    Regression *regression = g_new(Regression, 1);
    *regression =
        (Regression){set, MAP_OF(WeightedFeature), g_array_new(FALSE, FALSE, sizeof(Sample))};
    return regression;
}

void regression_destroy(Regression *regression)
{
    map_free(&regression->features);
    g_array_unref(regression->samples);
    arena_free(&regression->arena);
    g_free(regression);
}

void regression_add(Regression *regression, const Clues *clues, const Scores *start, uint32_t role)
{
    RoleFeatures features;
    make_features(regression->set, clues, &features);
    Sample sample = {ARENA_NEW(&regression->arena, uint32_t, features.count), features.count, role};
    if (start) {
        sample.start = ARENA_NEW(&regression->arena, Scores, 1);
        *sample.start = *start;
    }
    for (uint32_t i = 0; i < features.count; i++) {
        bool added;
        uint32_t key = features.keys[i];
        WeightedFeature *feature = map_insert(&regression->features, hash_join(0, key), &added);
        if (added)
            *feature =
                (WeightedFeature){regression->features.count - 1, key, features.recipes[i]->pace};
        sample.features[i] = feature->position;
    }
    g_array_append_val(regression->samples, sample);
}

/* The weights in training, in natural logarithms: a row of `role_count` for each feature. */
typedef struct {
    const Regression *regression;
    uint32_t role_count;
    float *weights;
    GRand *random;
} Descent;

static float *row_of(const Descent *fit, uint32_t feature)
{
    return fit->weights + (size_t)feature * fit->role_count;
}

static void softmax(float *scores, uint32_t count)
{
    float top = -INFINITY;
    for (uint32_t i = 0; i < count; i++)
        top = MAX(top, scores[i]);
    float sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        scores[i] = expf(scores[i] - top);
        sum += scores[i];
    }
    for (uint32_t i = 0; i < count; i++)
        scores[i] /= sum;
}

static void descend(const Descent *fit, const Sample *sample, float rate, const Schedule *schedule)
{
    static const float limit = (float)MAX_WEIGHT / SCORE_UNIT;
    uint32_t kept[MAX_FEATURES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < sample->feature_count; i++)
        if (g_rand_int(fit->random) >= schedule->dropout * UINT32_MAX)
            kept[count++] = sample->features[i];

    float gradient[MAX_ROLES] = {0};
    for (uint32_t role = 0; sample->start && role < fit->role_count; role++)
        gradient[role] = (float)sample->start->of[role] / SCORE_UNIT;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t role = 0; role < fit->role_count; role++)
            gradient[role] += schedule->boost * row_of(fit, kept[i])[role];
    softmax(gradient, fit->role_count);
    gradient[sample->role] -= 1;

    for (uint32_t i = 0; i < count; i++) {
        const WeightedFeature *feature = map_value_at(&fit->regression->features, kept[i]);
        float step = rate * feature->pace;
        float *row = row_of(fit, kept[i]);
        for (uint32_t role = 0; role < fit->role_count; role++)
            row[role] = CLAMP(row[role] - step * gradient[role], -limit, limit);
    }
}

static bool fit_by_descent(const Descent *fit, const JitaiObserver *observer, JitaiError **error)
{
    const Schedule *schedule = &SCHEDULES[fit->regression->set];
    const GArray *samples = fit->regression->samples;
    uint32_t epochs = MAX(schedule->epochs, schedule->least_steps / samples->len);
    g_autofree uint32_t *order = g_new0(uint32_t, samples->len);
    for (uint32_t epoch = 0; epoch < epochs; epoch++) {
        if (!observer_progress(observer, "training", epoch, epochs, error))
            return false;
        for (uint32_t i = 0; i < samples->len; i++) {
            int32_t other = g_rand_int_range(fit->random, 0, (int32_t)i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        float rate = schedule->rate * (float)(epochs - epoch) / (float)epochs;
        for (uint32_t i = 0; i < samples->len; i++)
            descend(fit, &g_array_index(samples, Sample, order[i]), rate, schedule);
    }
    return true;
}

/* The baseline: each role weighs the logarithm of its count with the particle. The feature that
 * every argument has gives its commonest role one point, which decides for an unseen particle. */
static void fit_by_counting(const Descent *fit)
{
    const GArray *samples = fit->regression->samples;
    for (uint32_t i = 0; i < samples->len; i++) {
        const Sample *sample = &g_array_index(samples, Sample, i);
        for (uint32_t k = 0; k < sample->feature_count; k++)
            row_of(fit, sample->features[k])[sample->role]++;
    }
    for (uint32_t feature = 0; feature < fit->regression->features.count; feature++) {
        float *row = row_of(fit, feature);
        float top = 0;
        for (uint32_t role = 0; role < fit->role_count; role++)
            top = MAX(top, row[role]);
        for (uint32_t role = 0; role < fit->role_count; role++) {
            float lag = MAX(SCORE_UNIT * logf(top / (row[role] + 0.01F)), 2);
            float points = MAX_WEIGHT - (row[role] == top ? 0 : MIN(lag, 2 * MAX_WEIGHT));
            row[role] = (feature ? points : (float)(row[role] == top)) / SCORE_UNIT;
        }
    }
}

static void write_weights(const Descent *fit, GString *out)
{
    const Map *features = &fit->regression->features;
    g_autofree uint32_t *keys = g_new(uint32_t, features->count);
    g_autofree int8_t *values = g_new(int8_t, (size_t)features->count * fit->role_count);
    uint32_t count = 0;
    for (uint32_t feature = 0; feature < features->count; feature++) {
        int8_t *row = values + (size_t)count * fit->role_count;
        bool matters = false;
        for (uint32_t role = 0; role < fit->role_count; role++) {
            row[role] = (int8_t)lrintf(row_of(fit, feature)[role] * SCORE_UNIT);
            matters |= ABS(row[role]) > SCHEDULES[fit->regression->set].negligible;
        }
        keys[count] = ((const WeightedFeature *)map_value_at(features, feature))->key;
        count += matters;
    }
    weights_write(out, keys, values, count, fit->role_count);
}

bool regression_fit(const Regression *regression, uint32_t role_count, GString *out,
                    const JitaiObserver *observer, JitaiError **error)
{
    g_autofree float *weights = g_new0(float, (size_t)regression->features.count *role_count);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Descent fit = {regression, role_count, weights, random};
    if (regression->set == FEATURES_PARTICLE)
        fit_by_counting(&fit);
    else if (!fit_by_descent(&fit, observer, error))
        return false;
    write_weights(&fit, out);
    return true;
}
