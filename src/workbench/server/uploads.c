/* The files that the page has sent. */
#include "workbench/server/uploads.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "input/corpus_handle.h"

static void upload_clear(Upload *upload)
{
    if (upload->number)
        close(upload->descriptor);
    g_free(upload->name);
    *upload = (Upload){0};
}

void uploads_clear(Uploads *uploads)
{
    for (size_t i = 0; i < MOST_UPLOADS; i++)
        upload_clear(&uploads->files[i]);
}

uint32_t uploads_add(Uploads *uploads, int descriptor, const char *name)
{
    uint32_t number = ++uploads->count;
    Upload *upload = &uploads->files[number % MOST_UPLOADS];
    upload_clear(upload);
    g_autofree char *last = g_path_get_basename(name && *name ? name : "upload");
    *upload = (Upload){number, descriptor, g_utf8_make_valid(last, -1)};
    return number;
}

static Upload *find(Uploads *uploads, const char *digits)
{
    guint64 number = g_ascii_strtoull(digits, NULL, 10);
    Upload *upload = &uploads->files[number % MOST_UPLOADS];
    return number && upload->number == number ? upload : NULL;
}

void uploads_discard(Uploads *uploads, Parameters *parameters)
{
    for (const char *const *file = parameter_list(parameters, "file"); file && *file; file++) {
        Upload *upload = find(uploads, *file);
        if (upload)
            upload_clear(upload);
    }
}

static bool add_file(UploadedCorpus *uploaded, const Upload *upload, JitaiError **error)
{
    if (!upload)
        return FAIL(error, JITAI_ERROR_USAGE, "a file is no longer here. Choose it again.");
    int descriptor = fcntl(upload->descriptor, F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0)
        return FAIL_AT(error, JITAI_ERROR_FILE, upload->name, 0, "%s.", translate_errno(errno));
    g_array_append_val(uploaded->descriptors, descriptor);
    char *path = g_strdup_printf("/proc/self/fd/%d", descriptor);
    g_ptr_array_add(uploaded->corpus->paths, path);
    g_hash_table_insert(uploaded->corpus->names, g_strdup(path), g_strdup(upload->name));
    if (!uploaded->first_name)
        uploaded->first_name = g_strdup(upload->name);
    return true;
}

bool uploaded_corpus_open(UploadedCorpus *uploaded, Uploads *uploads, Parameters *parameters,
                          JitaiError **error)
{
    JitaiCorpusOptions options = {
        .encoding = parameter(parameters, "encoding"),
        .sheet = parameter(parameters, "sheet"),
        .unit = parameter(parameters, "unit"),
        .skip_bad = parameter(parameters, "skip_bad"),
        .columns = parameter_list(parameters, "text"),
        .cause_columns = parameter_list(parameters, "cause"),
        .measure_columns = parameter_list(parameters, "measure"),
        .id_column = parameter(parameters, "id"),
    };
    *uploaded = (UploadedCorpus){jitai_corpus_create(&options, error),
                                 g_array_new(FALSE, FALSE, sizeof(int))};
    const char *const *files = parameter_list(parameters, "file");
    bool opened = uploaded->corpus && (files || FAIL(error, JITAI_ERROR_USAGE, "choose a file."));
    for (; opened && *files; files++)
        opened = add_file(uploaded, find(uploads, *files), error);
    return opened;
}

void uploaded_corpus_clear(UploadedCorpus *uploaded)
{
    jitai_corpus_destroy(uploaded->corpus);
    for (guint i = 0; uploaded->descriptors && i < uploaded->descriptors->len; i++)
        close(g_array_index(uploaded->descriptors, int, i));
    g_clear_pointer(&uploaded->descriptors, g_array_unref);
    g_free(uploaded->first_name);
    *uploaded = (UploadedCorpus){0};
}
