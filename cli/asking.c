/* What the subcommands that put a question to a knowledge base have in common. */
#include "asking.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "console.h"

enum {
    TERMINAL_ROWS = 30,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(JitaiKnowledge, jitai_knowledge_close)

#define WHERE_OPTION(question)                                                                     \
    OPTION_LIST("where", 'w', &(question)->where, "FIELD=VALUE",                                   \
                "Only these reports; also != < <= > >=; may be repeated")
#define DATE_OPTION(question)                                                                      \
    OPTION_TEXT("date-column", 0, &(question)->date_column, "FIELD",                               \
                "The field with the dates, or two, as in 年,月")
#define OR_OPTION(asking)                                                                          \
    OPTION_LIST("or", 0, &(asking)->wordings, "EVENT",                                             \
                "Another wording of the event; may be repeated")

void asking_add_output_options(Call *call, Asking *asking, const char *formats, const char *top)
{
    *asking = (Asking){.top = -1, .width = -1};
    const GOptionEntry entries[] = {
        OPTION_TEXT("format", 'f', &asking->layout.format, "FORMAT", formats),
        OPTION_PATH("output", 'o', &asking->output, "FILE",
                    "Write to this file, in the format of its extension"),
        OPTION_INTEGER("top", 'n', &asking->top, "N", top),
        OPTION_INTEGER("width", 0, &asking->width, "N",
                       "Fit a table to N columns (default: the terminal's)"),
        {0},
    };
    call_add_options(call, entries);
}

void asking_add_document_options(Call *call, Asking *asking, const char *row)
{
    const GOptionEntry entries[] = {
        OPTION_FLAG("documents", 0, &asking->documents, "List the reports, with their columns"),
        OPTION_LIST("row", 0, &asking->question.row, "ROW", row),
        {0},
    };
    call_add_options(call, entries);
}

void asking_add_pair_options(Call *call, Asking *asking)
{
    const GOptionEntry entries[] = {
        OPTION_INTEGER("evidence", 'e', &asking->evidence, "N", "Quote N reports for each pair"),
        OPTION_TEXT("sort", 0, &asking->question.sort, "ORDER",
                    "score or documents (default: both; for all pairs, score)"),
        {0},
    };
    call_add_options(call, entries);
}

void asking_add_event_options(Call *call, Asking *asking)
{
    const GOptionEntry entries[] = {
        OR_OPTION(asking),
        OPTION_FLAG("before", 0, &asking->before, "Only what leads to the event"),
        OPTION_FLAG("after", 0, &asking->after, "Only what follows it"),
        {0},
    };
    call_add_options(call, entries);
    call_add_model_options(call);
}

void asking_add_filter_options(Call *call, Asking *asking)
{
    JitaiQuestion *question = &asking->question;
    const GOptionEntry entries[] = {
        WHERE_OPTION(question),
        DATE_OPTION(question),
        OPTION_TEXT("relation", 0, &question->relation, "NAMES",
                    "Only these relations, such as cause,precedence"),
        OPTION_REAL("min-score", 0, &question->min_score, "X", "Only pairs that score X or more"),
        OPTION_INTEGER("min-documents", 0, &asking->min_documents, "N",
                       "Only pairs in N reports or more"),
        {0},
    };
    call_add_option_group(call, "Filters:", entries);
}

void asking_add_row_options(Call *call, Asking *asking, JitaiTopic topic)
{
    JitaiQuestion *question = &asking->question;
    asking_add_output_options(call, asking, ROW_FORMATS,
                              "Only the largest N rows (default: all; in a table, 20)");
    question->topic = topic;
    const GOptionEntry of_event[] = {
        OR_OPTION(asking),
        OPTION_INTEGER("depth", 0, &asking->depth, "N", "Open the rows into a tree of N levels"),
        {0},
    };
    const GOptionEntry entries[] = {
        OPTION_INTEGER("evidence", 'e', &asking->evidence, "N", "Quote N reports for each row"),
        OPTION_LIST("by", 0, &asking->by, "FIELD", "Count by a field, or by year or month"),
        OPTION_FLAG("rising", 0, &asking->rising, "List the rows that are new or rising lately"),
        OPTION_FLAG("families", 0, &asking->families, "Roll the rows up by their thing or fault"),
        WHERE_OPTION(question),
        DATE_OPTION(question),
        {0},
    };
    const GOptionEntry opening[] = {
        OPTION_FLAG("mentions", 0, &asking->mentions,
                    "Also those that tell the row in second place"),
        OPTION_TEXT("wording", 0, &question->wording, "TEXT", "Only those in this wording"),
        OPTION_TEXT("part", 0, &question->part, "TEXT", "Only those of this part of the row"),
        {0},
    };
    if (topic != JITAI_ASK_REQUESTS) {
        call_add_options(call, of_event);
        call_add_model_options(call);
    }
    call_add_options(call, entries);
    asking_add_document_options(call, asking, "Open this row; repeat it to go down the tree");
    call_add_option_group(call, "With --documents:", opening);
}

/* That of --format, or else the extension of --output; NULL for the table. */
static const char *chosen_format(const Asking *asking)
{
    const char *dot = asking->output ? strrchr(asking->output, '.') : NULL;
    if (asking->layout.format || !dot || strchr(dot, '/') || !g_ascii_strcasecmp(dot, ".txt"))
        return asking->layout.format;
    return dot + 1;
}

bool asking_wants_table(const Asking *asking)
{
    const char *format = chosen_format(asking);
    return !format || !g_ascii_strcasecmp(format, "table");
}

static char *join_wordings(const char *event, const char *const *others)
{
    GString *joined = g_string_new(event);
    for (; others && *others; others++)
        g_string_append_printf(joined, "|%s", *others);
    return g_string_free(joined, FALSE);
}

static bool collect(void *buffer, const char *data, size_t size)
{
    g_string_append_len(buffer, data, (gssize)size);
    return true;
}

static bool is_database(const char *path)
{
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic] = "";
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    bool read = file && fread(start, sizeof start, 1, file);
    if (file)
        fclose(file);
    return read && !memcmp(start, magic, sizeof magic);
}

