/* Finds the documents that say nearly the same as an earlier one. */
#pragma once

#include "store/database.h"

/* Fills the table `copies` from the stored text. */
void copies_find(Database *database);
