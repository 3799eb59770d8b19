/* The envelope around every trained model. */
#include "base/model_file.h"

#include <inttypes.h>

#include "base/bytes.h"
#include "base/hash.h"

enum {
    NAME_SIZE = 48,
};

static void write_name(char name[NAME_SIZE], ModelKind kind)
{
    memset(name, 0, NAME_SIZE);
    g_snprintf(name, NAME_SIZE, "jitai %s model\n", kind.name);
}

static bool read_header(ModelFile *file, ModelKind kind, const char *path, JitaiError **error)
{
    char name[NAME_SIZE];
    write_name(name, kind);
    ByteReader reader = {{g_bytes_get_data(file->bytes, NULL), g_bytes_get_size(file->bytes)}};
    if (!text_equal(bytes_take(&reader, NAME_SIZE), (Text){name, NAME_SIZE}))
        return FAIL_AT(error, JITAI_ERROR_MODEL, path, 0, "this is no jitai %s model.", kind.name);
    uint64_t version = bytes_get_hash(&reader);
    file->checksum = bytes_get_hash(&reader);
    file->payload = reader.rest;
    if (reader.failed || (path && file->checksum != hash_text(file->payload)))
        return FAIL_AT(error, JITAI_ERROR_MODEL, path, 0,
                       "the model is damaged or cut short. Copy or train it again.");
    if (version != kind.version)
        return FAIL_AT(error, JITAI_ERROR_MODEL, path, 0,
                       "the model has format %" PRIu64 " and this jitai reads format %u. "
                       "Upgrade jitai.",
                       version, kind.version);
    return true;
}

bool model_file_open(ModelFile *file, ModelKind kind, const char *path, Text builtin,
                     JitaiError **error)
{
    *file = (ModelFile){0};
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) mapped = path ? g_mapped_file_new(path, FALSE, &cause) : NULL;
    if (cause)
        return FAIL_AT(error, JITAI_ERROR_FILE, path, 0, "can't open the %s model: %s", kind.name,
                       cause->message);
    file->bytes =
        mapped ? g_mapped_file_get_bytes(mapped) : g_bytes_new_static(builtin.data, builtin.size);
    if (!read_header(file, kind, path, error)) {
        model_file_close(file);
        return false;
    }
    if (!path ||
        (builtin.size == g_bytes_get_size(file->bytes) && text_ends_with(builtin, file->payload)))
        file->checksum = 0;
    return true;
}

void model_file_close(ModelFile *file)
{
    g_bytes_unref(file->bytes);
    *file = (ModelFile){0};
}

bool model_file_save(ModelKind kind, Text payload, const char *path, JitaiError **error)
{
    char name[NAME_SIZE];
    write_name(name, kind);
    g_autoptr(GString) out = g_string_new_len(name, NAME_SIZE);
    bytes_put_hash(out, kind.version);
    bytes_put_hash(out, hash_text(payload));
    text_append(out, payload);
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents(path, out->str, (gssize)out->len, &cause))
        return FAIL_AT(error, JITAI_ERROR_FILE, path, 0, "can't save the model: %s",
                       cause->message);
    return true;
}
