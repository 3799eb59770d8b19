/* Which of the user's own models and words an analysis used. */
#pragma once

#include "records/kept_trees.h"

typedef enum {
    MODEL_PARSER,
    MODEL_ROLES,
    MODEL_WORDS,
    MODEL_COUNT,
} ModelOption;

typedef struct {
    uint64_t checksums[MODEL_COUNT]; /* 0 for what is built in */
} OwnModels;

static inline bool own_models_equal(OwnModels a, OwnModels b)
{
    return !memcmp(a.checksums, b.checksums, sizeof a.checksums);
}

static inline bool own_models_any(OwnModels models)
{
    return !own_models_equal(models, (OwnModels){0});
}

/* The marks that stand in for the models where they are not at hand. */
static inline unsigned own_models_marks(OwnModels models)
{
    return (models.checksums[MODEL_ROLES] ? MARK_ROLES : 0) |
           (models.checksums[MODEL_WORDS] ? MARK_NOUNS : 0);
}
