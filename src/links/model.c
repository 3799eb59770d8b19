/* Lays out, stores and loads the link model. */
#include "links/model.h"

static const ModelKind KIND = {"links", 1};

void link_model_lay_out(LinkModel *model)
{
    static const uint32_t widths[CUE_TABLE_COUNT] = {BUNSETSU_WIDTH, PAIR_WIDTH, THING_WIDTH};
    Matrix *matrices = model->matrices;
    for (int i = 0; i < CUE_TABLE_COUNT; i++)
        matrices[i] = (Matrix){MATRIX_TABLE, model->features[i].count, widths[i]};
    matrices[MEANING_LAYER] = (Matrix){MATRIX_LAYER, MEANING_WIDTH, BUNSETSU_WIDTH};
    sequence_lay_out(&matrices[READING_LAYERS]);
    matrices[PAIR_LAYER] = (Matrix){MATRIX_LAYER, CONTEXT_WIDTH, sizeof(PairParts) / sizeof(float)};
    matrices[NODE_LAYER] = (Matrix){MATRIX_LAYER, CONTEXT_WIDTH, sizeof(NodeParts) / sizeof(float)};
    matrices[BOND_OUTPUT] = (Matrix){MATRIX_TABLE, BOND_COUNT, PAIR_WIDTH};
    matrices[THING_OUTPUT] = (Matrix){MATRIX_TABLE, 1, THING_WIDTH};
}

LinkModel *link_model_open(const char *path, JitaiError **error)
{
    g_autoptr(LinkModel) model = g_new0(LinkModel, 1);
    if (!model_file_open(&model->file, KIND, path, builtin_link_model(), error))
        return NULL;
    ByteReader reader = {model->file.payload};
    for (int i = 0; i < CUE_TABLE_COUNT; i++)
        feature_index_read(&model->features[i], &reader);
    link_model_lay_out(model);
    for (int i = 0; i < LINK_MATRIX_COUNT; i++)
        matrix_read(&model->matrices[i], &reader);
    if (!reader.failed && !reader.rest.size)
        return g_steal_pointer(&model);
    error_set(error, JITAI_ERROR_MODEL, path, 0, "the link model is damaged. Build jitai again.");
    return NULL;
}

bool link_model_save(const LinkModel *model, const char *path, JitaiError **error)
{
    g_autoptr(GString) out = g_string_new("");
    for (int i = 0; i < CUE_TABLE_COUNT; i++)
        feature_index_write(&model->features[i], out);
    for (int i = 0; i < LINK_MATRIX_COUNT; i++)
        matrix_write(&model->matrices[i], out);
    return model_file_save(KIND, text_of_buffer(out), path, error);
}

void link_model_close(LinkModel *model)
{
    if (!model)
        return;
    for (int i = 0; i < LINK_MATRIX_COUNT; i++)
        matrix_free(&model->matrices[i]);
    model_file_close(&model->file);
    g_free(model);
}
