/* The knowledge bases that the page may open: the one that was named, or those of a folder. A
 * request only ever picks from this list. */
#pragma once

#include <sys/stat.h>

#include "query/knowledge.h"

typedef struct {
    char *only; /* NULL for those of the working folder */
    JitaiAnalyzer *analyzer;

    /* The one that is open. */
    char *path;
    JitaiKnowledge *knowledge;
    struct stat file;
    GString *outline; /* empty until it is asked for */
} Shelf;

Shelf shelf_create(const char *only, JitaiAnalyzer *analyzer);
void shelf_clear(Shelf *shelf);

/* The names of the bases that exist, in order. */
GPtrArray *shelf_names(const Shelf *shelf);

/* NULL unless `name` is among them. */
char *shelf_path(const Shelf *shelf, const char *name, JitaiError **error);

/* Where a new base goes, named after the file `upload` unless it has a name already. */
char *shelf_new_path(const Shelf *shelf, const char *upload);

/* The base as it is on disk now, whoever has changed it. It lasts until the next call. */
JitaiKnowledge *shelf_open(Shelf *shelf, const char *name, const JitaiObserver *observer,
                           JitaiError **error);
