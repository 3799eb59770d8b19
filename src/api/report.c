/* jitai_report: chooses the pairs and the fields, and puts the file in place. */
#include "output/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

#include "query/question.h"
#include "query/subject/reader.h"
#include "query/summary.h"

enum {
    DEFAULT_PAIRS = 2000,
    DEFAULT_QUOTES = 5,
    FEW_MONTHS = 24,
    MOST_MONTHS = 60,
    BUSY_MONTH = 50,        /* documents */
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
    return report_recognize((Text){start, size});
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

/* ---- What goes into it ---- */

/* Months suit a short span, and a longer one if they are full enough to compare. */
static bool suits_months(const Report *report, uint32_t months)
{
    return months <= FEW_MONTHS ||
           (months <= MOST_MONTHS && report_documents(report) / months >= BUSY_MONTH);
}

/* By month where that suits, and every document that gives a year gives a month too. */
static bool group_by_date(const Report *report, const char *column, Arena *arena, Grouping *axis,
                          JitaiError **error)
{
    JitaiKnowledge *knowledge = report->knowledge;
    if (!fields_group(knowledge, "year", column, report->filter.scope, arena, axis, error))
        return false;
    Grouping months;
    if (fields_group(knowledge, "month", column, report->filter.scope, arena, &months, NULL) &&
        suits_months(report, months.count - 1) && months.sizes[NO_GROUP] == axis->sizes[NO_GROUP])
        *axis = months;
    return true;
}

static bool choose_axes(Report *report, const JitaiReportOptions *options, Arena *arena,
                        JitaiError **error)
{
    guint named = options->by ? g_strv_length((char **)options->by) : 0;
    Grouping *axes = ARENA_NEW(arena, Grouping, named + 1);
    report->axes = axes;
    bool dated = false;
    for (guint i = 0; i < named; i++) {
        Grouping *axis = &axes[report->axis_count++];
        if (!fields_group(report->knowledge, options->by[i], options->date_column,
                          report->filter.scope, arena, axis, error))
            return false;
        dated |= axis->dated;
    }
    if (options->date_column && !dated &&
        !group_by_date(report, options->date_column, arena, &axes[report->axis_count++], error))
        return false;
    /* The reader knows the column's name, and can see whether it goes by year or month. */
    for (uint32_t i = 0; i < report->axis_count; i++)
        axes[i].field = axes[i].dated ? text_of(options->date_column) : axes[i].field;
    return true;
}

static bool count_pair(void *count, const StoredPair *pair)
{
    (void)pair;
    ++*(uint64_t *)count;
    return true;
}

static void choose_pairs(Report *report, GArray *pairs, Arena *arena)
{
    pairs_collect(report->knowledge, &report->filter, pairs, arena);
    pairs_each_count(report->knowledge, &report->filter, count_pair, &report->pairs_found);
    report->pairs = (const StoredPair *)pairs->data;
    report->pair_count = pairs->len;
}

/* 事故, for data/事故.db: the folders are nobody else's business. */
static Text default_title(const JitaiKnowledge *knowledge, Arena *arena)
{
    g_autofree char *name = g_path_get_basename(knowledge->database->name);
    const char *dot = strrchr(name, '.');
    return arena_copy(arena, (Text){name, dot && dot > name ? (size_t)(dot - name) : strlen(name)});
}

/* The folder that every absolute path starts with. /home/taro/ tells a reader nothing they need. */
static Text common_folder(JitaiKnowledge *knowledge, Arena *arena)
{
    uint32_t count;
    const StoredSource *sources = sources_list(knowledge, arena, &count);
    Text folder = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!text_starts_with(sources[i].name, TEXT("/")))
            continue;
        folder = folder.size ? folder : sources[i].name;
        while (!text_ends_with(folder, TEXT("/")) || !text_starts_with(sources[i].name, folder))
            folder.size--;
    }
    return folder;
}

/* ---- What the user is told ---- */

static void notice_contents(const Report *report, const char *path, size_t size,
                            const JitaiObserver *observer)
{
    g_autofree char *amount = g_format_size(size);
    observer_notice(observer, "Wrote %s (%s): %u of %" PRIu64 " pairs, %s source sentences.", path,
                    amount, report->pair_count, report->pairs_found,
                    report->quotes ? "with" : "without");
}

static void notice_fields(const Report *report, Arena *arena, const JitaiObserver *observer)
{
    uint32_t count;
    const FieldName *fields = fields_list(report->knowledge, arena, &count);
    if (report->axis_count || !count)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(count, MOST_NAMED_FIELDS); i++)
        g_string_append_printf(list, "%s%.*s", i ? ", " : "", TEXT_ARGS(fields[i].name));
    observer_notice(observer,
                    "For a breakdown or a trend, add --by FIELD or --date-column FIELD. The fields "
                    "are %s%s.",
                    g_strdelimit(list->str, "\r\n\t", ' '),
                    count > MOST_NAMED_FIELDS ? " and more" : "");
}

static bool make_page(Report *report, const JitaiReportOptions *options, Arena *arena,
                      GString *page, const JitaiObserver *observer, JitaiError **error)
{
    JitaiQuestion question = {.where = options->where,
                              .date_column = options->date_column,
                              .relation = options->relation,
                              .min_score = options->min_score,
                              .min_documents = options->min_documents,
                              .top = options->top};
    g_autoptr(DocumentSet) scope = NULL;
    if (!question_filter(report->knowledge, &question, observer, &report->filter, &scope, error) ||
        !choose_axes(report, options, arena, error) || !load_synonyms(report->knowledge, error))
        return false;
    report->folder = common_folder(report->knowledge, arena);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(StoredPair));
    choose_pairs(report, pairs, arena);
    report_page(report, page);
    notice_fields(report, arena, observer);
    return true;
}

bool jitai_report(JitaiKnowledge *knowledge, const char *path, const JitaiReportOptions *options,
                  const JitaiObserver *observer, JitaiError **error)
{
    int mode = ANYONE_MAY_READ;
    if (!check_target(knowledge, path, options->force, &mode, error))
        return false;
    g_auto(Arena) arena = {0};
    Text title = options->title ? text_of(options->title) : default_title(knowledge, &arena);
    Report report = {knowledge, title, options->where, .quotes = options->evidence};
    g_autoptr(GString) page = g_string_new(NULL);
    knowledge_begin(knowledge);
    bool made = make_page(&report, options, &arena, page, observer, error);
    if (!knowledge_end(knowledge, error) || !made || !write_file(path, page, mode, error))
        return false;
    notice_contents(&report, path, page->len, observer);
    return true;
}
