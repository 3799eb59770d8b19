/* A document as every reader hands it on: a row's text, with its other columns. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "text/part.h"

/* One input: a file, an archive's member, a sheet, standard input, or the documents added. */
typedef struct {
    const char *name;
    uint64_t hash;           /* of its content; the same file twice is one set of documents */
    const char *text_column; /* several are joined by +; empty where there are no columns */
} Source;

/* The names of the sources that are no files. */
#define SOURCE_STANDARD_INPUT "stdin"
#define SOURCE_ADDED "documents"

/* Unrelated pipes share names such as /dev/fd/63. */
static inline bool source_is_file(const Source *source)
{
    return strcmp(source->name, SOURCE_STANDARD_INPUT) != 0 &&
           strcmp(source->name, SOURCE_ADDED) != 0 && strcmp(source->name, "/dev/stdin") != 0 &&
           !g_str_has_prefix(source->name, "/dev/fd/");
}

typedef struct {
    Text name; /* distinct within a document; nested JSON fields are joined by dots */
    Text value;
} Field;

typedef struct {
    uint32_t begin; /* in bytes from the start of its sentence */
    int32_t head;   /* -1 for a root; it may point leftward, but never makes a cycle */
} GivenBunsetsu;

/* A sentence as another parser or a treebank cut it. Its tags are not kept: we tag it again. */
typedef struct {
    Text text; /* a slice of the document's text */
    const GivenBunsetsu *bunsetsu;
    uint32_t bunsetsu_count;
} GivenTree;

typedef struct {
    uint64_t record; /* its number in the source, from 1; 0 for a row without text */
    Text name;       /* what evidence cites: reports.csv:12 */
    Text text;       /* valid UTF-8, as written */
    const Field *fields;
    uint32_t field_count;
    const GivenTree *trees; /* NULL for raw text */
    uint32_t tree_count;
    const Part *parts; /* in order; none only in a row without text */
    uint32_t part_count;
} Document;

/* A deep copy. */
Document document_copy(const Document *document, Arena *arena);
