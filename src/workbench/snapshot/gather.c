/* Asks what the page's views would ask, for a snapshot. */
#include "workbench/snapshot/gather.h"

#include "query/ask.h"

enum {
    MAIN_OUTCOMES = 6,
    TABLE_ROWS = 30,
    OPENED_ROWS = 10,    /* of a table, that have their own tree, breakdowns and trend */
    FEW_OPENED_ROWS = 3, /* in a large base, where each question takes longer */
    LARGE_BASE = 20000,
    CROSSED_ROWS = 7, /* this and the next two are as in web/ */
    TREE_BRANCHES = 8,
    MEASURED_CAUSES = 12,
    CHAINS = 20,
    MOST_GROUPS = 30,
    MOST_WORDINGS = 20,
};

/* Whatever is not named here stays out of the file. */
static const char *const SHOWN_TABLES[] = {"counted", "rows",  "summary", "cells", "groups",
                                           "rising",  "pairs", "chains",  NULL};
static const char *const SHOWN_COLUMNS[] = {"cause",
                                            "effect",
                                            "setting",
                                            "request",
                                            "outcome",
                                            "measure",
                                            "text",
                                            "group",
                                            "depth",
                                            "documents",
                                            "mentions",
                                            "of",
                                            "share",
                                            "cumulative",
                                            "wordings",
                                            "evidence",
                                            "unusual",
                                            "rate",
                                            "earlier_documents",
                                            "earlier_rate",
                                            "first",
                                            "second",
                                            "relation",
                                            "score",
                                            "chain",
                                            "events",
                                            NULL};

typedef struct {
    const GatherPlan *plan;
    GArray *gathered;
    JitaiError *error; /* the first */
} Gatherer;

AnswerTable *table_named(const JitaiAnswer *answer, const char *name)
{
    for (guint i = 0; answer && i < answer->tables->len; i++) {
        if (g_str_equal(((AnswerTable *)answer->tables->pdata[i])->name, name))
            return answer->tables->pdata[i];
    }
    return NULL;
}

int column_named(const AnswerTable *table, const char *name)
{
    int column = (int)table->column_count - 1;
    while (column >= 0 && g_strcmp0(table->columns[column].name, name))
        column--;
    return column;
}

Text name_in_stock(const AnswerTable *table, uint32_t row, Text name, const WordingStock *stock)
{
    Datum wordings = answer_row(table, row)[column_named(table, "wordings")];
    g_autoptr(GArray) strangers = g_array_new(FALSE, FALSE, sizeof(ByteRange));
    if (stock && wordings.count)
        wording_stock_find_strangers(stock, name, strangers);
    Text wording = strangers->len ? datum_as_text(wordings.items[0].items[0]) : TEXT("");
    return wording.size ? wording : name;
}

/* A pair's event is kept as its text alone, and a row has only its commonest wordings. */
static void trim_column(AnswerTable *table, uint32_t at)
{
    AnswerColumn *column = &table->columns[at];
    if (column->name && !g_strv_contains(SHOWN_COLUMNS, column->name))
        column->name = NULL;
    bool is_wordings = !g_strcmp0(column->name, "wordings");
    for (uint32_t row = 0; column->name && row < answer_row_count(table); row++) {
        Datum *cell = &answer_row(table, row)[at];
        if (cell->type == DATUM_RECORD)
            cell->count = 1;
        else if (is_wordings)
            cell->count = MIN(cell->count, MOST_WORDINGS);
    }
}

static void cut_rows(AnswerTable *table, uint32_t most)
{
    if (!table || answer_row_count(table) <= most)
        return;
    table->found = answer_row_count(table);
    g_array_set_size(table->cells, most * table->column_count);
}

static void trim_answer(JitaiAnswer *answer, const JitaiQuestion *question)
{
    g_array_set_size(answer->notes, 0);
    for (guint i = answer->tables->len; i--;) {
        AnswerTable *table = answer->tables->pdata[i];
        bool is_twin = g_str_equal(table->name, question->depth ? "rows" : "summary");
        bool is_repeat = g_str_equal(table->name, "counted") && !question->evidence;
        if (is_twin || is_repeat || !g_strv_contains(SHOWN_TABLES, table->name)) {
            g_ptr_array_remove_index(answer->tables, i);
            continue;
        }
        table->title = NULL;
        for (uint32_t column = 0; column < table->column_count; column++)
            trim_column(table, column);
    }
    cut_rows(table_named(answer, "counted"), MOST_WORDINGS);
    if (!g_strv_contains((const char *[]){"year", "month", NULL}, question->by ? question->by : ""))
        cut_rows(table_named(answer, "groups"), MOST_GROUPS);
}

static void apply_options(const JitaiReportOptions *options, JitaiQuestion *question)
{
    question->where = options->where;
    question->date_column = options->date_column;
    if (question->topic == JITAI_ASK_PAIRS || question->topic == JITAI_ASK_CHAINS) {
        question->relation = options->relation;
        question->min_score = options->min_score;
        question->min_documents = options->min_documents;
    }
    bool is_list = !question->by && !question->depth && !question->measures && !question->rising;
    question->evidence = is_list ? MAX(options->evidence, 1) : 0;
}

/* A copy with one more value. A topic replaces the old one. */
static Parameters parameters_with(const Parameters *model, const char *name, const char *value)
{
    Parameters copy = parameters_create();
    for (guint i = 0; model && i < model->strings->len; i += 2) {
        if (g_strcmp0(name, "topic") || !g_str_equal(model->strings->pdata[i], "topic"))
            parameters_add(&copy, model->strings->pdata[i], model->strings->pdata[i + 1]);
    }
    parameters_add(&copy, name, value);
    return copy;
}

