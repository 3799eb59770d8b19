/* The reports behind the rows: each with its row, and the rows crossed with their countermeasures.
 */
#include <math.h>

#include "base/hash.h"
#include "query/causes/coded.h"
#include "query/listing.h"

enum {
    SHOWN_CAUSES = 10,
    SHOWN_MEASURES = 3,
    SHOWN_OVERALL = 10,
};

/* What the question narrows a list of reports to. */
typedef struct {
    const Coded *coded;
    const Coded *measures; /* NULL unless asked for */
    bool by_row;
    uint32_t row;
    uint32_t measure;
} ReportChoice;

static bool tells(const CodedReport *report, uint32_t row, bool mentions)
{
    bool told = report->main.row == row;
    for (uint32_t i = 0; mentions && i < report->other_count; i++)
        told |= report->others[i].row == row;
    return told;
}

static Text side_wording(const Coded *coded, const CodedReport *report, uint32_t side)
{
    return side == NO_SIDE ? TEXT("")
                           : stories_wording(coded->stories, (Spot){report->document, side});
}

static Text main_wording(const Coded *coded, const CodedReport *report)
{
    return report->main.row == NO_ROW ? TEXT("") : side_wording(coded, report, report->main.side);
}

static Text part_name(const Coded *coded, const CodedReport *report)
{
    const CodedRow *row = report->main.row == NO_ROW ? NULL : &coded->coding.rows[report->main.row];
    return row && row->part_count ? row->parts[report->part].text : TEXT("");
}

static bool is_chosen(const ReportChoice *choice, uint32_t index)
{
    const Coded *coded = choice->coded;
    const JitaiQuestion *question = coded->inquiry->question;
    const CodedReport *report = &coded->coding.reports[index];
    if (choice->by_row && !tells(report, choice->row, question->mentions && !question->measure))
        return false;
    if (question->measure &&
        !tells(&choice->measures->coding.reports[index], choice->measure, question->mentions))
        return false;
    if (question->part && !text_equal(part_name(coded, report), text_of(question->part)))
        return false;
    return !question->wording ||
           text_equal(text_of(question->wording),
                      choice->by_row ? main_wording(coded, report)
                                     : side_wording(coded, report, report->anchor));
}

static Datum *fill_codes(const Coded *coded, const CodedReport *report, Datum *cells)
{
    *cells++ = coded_name(coded, report->main.row);
    Datum *others = answer_list(coded->inquiry->answer, report->other_count, cells++);
    for (uint32_t i = 0; i < report->other_count; i++)
        others[i] = coded_name(coded, report->others[i].row);
    return cells;
}

static AnswerColumn *name_codes(const Coded *coded, AnswerColumn *columns)
{
    *columns = coded_column(coded);
    columns++->style = STYLE_DETAIL;
    *columns++ = (AnswerColumn){coded->words->others, "also", STYLE_DETAIL};
    return columns;
}

static void list_report(const ReportChoice *choice, uint32_t index, DocumentListing *listing)
{
    const Coded *coded = choice->coded;
    JitaiAnswer *answer = coded->inquiry->answer;
    const CodedReport *report = &coded->coding.reports[index];
    Datum cells[7];
    Datum *cell = fill_codes(coded, report, cells);
    *cell++ = answer_text(answer, part_name(coded, report));
    *cell++ = answer_text(answer, main_wording(coded, report));
    *cell++ = datum_real(round(100.0 * report->confidence) / 100);
    if (choice->measures)
        fill_codes(choice->measures, &choice->measures->coding.reports[index], cell);
    /* A report that only mentions the row shows where it does. */
    CodedReport marked = *report;
    for (uint32_t i = 0; choice->by_row && i < report->other_count; i++)
        marked.main = report->others[i].row == choice->row ? report->others[i] : marked.main;
    listing_add(listing, coded_marks(coded, &marked), cells);
}

void answer_row_documents(const Coded *coded, const char *row)
{
    const JitaiQuestion *question = coded->inquiry->question;
    Coded measures;
    ReportChoice choice = {coded, .by_row = row != NULL};
    AnswerColumn columns[7];
    AnswerColumn *column = name_codes(coded, columns);
    *column++ = (AnswerColumn){"part"};
    *column++ = (AnswerColumn){"wording"};
    *column++ = (AnswerColumn){"confidence"};
    if (question->measures || question->measure) {
        measures = coded_measures(coded);
        choice.measures = &measures;
        column = name_codes(&measures, column);
    }
    bool found =
        (!row || coded_find_row(coded, row, &choice.row)) &&
        (!question->measure || coded_find_row(&measures, question->measure, &choice.measure));
    DocumentListing listing = listing_open(coded->inquiry, columns, (uint32_t)(column - columns));
    for (uint32_t i = 0; found && i < coded->coding.report_count; i++) {
        if (is_chosen(&choice, i) && listing_admits(&listing))
            list_report(&choice, i, &listing);
    }
}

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

static AnswerTable *add_measure_table(const Coded *coded, const Coded *measures, Audience audience)
{
    const AnswerColumn columns[] = {
        coded_column(coded),   {"of", "reports"},        coded_column(measures),
        {"documents", "main"}, {"mentions", "taken in"},
    };
    AnswerTable *table = ANSWER_TABLE(
        coded->inquiry->answer, audience == FOR_PEOPLE ? "summary" : "rows", audience, columns);
    table->shown_rows = UINT32_MAX;
    return table;
}

void answer_measures(const Coded *coded, const char *row)
{
    const Coding *coding = &coded->coding;
    Coded measures = coded_measures(coded);
    uint32_t chosen = NO_ROW;
    bool found = !row || coded_find_row(coded, row, &chosen);
    AnswerTable *all = add_measure_table(coded, &measures, FOR_PROGRAMS);
    AnswerTable *summary = add_measure_table(coded, &measures, FOR_PEOPLE);
    g_autoptr(GArray) list = count_measures(coded, &measures);
    const MeasureCount *counts = (const MeasureCount *)list->data;
    for (guint i = 0, place = 0; found && i < list->len; i++) {
        MeasureCount count = counts[i];
        place = i && counts[i - 1].row == count.row ? place + 1 : 0;
        bool coded_row = count.row != NO_ROW;
        if (row ? count.row != chosen
                : coded_row && count.row >= inquiry_top(coded->inquiry, UINT32_MAX))
            continue;
        Datum cells[] = {
            coded_name(coded, count.row),
            datum_integer(coded_row ? coding->rows[count.row].documents : coding->uncoded),
            coded_name(&measures, count.measure), datum_integer(count.documents),
            datum_integer(count.mentions)};
        answer_add_row(all, cells);
        if (place)
            cells[0] = cells[1] = datum_exact_text(TEXT(""));
        if (row ? place < inquiry_top(coded->inquiry, SHOWN_OVERALL)
                : place < SHOWN_MEASURES && count.row < inquiry_top(coded->inquiry, SHOWN_CAUSES))
            answer_add_row(summary, cells);
    }
    if (!row)
        add_side_table(&measures, SHOWN_OVERALL);
    if (coding->report_count && !measures.coding.row_count)
        answer_note(coded->inquiry->answer,
                    "No report tells of a countermeasure. Name their column with --measure-column "
                    "when you mine.");
}
