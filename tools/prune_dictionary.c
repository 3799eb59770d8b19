/* Copies MeCab's dictionary into one that tags in less time. */
#include <stdbool.h>

#include "prune_words.h"
#include "renumber_contexts.h"

/* sys.dic is written last, as the build and the library take it for a sign of the whole. */
enum {
    SETTINGS,
    CHARACTERS,
    UNKNOWN_WORDS,
    MATRIX,
    WORDS,
    FILE_COUNT,
};

static const char *const NAMES[FILE_COUNT] = {"dicrc", "char.bin", "unk.dic", "matrix.bin",
                                              "sys.dic"};

static bool read_files(const char *folder, GString *files[FILE_COUNT], GError **error)
{
    for (int i = 0; i < FILE_COUNT; i++) {
        g_autofree char *path = g_build_filename(folder, NAMES[i], NULL);
        g_autofree char *contents = NULL;
        gsize size;
        if (!g_file_get_contents(path, &contents, &size, error))
            return false;
        files[i] = g_string_new_len(contents, (gssize)size);
    }
    return true;
}

static bool write_files(const char *folder, GString *files[FILE_COUNT], GError **error)
{
    for (int i = 0; i < FILE_COUNT; i++) {
        g_autofree char *path = g_build_filename(folder, NAMES[i], NULL);
        if (!g_file_set_contents_full(
                path, files[i]->str, (gssize)files[i]->len,
                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0644, error))
            return false;
    }
    return true;
}

static bool copy_dictionary(const char *from, const char *to, GError **error)
{
    GString *files[FILE_COUNT] = {0};
    bool done = read_files(from, files, error);
    if (done) {
        prune_words(files[WORDS]);
        renumber_contexts(files[UNKNOWN_WORDS], files[WORDS], files[MATRIX]);
        done = write_files(to, files, error);
    }
    for (int i = 0; i < FILE_COUNT && files[i]; i++)
        g_string_free(files[i], TRUE);
    return done;
}

int main(int argument_count, char **arguments)
{
    if (argument_count != 3) {
        g_printerr("usage: prune_dictionary FOLDER NEW_FOLDER\n");
        return 2;
    }
    g_autoptr(GError) error = NULL;
    if (copy_dictionary(arguments[1], arguments[2], &error))
        return 0;
    g_printerr("prune_dictionary: %s\n", error->message);
    return 1;
}
