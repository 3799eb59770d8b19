/* A table whose cells arrive one by one, and may be merged: a sheet, or a table in a page. */
#include "input/table/cell_grid.h"

CellGrid *cell_grid_create(CorpusReading *reading, InputFile *file)
{
    CellGrid *grid = g_new(CellGrid, 1);
    *grid = (CellGrid){reading, file, table_create(reading, '\0'), merges_create(),
                       row_builder_create()};
    return grid;
}

void cell_grid_destroy(CellGrid *grid)
{
    table_destroy(grid->table);
    merges_free(&grid->merges);
    row_builder_free(&grid->row);
    g_free(grid);
}

bool cell_grid_end_row(CellGrid *grid, uint64_t number, bool hidden, JitaiError **error)
{
    const char *name = grid->reading->source.name;
    JitaiError *cause = NULL;
    if (grid->fault)
        error_set(&cause, JITAI_ERROR_INPUT, name, number, "%s", grid->fault);
    row_builder_check(&grid->row, name, number, &cause);
    TableRow row = row_builder_row(&grid->row, number);
    row.hidden = hidden;
    size_t bytes = grid->row.bytes + merges_fill(&grid->merges, &row);
    bool taken = cause ? reading_bad_record(grid->reading, cause, error)
                       : table_add_row(grid->table, &row, error);
    row_builder_clear(&grid->row);
    grid->fault = NULL;
    /* One long string may be used by a million cells. */
    return taken && file_count_expansion(grid->file, bytes, error);
}
