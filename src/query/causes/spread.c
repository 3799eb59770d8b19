/* How the rows spread over the values of a field, and which of them have risen lately. */
#include "query/causes/coded.h"
#include "query/cross.h"

enum {
    LATELY_SHARE = 4, /* the last quarter of the periods */
    MOST_LATE_MONTHS = 12,
    EARLIER = NO_GROUP + 1,
    LATELY,
};

static DocumentSet *all_reports(const Coded *coded)
{
    DocumentSet *set = document_set_create(coded->inquiry->knowledge->document_count);
    for (uint32_t i = 0; i < coded->coding.report_count; i++)
        document_set_add(set, coded->coding.reports[i].document);
    return set;
}

/* The row of no cause is listed for every group, so that none is missing from an export. */
static void add_cells(CrossTable *cross, Datum name, bool every_group, AnswerTable *table)
{
    const CrossRow *row = &cross->row;
    GroupList groups = every_group ? (GroupList){cross->order, cross->listed}
                                   : (GroupList){row->groups, row->group_count};
    for (const uint32_t *group = groups.ids; group < groups.ids + groups.count; group++) {
        Share part = {row->counts[*group], cross->counts[*group]};
        uint32_t size = cross->grouping->sizes[*group];
        ANSWER_ROW(table, cross->names[*group], name, datum_integer(part.count),
                   datum_integer(part.total), datum_share(part.count, part.total),
                   datum_integer(size), datum_share(part.count, size),
                   datum_real(lift(part, (Share){row->count, cross->whole.count})),
                   datum_boolean(cross_is_unusual(cross, *group)));
    }
}

static void add_grid_row(CrossTable *cross, Datum name, DocumentList documents, bool tested)
{
    cross_count(cross, documents);
    if (documents.count)
        cross_add_to_grid(cross, name, tested);
}

/* The grid adds up: its last rows are all that it does not show, and those with no cause. */
static void fill_grid(CrossTable *cross, const Coded *coded, const DocumentList *documents)
{
    cross_open_grid(cross, coded_column(coded));
    uint32_t shown = MIN(cross->grid->shown_rows, coded->coding.row_count);
    cross->grid->shown_rows = UINT32_MAX;
    for (uint32_t row = 0; row < shown; row++)
        add_grid_row(cross, coded_name(coded, row), documents[row], true);
    uint32_t *others = ARENA_NEW(coded->inquiry->arena, uint32_t, coded->coding.report_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < coded->coding.report_count; i++) {
        const CodedReport *report = &coded->coding.reports[i];
        if (report->main.row != NO_ROW && report->main.row >= shown)
            others[count++] = report->document;
    }
    add_grid_row(cross, datum_term(datum_string(ALL_OTHERS)), (DocumentList){others, count}, false);
    add_grid_row(cross, NO_DATUM, documents[coded->coding.row_count], true);
}

/* Those whose rate in each group is shown: of one row, of the event, or else with any row. */
static DocumentSet *rated_reports(const Coded *coded, const char *name, uint32_t chosen)
{
    if (name)
        return coded_row_set(coded, chosen);
    DocumentSet *reports = all_reports(coded);
    if (!coded->label.size) {
        g_autoptr(DocumentSet) uncoded = coded_row_set(coded, NO_ROW);
        document_set_remove(reports, uncoded);
    }
    return reports;
}

static const char *rated_title(const Coded *coded, const char *name)
{
    Arena *arena = &coded->inquiry->answer->arena;
    if (!name)
        return arena_printf(arena, translate("With any %s"), translate(coded->words->one)).data;
    return arena_printf(arena, translate("With %s"), *name ? name : translate(coded->words->none))
        .data;
}

void answer_rows_by(const Coded *coded, const char *name)
{
    const AnswerColumn columns[] = {{"group"},
                                    coded_column(coded),
                                    {"documents"},
                                    {"of"},
                                    {"share", NULL, STYLE_PERCENT},
                                    {"all"},
                                    {"rate", NULL, STYLE_PERCENT},
                                    {"lift"},
                                    {"unusual"}};
    Inquiry *inquiry = coded->inquiry;
    AnswerTable *cells = ANSWER_TABLE(inquiry->answer, "cells", FOR_PROGRAMS, columns);
    uint32_t chosen = NO_ROW;
    if (name && !coded_find_row(coded, name, &chosen))
        return;
    g_autoptr(DocumentSet) rated = rated_reports(coded, name, chosen);
    g_auto(CrossTable) rates = cross_open(inquiry, rated);
    CrossTotals totals = cross_totals(&rates);
    AnswerTable *groups = cross_show_totals(&rates, totals, NULL);
    if (name || !coded->label.size)
        groups->title = rated_title(coded, name);
    g_autoptr(DocumentSet) reports = all_reports(coded);
    g_auto(CrossTable) cross = cross_open(inquiry, reports);
    const DocumentList *documents = coded_documents(coded);
    uint32_t count = coded->coding.row_count;
    for (uint32_t row = 0; row <= count; row++)
        cross_test(&cross, documents[row]);
    for (uint32_t i = 0; i <= count && reports->count && inquiry->audience & FOR_PROGRAMS; i++) {
        uint32_t row = i < count ? i : NO_ROW;
        if (name ? row != chosen : !coded_is_listed(coded, row))
            continue;
        cross_count(&cross, documents[i]);
        add_cells(&cross, coded_name(coded, row), row == NO_ROW, cells);
    }
    if (!name)
        fill_grid(&cross, coded, documents);
    cross_note(&rates, totals, !name && cross_has_unusual_row(&cross));
}

