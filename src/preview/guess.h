/* Guesses what each column of a table is for. The user confirms it, so names may count. */
#pragma once

#include "input/table/columns.h"

/* For each column "text", "cause", "measure", "outcome", "id", "date" or NULL. Each of the last
 * three is given once at most. The columns' prose has been marked. Free it with g_free. */
const char **guess_uses(const TableColumns *columns, TableRows body);
