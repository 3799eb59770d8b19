/* Changes one of the user's lists in a finished knowledge base. */
#include "store/lists.h"

#include <stdlib.h>

#include "store/file/lock.h"
#include "store/file/seal.h"
#include "store/store.h"

static bool revise_in_place(const char *path, UserList list, ListReviser *revise, void *user_data,
                            JitaiError **error)
{
    g_autoptr(Database) database = database_open(path, path, SQLITE_OPEN_READWRITE, error);
    if (!database)
        return false;
    sqlite3_busy_timeout(database->handle, STORE_PATIENCE_MS);
    store_format(database); /* undoes a killed edit, before its pages could count as damaged */
    seal_watch(database);
    database_execute(database, "PRAGMA trusted_schema = OFF; BEGIN IMMEDIATE");
    g_auto(Arena) arena = {0};
    Settings settings = store_settings(database, &arena);
    g_autoptr(GString) text = g_string_new(NULL);
    text_append(text, settings.lists[list]);
    if (!database_check(database, error) || !revise(text, user_data, error))
        return false;
    settings.lists[list] = text_of_buffer(text);
    store_set_settings(database, &settings);
    database_execute(database, "COMMIT");
    return database_check(database, error);
}

/* The lock keeps out a run that would replace the base by one made from the old list. */
bool store_revise_list(const char *path, UserList list, ListReviser *revise, void *user_data,
                       JitaiError **error)
{
    char *real = realpath(path, NULL);
    WriteLock lock = {0};
    bool revised = write_lock_take(&lock, real ? real : path, path, error) &&
                   revise_in_place(path, list, revise, user_data, error);
    write_lock_release(&lock);
    free(real);
    return revised;
}
