/* The knowledge bases that the page may open, and the one that is open. */
#include "workbench/server/shelf.h"

#include "query/stories.h"

enum {
    LONGEST_NAME = 60, /* characters */
};

Shelf shelf_create(const char *only, JitaiAnalyzer *analyzer)
{
    return (Shelf){g_strdup(only), analyzer, .outline = g_string_new(NULL)};
}

static void close_base(Shelf *shelf)
{
    g_clear_pointer(&shelf->knowledge, jitai_knowledge_close);
    g_clear_pointer(&shelf->path, g_free);
    g_string_truncate(shelf->outline, 0);
}

void shelf_clear(Shelf *shelf)
{
    close_base(shelf);
    g_string_free(shelf->outline, TRUE);
    g_free(shelf->only);
}

static bool is_base(const char *name)
{
    if (!g_str_has_suffix(name, ".db") || !g_utf8_validate(name, -1, NULL) ||
        !g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(Database) database = store_open(name, NULL);
    return database;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *shelf_names(const Shelf *shelf)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    if (shelf->only && g_file_test(shelf->only, G_FILE_TEST_EXISTS))
        g_ptr_array_add(names, g_filename_display_basename(shelf->only));
    g_autoptr(GDir) folder = shelf->only ? NULL : g_dir_open(".", 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!g_strcmp0(name, shelf->path) || is_base(name))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

char *shelf_path(const Shelf *shelf, const char *name, JitaiError **error)
{
    g_autoptr(GPtrArray) names = shelf_names(shelf);
    for (guint i = 0; i < names->len; i++) {
        if (!g_strcmp0(names->pdata[i], name))
            return g_strdup(shelf->only ? shelf->only : names->pdata[i]);
    }
    error_set(error, JITAI_ERROR_FILE, NULL, 0, "there is no such knowledge base here.");
    return NULL;
}

/* Only letters and digits are kept, so the name can't lead out of the folder. */
char *shelf_new_path(const Shelf *shelf, const char *upload)
{
    if (shelf->only)
        return g_strdup(shelf->only);
    g_autoptr(GString) stem = g_string_new(NULL);
    int length = 0;
    for (const char *at = upload; *at && *at != '.' && length++ < LONGEST_NAME;
         at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool plain = g_unichar_isalnum(character) || g_unichar_ismark(character);
        if (plain || stem->len)
            g_string_append_unichar(stem, plain || character == '-' ? character : '_');
    }
    if (!stem->len)
        g_string_assign(stem, "reports");
    char *path = g_strconcat(stem->str, ".db", NULL);
    struct stat taken;
    for (int number = 2; !lstat(path, &taken); number++) {
        g_free(path);
        path = g_strdup_printf("%s-%d.db", stem->str, number);
    }
    return path;
}

/* A codebook is changed in place, and all else by replacing the file. */
static bool follow_codebook(JitaiKnowledge *knowledge, JitaiError **error)
{
    g_auto(Arena) arena = {0};
    Text *known = &knowledge->settings.lists[LIST_CODEBOOK];
    knowledge_begin(knowledge);
    Text stored = store_settings(knowledge->database, &arena).lists[LIST_CODEBOOK];
    if (!knowledge_failed(knowledge) && !text_equal(stored, *known)) {
        *known = arena_copy(&knowledge->arena, stored);
        knowledge_use_codebook(knowledge, (CodebookFile){*known}, NULL);
    }
    return knowledge_end(knowledge, error);
}

static bool is_open(const Shelf *shelf, const char *path)
{
    struct stat now;
    return !g_strcmp0(path, shelf->path) && !stat(path, &now) && now.st_ino == shelf->file.st_ino &&
           now.st_dev == shelf->file.st_dev;
}

JitaiKnowledge *shelf_open(Shelf *shelf, const char *name, const JitaiObserver *observer,
                           JitaiError **error)
{
    g_autofree char *path = shelf_path(shelf, name, error);
    if (!path)
        return NULL;
    if (is_open(shelf, path) && follow_codebook(shelf->knowledge, NULL))
        return shelf->knowledge;
    close_base(shelf);
    /* Before opening: a file that is replaced in between is then opened once more, not missed. */
    stat(path, &shelf->file);
    shelf->knowledge = jitai_knowledge_open_with(path, shelf->analyzer, observer, error);
    shelf->path = shelf->knowledge ? g_steal_pointer(&path) : NULL;
    return shelf->knowledge;
}
