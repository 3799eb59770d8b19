/* The paragraphs and tables of HTML, Word or PDF as documents. A page whose prose stands in the
 * rows of a table is read as that table. */
#pragma once

#include "input/pages/passages.h"
#include "input/pages/survey.h"
#include "input/table/cell_grid.h"

typedef struct {
    uint32_t columns;
    uint32_t rows;
    bool continues; /* it is a further row of the cell above */
} CellSpan;

typedef struct {
    /* A format fills these: the current paragraph, and where it begins. */
    GString *text;
    uint64_t page;
    uint64_t number;

    Passages *passages;
    PageSurvey *survey; /* in the first walk only */
    int depth;          /* how many tables are open */
    int table_depth;    /* of those that are read as rows; 0 for none */
    CellGrid *grid;
    GString *cell;
    bool in_cell;
    CellSpan span;
    uint64_t row_count;
    uint64_t *covered_until; /* for each column, the first row below its last cell */
    uint64_t left_out;       /* paragraphs of prose outside the table */
} Flow;

typedef struct {
    /* Goes through the file from its start. It is called twice. */
    bool (*walk)(Flow *flow, void *user_data, JitaiError **error);
    void *user_data;
    bool printed; /* Word and PDF, where a file is often one report */
} FlowFormat;

bool flow_read(CorpusReading *reading, InputFile *file, FlowFormat format, JitaiError **error);

/* Fails if the current paragraph is past the limit. */
bool flow_check(const Flow *flow, JitaiError **error);

bool flow_end_paragraph(Flow *flow, JitaiError **error);

typedef enum {
    FLOW_TABLE,
    FLOW_ROW,
    FLOW_CELL,
} FlowLevel;

/* A table, a row or a cell opens or closes, which also ends the paragraph. */
bool flow_mark(Flow *flow, FlowLevel level, bool opens, JitaiError **error);

/* Of the cell that was last opened. Any span is safe to give. */
void flow_span(Flow *flow, CellSpan span);
