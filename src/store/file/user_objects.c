/* The tables, views, indexes and triggers that a user has added to a knowledge base. */
#include "store/file/user_objects.h"

#include "base/arena.h"
#include "store/builtin.h"
#include "store/store.h"
#include "store/upgrade/format_1.h"

typedef struct {
    const char *type;
    const char *name;
    const char *table; /* that an index or a trigger is on */
    const char *sql;
} SchemaObject;

struct UserObjects {
    Arena arena;
    char **own_names;
    bool of_format_1;
    GPtrArray *names; /* the user's, in the new base */
    GArray *dropped;  /* SchemaObjects to make again */
};

static GArray *read_schema(Database *database, Arena *arena)
{
    GArray *objects = g_array_new(FALSE, FALSE, sizeof(SchemaObject));
    g_auto(Statement) select =
        statement_prepare(database, "SELECT type, name, tbl_name, sql FROM sqlite_master "
                                    "WHERE name NOT GLOB 'sqlite_*' ORDER BY rowid");
    while (statement_step(&select)) {
        const char *cells[4];
        for (int i = 0; i < 4; i++)
            cells[i] = arena_copy(arena, column_text(&select, i)).data;
        g_array_append_vals(objects, &(SchemaObject){cells[0], cells[1], cells[2], cells[3]}, 1);
    }
    return objects;
}

static bool is_own(const UserObjects *objects, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_strv_contains((const char *const *)objects->own_names, lower);
}

UserObjects *user_objects_find(Database *base)
{
    UserObjects *objects = g_new(UserObjects, 1);
    *objects = (UserObjects){.of_format_1 = store_format(base) == 1,
                             .names = g_ptr_array_new(),
                             .dropped = g_array_new(FALSE, FALSE, sizeof(SchemaObject))};
    objects->own_names = g_strsplit(store_schema_names(base, &objects->arena), " ", -1);
    g_autoptr(GArray) all = read_schema(base, &objects->arena);
    for (guint i = 0; i < all->len; i++) {
        if (!is_own(objects, g_array_index(all, SchemaObject, i).name))
            return objects;
    }
    user_objects_destroy(objects);
    return NULL;
}

void user_objects_destroy(UserObjects *objects)
{
    arena_free(&objects->arena);
    g_strfreev(objects->own_names);
    g_ptr_array_unref(objects->names);
    g_array_unref(objects->dropped);
    g_free(objects);
}

static bool schema_needs(const char *name)
{
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strdup_printf("^CREATE (TABLE|VIEW|INDEX) %s\\s", escaped);
    g_autofree char *schema = g_strndup(builtin_schema().data, builtin_schema().size);
    return g_regex_match_simple(pattern, schema, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
}

static bool has_name(Database *database, const char *name)
{
    g_auto(Statement) select =
        statement_prepare(database, "SELECT 1 FROM sqlite_master WHERE name = ? COLLATE NOCASE");
    return RUN(&select, STRING(text_of(name)));
}

/* SQLite itself renames a table, in the views and triggers that speak of it too. */
static void give_way(UserObjects *objects, SchemaObject object, Database *copy,
                     const JitaiObserver *observer)
{
    const char *name = object.name;
    while (name == object.name || has_name(copy, name))
        name = arena_join(&objects->arena, TEXT("my_"), text_of(name)).data;
    observer_notice(observer, "%s: your %s \"%s\" is now \"%s\", as jitai needs that name.",
                    copy->name, object.type, object.name, name);
    if (g_str_equal(object.type, "table")) {
        database_format(copy, "ALTER TABLE \"%w\" RENAME TO \"%w\"", object.name, name);
        return;
    }
    g_autofree char *pattern = g_strdup_printf("(?<=\\W)\\Q%s\\E(?=\\W)", object.name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *sql = g_regex_replace_literal(regex, object.sql, -1, 0, name, 0, NULL);
    database_format(copy, "DROP %s \"%w\"; %s", object.type, object.name, sql);
}

/* With writable_schema, a view that no longer works does not stop a renaming. */
static void free_names(UserObjects *objects, Database *copy, const JitaiObserver *observer)
{
    database_execute(copy, "PRAGMA writable_schema = ON");
    g_autoptr(GArray) all = read_schema(copy, &objects->arena);
    for (guint i = 0; i < all->len; i++) {
        SchemaObject object = g_array_index(all, SchemaObject, i);
        if (!is_own(objects, object.name) && schema_needs(object.name))
            give_way(objects, object, copy, observer);
    }
    for (char **name = objects->own_names; objects->of_format_1 && *name; name++) {
        const char *present = format_1_table_now(*name);
        if (present == *name)
            continue;
        database_format(copy, "ALTER TABLE \"%w\" RENAME TO \"%w\"", *name, present);
        g_free(*name);
        *name = g_strdup(present);
    }
    database_execute(copy, "PRAGMA writable_schema = OFF");
}

void user_objects_isolate(UserObjects *objects, Database *copy, const JitaiObserver *observer)
{
    free_names(objects, copy, observer);
    g_autoptr(GArray) all = read_schema(copy, &objects->arena);
    for (guint i = 0; i < all->len; i++) {
        SchemaObject object = g_array_index(all, SchemaObject, i);
        if (is_own(objects, object.name))
            database_format(copy, "DROP %s IF EXISTS \"%w\"", object.type, object.name);
        else if (is_own(objects, object.table))
            g_array_append_val(objects->dropped, object);
        else
            g_ptr_array_add(objects->names, (void *)object.name);
    }
}

void user_objects_tell_apart(const UserObjects *objects, Database *database)
{
    g_auto(Arena) arena = {0};
    g_autoptr(GArray) all = read_schema(database, &arena);
    g_auto(Statement) insert = statement_prepare(database, "INSERT INTO schema_names VALUES (?)");
    for (guint i = 0; i < all->len; i++) {
        const char *name = g_array_index(all, SchemaObject, i).name;
        if (!objects || !g_ptr_array_find_with_equal_func(objects->names, name, g_str_equal, NULL))
            RUN(&insert, STRING(text_of(name)));
    }
}

void user_objects_restore(UserObjects *objects, Database *database, const JitaiObserver *observer)
{
    /* A statement that fails can only be undone with a journal. */
    database_execute(database, "PRAGMA journal_mode = MEMORY");
    for (guint i = 0; i < objects->dropped->len && !database->error; i++) {
        SchemaObject object = g_array_index(objects->dropped, SchemaObject, i);
        database_execute(database, object.sql);
        if (!database->error || database->error->kind != JITAI_ERROR_STORE)
            continue;
        g_clear_pointer(&database->error, jitai_error_destroy);
        observer_notice(observer, "%s: your %s no longer fits jitai's tables, and is gone: %s",
                        database->name, object.type, object.sql);
    }
}
