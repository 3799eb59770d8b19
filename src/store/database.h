/* SQLite with one place for its errors. The first failure sticks: later statements do nothing and
 * give no rows, so a run of them needs one database_check at its end. */
#pragma once

#include <sqlite3.h>

#include "base/error.h"
#include "base/text.h"

typedef struct SealWatch SealWatch;

typedef struct {
    sqlite3 *handle;
    char *name; /* the file as the user knows it */
    JitaiError *error;
    SealWatch *watch; /* NULL unless its pages are checked */
} Database;

Database *database_open(const char *path, const char *name, int flags, JitaiError **error);
void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

/* Reports the failure, if there was one, and clears it. */
bool database_check(Database *database, JitaiError **error);

/* Records that something read from the file makes no sense. */
void database_fail_damaged(Database *database);

void database_execute(Database *database, const char *script);

/* The same with a format for sqlite3_mprintf, in which "%w" is a name and %Q a string. */
void database_format(Database *database, const char *format, ...);

typedef struct {
    Database *database;
    sqlite3_stmt *handle;
} Statement;

Statement statement_prepare(Database *database, const char *sql);
void statement_clear(Statement *statement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Statement, statement_clear)

typedef struct {
    int type; /* SQLITE_INTEGER and its like */
    int64_t integer;
    double real;
    Text bytes;
} Value;

#define INTEGER(value) ((Value){SQLITE_INTEGER, .integer = (int64_t)(value)})
#define REAL(value) ((Value){SQLITE_FLOAT, .real = (value)})
#define STRING(text) ((Value){SQLITE_TEXT, .bytes = (text)})
#define BLOB(text) ((Value){SQLITE_BLOB, .bytes = (text)})
#define NOTHING ((Value){SQLITE_NULL})

/* Starts the statement again with these values, whose strings must last until it is done. */
void statement_bind(Statement *statement, const Value *values, size_t count);
#define BIND(statement, ...)                                                                       \
    statement_bind(statement, (Value[]){__VA_ARGS__},                                              \
                   sizeof((Value[]){__VA_ARGS__}) / sizeof(Value))

/* Whether it gave a row. */
bool statement_step(Statement *statement);
#define RUN(statement, ...) (BIND(statement, __VA_ARGS__), statement_step(statement))

static inline int64_t column_integer(const Statement *statement, int column)
{
    return sqlite3_column_int64(statement->handle, column);
}

static inline double column_real(const Statement *statement, int column)
{
    return sqlite3_column_double(statement->handle, column);
}

/* A string or blob, valid until the next step; empty for NULL. */
Text column_text(const Statement *statement, int column);

/* The first column of the first row, or 0. */
int64_t database_integer(Database *database, const char *sql);

/* Runs `insert` on `to` with each row of a bound statement, which may be another database's. */
void statement_copy(Statement *select, Database *to, const char *insert);
