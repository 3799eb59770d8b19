/* Reads the documents of files, folders, archives and standard input. */
#include "input/corpus.h"

#include <sys/stat.h>

#include "base/hash.h"
#include "input/bytes/encoding.h"
#include "input/corpus_handle.h"
#include "input/source.h"
#include "input/subtable.h"

typedef struct {
    const char *path; /* NULL for the added documents */
    bool in_folder;
} ListedFile;

typedef struct {
    CorpusReading *reading;
    GArray *entries;
    Arena paths;
    Map folders; /* those visited, by device and inode, since links may make a circle */
} FileListing;

static bool list_path(FileListing *listing, const char *path, bool in_folder, JitaiError **error);

static void pass_over(CorpusReading *reading, const char *path)
{
    g_autofree char *name = encoding_decode_name(path);
    tally_add(&reading->unfit_files, name);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool list_folder(FileListing *listing, const char *folder, JitaiError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) directory = g_dir_open(folder, 0, &cause);
    if (!directory)
        return FAIL(error, JITAI_ERROR_FILE, "%s.", cause->message);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(directory));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (is_system_file(names->pdata[i]))
            pass_over(listing->reading, path);
        else if (!list_path(listing, path, true, error))
            return false;
    }
    return true;
}

static bool list_path(FileListing *listing, const char *path, bool in_folder, JitaiError **error)
{
    struct stat status = {0};
    bool found = strcmp(path, "-") != 0 && !stat(path, &status);
    if (found && S_ISDIR(status.st_mode)) {
        bool unvisited;
        map_insert(&listing->folders, hash_join(status.st_dev, status.st_ino), &unvisited);
        return !unvisited || list_folder(listing, path, error);
    }
    if (in_folder && !(found && S_ISREG(status.st_mode))) {
        pass_over(listing->reading, path);
        return true;
    }
    ListedFile entry = {arena_copy(&listing->paths, text_of(path)).data, in_folder};
    g_array_append_val(listing->entries, entry);
    listing->reading->bytes_total += (uint64_t)status.st_size;
    return true;
}

static bool list_corpus(const JitaiCorpus *corpus, FileListing *listing, JitaiError **error)
{
    for (guint i = 0; i < corpus->paths->len; i++) {
        const char *path = corpus->paths->pdata[i];
        if (!path) {
            g_array_append_vals(listing->entries, &(ListedFile){0}, 1);
            listing->reading->bytes_total += added_size(corpus->added);
        } else if (!list_path(listing, path, false, error)) {
            return false;
        }
    }
    return true;
}

static bool read_file(CorpusReading *reading, InputFile *file, bool in_folder, JitaiError **error)
{
    bool read = source_read(reading, file, in_folder, error);
    reading->bytes_done += file_size(file);
    return read;
}

static bool read_standard_input(JitaiCorpus *corpus, CorpusReading *reading, JitaiError **error)
{
    bool ready = corpus->standard_input ? file_rewind(corpus->standard_input, error)
                                        : (corpus->standard_input = file_open("-", error)) != NULL;
    if (!ready)
        return false;
    reading->bytes_total += file_size(corpus->standard_input);
    return read_file(reading, corpus->standard_input, false, error);
}

static bool read_entry(JitaiCorpus *corpus, CorpusReading *reading, ListedFile entry,
                       JitaiError **error)
{
    if (!entry.path)
        return added_read(corpus->added, reading, error);
    if (!strcmp(entry.path, "-"))
        return read_standard_input(corpus, reading, error);
    JitaiError *cause = NULL;
    g_autoptr(InputFile) file =
        file_open_as(entry.path, g_hash_table_lookup(corpus->names, entry.path), &cause);
    if (file)
        return read_file(reading, file, entry.in_folder, error);
    return entry.in_folder ? reading_bad_record(reading, cause, error) : error_pass(error, cause);
}

bool corpus_read(JitaiCorpus *corpus, const CorpusHandler *handler, const JitaiObserver *observer,
                 JitaiError **error)
{
    g_autoptr(Subtables) subtables = subtables_create(handler, observer);
    CorpusHandler rows = handler->table ? *handler : subtables_handler(subtables);
    g_auto(CorpusReading) reading = reading_start(&corpus->options, &rows, observer);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(ListedFile));
    FileListing listing = {&reading, entries, .folders = MAP_OF(bool)};
    bool read = list_corpus(corpus, &listing, error);
    for (guint i = 0; read && i < entries->len; i++)
        read = read_entry(corpus, &reading, g_array_index(entries, ListedFile, i), error) &&
               reading_progress(&reading, error);
    read = read && subtables_finish(subtables, error);
    if (read)
        reading_summarize(&reading);
    arena_free(&listing.paths);
    map_free(&listing.folders);
    return read;
}

bool corpus_spare(const JitaiCorpus *corpus, const char *output, JitaiError **error)
{
    for (guint i = 0; i < corpus->paths->len; i++) {
        if (corpus->paths->pdata[i] && !file_spare(corpus->paths->pdata[i], output, error))
            return false;
    }
    return true;
}
