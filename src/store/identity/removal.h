/* Takes documents out of a base that is being made, and numbers the rest without gaps. */
#pragma once

#include "store/database.h"

/* `dropped` holds their ids, in order. */
void remove_documents(Database *database, const GArray *dropped);
