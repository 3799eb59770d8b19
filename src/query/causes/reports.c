/* The reports behind the rows, each with the name of its own. */
#include <math.h>

#include "query/causes/coded.h"
#include "query/listing.h"

enum {
    MOST_OWN_COLUMNS = 7,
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

static Text main_wording(const Coded *coded, const CodedReport *report)
{
    return report->main.row == NO_ROW
               ? TEXT("")
               : stories_wording(coded->stories, (Spot){report->document, report->main.side});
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
    if (question->explained && report->main.row == NO_ROW)
        return false;
    if (choice->by_row && !tells(report, choice->row, question->mentions && !question->measure))
        return false;
    if (question->measure &&
        !tells(&choice->measures->coding.reports[index], choice->measure, question->mentions))
        return false;
    if (question->part && !text_equal(part_name(coded, report), text_of(question->part)))
        return false;
    return !question->wording || text_equal(text_of(question->wording),
                                            choice->by_row ? main_wording(coded, report)
                                                           : coded_anchor_wording(coded, report));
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
    *columns++ = (AnswerColumn){coded->words->others, N_("also"), STYLE_DETAIL};
    return columns;
}

static void list_report(const ReportChoice *choice, uint32_t index, DocumentListing *listing)
{
    const Coded *coded = choice->coded;
    JitaiAnswer *answer = coded->inquiry->answer;
    const CodedReport *report = &coded->coding.reports[index];
    Datum cells[MOST_OWN_COLUMNS];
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
    AnswerColumn columns[MOST_OWN_COLUMNS];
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
