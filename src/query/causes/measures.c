/* Crosses the causes with the countermeasures that were taken. */
#include "base/hash.h"
#include "query/causes/coded.h"

enum {
    SHOWN_CAUSES = 10,
    SHOWN_UNDER_EACH = 3,
    SHOWN_MEASURES = 10,
};

typedef struct {
    uint32_t row;
    uint32_t measure;
    uint32_t documents;
    uint32_t mentions;
} MeasureCount;

static void count_measure(Map *counts, uint32_t row, uint32_t measure, bool is_main)
{
    MeasureCount *count = map_insert(counts, hash_join(row, measure), NULL);
    *count = (MeasureCount){row, measure, count->documents + is_main, count->mentions + 1};
}

/* By row; within one, the commonest first, and no measure last. */
static int compare_measure_counts(const void *left, const void *right)
{
    const MeasureCount *a = left;
    const MeasureCount *b = right;
    if (a->row != b->row)
        return compare_numbers(&a->row, &b->row);
    if (a->measure == NO_ROW || b->measure == NO_ROW || a->mentions == b->mentions)
        return compare_numbers(&a->measure, &b->measure);
    return compare_numbers(&b->mentions, &a->mentions);
}

static GArray *count_measures(const Coded *coded, const Coded *measures)
{
    g_auto(Map) counts = MAP_OF(MeasureCount);
    for (uint32_t i = 0; i < coded->coding.report_count; i++) {
        uint32_t row = coded->coding.reports[i].main.row;
        const CodedReport *taken = &measures->coding.reports[i];
        count_measure(&counts, row, taken->main.row, true);
        for (uint32_t k = 0; k < taken->other_count; k++)
            count_measure(&counts, row, taken->others[k].row, false);
    }
    GArray *list = g_array_new(FALSE, FALSE, sizeof(MeasureCount));
    for (uint32_t i = 0; i < counts.count; i++)
        g_array_append_vals(list, map_value_at(&counts, i), 1);
    g_array_sort(list, compare_measure_counts);
    return list;
}

typedef struct {
    const Coded *causes;
    Coded measures;
    AnswerTable *all;
    AnswerTable *summary; /* for people: the largest causes, each over its commonest measures */
    bool is_one_row;
} MeasureTables;

static void add_count(MeasureTables *tables, MeasureCount count, uint32_t place)
{
    const Coded *causes = tables->causes;
    const Inquiry *inquiry = causes->inquiry;
    bool has_cause = count.row != NO_ROW;
    uint32_t of = has_cause ? causes->coding.rows[count.row].documents : causes->coding.uncoded;
    Datum cause = coded_name(causes, count.row);
    Datum measure = coded_name(&tables->measures, count.measure);
    ANSWER_ROW(tables->all, cause, measure, datum_integer(count.documents),
               datum_integer(count.mentions), datum_integer(of));
    if (tables->is_one_row
            ? place >= inquiry_top(inquiry, SHOWN_MEASURES)
            : place >= SHOWN_UNDER_EACH || count.row >= inquiry_top(inquiry, SHOWN_CAUSES))
        return;
    if (!place)
        ANSWER_ROW(tables->summary, datum_integer(1),
                   has_cause ? cause : datum_term(datum_string(causes->words->none)),
                   datum_integer(of), NO_DATUM, NO_DATUM);
    ANSWER_ROW(tables->summary, datum_integer(2), measure, NO_DATUM, datum_integer(count.mentions),
               datum_share(count.mentions, of));
}

/* So that the reports of the summary add up. */
static void add_remainders(MeasureTables *tables)
{
    const Coded *causes = tables->causes;
    const Coding *coding = &causes->coding;
    uint32_t others = 0;
    for (uint32_t row = inquiry_top(causes->inquiry, SHOWN_CAUSES); row < coding->row_count; row++)
        others += coding->rows[row].documents;
    const char *names[] = {ALL_OTHERS, causes->words->none};
    const uint32_t counts[] = {others, coding->uncoded};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        if (counts[i])
            ANSWER_ROW(tables->summary, datum_integer(1), datum_term(datum_string(names[i])),
                       datum_integer(counts[i]), NO_DATUM, NO_DATUM);
    }
}

static void add_tables(MeasureTables *tables)
{
    JitaiAnswer *answer = tables->causes->inquiry->answer;
    const AnswerColumn columns[] = {coded_column(tables->causes),
                                    coded_column(&tables->measures),
                                    {"documents"},
                                    {"mentions"},
                                    {"of"}};
    const AnswerColumn shown[] = {
        {"depth", N_("depth"), STYLE_DEPTH},
        {"name", N_("cause, and measures taken"), .blank = tables->measures.words->none},
        {"documents", N_("reports")},
        {"mentions", N_("taken in")},
        {"share", N_("share"), STYLE_PERCENT},
    };
    tables->all = ANSWER_TABLE(answer, "rows", FOR_PROGRAMS, columns);
    tables->summary = ANSWER_TABLE(answer, "summary", FOR_PEOPLE, shown);
    tables->summary->shown_rows = UINT32_MAX;
}

static void note_no_measures(const Inquiry *inquiry)
{
    answer_note(inquiry->answer, "No report tells of a countermeasure. Name their column with "
                                 "--measure-column when you mine.");
}

void answer_measures(const Coded *coded, const char *row)
{
    Inquiry *inquiry = coded->inquiry;
    MeasureTables tables = {coded, coded_measures(coded), .is_one_row = row != NULL};
    add_tables(&tables);
    uint32_t chosen = NO_ROW;
    if (row && !coded_find_row(coded, row, &chosen))
        return;
    g_autoptr(GArray) list = count_measures(coded, &tables.measures);
    const MeasureCount *counts = (const MeasureCount *)list->data;
    for (guint i = 0, place = 0; i < list->len; i++) {
        place = i && counts[i - 1].row == counts[i].row ? place + 1 : 0;
        if (row ? counts[i].row == chosen : coded_is_listed(coded, counts[i].row))
            add_count(&tables, counts[i], place);
    }
    if (!row) {
        add_remainders(&tables);
        add_side_table(&tables.measures, inquiry_top(inquiry, SHOWN_MEASURES))->title =
            N_("Whatever the cause");
    }
    if (coded->coding.report_count && !tables.measures.coding.row_count) {
        g_array_set_size(tables.summary->cells, 0);
        note_no_measures(inquiry);
    }
}

/* The main measures in each group: of all the reports, or of those with one cause. */
void answer_measures_by(const Coded *coded, const char *row)
{
    uint32_t chosen = NO_ROW;
    if (row && !coded_find_row(coded, row, &chosen))
        return;
    g_autoptr(DocumentSet) reports = row ? coded_row_set(coded, chosen) : NULL;
    Coded causes = *coded;
    causes.request.within = row ? reports->bits : coded->request.within;
    Coded measures = coded_measures(&causes);
    answer_rows_by(&measures, NULL);
    if (!row && coded->coding.report_count && !measures.coding.row_count)
        note_no_measures(coded->inquiry);
}
