/* The renderers, one for each format. None changes a number or an order. */
#pragma once

#include "output/answer/output.h"

typedef void Renderer(const JitaiAnswer *answer, Output *output);

Renderer render_table;
Renderer render_tsv;
Renderer render_csv;
Renderer render_jsonl;
Renderer render_json;
Renderer render_xlsx;
Renderer render_dot;
Renderer render_graphml;
Renderer render_codebook;

typedef struct {
    const char *name;
    Renderer *render;
    Audience audience; /* whose cells it reads */
    bool has_notes;    /* else they go to the observer */
    bool streams;      /* more rows may follow it */
} AnswerFormat;

/* NULL names the table for people. `extras` allows FOR_GRAPHS or FOR_CODEBOOK. */
const AnswerFormat *answer_format_named(const char *name, Audience extras, JitaiError **error);

/* Whether its rows are the edges of a graph. */
bool answer_is_graph(const JitaiAnswer *answer);

/* `layout` may be NULL. */
bool answer_write(const JitaiAnswer *answer, const JitaiLayout *layout, const JitaiSink *sink,
                  const JitaiObserver *observer, JitaiError **error);

/* Appends the rows to those of an earlier answer with the same tables, in a format that streams. */
void answer_render_more(const JitaiAnswer *answer, const AnswerFormat *format, GString *out);

bool answer_write_rows(const JitaiAnswer *answer, const JitaiRowSink *sink,
                       const JitaiObserver *observer, JitaiError **error);
