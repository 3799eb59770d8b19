/* jitai report: writes one HTML file to look at and pass on. */
#include "asking.h"
#include "commands.h"

static bool write_report(Call *call, const char *path, const JitaiReportOptions *options)
{
    JitaiKnowledge *knowledge = call_open_knowledge(call, call->operands[0]);
    bool written = knowledge && jitai_report(knowledge, path, options,
                                             call->quiet ? NULL : &call->observer, &call->error);
    jitai_knowledge_close(knowledge);
    return written;
}

static bool run(Call *call)
{
    JitaiReportOptions options = jitai_report_options_default();
    Asking asking = {.top = (int)options.top, .evidence = (int)options.evidence};
    const char *path = NULL;
    gboolean no_evidence = FALSE;
    gboolean keep_names = FALSE;
    gboolean force = FALSE;
    const GOptionEntry entries[] = {
        OPTION_PATH("output", 'o', &path, "FILE.html", "The file to write"),
        OPTION_LIST("event", 0, &options.events, "EVENT",
                    "Lead with this event's causes; may be repeated"),
        OPTION_LIST("outcome", 0, &options.outcome, "FIELD=VALUE",
                    "Lead with the causes of a column's value; may be repeated"),
        OPTION_LIST("by", 0, &options.by, "FIELD",
                    "Add a breakdown by this field; may be repeated"),
        OPTION_TEXT("title", 0, &options.title, "TEXT", "The heading (default: the name of KB)"),
        OPTION_INTEGER("top", 'n', &asking.top, "N",
                       "Only the best N pairs (default: 2000; 0: all)"),
        OPTION_INTEGER("evidence", 'e', &asking.evidence, "N",
                       "Quote N reports for each row (default: 5)"),
        OPTION_FLAG("no-evidence", 0, &no_evidence, "Leave out sentences and their sources"),
        OPTION_FLAG("keep-names", 0, &keep_names,
                    "Don't mask names, phone numbers and mail addresses"),
        OPTION_FLAG("force", 0, &force, "Replace a file that is no report"),
        {0},
    };
    call_add_options(call, entries);
    asking_add_filter_options(call, &asking);
    if (!call_parse(call, 1, 1))
        return false;
    if (!path || !*path || g_str_equal(path, "-"))
        return call_misused(call, "name the file to write, as in -o report.html.");
    options.where = asking.question.where;
    options.date_column = asking.question.date_column;
    options.relation = asking.question.relation;
    options.min_score = asking.question.min_score;
    options.min_documents = (uint32_t)asking.min_documents;
    options.top = (uint32_t)asking.top;
    options.evidence = no_evidence ? 0 : (uint32_t)asking.evidence;
    options.force = force;
    options.keep_names = keep_names;
    return write_report(call, path, &options);
}

const Command report_command = {
    .name = "report",
    .operands = N_("KB -o FILE.html"),
    .summary = N_("Write a page that opens offline and can be mailed."),
    .examples = "  jitai report reports.db -o report.html\n"
                "  jitai report reports.db -o report.html --by 業種 --date-column 発生日\n"
                "  jitai report reports.db -o 建設.html --where 業種=建設 --no-evidence\n",
    .run = run,
};
