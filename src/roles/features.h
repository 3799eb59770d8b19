/* The features of the linear models: each is a few clues taken together. */
#pragma once

#include "roles/clues.h"
#include "roles/scores.h"

/* Models store these by number. */
typedef enum {
    FEATURES_PARTICLE,   /* the baseline */
    FEATURES_GENERAL,    /* a model that stands alone */
    FEATURES_CORRECTION, /* a user's examples, on top of another model */
    FEATURES_COUNT,
} FeatureSet;

enum {
    RECIPE_CLUES = 3,
    MAX_FEATURES = 64,
};

typedef struct {
    uint8_t clues[RECIPE_CLUES]; /* of ClueKind */
    float pace;                  /* its share of what training moves for one mistake */
} Recipe;

typedef struct {
    uint32_t count;
    uint32_t keys[MAX_FEATURES]; /* never 0 */
    const Recipe *recipes[MAX_FEATURES];
} RoleFeatures;

/* One feature for each recipe of the set whose clues all apply. */
void make_features(FeatureSet set, const Clues *clues, RoleFeatures *features);

/* Turns a model's scores into the start from which a correction works, and sets the clue
 * CLUE_EARLIER_ROLE. `roles` holds `known_count` names; later roles are new to that model. */
void begin_correction(Scores *scores, const Text *roles, uint32_t known_count, Clues *clues);

/* case を + predicate 届ける */
void describe_feature(GString *out, const Recipe *recipe, const Clues *clues);
