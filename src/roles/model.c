/* Reads, writes and applies a roles model. */
#include "roles/model.h"

#include "base/hash.h"

static const ModelKind KIND = {"roles", 1};

static void read_layers(RoleModel *model, ByteReader *outer)
{
    model->layer_bytes = bytes_get_text(outer);
    ByteReader reader = {model->layer_bytes};
    do {
        Layer *layer = &model->layers[model->layer_count++];
        layer->features = bytes_get_below(&reader, FEATURES_COUNT);
        layer->weights = weights_read(&reader);
        if (layer->weights.role_count > model->role_count)
            bytes_fail(&reader);
    } while (reader.rest.size && model->layer_count < MAX_LAYERS);
    if (reader.failed || reader.rest.size)
        bytes_fail(outer);
}

static bool read_model(RoleModel *model)
{
    ByteReader reader = {model->file.payload};
    model->role_count = bytes_get_below(&reader, MAX_ROLES + 1);
    for (uint32_t role = 0; role < model->role_count; role++)
        model->roles[role] = read_word(&reader);
    read_layers(model, &reader);
    for (uint32_t left = bytes_get_count(&reader); left && !reader.failed; left--) {
        uint32_t *role = map_insert(&model->taught, bytes_get_hash(&reader), NULL);
        *role = bytes_get_below(&reader, model->role_count);
    }
    if (reader.rest.size)
        model->rules = rule_set_read(&reader, model->role_count);
    return !reader.failed;
}

RoleModel *role_model_open(const char *path, JitaiError **error)
{
    RoleModel *model = g_new0(RoleModel, 1);
    model->taught = MAP_OF(uint32_t);
    if (model_file_open(&model->file, KIND, path, builtin_role_model(), error)) {
        if (read_model(model))
            return model;
        error_set(error, JITAI_ERROR_MODEL, path, 0, "the roles model is damaged. Train it again.");
    }
    role_model_close(model);
    return NULL;
}

void role_model_close(RoleModel *model)
{
    if (!model)
        return;
    rule_set_destroy(model->rules);
    map_free(&model->taught);
    model_file_close(&model->file);
    g_free(model);
}

uint64_t role_model_checksum(const RoleModel *model)
{
    return model->file.checksum;
}

bool role_model_save(const RoleModel *model, const char *path, JitaiError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    bytes_put_number(out, model->role_count);
    for (uint32_t role = 0; role < model->role_count; role++)
        bytes_put_text(out, model->roles[role]);
    bytes_put_text(out, model->layer_bytes);
    bytes_put_number(out, model->taught.count);
    for (uint32_t i = 0; i < model->taught.count; i++) {
        bytes_put_hash(out, map_key_at(&model->taught, i));
        bytes_put_number(out, *(const uint32_t *)map_value_at(&model->taught, i));
    }
    if (model->rules)
        rule_set_write(model->rules, out);
    return model_file_save(KIND, text_of_buffer(out), path, error);
}

/* It goes by the tagger's words, so that width and punctuation make no difference. */
uint64_t taught_key(const Sentence *sentence, const Event *event, const Argument *argument)
{
    uint64_t key = hash_join(event->bunsetsu, argument->bunsetsu);
    for (uint32_t i = 0; i < sentence->morpheme_count; i++)
        if (sentence->morphemes[i].entry->pos != POS_SPECIAL)
            key = hash_join(key, hash_text(sentence->morphemes[i].surface));
    return key;
}

void role_model_apply_layer(const RoleModel *model, uint32_t layer, Clues *clues, Scores *scores,
                            RoleFeatures *features)
{
    if (layer)
        begin_correction(scores, model->roles, model->layers[layer - 1].weights.role_count, clues);
    else
        *scores = (Scores){0};
    make_features(model->layers[layer].features, clues, features);
    weights_add(&model->layers[layer].weights, features, scores);
}

void role_model_score(const RoleModel *model, Clues *clues, Scores *scores)
{
    RoleFeatures features;
    for (uint32_t layer = 0; layer < model->layer_count; layer++)
        role_model_apply_layer(model, layer, clues, scores, &features);
}