/* Asks about the subject with one more parameter, which may be NULL. NULL after a failure. */
static const JitaiAnswer *gather(Gatherer *gatherer, const Parameters *subject, const char *name,
                                 const char *value, uint32_t top)
{
    if (gatherer->error)
        return NULL;
    Gathered item = {parameters_with(subject, name, value)};
    JitaiQuestion question;
    parameters_question(&item.question, &question, NULL);
    apply_options(gatherer->plan->options, &question);
    question.top = top;
    item.answer =
        ask(gatherer->plan->knowledge, NULL, &question, FOR_JSON | FOR_PEOPLE, &gatherer->error);
    if (item.answer)
        trim_answer(item.answer, &question);
    g_array_append_val(gatherer->gathered, item);
    return item.answer;
}

static void gather_spread(Gatherer *gatherer, const Parameters *subject, bool is_cause)
{
    for (const char *const *by = gatherer->plan->groupings; *by; by++)
        gather(gatherer, subject, "by", *by, CROSSED_ROWS);
    if (is_cause && gatherer->plan->has_measures)
        gather(gatherer, subject, "measures", "1", MEASURED_CAUSES);
    if (is_cause)
        gather(gatherer, subject, "depth", parameter(subject, "row") ? "2" : "3", TREE_BRANCHES);
}

/* NULL past the last row that is some report's main one. */
static const char *row_name(const JitaiAnswer *answer, const char *kind, uint32_t row)
{
    const AnswerTable *table = table_named(answer, "rows");
    if (!table || row >= answer_row_count(table))
        return NULL;
    const Datum *cells = answer_row(table, row);
    return cells[column_named(table, "documents")].integer ? cells[column_named(table, kind)].text
                                                           : NULL;
}

/* `kind` is the column that names its rows. */
static void gather_table(Gatherer *gatherer, const Parameters *subject, const char *kind)
{
    bool is_cause = g_str_equal(kind, "cause");
    const JitaiAnswer *answer = gather(gatherer, subject, NULL, NULL, TABLE_ROWS);
    if (!row_name(answer, kind, 0))
        return;
    gather_spread(gatherer, subject, is_cause);
    if (gatherer->plan->has_trend)
        gather(gatherer, subject, "rising", "1", TABLE_ROWS);
    uint32_t opened =
        gatherer->plan->knowledge->document_count > LARGE_BASE ? FEW_OPENED_ROWS : OPENED_ROWS;
    for (uint32_t row = 0; row < opened && row_name(answer, kind, row); row++) {
        g_auto(Parameters) within = parameters_with(subject, "row", row_name(answer, kind, row));
        gather_spread(gatherer, &within, is_cause);
    }
}

static void gather_event(Gatherer *gatherer, const Parameters *causes, const char *event)
{
    for (guint i = 0; i < gatherer->gathered->len; i++) {
        const Gathered *earlier = &g_array_index(gatherer->gathered, Gathered, i);
        if (!g_strcmp0(parameter(&earlier->question, "event"), event))
            return;
    }
    g_auto(Parameters) subject = parameters_with(causes, "event", event);
    gather_table(gatherer, &subject, "cause");
    gather(gatherer, &subject, "settings", "1", TABLE_ROWS);
    gather(gatherer, &subject, "topic", "effects", TABLE_ROWS);
}

/* The tables that the user named come first. */
static void gather_causes(Gatherer *gatherer)
{
    const JitaiReportOptions *options = gatherer->plan->options;
    g_auto(Parameters) causes = parameters_with(NULL, "topic", "causes");
    if (options->outcome && *options->outcome) {
        g_auto(Parameters) subject = parameters_with(&causes, NULL, NULL);
        parameters_add_list(&subject, "outcome", options->outcome);
        gather_table(gatherer, &subject, "cause");
    }
    for (const char *const *event = options->events; event && *event; event++)
        gather_event(gatherer, &causes, *event);
    const JitaiAnswer *outcomes = gather(gatherer, &causes, NULL, NULL, TABLE_ROWS);
    for (uint32_t row = 0; row < MAIN_OUTCOMES && row_name(outcomes, "outcome", row); row++) {
        Text name =
            name_in_stock(table_named(outcomes, "rows"), row,
                          text_of(row_name(outcomes, "outcome", row)), gatherer->plan->stock);
        gather_event(gatherer, &causes, name.data);
    }
    g_auto(Parameters) requests = parameters_with(NULL, "topic", "requests");
    gather_table(gatherer, &requests, "request");
}

static void gathered_clear(void *item)
{
    parameters_clear(&((Gathered *)item)->question);
    jitai_answer_destroy(((Gathered *)item)->answer);
}

GArray *gather_answers(const GatherPlan *plan, JitaiError **error)
{
    Gatherer gatherer = {plan, g_array_new(FALSE, FALSE, sizeof(Gathered))};
    g_array_set_clear_func(gatherer.gathered, gathered_clear);
    if (plan->knowledge->has_records)
        gather_causes(&gatherer);
    gather(&gatherer, NULL, "topic", "pairs", plan->options->top);
    gather(&gatherer, NULL, "topic", "chains", CHAINS);
    if (gatherer.error) {
        error_pass(error, gatherer.error);
        g_clear_pointer(&gatherer.gathered, g_array_unref);
    }
    return gatherer.gathered;
}
