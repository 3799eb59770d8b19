/* The page with the answers to its main questions in it, to be read offline. */
#include "workbench/snapshot/snapshot.h"

#include "base/json.h"
#include "output/answer/formats.h"
#include "query/fields/grouping.h"
#include "query/question.h"
#include "query/subject/reader.h"
#include "query/summary.h"
#include "workbench/outline.h"
#include "workbench/page.h"
#include "workbench/snapshot/redact.h"

typedef struct {
    GatherPlan plan;
    RedactionRules rules;
    WordingStock stock;
    const char *period; /* NULL without trends */
    Arena arena;
} Snapshot;

static void snapshot_clear(Snapshot *snapshot)
{
    name_finder_destroy(snapshot->rules.names);
    wording_stock_clear(&snapshot->stock);
    arena_free(&snapshot->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Snapshot, snapshot_clear)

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

/* The fields of `by`, and the period of `date_column` unless `by` names one. */
static bool choose_groupings(Snapshot *snapshot, const DocumentSet *scope, JitaiError **error)
{
    JitaiKnowledge *knowledge = snapshot->plan.knowledge;
    const JitaiReportOptions *options = snapshot->plan.options;
    guint named = options->by ? g_strv_length((char **)options->by) : 0;
    const char **groupings = ARENA_NEW0(&snapshot->arena, const char *, named + 2);
    snapshot->plan.groupings = groupings;
    Grouping grouping;
    for (guint i = 0; i < named; i++) {
        if (!fields_group(knowledge, options->by[i], options->date_column, scope, &snapshot->arena,
                          &grouping, error))
            return false;
        if (grouping.dated)
            snapshot->period = g_ascii_strcasecmp(options->by[i], "year") ? "month" : "year";
        groupings[i] =
            grouping.dated ? snapshot->period : arena_copy(&snapshot->arena, grouping.field).data;
    }
    if (options->date_column && !snapshot->period) {
        if (!fields_group(knowledge, "year", options->date_column, scope, &snapshot->arena,
                          &grouping, error))
            return false;
        groupings[named] = snapshot->period =
            outline_period(knowledge, options->date_column, scope);
    }
    snapshot->plan.has_trend = snapshot->period;
    return true;
}

static bool count_pair(void *count, const StoredPair *pair G_GNUC_UNUSED)
{
    ++*(uint64_t *)count;
    return true;
}

/* All that reads the base itself, and not by a question. */
static bool prepare(Snapshot *snapshot, const JitaiObserver *observer, SnapshotCounts *counts,
                    JitaiError **error)
{
    JitaiKnowledge *knowledge = snapshot->plan.knowledge;
    const JitaiReportOptions *options = snapshot->plan.options;
    JitaiQuestion question = {.where = options->where,
                              .date_column = options->date_column,
                              .relation = options->relation,
                              .min_score = options->min_score,
                              .min_documents = options->min_documents};
    PairFilter filter;
    g_autoptr(DocumentSet) scope = NULL;
    if (!question_filter(knowledge, &question, observer, &filter, &scope, error) ||
        !choose_groupings(snapshot, scope, error))
        return false;
    pairs_each_count(knowledge, &filter, count_pair, &counts->pairs_found);
    snapshot->plan.has_measures = outline_has_measures(knowledge);
    snapshot->rules.folder = common_folder(knowledge, &snapshot->arena);
    if (scope) {
        snapshot->stock = wording_stock_read(knowledge, scope);
        snapshot->plan.stock = snapshot->rules.stock = &snapshot->stock;
    }
    if (options->keep_names)
        return true;
    JitaiAnalyzer *analyzer = knowledge_analyzer(knowledge, error);
    return analyzer && (snapshot->rules.names = name_finder_create(analyzer));
}

/* As outline_write does, but with nothing that the options did not name. */
static void write_outline(const Snapshot *snapshot, GString *out)
{
    JitaiKnowledge *knowledge = snapshot->plan.knowledge;
    const char *title = snapshot->plan.options->title;
    g_autofree char *usual = outline_title(knowledge->database->name);
    json_open_object(out, "outline");
    json_text(out, "title", text_of(title ? title : usual));
    json_integer(out, "documents", outline_report_count(knowledge));
    json_boolean(out, "has_records", knowledge->has_records);
    json_text_or_null(out, "period", text_of(snapshot->period));
    json_open_list(out, "columns");
    json_close_list(out);
    json_open_list(out, "fields");
    for (const char *const *by = snapshot->plan.groupings; *by; by++) {
        if (snapshot->period && (g_str_equal(*by, "year") || g_str_equal(*by, "month")))
            continue;
        json_open_object(out, NULL);
        json_text(out, "name", text_of(*by));
        json_close_object(out);
    }
    json_close_list(out);
    json_close_object(out);
}

/* The conditions that chose the documents and the pairs. */
static void write_filters(Snapshot *snapshot, GString *out)
{
    const JitaiReportOptions *options = snapshot->plan.options;
    json_open_list(out, "filters");
    for (const char *const *where = options->where; where && *where; where++)
        json_text(out, NULL, redact_label(text_of(*where), &snapshot->rules, &snapshot->arena));
    json_close_list(out);
    json_text_or_null(out, "relation", text_of(options->relation));
    json_real(out, "min_score", options->min_score);
    json_integer(out, "min_documents", options->min_documents);
}

static void write_gathered(const Gathered *item, GString *out)
{
    const GPtrArray *strings = item->question.strings;
    json_open_object(out, NULL);
    json_open_list(out, "question");
    for (guint i = 0; i < strings->len; i += 2) {
        json_open_list(out, NULL);
        json_text(out, NULL, text_of(strings->pdata[i]));
        json_text(out, NULL, text_of(strings->pdata[i + 1]));
        json_close_list(out);
    }
    json_close_list(out);
    g_string_append(out, ",\"answer\":");
    JitaiSink sink = sink_into(out);
    answer_write(item->answer, &(JitaiLayout){"json"}, &sink, NULL, NULL);
    json_close_object(out);
}

static void count_contents(const GArray *gathered, SnapshotCounts *counts)
{
    for (guint i = 0; i < gathered->len; i++) {
        const JitaiAnswer *answer = g_array_index(gathered, Gathered, i).answer;
        const AnswerTable *rows = table_named(answer, "rows");
        AnswerTable *pairs = table_named(answer, "pairs");
        counts->tables +=
            rows && column_named(rows, "cause") >= 0 && column_named(rows, "share") >= 0;
        if (pairs) {
            counts->pairs = answer_row_count(pairs);
            pairs->found = counts->pairs_found;
        }
    }
}

static void write_snapshot(Snapshot *snapshot, const GArray *gathered, GString *out)
{
    json_open_object(out, NULL);
    write_outline(snapshot, out);
    write_filters(snapshot, out);
    json_boolean(out, "masked", snapshot->rules.names);
    json_boolean(out, "quoted", snapshot->rules.keeps_quotes);
    json_open_list(out, "answers");
    for (guint i = 0; i < gathered->len; i++)
        write_gathered(&g_array_index(gathered, Gathered, i), out);
    json_close_list(out);
    json_close_object(out);
}

bool snapshot_write(JitaiKnowledge *knowledge, const JitaiReportOptions *options,
                    const JitaiObserver *observer, GString *out, SnapshotCounts *counts,
                    JitaiError **error)
{
    g_auto(Snapshot) snapshot = {{knowledge, options}, {.keeps_quotes = options->evidence}};
    *counts = (SnapshotCounts){0};
    knowledge_begin(knowledge);
    bool prepared = prepare(&snapshot, observer, counts, error);
    g_autoptr(GArray) gathered =
        knowledge_end(knowledge, error) && prepared ? gather_answers(&snapshot.plan, error) : NULL;
    if (!gathered)
        return false;
    redact_answers(gathered, &snapshot.rules);
    count_contents(gathered, counts);
    g_autoptr(GString) json = g_string_new(NULL);
    knowledge_begin(knowledge);
    write_snapshot(&snapshot, gathered, json);
    page_write(text_of_buffer(json), out);
    return knowledge_end(knowledge, error) &&
           (!snapshot.rules.names || name_finder_check(snapshot.rules.names, error));
}
