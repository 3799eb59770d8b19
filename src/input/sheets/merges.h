/* The cells of a sheet that are merged over several rows. Only the first row holds the value. */
#pragma once

#include "input/sheets/workbook.h"
#include "input/table/row.h"

typedef struct {
    GArray *ranges; /* by their first rows */
    guint next;     /* the first range that has not begun */
    GArray *held;   /* by column, what the rows below inherit */
    GArray *cells;
} Merges;

Merges merges_create(void);
void merges_free(Merges *merges);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merges, merges_free)

/* A sheet lists its merges after its rows, so this reads it through and rewinds it. */
bool merges_read(Merges *merges, InputFile *sheet, JitaiError **error);

/* Takes each row in turn, and adds the cells that it inherits, which last until the next call.
 * Returns about how many bytes that made. */
size_t merges_fill(Merges *merges, TableRow *row);

/* AB12 is in column 27, counting from 0. */
uint32_t reference_column(Text reference);