/* The periods as two groups. `*start` is the first of the later one. */
static Grouping split_periods(const Inquiry *inquiry, uint32_t *start)
{
    const Grouping *periods = inquiry->grouping;
    uint32_t late = CLAMP((periods->count - 1) / LATELY_SHARE, 1, MOST_LATE_MONTHS);
    *start = periods->count - MIN(late, periods->count);
    uint32_t *targets = ARENA_NEW(inquiry->arena, uint32_t, periods->count);
    for (uint32_t i = 0; i < periods->count; i++)
        targets[i] = i == NO_GROUP ? NO_GROUP : i < *start ? EARLIER : LATELY;
    return grouping_merge(periods, targets, LATELY + 1, inquiry->arena);
}

typedef struct {
    uint32_t row;
    uint32_t earlier;
    uint32_t lately;
    double chance;
} Rise;

static int compare_rises(const void *left, const void *right)
{
    const Rise *a = left;
    const Rise *b = right;
    return a->lately != b->lately ? compare_numbers(&b->lately, &a->lately)
                                  : compare_numbers(&a->row, &b->row);
}

/* The rows whose share of all reports has risen by more than chance explains, commonest first. */
static GArray *find_rises(const Coded *coded, CrossTable *cross)
{
    const DocumentList *documents = coded_documents(coded);
    uint32_t sizes[LATELY + 1];
    for (uint32_t group = EARLIER; group <= LATELY; group++)
        sizes[group] = cross_tested_size(cross, group);
    GArray *rises = g_array_new(FALSE, FALSE, sizeof(Rise));
    TestFamily tests = {0};
    for (uint32_t row = 0; row < coded->coding.row_count; row++) {
        cross_count(cross, documents[row]);
        CrossRow counts = cross->row;
        Share part = {counts.incidents[LATELY], sizes[LATELY]};
        Share whole = {part.count + counts.incidents[EARLIER], part.total + sizes[EARLIER]};
        if (whole.count < FEWEST_TESTED)
            continue;
        Rise rise = {row, counts.counts[EARLIER], counts.counts[LATELY],
                     part.count < FEWEST_TESTED ? 1 : chance_of_excess(part, whole)};
        family_add_thing(&tests, whole.count);
        family_note(&tests, rise.chance);
        g_array_append_val(rises, rise);
    }
    family_add_part(&tests, (Share){sizes[LATELY], sizes[EARLIER] + sizes[LATELY]});
    double limit = family_limit(&tests);
    for (guint i = rises->len; i--;) {
        if (g_array_index(rises, Rise, i).chance > limit)
            g_array_remove_index_fast(rises, i);
    }
    g_array_sort(rises, compare_rises);
    return rises;
}

static void note_lately(const Inquiry *inquiry, const Grouping *halves, uint32_t start, bool any)
{
    const Grouping *periods = inquiry->grouping;
    if (!halves->sizes[EARLIER]) {
        answer_note(inquiry->answer, "These reports span only one period, so nothing can rise.");
        return;
    }
    answer_total(inquiry->answer, "since", answer_text(inquiry->answer, periods->names[start]));
    answer_note(inquiry->answer,
                "%s Lately is from %.*s on (%u reports in all), and earlier is from %.*s (%u).",
                any ? translate("Rates are of all reports.")
                    : translate("Nothing has risen more than chance explains."),
                TEXT_ARGS(periods->names[start]), halves->sizes[LATELY],
                TEXT_ARGS(periods->names[1]), halves->sizes[EARLIER]);
}

void answer_rising(const Coded *coded)
{
    const AnswerColumn columns[] = {
        coded_column(coded),
        {"change", ""},
        {"documents", N_("lately")},
        {"all"},
        {"rate", N_("rate"), STYLE_PERCENT},
        {"earlier_documents", N_("earlier")},
        {"earlier_all"},
        {"earlier_rate", N_("rate"), STYLE_PERCENT},
    };
    uint32_t start;
    Grouping halves = split_periods(coded->inquiry, &start);
    Inquiry split = *coded->inquiry;
    split.grouping = &halves;
    g_autoptr(DocumentSet) reports = all_reports(coded);
    g_auto(CrossTable) cross = cross_open(&split, reports);
    g_autoptr(GArray) rises = find_rises(coded, &cross);
    AnswerTable *table = ANSWER_TABLE(split.answer, "rising", FOR_ALL, columns);
    table->found = rises->len;
    for (guint i = 0; i < MIN(rises->len, inquiry_top(&split, UINT32_MAX)); i++) {
        Rise rise = g_array_index(rises, Rise, i);
        ANSWER_ROW(table, coded_name(coded, rise.row),
                   datum_term(datum_string(rise.earlier ? N_("rising") : N_("new"))),
                   datum_integer(rise.lately), datum_integer(halves.sizes[LATELY]),
                   datum_share(rise.lately, halves.sizes[LATELY]), datum_integer(rise.earlier),
                   datum_integer(halves.sizes[EARLIER]),
                   datum_share(rise.earlier, halves.sizes[EARLIER]));
    }
    if (reports->count)
        note_lately(coded->inquiry, &halves, start, rises->len > 0);
}
