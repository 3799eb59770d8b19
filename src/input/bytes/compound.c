/* The container of xls and doc files, and of any Office file with a password, read with libgsf. */
#include "input/bytes/compound.h"

#include <gsf/gsf.h>

#include "input/bytes/late_library.h"

#define GSF_FUNCTIONS(F)                                                                           \
    F(gsf_input_memory_new)                                                                        \
    F(gsf_infile_msole_new)                                                                        \
    F(gsf_infile_child_by_name) F(gsf_input_size) F(gsf_input_read) F(g_object_unref)

typedef struct {
    GSF_FUNCTIONS(LATE_MEMBER)
} Gsf;

/* NULL if it is damaged. */
static GBytes *read_stream(const Gsf *gsf, GsfInput *stream, size_t file_bytes)
{
    size_t size = (size_t)gsf->gsf_input_size(stream);
    g_autofree guint8 *content = size <= file_bytes ? g_malloc(size + 1) : NULL;
    bool read = content && (!size || gsf->gsf_input_read(stream, size, content));
    gsf->g_object_unref(stream);
    return read ? g_bytes_new_take(g_steal_pointer(&content), size) : NULL;
}

static GBytes *find_stream(const Gsf *gsf, GBytes *whole, const char *const *names, size_t *found)
{
    size_t size;
    const guint8 *bytes = g_bytes_get_data(whole, &size);
    GsfInput *input = gsf->gsf_input_memory_new(bytes, (gsf_off_t)size, FALSE);
    GsfInfile *container = gsf->gsf_infile_msole_new(input, NULL);
    gsf->g_object_unref(input);
    if (!container)
        return NULL;
    GsfInput *stream = NULL;
    for (*found = 0;
         names[*found] && !(stream = gsf->gsf_infile_child_by_name(container, names[*found]));)
        ++*found;
    GBytes *content = stream ? read_stream(gsf, stream, size) : g_bytes_new("", 0);
    gsf->g_object_unref(container);
    return content;
}

static void ignore_message(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                           const char *message G_GNUC_UNUSED, void *user_data G_GNUC_UNUSED)
{
}

GBytes *compound_read(InputFile *file, const char *const *names, size_t *found, JitaiError **error)
{
    static const char *const FUNCTIONS[] = {GSF_FUNCTIONS(LATE_NAME) NULL};
    static const char DOMAIN[] = "libgsf:msole"; /* it would print what it finds damaged */
    Gsf gsf;
    g_autoptr(GBytes) whole = file_load(file, error);
    if (!whole || !late_library_load("libgsf-1.so.114", "libgsf-1-114", FUNCTIONS, &gsf,
                                     file_name(file), error))
        return NULL;
    guint handler = g_log_set_handler(DOMAIN, G_LOG_LEVEL_MASK, ignore_message, NULL);
    GBytes *content = find_stream(&gsf, whole, names, found);
    g_log_remove_handler(DOMAIN, handler);
    if (!content)
        error_set(error, JITAI_ERROR_INPUT, file_name(file), 0,
                  "is an Office file that is damaged or cut short. Save it again.");
    return content;
}
