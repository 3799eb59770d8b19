/* Each page of a knowledge base ends in a hash of itself, which is checked whenever it is read.
 *
 * Other tools carry those bytes along but don't renew them. So the header's change counter is set
 * to a mark, and a file that another tool has since written to goes unchecked until jitai seals it
 * again. */
#pragma once

#include "store/database.h"

/* Makes room for the seals, in an empty database or in the copy that VACUUM INTO will make. */
void seal_reserve(Database *database);

/* Seals a finished file. Sets errno if it fails. */
bool seal_file(int descriptor);

/* From now on a page whose seal is broken reads as damaged, and one that is written is sealed. */
void seal_watch(Database *database);