/* A failure leaves what was there. A private file stays private. */
static bool save(Call *call, const char *path, const GString *content)
{
    struct stat file = {.st_mode = S_IFREG | DEFFILEMODE};
    stat(path, &file);
    if (!S_ISREG(file.st_mode) || is_database(path))
        return call_misused(call,
                            S_ISREG(file.st_mode)
                                ? N_("%s is a knowledge base. Name another file.")
                                : N_("%s is a folder or a device. Name another file."),
                            path);
    g_autoptr(GError) cause = NULL;
    if (g_file_set_contents_full(path, content->str, (gssize)content->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT, (int)(file.st_mode & DEFFILEMODE),
                                 &cause))
        return true;
    call_misused(call, "%s: can't write it (%s).", path, cause->message);
    call->error->kind = JITAI_ERROR_FILE;
    return false;
}

bool asking_write(Call *call, const Asking *asking, AnswerWriter *write, const void *question)
{
    JitaiLayout layout = {chosen_format(asking), (unsigned)asking->width};
    if (asking->width < 0)
        layout.width = asking->output ? 0 : console_width(STDOUT_FILENO);
    if (!asking->output && isatty(STDOUT_FILENO) && layout.format &&
        !g_ascii_strcasecmp(layout.format, "xlsx"))
        return call_misused(call, "a workbook needs a file. Name one with -o answer.xlsx.");
    g_autoptr(GString) content = g_string_new(NULL);
    JitaiSink sink = asking->output ? (JitaiSink){collect, content} : call->sink;
    return write(call, question, &layout, &sink) &&
           (!asking->output || save(call, asking->output, content));
}

static bool write_answer(Call *call, const void *question, const JitaiLayout *layout,
                         const JitaiSink *sink)
{
    g_autoptr(JitaiKnowledge) knowledge = call_open_knowledge(call, call->operands[0]);
    JitaiAnalyzer *analyzer =
        knowledge && call_has_own_models(call) ? call_open_analyzer(call) : NULL;
    return !call->error && jitai_ask(knowledge, analyzer, question, layout, sink,
                                     call->quiet ? NULL : &call->observer, &call->error);
}

bool asking_run(Call *call, Asking *asking, unsigned usual_top)
{
    JitaiQuestion question = asking->question;
    if (asking->wordings && call->operand_count < 2)
        return call_misused(call, "--or needs an event before it, as in 墜落 --or 転落.");
    g_autofree char *event =
        call->operand_count > 1 ? join_wordings(call->operands[1], asking->wordings) : NULL;
    question.event = event;
    question.other_event = event ? call->operands[2] : NULL;
    question.before = asking->before;
    question.after = asking->after;
    question.min_documents = (uint32_t)asking->min_documents;
    question.evidence = (uint32_t)asking->evidence;
    question.top = asking->top < 0 ? usual_top : (unsigned)asking->top;
    if (!asking->top && question.topic != JITAI_ASK_CHAINS)
        question.top = UINT32_MAX;
    if (asking->by && asking->by[1])
        return call_misused(call, "--by takes one field. Narrow by another with --where.");
    question.by = asking->by ? asking->by[0] : NULL;
    question.depth = (uint32_t)asking->depth;
    question.families = asking->families;
    question.rising = asking->rising;
    question.mentions = asking->mentions;
    question.documents = asking->documents;
    return asking_write(call, asking, write_answer, &question);
}

static bool count_lines(void *lines, const char *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *(size_t *)lines += data[i] == '\n';
    JitaiSink sink = console_sink();
    return sink.write(sink.user_data, data, size);
}

bool asking_run_list(Call *call, Asking *asking)
{
    if (asking->top >= 0 || !asking_wants_table(asking) || asking->output || !isatty(STDOUT_FILENO))
        return asking_run(call, asking, 0);
    size_t lines = 0;
    call->sink = (JitaiSink){count_lines, &lines};
    bool done = asking_run(call, asking, TERMINAL_ROWS);
    if (done && lines > TERMINAL_ROWS && !call->quiet)
        console_say("Use --top N for more, or --top 0 for all.\n");
    return done;
}
