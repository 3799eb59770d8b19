/* The cells of a table that are merged over several rows. Only the first row holds the value. */
#pragma once

#include "input/table/row.h"

typedef struct {
    uint64_t first_row;
    uint64_t last_row;
    uint32_t column;
} MergedRange;

typedef struct {
    GArray *ranges; /* by their first rows */
    guint next;     /* the first range that has not begun */
    GArray *held;   /* by column, what the rows below inherit */
    GArray *cells;
    bool sorted;
} Merges;

Merges merges_create(void);
void merges_free(Merges *merges);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merges, merges_free)

/* In any order before the first row is filled; afterwards, only those of the row to come. */
void merges_add(Merges *merges, MergedRange range);

/* Draws the cell above down into `row`, which is still to be filled. */
void merges_extend(Merges *merges, uint32_t column, uint64_t row);

/* Takes each row in turn, and adds the cells that it inherits, which last until the next call.
 * Returns about how many bytes that made. */
size_t merges_fill(Merges *merges, TableRow *row);
