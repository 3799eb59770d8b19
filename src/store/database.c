/* SQLite with one place for its errors. */
#include "store/database.h"

void database_fail_damaged(Database *database)
{
    error_set(&database->error, JITAI_ERROR_STORE, database->name, 0,
              "the knowledge base is damaged or cut short. Restore a copy, or mine it again.");
}

static void note_result(Database *database, int code)
{
    int cause = sqlite3_system_errno(database->handle);
    switch (code) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        break;
    case SQLITE_CORRUPT:
        database_fail_damaged(database);
        break;
    case SQLITE_NOTADB:
        error_set(&database->error, JITAI_ERROR_STORE, database->name, 0,
                  "this is no jitai knowledge base. Make one with `jitai mine`.");
        break;
    case SQLITE_BUSY:
        error_set(&database->error, JITAI_ERROR_STORE, database->name, 0,
                  "another program has the knowledge base open. Close it there, and try again.");
        break;
    case SQLITE_NOMEM:
        error_set(&database->error, JITAI_ERROR_LIMIT, database->name, 0, OUT_OF_MEMORY);
        break;
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
    case SQLITE_FULL:
        error_set(&database->error, JITAI_ERROR_FILE, database->name, 0, "%s.",
                  code == SQLITE_FULL ? translate("database or disk is full")
                  : cause             ? translate_errno(cause)
                                      : sqlite3_errstr(code));
        break;
    default:
        error_set(&database->error, JITAI_ERROR_STORE, database->name, 0,
                  "the knowledge base can't be used: %s.", sqlite3_errmsg(database->handle));
    }
}

Database *database_open(const char *path, const char *name, int flags, JitaiError **error)
{
    Database *database = g_new0(Database, 1);
    database->name = g_strdup(name);
    /* An absolute path can't be taken for ":memory:" or a URI. */
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    note_result(database,
                sqlite3_open_v2(absolute, &database->handle, flags | SQLITE_OPEN_NOMUTEX, NULL));
    if (!database_check(database, error))
        g_clear_pointer(&database, database_close);
    return database;
}

void database_close(Database *database)
{
    if (!database)
        return;
    sqlite3_close_v2(database->handle);
    jitai_error_destroy(database->error);
    g_free(database->watch);
    g_free(database->name);
    g_free(database);
}

bool database_check(Database *database, JitaiError **error)
{
    return !database->error || error_pass(error, g_steal_pointer(&database->error));
}

void database_execute(Database *database, const char *script)
{
    if (!database->error)
        note_result(database, sqlite3_exec(database->handle, script, NULL, NULL, NULL));
}

void database_format(Database *database, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *script = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    if (script)
        database_execute(database, script);
    else
        note_result(database, SQLITE_NOMEM);
    sqlite3_free(script);
}

Statement statement_prepare(Database *database, const char *sql)
{
    Statement statement = {database};
    if (!database->error)
        note_result(database,
                    sqlite3_prepare_v2(database->handle, sql, -1, &statement.handle, NULL));
    return statement;
}

void statement_clear(Statement *statement)
{
    sqlite3_finalize(g_steal_pointer(&statement->handle));
}

static int bind_value(sqlite3_stmt *handle, int place, Value value)
{
    const char *data = value.bytes.size ? value.bytes.data : "";
    switch (value.type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(handle, place, value.integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(handle, place, value.real);
    case SQLITE_TEXT:
        return sqlite3_bind_text64(handle, place, data, value.bytes.size, SQLITE_STATIC,
                                   SQLITE_UTF8);
    case SQLITE_BLOB:
        return sqlite3_bind_blob64(handle, place, data, value.bytes.size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(handle, place);
    }
}

void statement_bind(Statement *statement, const Value *values, size_t count)
{
    sqlite3_reset(statement->handle);
    for (size_t i = 0; i < count && statement->handle; i++) {
        int code = bind_value(statement->handle, (int)i + 1, values[i]);
        if (code != SQLITE_OK)
            note_result(statement->database, code);
    }
}

bool statement_step(Statement *statement)
{
    if (statement->database->error || !statement->handle)
        return false;
    int code = sqlite3_step(statement->handle);
    note_result(statement->database, code);
    return code == SQLITE_ROW;
}

Text column_text(const Statement *statement, int column)
{
    const char *data = sqlite3_column_blob(statement->handle, column);
    return (Text){data ? data : "", (size_t)sqlite3_column_bytes(statement->handle, column)};
}

int64_t database_integer(Database *database, const char *sql)
{
    g_auto(Statement) statement = statement_prepare(database, sql);
    return statement_step(&statement) ? column_integer(&statement, 0) : 0;
}

void statement_copy(Statement *select, Database *to, const char *insert)
{
    g_auto(Statement) copy = statement_prepare(to, insert);
    while (!to->error && statement_step(select)) {
        sqlite3_reset(copy.handle);
        for (int i = 0; i < sqlite3_column_count(select->handle); i++)
            note_result(to, sqlite3_bind_value(copy.handle, i + 1,
                                               sqlite3_column_value(select->handle, i)));
        statement_step(&copy);
    }
}
