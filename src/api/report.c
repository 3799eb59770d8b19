/* jitai_report: puts a snapshot of the workbench in place. */
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

#include "query/fields/cells.h"
#include "workbench/page.h"
#include "workbench/snapshot/snapshot.h"

enum {
    DEFAULT_PAIRS = 2000,
    DEFAULT_QUOTES = 5,
    RECOGNIZED_BYTES = 256, /* enough of a file to tell a report by */
    MOST_NAMED_FIELDS = 12,
    ANYONE_MAY_READ = 0666, /* less the umask */
};

JitaiReportOptions jitai_report_options_default(void)
{
    return (JitaiReportOptions){.top = DEFAULT_PAIRS, .evidence = DEFAULT_QUOTES};
}

/* ---- The file ---- */

static bool holds_report(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    char start[RECOGNIZED_BYTES];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return page_recognize((Text){start, size});
}

static bool is_same_file(const struct stat *file, const char *path)
{
    struct stat other;
    return !stat(path, &other) && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

/* Sets `*mode` to that of the file to be replaced, so that a private report stays private. */
static bool check_target(const JitaiKnowledge *knowledge, const char *path, bool force, int *mode,
                         JitaiError **error)
{
    struct stat file;
    if (stat(path, &file))
        return true;
    *mode = (int)(file.st_mode & ANYONE_MAY_READ);
    if (!S_ISREG(file.st_mode))
        return FAIL_AT(error, JITAI_ERROR_FILE, path, 0,
                       "this is a folder or a device. Name a file, such as report.html.");
    if (is_same_file(&file, knowledge->database->name))
        return FAIL_AT(
            error, JITAI_ERROR_FILE, path, 0,
            "this is the knowledge base itself. Name another file, such as report.html.");
    return force || !file.st_size || holds_report(path) ||
           FAIL_AT(error, JITAI_ERROR_FILE, path, 0,
                   "this file exists and is no report. Name another, or replace it with --force.");
}

static bool write_file(const char *path, const GString *page, int mode, JitaiError **error)
{
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(path, page->str, (gssize)page->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    mode, &cause) ||
           FAIL_AT(error, JITAI_ERROR_FILE, path, 0,
                   "can't write the report (%s). Check that its folder exists, may be written to "
                   "and has room.",
                   cause->message);
}

/* ---- What the user is told ---- */

static void notice_contents(const JitaiReportOptions *options, SnapshotCounts counts,
                            const char *path, size_t size, const JitaiObserver *observer)
{
    g_autofree char *amount = g_format_size(size);
    observer_notice(
        observer,
        translate_plural("Wrote %s (%s): %u table of causes and %u of %" PRIu64 " pairs, %s.",
                         "Wrote %s (%s): %u tables of causes and %u of %" PRIu64 " pairs, %s.",
                         counts.tables),
        path, amount, counts.tables, counts.pairs, counts.pairs_found,
        options->evidence ? translate("with source sentences")
                          : translate("without source sentences"));
    if (!options->keep_names)
        observer_notice(observer,
                        "Names, phone numbers and mail addresses are masked automatically: check "
                        "the file before you pass it on. --keep-names keeps them.");
}

static void notice_fields(JitaiKnowledge *knowledge, const JitaiObserver *observer)
{
    uint32_t count;
    g_auto(Arena) arena = {0};
    knowledge_begin(knowledge);
    const FieldName *fields = fields_list(knowledge, &arena, &count);
    if (!knowledge_end(knowledge, NULL) || !count)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(count, MOST_NAMED_FIELDS); i++)
        g_string_append_printf(list, "%s%.*s", i ? ", " : "", TEXT_ARGS(fields[i].name));
    observer_notice(observer,
                    "For a breakdown or a trend, add --by FIELD or --date-column FIELD. The fields "
                    "are %s%s.",
                    g_strdelimit(list->str, "\r\n\t", ' '),
                    count > MOST_NAMED_FIELDS ? translate(" and more") : "");
}

bool jitai_report(JitaiKnowledge *knowledge, const char *path, const JitaiReportOptions *options,
                  const JitaiObserver *observer, JitaiError **error)
{
    int mode = ANYONE_MAY_READ;
    g_autoptr(GString) page = g_string_new(NULL);
    SnapshotCounts counts;
    if (!check_target(knowledge, path, options->force, &mode, error) ||
        !snapshot_write(knowledge, options, observer, page, &counts, error) ||
        !write_file(path, page, mode, error))
        return false;
    if (!has_items(options->by) && !options->date_column)
        notice_fields(knowledge, observer);
    notice_contents(options, counts, path, page->len, observer);
    return true;
}
