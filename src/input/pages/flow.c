/* The paragraphs and tables of HTML, Word or PDF as documents. A page whose prose stands in the
 * rows of a table is read as that table. */
#include "input/pages/flow.h"

#include <inttypes.h>

#include "base/characters.h"
#include "input/bounds.h"
#include "input/table/column_roles.h"
#include "input/table/prose.h"

enum {
    WIDEST_SPAN = 1000, /* as in the HTML standard */
};

bool flow_check(const Flow *flow, JitaiError **error)
{
    return flow->text->len + flow->cell->len <= LIMIT_RECORD_BYTES ||
           FAIL_AT(error, JITAI_ERROR_LIMIT, flow->passages->reading->source.name, flow->number,
                   "the paragraph is over %d MB, which is the limit. Break it up.",
                   LIMIT_RECORD_MEGABYTES);
}

static bool take_paragraph(Flow *flow, Text text, JitaiError **error)
{
    if (flow->survey) {
        survey_block(flow->survey, flow->depth, text);
    } else if (!flow->grid) {
        return passages_add(flow->passages, text, flow->page, flow->number, error);
    } else if (flow->in_cell) {
        g_string_append(flow->cell, flow->cell->len ? "\n\n" : "");
        text_append(flow->cell, text);
    } else {
        flow->left_out += is_prose(text);
    }
    return true;
}

bool flow_end_paragraph(Flow *flow, JitaiError **error)
{
    Text text = trim_blanks(text_of_buffer(flow->text));
    bool taken = !text.size || take_paragraph(flow, text, error);
    g_string_truncate(flow->text, 0);
    return taken;
}

void flow_span(Flow *flow, CellSpan span)
{
    if (flow->depth == flow->table_depth)
        flow->span = (CellSpan){CLAMP(span.columns, 1, WIDEST_SPAN),
                                CLAMP(span.rows, 1, WIDEST_SPAN), span.continues};
}

static void close_cell(Flow *flow)
{
    RowBuilder *row = &flow->grid->row;
    while (row->width < LIMIT_COLUMNS && flow->covered_until[row->width] > flow->row_count)
        row->width++;
    uint32_t column = row->width;
    uint64_t until = flow->row_count + flow->span.rows;
    for (uint32_t i = column; i < MIN(column + flow->span.columns, LIMIT_COLUMNS); i++)
        flow->covered_until[i] = until;
    if (flow->span.continues)
        merges_extend(&flow->grid->merges, column, flow->row_count + 1);
    else
        merges_add(&flow->grid->merges, (MergedRange){flow->row_count + 1, until, column});
    row_builder_add(row, text_of_buffer(flow->cell));
    row->width = MIN(column + flow->span.columns, LIMIT_COLUMNS + 1);
    g_string_truncate(flow->cell, 0);
}

static bool mark_grid(Flow *flow, FlowLevel level, bool opens, JitaiError **error)
{
    /* Cells may be left open, and rows left out. */
    if (flow->in_cell)
        close_cell(flow);
    flow->in_cell = level == FLOW_CELL && opens;
    flow->span = (CellSpan){1, 1};
    bool ends_row = level == FLOW_ROW && !opens;
    if (level == FLOW_CELL || !(ends_row || flow->grid->row.width))
        return true;
    return cell_grid_end_row(flow->grid, ++flow->row_count, false, error);
}

bool flow_mark(Flow *flow, FlowLevel level, bool opens, JitaiError **error)
{
    if (!flow_end_paragraph(flow, error))
        return false;
    flow->depth += level == FLOW_TABLE && opens;
    if (flow->survey && flow->depth && !opens && level == FLOW_CELL)
        survey_end_cell(flow->survey, flow->depth);
    if (flow->survey && flow->depth && !opens && level == FLOW_ROW)
        survey_end_row(flow->survey, flow->depth);
    bool taken =
        !flow->grid || flow->depth != flow->table_depth || mark_grid(flow, level, opens, error);
    flow->depth -= level == FLOW_TABLE && !opens && flow->depth;
    return taken;
}

static bool walk(Flow *flow, FlowFormat format, JitaiError **error)
{
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GString) cell = g_string_new("");
    flow->text = text;
    flow->cell = cell;
    return format.walk(flow, format.user_data, error) && flow_end_paragraph(flow, error);
}

static bool read_table(Flow flow, InputFile *file, FlowFormat format, JitaiError **error)
{
    CorpusReading *reading = flow.passages->reading;
    g_autoptr(CellGrid) grid = cell_grid_create(reading, file);
    g_autofree uint64_t *covered_until = g_new0(uint64_t, LIMIT_COLUMNS);
    flow.grid = grid;
    flow.covered_until = covered_until;
    if (!walk(&flow, format, error) || !table_finish(grid->table, error))
        return false;
    if (flow.left_out)
        observer_notice(reading->observer,
                        translate_plural("%s: read its table, and left out %" PRIu64
                                         " paragraph outside it. --unit paragraph reads them all.",
                                         "%s: read its table, and left out %" PRIu64
                                         " paragraphs outside it. --unit paragraph reads them all.",
                                         flow.left_out),
                        reading->source.name, flow.left_out);
    return true;
}

bool flow_read(CorpusReading *reading, InputFile *file, FlowFormat format, JitaiError **error)
{
    g_auto(Passages) passages = passages_create(reading);
    PageSurvey survey = {0};
    if (!walk(&(Flow){.passages = &passages, .survey = &survey}, format, error))
        return false;
    bool demanded = first_named_column(reading->options);
    bool is_form = format.printed && !passages.unit && survey_is_form(&survey);
    Flow flow = {.passages = &passages};
    if (demanded || !(is_form || passages.unit))
        flow.table_depth = survey_table_depth(&survey, demanded);
    if (flow.table_depth)
        return read_table(flow, file, format, error);
    if (is_form) {
        passages.unit = UNIT_FILE;
        passages_tell(&passages, "took the file as one document, since it has the headings of one "
                                 "report. --unit paragraph takes each paragraph.");
    } else if (format.printed && survey.levels[0].prose_blocks > 1) {
        passages_tell(&passages,
                      "took each paragraph as a document. --unit file takes the whole file.");
    }
    return walk(&flow, format, error) && passages_finish(&passages, error);
}
