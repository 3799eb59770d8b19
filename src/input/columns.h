/* Names a table's columns, and chooses those that hold the text. */
#pragma once

#include "base/intern.h"
#include "input/header.h"
#include "input/reading.h"

typedef struct {
    Text name;    /* distinct; a column without one is called "column 6" */
    Text heading; /* as the header has it; in a header of two rows, the lower */
    Text group;   /* the merged heading above that */
    bool is_text;
    PartRole role; /* of a text column */
    bool holds_prose;
} Column;

typedef struct {
    GArray *all; /* of Column */
    Interner names;
    GArray *text; /* the numbers of the text columns, by role and then as named */
    int id;       /* the column that evidence cites, or -1 */
    GString *text_names;
} Columns;

Columns columns_create(void);
void columns_free(Columns *columns);

static inline Column *column_at(const Columns *columns, uint32_t number)
{
    return &g_array_index(columns->all, Column, number);
}

static inline Column *text_column_at(const Columns *columns, guint index)
{
    return column_at(columns, g_array_index(columns->text, uint32_t, index));
}

/* The number of the column with that name, which is added if it is new. */
uint32_t columns_number(Columns *columns, Text name);

/* Adds columns up to `count`, named by the rows of `header`. */
void columns_extend(Columns *columns, uint32_t count, Rows header);

/* Follows the options, or else finds the prose in `body`, and tells the user. */
bool columns_choose(Columns *columns, Rows body, Reading *reading, JitaiError **error);
