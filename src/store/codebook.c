/* Writes the one setting that a finished knowledge base lets change. */
#include "store/codebook.h"

#include "store/store.h"

bool store_save_codebook(const char *path, Text codebook, JitaiError **error)
{
    enum {
        PATIENCE_MS = 10000
    }; /* a question in another process holds the file while it runs */
    g_autoptr(Database) database = database_open(path, path, SQLITE_OPEN_READWRITE, error);
    if (!database)
        return false;
    sqlite3_busy_timeout(database->handle, PATIENCE_MS);
    store_set(database, "codebook", STRING(codebook));
    return database_check(database, error);
}
