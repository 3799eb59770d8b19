/* Opens a knowledge base and reads its settings and records. */
#include "store/store.h"

#include <inttypes.h>

#include "records/stored_text.h"
#include "store/file/seal.h"
#include "store/upgrade/format_1.h"

static const char *const list_names[LIST_COUNT] = {"seeds", "synonyms", "ignore", "codebook",
                                                   "columns"};

int64_t store_format(Database *database)
{
    bool ours = database_integer(database, "PRAGMA application_id") == STORE_APPLICATION_ID;
    return ours ? database_integer(database, "PRAGMA user_version") : 0;
}

static void check_format(Database *database)
{
    int64_t format = store_format(database);
    if (format < 1)
        error_set(&database->error, JITAI_ERROR_STORE, database->name, 0,
                  "this is no jitai knowledge base. Make one with `jitai mine`.");
    else if (format > STORE_FORMAT)
        error_set(&database->error, JITAI_ERROR_STORE, database->name, 0,
                  "the knowledge base has format %" PRId64 " and this jitai reads format %d. "
                  "Upgrade jitai.",
                  format, STORE_FORMAT);
}

/* Only a connection that may write can undo what a crashed tool has left in a journal. */
static void undo_unfinished_write(const char *path)
{
    g_autofree char *journal = g_strconcat(path, "-journal", NULL);
    if (!g_file_test(journal, G_FILE_TEST_EXISTS))
        return;
    g_autoptr(Database) database = database_open(path, path, SQLITE_OPEN_READWRITE, NULL);
    if (database)
        store_format(database);
}

Database *store_open(const char *path, JitaiError **error)
{
    undo_unfinished_write(path);
    g_autoptr(Database) database = database_open(path, path, SQLITE_OPEN_READONLY, error);
    if (!database)
        return NULL;
    sqlite3_busy_timeout(database->handle, STORE_PATIENCE_MS);
    check_format(database);
    seal_watch(database);
    database_execute(database, "PRAGMA trusted_schema = OFF");
    return database_check(database, error) ? g_steal_pointer(&database) : NULL;
}

Text store_setting(Database *database, const char *name, Arena *arena)
{
    g_auto(Statement) select =
        statement_prepare(database, "SELECT value FROM settings WHERE name = ?");
    return arena_copy(arena,
                      RUN(&select, STRING(text_of(name))) ? column_text(&select, 0) : TEXT(""));
}

void store_set(Database *database, const char *name, Value value)
{
    g_auto(Statement) insert = statement_prepare(database, "REPLACE INTO settings VALUES (?, ?)");
    RUN(&insert, STRING(text_of(name)), value);
}

const char *store_schema_names(Database *database, Arena *arena)
{
    if (store_format(database) == 1)
        return format_1_schema_names();
    g_auto(Statement) select =
        statement_prepare(database, "SELECT group_concat(name, ' ') FROM schema_names");
    return statement_step(&select) ? arena_copy(arena, column_text(&select, 0)).data : "";
}

bool store_has_records(Database *database)
{
    return database_integer(database, "SELECT value FROM settings WHERE name = 'records'");
}

static uint32_t number_setting(Database *database, const char *name, Arena *arena)
{
    return (uint32_t)g_ascii_strtoull(store_setting(database, name, arena).data, NULL, 10);
}

Settings store_settings(Database *database, Arena *arena)
{
    Settings settings = {
        .method = method_named(store_setting(database, "method", arena)),
        .iterations = number_setting(database, "iterations", arena),
        .pairs_per_iteration = number_setting(database, "pairs_per_iteration", arena),
        .max_distance = number_setting(database, "max_distance", arena),
    };
    for (int i = 0; i < LIST_COUNT; i++)
        settings.lists[i] = store_setting(database, list_names[i], arena);
    if (settings.method == JITAI_METHOD_UNSET)
        database_fail_damaged(database);
    return settings;
}

void store_set_settings(Database *database, const Settings *settings)
{
    store_set(database, "method", STRING(text_of(method_name(settings->method))));
    store_set(database, "iterations", INTEGER(settings->iterations));
    store_set(database, "pairs_per_iteration", INTEGER(settings->pairs_per_iteration));
    store_set(database, "max_distance", INTEGER(settings->max_distance));
    for (int i = 0; i < LIST_COUNT; i++)
        store_set(database, list_names[i], STRING(settings->lists[i]));
}

bool store_open_block(Database *database, uint32_t document, Arena *arena, Block *block,
                      uint32_t *first_document)
{
    g_auto(Statement) select =
        statement_prepare(database, "SELECT first_document, data FROM blocks "
                                    "WHERE first_document <= ? ORDER BY 1 DESC LIMIT 1");
    if (!RUN(&select, INTEGER(document)))
        return false;
    *first_document = (uint32_t)column_integer(&select, 0);
    Text plain;
    if (block_decompress(column_text(&select, 1), arena, &plain) &&
        block_open(plain, arena, block) && document - *first_document < block->count)
        return true;
    database_fail_damaged(database);
    return false;
}
