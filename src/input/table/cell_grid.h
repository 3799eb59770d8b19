/* A table whose cells arrive one by one, and may be merged: a sheet, or a table in a page. */
#pragma once

#include "input/table/merges.h"
#include "input/table/table.h"

typedef struct {
    CorpusReading *reading;
    InputFile *file; /* it answers for what merged and shared cells expand to */
    TableReader *table;
    Merges merges;
    RowBuilder row;
    const char *fault; /* what makes the current row a bad record */
    bool hides_columns;
} CellGrid;

CellGrid *cell_grid_create(CorpusReading *reading, InputFile *file);
void cell_grid_destroy(CellGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellGrid, cell_grid_destroy)

bool cell_grid_end_row(CellGrid *grid, uint64_t number, bool hidden, JitaiError **error);
