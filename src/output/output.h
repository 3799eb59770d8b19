/* Where an answer goes, and in which format. The first failure to write sticks. */
#pragma once

#include "base/error.h"
#include "base/plural.h"
#include "base/print.h"

typedef enum {
    FORMAT_TABLE, /* for people */
    FORMAT_TSV,
    FORMAT_CSV,
    FORMAT_JSONL,
    FORMAT_DOT,
    FORMAT_GRAPHML,
    FORMAT_ROWS, /* cells for a JitaiRowSink */
} Format;

typedef struct {
    Format format;
    unsigned width; /* 0 cuts nothing */
    const JitaiSink *sink;
    const JitaiRowSink *rows;
    const JitaiObserver *observer;
    GString *buffer; /* what is not yet written */
    bool started;    /* something has been written */
    Arena arena;     /* for strings that last as long as the answer */
    JitaiError *error;
} Output;

/* NULL is the table. */
bool format_named(const char *name, bool allow_graphs, Format *format, JitaiError **error);

/* Writes the buffer once it is large. False after a failure. */
bool output_flow(Output *output);

/* Writes the rest and frees the output's memory. */
bool output_finish(Output *output, JitaiError **error);

/* A remark on the answer: a line of a table, and a notice with any other format. */
void output_note(Output *output, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A title, after an empty line; only a table has it. */
void output_heading(Output *output, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* An empty line in a table, unless it would be the first. */
void output_gap(Output *output);

/* Members of a JSON object: each appends a comma, unless it is the first, and "name": value. */
void json_member(GString *out, const char *name);
void json_member_text(GString *out, const char *name, Text text, Arena *arena);
void json_member_integer(GString *out, const char *name, int64_t number);
void json_member_nullable(GString *out, const char *name, Text text, Arena *arena); /* "" is null */
void old_open_list(GString *out, const char *name);

/* Starts an object, after a comma if it follows another in a list. */
void old_open_object(GString *out);
