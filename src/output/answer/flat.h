/* An answer's rows with one plain value in each cell, as a spreadsheet needs them. */
#pragma once

#include "answer/answer.h"

/* A list or a record as one text in valid UTF-8, with `separator` between items; any other value as
 * it is. */
Datum flat_value(const AnswerColumn *column, Datum datum, const char *separator, Arena *arena);

typedef struct {
    AnswerColumn *columns;
    uint32_t column_count;
    Datum *cells; /* of the row in hand */
    Arena arena;

    GPtrArray *tables;
    bool for_people;
    uint32_t table;
    uint32_t row;
} FlatRows;

/* The rows of all tables for such programs. */
FlatRows flat_rows(const JitaiAnswer *answer);

/* The rows of one table, with the columns that people see, named by their headings. */
FlatRows flat_rows_for_people(const AnswerTable *table);

/* Moves on to the next row, whose texts live in `arena`. */
bool flat_rows_next(FlatRows *rows, Arena *arena);

void flat_rows_clear(FlatRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlatRows, flat_rows_clear)
