/* A document as every reader hands it on: a row's text, with its other columns. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "text/part.h"

/* How a source's documents are cut into sentences. Knowledge bases store it by number. */
typedef enum {
    CUT_BY_RULES,
    CUT_BY_LINES,
    CUT_BY_TREES, /* which another parser gave */
} SentenceCut;

/* One input: a file, an archive's member, a sheet, standard input, or the documents added. */
typedef struct {
    const char *name;
    uint64_t hash;           /* of its content; the same file twice is one set of documents */
    const char *text_column; /* several are joined by +; empty where there are no columns */
    const char *id_column;   /* the field that tells its reports apart, or NULL */
    SentenceCut cut;
    const char *sheet; /* NULL outside a workbook */
} Source;

/* The names of the sources that are no files. */
#define SOURCE_STANDARD_INPUT "stdin"
#define SOURCE_ADDED "documents"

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
    Text marks; /* what the user's own models once found in it; see records/kept_trees.h */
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
    bool by_line;    /* each line is one sentence */
    uint64_t report; /* unless it is 0, rows in a run with the same value are one report */
    uint64_t row;    /* in its table, whatever its name is; 0 if it is from none */
} Document;

/* A deep copy. */
Document document_copy(const Document *document, Arena *arena);
