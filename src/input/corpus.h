/* Reads the documents of files, folders, archives and standard input. */
#pragma once

#include "base/error.h"
#include "input/document.h"
#include "input/table/row.h"

typedef struct TableColumns TableColumns;

typedef struct {
    /* Announces a source that has documents, before them; returning false skips it. May be NULL. */
    bool (*source)(void *user_data, const Source *source);
    /* The document lasts for the call only. */
    bool (*document)(void *user_data, const Document *document, JitaiError **error);
    void *user_data;
    /* Unless this is NULL, it is shown the start of each table, which is then read no further. */
    void (*table)(void *user_data, const Source *source, const TableColumns *columns,
                  TableRows body);
} CorpusHandler;

/* Streams the corpus to `handler`, in the order added and a folder's files by name. Reports
 * progress in bytes under the stage "reading". */
bool corpus_read(JitaiCorpus *corpus, const CorpusHandler *handler, const JitaiObserver *observer,
                 JitaiError **error);

/* Fails if `output` is one of the files that were added. */
bool corpus_spare(const JitaiCorpus *corpus, const char *output, JitaiError **error);
