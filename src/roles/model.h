/* What a roles model holds, and its file. */
#pragma once

#include "base/map.h"
#include "base/model_file.h"
#include "roles/roles.h"
#include "roles/rules.h"
#include "roles/weights.h"

enum {
    MAX_LAYERS = 16,
};

typedef struct {
    FeatureSet features;
    Weights weights;
} Layer;

/* An argument that was taught has its role; else two-fork decides where it has an answer, and the
 * layers everywhere else. The first layer stands alone, and each later one corrects the last. */
struct RoleModel {
    ModelFile file;
    Text roles[MAX_ROLES];
    uint32_t role_count;
    Layer layers[MAX_LAYERS];
    uint32_t layer_count;
    Text layer_bytes; /* all the layers, as stored */
    Map taught;       /* from taught_key to a role, as uint32_t */
    RuleSet *rules;   /* NULL unless the method is two-fork */
};

/* Names one argument of one sentence. */
uint64_t taught_key(const Sentence *sentence, const Event *event, const Argument *argument);

/* Writes `layer_bytes`, which holds each layer's FeatureSet and then its weights, not `layers`. */
bool role_model_save(const RoleModel *model, const char *path, JitaiError **error);

/* The scores that the layers give. It changes the clue CLUE_EARLIER_ROLE. */
void role_model_score(const RoleModel *model, Clues *clues, Scores *scores);

/* One step of that, which leaves the layer's features in `features`. */
void role_model_apply_layer(const RoleModel *model, uint32_t layer, Clues *clues, Scores *scores,
                            RoleFeatures *features);

Text builtin_role_model(void);
