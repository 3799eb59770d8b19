/* The table of causes, effects or requests, and the tree of their own causes. */
#include "query/causes/coded.h"

enum {
    SHOWN_ROWS = 20,
    SHOWN_BRANCHES = 10, /* of a tree, at the first level and further down */
    SHOWN_TWIGS = 3,
    FEW_REPORTS = 20, /* among more, a twig of one report is not shown */
    SHOWN_PARTS = 4,
    QUOTED_ROWS = 100, /* unless `evidence` is given; each quote costs the unpacking of a block */
};

enum {
    ROW_DEPTH,
    ROW_PARENT,
    ROW_NAME,
    ROW_DOCUMENTS,
    ROW_SHARE,
    ROW_CUMULATIVE,
    ROW_MENTIONS,
    ROW_OF,
    ROW_FAMILY,
    ROW_WORDINGS,
    ROW_PARTS,
    ROW_EVIDENCE,
    ROW_SIZE,
};

/* Programs get every row. People get the largest, and one that sums the rest. */
typedef struct {
    Inquiry *inquiry;
    AnswerTable *all;
    AnswerTable *summary;
    uint32_t depth;
} RowTables;

static AnswerTable *add_table(const Coded *coded, const char *name, Audience audience, bool is_tree)
{
    AnswerColumn columns[ROW_SIZE] = {
        [ROW_DEPTH] = {is_tree ? "depth" : NULL, is_tree ? "depth" : NULL, STYLE_DEPTH},
        [ROW_PARENT] = {is_tree ? "under" : NULL},
        [ROW_NAME] = coded_column(coded),
        [ROW_DOCUMENTS] = {"documents", N_("reports")},
        [ROW_SHARE] = {"share", N_("share"), STYLE_PERCENT},
        [ROW_CUMULATIVE] = {is_tree ? NULL : "cumulative", NULL, STYLE_PERCENT},
        [ROW_MENTIONS] = {"mentions", N_("mentions")},
        [ROW_OF] = {"of"},
        [ROW_FAMILY] = {"family"},
        [ROW_WORDINGS] = {"wordings", .members = wording_members, "{0} ({1})"},
        [ROW_PARTS] = {"parts", is_tree ? NULL : N_("of which"), STYLE_DETAIL,
                       .members = wording_members, "{0} ({1})"},
        [ROW_EVIDENCE] = {"evidence", "", STYLE_DETAIL, .quotes = QUOTES_LIST},
    };
    return ANSWER_TABLE(coded->inquiry->answer, name, audience, columns);
}

/* The row's clearest report, and then its others in their order. */
static Datum quote_row(const Coded *coded, uint32_t row, DocumentList documents, uint32_t most)
{
    const Coding *coding = &coded->coding;
    Quoter *quoter = &coded->inquiry->quoter;
    const CodedReport *example = &coding->reports[coding->rows[row].example];
    Datum list;
    Datum *items = answer_list(coded->inquiry->answer, MIN(most, documents.count), &list);
    for (uint32_t i = 0, next = 0; i < list.count; i++) {
        next += i && documents.ids[next] == example->document;
        const CodedReport *report = i ? coded_report(coded, documents.ids[next++]) : example;
        items[i] = quote_order(quoter, coded_marks(coded, report)).items[0];
    }
    return list;
}

static void fill_remainder(const Coded *coded, uint32_t count, Datum *cells)
{
    memset(cells, 0, ROW_SIZE * sizeof *cells);
    cells[ROW_DEPTH] = datum_integer(1);
    cells[ROW_DOCUMENTS] = datum_integer(count);
    cells[ROW_SHARE] = datum_share(count, coded->coding.report_count);
    cells[ROW_OF] = datum_integer(coded->coding.report_count);
    cells[ROW_WORDINGS] = cells[ROW_PARTS] = cells[ROW_EVIDENCE] = datum_list(NULL, 0);
}

static void fill_row(const Coded *coded, uint32_t index, Datum *cells)
{
    JitaiAnswer *answer = coded->inquiry->answer;
    const CodedRow *row = &coded->coding.rows[index];
    fill_remainder(coded, row->documents, cells);
    cells[ROW_NAME] = coded_name(coded, index);
    cells[ROW_MENTIONS] = datum_integer(row->mentions);
    cells[ROW_FAMILY] = answer_text(answer, row->family);
    cells[ROW_WORDINGS] = wordings_datum(answer, row->wordings, row->wording_count);
    cells[ROW_PARTS] = wordings_datum(answer, row->parts, row->part_count);
}

static uint32_t quotes_needed(const RowTables *tables, uint32_t row, uint32_t level, bool shown)
{
    const Inquiry *inquiry = tables->inquiry;
    if (!shown && !(inquiry->audience & FOR_PROGRAMS))
        return 0;
    if (inquiry->question->evidence)
        return inquiry->question->evidence;
    return shown || (level == 1 && row < QUOTED_ROWS);
}

