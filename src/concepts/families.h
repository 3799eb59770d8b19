/* Rolls a table's rows up into their families. */
#pragma once

#include "concepts/coding.h"

/* Each family becomes one row, whose parts are the rows that it holds. A row of no family stays as
 * it is. The result lives in `arena` and borrows from `coding`. */
Coding coding_roll_up(const Coding *coding, Arena *arena);
