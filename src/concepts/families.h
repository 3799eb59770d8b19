/* Rolls a table's rows up into their families. */
#pragma once

#include "concepts/coding.h"

/* Each family becomes one row, whose parts are the rows that it holds. A row of no family stays as
 * it is. The families are those of `whole`, the same table without a filter, so that a filter
 * changes no name. The result lives in `arena` and borrows from both. */
Coding coding_roll_up(const Coding *coding, const Coding *whole, Arena *arena);