/* Returns the reports of the rows that people see. */
static uint32_t add_level(RowTables *tables, const Coded *coded, uint32_t level)
{
    Inquiry *inquiry = tables->inquiry;
    const DocumentList *documents = coded_documents(coded);
    uint32_t top = inquiry_top(inquiry, tables->depth > 1 ? SHOWN_BRANCHES : SHOWN_ROWS);
    uint32_t listed = MIN(coded->coding.row_count, inquiry_top(inquiry, UINT32_MAX));
    uint32_t least = level > 1 && coded->coding.report_count > FEW_REPORTS ? 2 : 1;
    uint32_t sum = 0;
    for (uint32_t row = 0, so_far = 0; row < listed; row++) {
        bool shown = documents[row].count >= least && row < (level == 1 ? top : SHOWN_TWIGS);
        if (!shown && !(inquiry->audience & FOR_PROGRAMS))
            break;
        Datum cells[ROW_SIZE];
        fill_row(coded, row, cells);
        so_far += documents[row].count;
        cells[ROW_CUMULATIVE] = datum_share(so_far, coded->coding.report_count);
        cells[ROW_DEPTH] = datum_integer(level);
        cells[ROW_PARENT] = answer_text(inquiry->answer, coded->label);
        if (documents[row].count)
            cells[ROW_EVIDENCE] =
                quote_row(coded, row, documents[row], quotes_needed(tables, row, level, shown));
        answer_add_row(tables->all, cells);
        if (!shown)
            continue;
        cells[ROW_PARTS].count = MIN(cells[ROW_PARTS].count, SHOWN_PARTS);
        answer_add_row(tables->summary, cells);
        sum += documents[row].count;
        if (level < tables->depth) {
            Coded deeper = coded_deeper(coded, row);
            add_level(tables, &deeper, level + 1);
        }
    }
    return sum;
}

static void add_remainders(RowTables *tables, const Coded *coded, uint32_t shown_reports)
{
    const Coding *coding = &coded->coding;
    JitaiAnswer *answer = tables->inquiry->answer;
    Datum cells[ROW_SIZE];
    fill_remainder(coded, coding->report_count - coding->uncoded - shown_reports, cells);
    cells[ROW_NAME] = datum_term(datum_string(ALL_OTHERS));
    answer_total(answer, "others", cells[ROW_DOCUMENTS]);
    answer_total(answer, "others_share", cells[ROW_SHARE]);
    if (cells[ROW_DOCUMENTS].integer)
        answer_add_row(tables->summary, cells);
    fill_remainder(coded, coding->uncoded, cells);
    cells[ROW_PARENT] = answer_text(answer, coded->label);
    if (coding->uncoded)
        answer_add_row(tables->summary, cells);
    cells[ROW_MENTIONS] = cells[ROW_DOCUMENTS];
    if (coding->report_count)
        answer_add_row(tables->all, cells);
}

static void add_merges(const Coded *coded)
{
    static const AnswerColumn columns[] = {{"row"}, {"into"}, {"likelihood"}, {"documents"}};
    AnswerTable *table = ANSWER_TABLE(coded->inquiry->answer, "merges", FOR_REFERENCE, columns);
    for (uint32_t i = 0; i < coded->coding.merge_count; i++) {
        SuggestedMerge merge = coded->coding.merges[i];
        const CodedRow *rows = coded->coding.rows;
        if (codebook_keeps_apart(coded->request.codebook, coded->request.scope,
                                 rows[merge.row].name, rows[merge.into].name))
            continue;
        ANSWER_ROW(table, coded_name(coded, merge.row), coded_name(coded, merge.into),
                   datum_real(merge.likelihood), datum_integer(merge.documents));
    }
}

void answer_rows(const Coded *coded)
{
    Inquiry *inquiry = coded->inquiry;
    bool is_tree = inquiry->question->depth > 1;
    RowTables tables = {inquiry, add_table(coded, "rows", FOR_PROGRAMS, is_tree),
                        add_table(coded, "summary", FOR_PEOPLE, is_tree), inquiry->question->depth};
    AnswerTable *summary = tables.summary;
    summary->shown_rows = UINT32_MAX;
    summary->shown_quotes = MAX(inquiry->question->evidence, !is_tree);
    summary->root = coded->label.size ? arena_copy(&inquiry->answer->arena, coded->label)
                                      : text_of(translate(coded->words->several));
    summary->columns[ROW_NAME].graph =
        coded->request.topic == TOPIC_EFFECTS ? GRAPH_TARGET : GRAPH_SOURCE;
    summary->columns[ROW_DOCUMENTS].graph = GRAPH_WEIGHT;
    add_remainders(&tables, coded, add_level(&tables, coded, 1));
    tables.all->found = is_tree || !coded->coding.report_count ? 0 : coded->coding.row_count + 1;
    add_merges(coded);
    if (is_tree && answer_row_count(summary))
        answer_note(inquiry->answer, "A row opens to the %s told in all reports that mention it.",
                    coded->request.topic == TOPIC_EFFECTS ? translate("effects")
                                                          : translate("causes"));
}

AnswerTable *add_side_table(const Coded *coded, uint32_t shown)
{
    AnswerTable *table = add_table(coded, coded->words->several, FOR_PEOPLE, false);
    table->columns[ROW_PARTS].heading = table->columns[ROW_EVIDENCE].heading = NULL;
    table->shown_rows = shown;
    for (uint32_t row = 0; row < coded->coding.row_count && coded->coding.rows[row].documents;
         row++) {
        Datum cells[ROW_SIZE];
        fill_row(coded, row, cells);
        answer_add_row(table, cells);
    }
    return table;
}
