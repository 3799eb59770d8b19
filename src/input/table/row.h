/* A row of a table, a sheet or a JSON file. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "base/error.h"

typedef struct {
    uint32_t column; /* from 0, below LIMIT_COLUMNS */
    Text text;
} TableCell;

typedef struct {
    uint64_t number;        /* what evidence cites */
    const TableCell *cells; /* those that are not blank, each column once */
    uint32_t count;
    uint32_t width;     /* how many cells it was written with, blank ones too */
    uint32_t inherited; /* further cells, after `count`, that are merged down from a row above */
    bool hidden;
} TableRow;

typedef struct {
    const TableRow *rows;
    size_t count;
} TableRows;

/* Empty if the cell is blank. */
static inline Text row_text(const TableRow *row, uint32_t column)
{
    if (column < row->count && row->cells[column].column == column)
        return row->cells[column].text;
    for (uint32_t i = 0; i < row->count; i++) {
        if (row->cells[i].column == column)
            return row->cells[i].text;
    }
    return TEXT("");
}

/* A row whose cells arrive one by one. */
typedef struct {
    Arena arena;
    GArray *cells;
    uint32_t width; /* the column of the next cell */
    size_t bytes;
} RowBuilder;

RowBuilder row_builder_create(void);
void row_builder_free(RowBuilder *builder);
void row_builder_clear(RowBuilder *builder);

/* Copies `text` into the next column, unless it is blank or past a limit. */
void row_builder_add(RowBuilder *builder, Text text);

/* Fails, naming `path` and `line`, if the row is past a limit. */
bool row_builder_check(const RowBuilder *builder, const char *path, uint64_t line,
                       JitaiError **error);

/* It lasts until the builder is cleared. */
TableRow row_builder_row(const RowBuilder *builder, uint64_t number);
