/* The tables, views, indexes and triggers that a user has added to a knowledge base. */
#pragma once

#include "store/database.h"

typedef struct UserObjects UserObjects;

/* NULL if the base has none. */
UserObjects *user_objects_find(Database *base);
void user_objects_destroy(UserObjects *objects);

/* Strips a copy of the base of all else, and frees the names that the schema needs. */
void user_objects_isolate(UserObjects *objects, Database *copy, const JitaiObserver *observer);

/* Records which names in a finished base are jitai's. `objects` may be NULL. */
void user_objects_tell_apart(const UserObjects *objects, Database *database);

/* Makes again, outside a transaction, those that went with the tables they were on. */
void user_objects_restore(UserObjects *objects, Database *database, const JitaiObserver *observer);
