/* Lays out, stores and loads the parser's model. */
#include "syntax/network.h"

static const ModelKind KIND = {"parser", 1};

uint16_t vocabulary_row(const FeatureIndex *vocabulary, uint32_t key)
{
    int32_t position = feature_index_find(vocabulary, key);
    return position < 0 ? ROW_NONE : (uint16_t)(FIXED_ROWS + position);
}

void network_lay_out(Network *network)
{
    Matrix *matrices = network->matrices;
    matrices[CHUNK_FEATURES] =
        (Matrix){MATRIX_TABLE, FIXED_ROWS + network->chunk_vocabulary.count, CHUNK_ROW_WIDTH};
    matrices[CHUNK_OUTPUT] = (Matrix){MATRIX_TABLE, 1, CHUNK_WIDTH};
    matrices[BUNSETSU_FEATURES] =
        (Matrix){MATRIX_TABLE, FIXED_ROWS + network->bunsetsu_vocabulary.count, BUNSETSU_WIDTH};
    sequence_lay_out(&matrices[SEQUENCE_LAYERS]);
    matrices[ARC_LAYER] = (Matrix){MATRIX_LAYER, CONTEXT_WIDTH, PARTS_WIDTH};
    matrices[ARC_FEATURES] = (Matrix){MATRIX_TABLE, ARC_ROW_COUNT, ARC_WIDTH};
    matrices[ARC_OUTPUT] = (Matrix){MATRIX_TABLE, 1, ARC_WIDTH};
}

bool network_open(Network *network, const char *path, JitaiError **error)
{
    *network = (Network){0};
    if (!model_file_open(&network->file, KIND, path, builtin_parser_model(), error))
        return false;
    ByteReader reader = {network->file.payload};
    feature_index_read(&network->chunk_vocabulary, &reader);
    feature_index_read(&network->bunsetsu_vocabulary, &reader);
    network_lay_out(network);
    for (int i = 0; i < MATRIX_COUNT; i++)
        matrix_read(&network->matrices[i], &reader);
    if (reader.failed || reader.rest.size)
        return FAIL_AT(error, JITAI_ERROR_MODEL, path, 0,
                       "the parser model is damaged. Copy or train it again.");
    return true;
}

bool network_save(const Network *network, const char *path, JitaiError **error)
{
    g_autoptr(GString) out = g_string_new("");
    feature_index_write(&network->chunk_vocabulary, out);
    feature_index_write(&network->bunsetsu_vocabulary, out);
    for (int i = 0; i < MATRIX_COUNT; i++)
        matrix_write(&network->matrices[i], out);
    return model_file_save(KIND, text_of_buffer(out), path, error);
}

void network_close(Network *network)
{
    for (int i = 0; i < MATRIX_COUNT; i++)
        matrix_free(&network->matrices[i]);
    model_file_close(&network->file);
}
