/* The envelope around every trained model: a 64-byte header with its kind, format version and
 * checksum, so that a wrong, newer or damaged file is refused before its weights are read. */
#pragma once

#include "base/error.h"
#include "base/text.h"

enum {
    MODEL_HEADER_SIZE = 64
};

typedef struct {
    const char *name; /* "parser"; at most 15 bytes */
    uint32_t version;
} ModelKind;

typedef struct {
    GBytes *bytes;
    Text payload;
    uint64_t checksum; /* names the model in a knowledge base; 0 for the built-in one */
} ModelFile;

/* Opens the file at `path`, or `builtin` when `path` is NULL. */
bool model_file_open(ModelFile *file, ModelKind kind, const char *path, Text builtin,
                     JitaiError **error);
void model_file_close(ModelFile *file);

/* The file appears whole or not at all. */
bool model_file_save(ModelKind kind, Text payload, const char *path, JitaiError **error);
