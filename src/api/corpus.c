/* The public functions that say which documents to read. */
#include <errno.h>
#include <unistd.h>

#include "input/bytes/encoding.h"
#include "input/corpus_handle.h"
#include "input/pages/passages.h"
#include "input/source.h"
#include "preview/preview.h"

enum {
    MOST_PREVIEWED_ROWS = 1000,
};

static const char *keep(JitaiCorpus *corpus, const char *string)
{
    if (!string)
        return NULL;
    g_autofree char *valid = encoding_decode_name(string);
    return g_string_chunk_insert(corpus->strings, valid);
}

static const char *const *keep_list(JitaiCorpus *corpus, const char *const *list)
{
    if (!list || !*list)
        return NULL;
    const char **copy = g_new0(const char *, g_strv_length((char **)list) + 1);
    for (size_t i = 0; list[i]; i++)
        copy[i] = keep(corpus, list[i]);
    return copy;
}

JitaiCorpus *jitai_corpus_create(const JitaiCorpusOptions *options, JitaiError **error)
{
    JitaiCorpusOptions given = options ? *options : (JitaiCorpusOptions){0};
    if ((given.format && !source_format_check(given.format, error)) ||
        (given.unit && !unit_check(given.unit, error)) ||
        (given.encoding && !encoding_check(given.encoding, error)))
        return NULL;
    JitaiCorpus *corpus = g_new(JitaiCorpus, 1);
    *corpus = (JitaiCorpus){given, g_string_chunk_new(64), g_ptr_array_new_with_free_func(g_free),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    corpus->options.format = keep(corpus, given.format);
    corpus->options.encoding = keep(corpus, given.encoding);
    corpus->options.columns = keep_list(corpus, given.columns);
    corpus->options.cause_columns = keep_list(corpus, given.cause_columns);
    corpus->options.measure_columns = keep_list(corpus, given.measure_columns);
    corpus->options.id_column = keep(corpus, given.id_column);
    corpus->options.unit = keep(corpus, given.unit);
    corpus->options.sheet = keep(corpus, given.sheet);
    return corpus;
}

void jitai_corpus_destroy(JitaiCorpus *corpus)
{
    if (!corpus)
        return;
    g_clear_pointer(&corpus->added, added_destroy);
    file_close(corpus->standard_input);
    g_ptr_array_unref(corpus->paths);
    g_hash_table_unref(corpus->names);
    g_free((void *)corpus->options.columns);
    g_free((void *)corpus->options.cause_columns);
    g_free((void *)corpus->options.measure_columns);
    g_string_chunk_free(corpus->strings);
    g_free(corpus);
}

bool jitai_corpus_add_path(JitaiCorpus *corpus, const char *path, JitaiError **error)
{
    if (strcmp(path, "-") != 0 && access(path, R_OK))
        return FAIL_AT(error, JITAI_ERROR_FILE, path, 0, "can't be opened: %s.",
                       translate_errno(errno));
    g_ptr_array_add(corpus->paths, g_strdup(path));
    return true;
}

bool jitai_corpus_add_document(JitaiCorpus *corpus, const char *name, const char *text, size_t size,
                               const JitaiField *fields, size_t field_count, JitaiError **error)
{
    JitaiPart whole = {JITAI_PART_TEXT, NULL, text, size};
    return jitai_corpus_add_row(corpus, name, &whole, 1, fields, field_count, error);
}

bool jitai_corpus_add_row(JitaiCorpus *corpus, const char *name, const JitaiPart *parts,
                          size_t part_count, const JitaiField *fields, size_t field_count,
                          JitaiError **error)
{
    if (!corpus->added) {
        corpus->added = added_create();
        g_ptr_array_add(corpus->paths, NULL);
    }
    return added_append(corpus->added, (AddedRow){name, parts, part_count, fields, field_count},
                        error);
}

JitaiAnswer *jitai_corpus_preview(JitaiCorpus *corpus, unsigned rows, JitaiError **error)
{
    return preview_create(corpus, MIN(rows, MOST_PREVIEWED_ROWS), error);
}
