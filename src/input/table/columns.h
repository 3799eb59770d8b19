/* Names a table's columns, and chooses those that hold the text. */
#pragma once

#include "base/intern.h"
#include "input/reading.h"
#include "input/table/header.h"

typedef struct {
    Text name;    /* distinct; a column without one is called "column 6" */
    Text heading; /* as the header has it; in a header of two rows, the lower */
    Text group;   /* the merged heading above that */
    bool is_text;
    PartRole role; /* of a text column */
    bool holds_prose;
    size_t prose_bytes;
} TableColumn;

struct TableColumns {
    GArray *all; /* of TableColumn */
    Interner names;
    GArray *text; /* the numbers of the text columns, by role and then as named */
    int id;       /* the column that evidence cites, or -1 */
    GString *text_names;
};

TableColumns columns_create(void);
void columns_free(TableColumns *columns);

static inline TableColumn *column_at(const TableColumns *columns, uint32_t number)
{
    return &g_array_index(columns->all, TableColumn, number);
}

static inline TableColumn *text_column_at(const TableColumns *columns, guint index)
{
    return column_at(columns, g_array_index(columns->text, uint32_t, index));
}

/* The number of the column with that name, which is added if it is new. */
uint32_t columns_number(TableColumns *columns, Text name);

/* Adds columns up to `count`, named by the rows of `header`. */
void columns_extend(TableColumns *columns, uint32_t count, TableRows header);

/* Sets holds_prose and prose_bytes, and returns how many columns hold prose. */
uint32_t columns_mark_prose(TableColumns *columns, TableRows body);

/* Follows the options, or else finds the prose in `body`, and tells the user. */
bool columns_choose(TableColumns *columns, TableRows body, CorpusReading *reading,
                    JitaiError **error);
