/* An answer for people: its notes and tables in their order, as text that fits a terminal. */
#include <inttypes.h>

#include "output/answer/cells.h"
#include "output/answer/formats.h"
#include "output/answer/grid.h"
#include "output/answer/terminal.h"

static void write_gap(Output *output)
{
    if (output->started || output->buffer->len)
        g_string_append_c(output->buffer, '\n');
}

static void write_line(Output *output, Text text, unsigned indent)
{
    if (text.size)
        terminal_wrap(output->buffer, terminal_line(text, &output->arena), indent, output->width);
}

static void write_detail(Output *output, const AnswerColumn *column, const Datum *cell,
                         uint32_t most_quotes)
{
    Arena *arena = &output->arena;
    for (uint32_t i = 0; column->quotes && i < MIN(cell->count, most_quotes); i++)
        write_line(output, quote_shown(cell->items[i].quote, output->width, arena), DETAIL_INDENT);
    Text text = column->quotes ? TEXT("") : cell_shown(column, cell, 0, arena);
    if (text.size && *column->heading)
        text = arena_printf(arena, "%s: %.*s", column_heading(column), TEXT_ARGS(text));
    write_line(output, text, DETAIL_INDENT);
}

static void write_details(Output *output, const AnswerTable *table, const Datum *row)
{
    for (uint32_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].heading && table->columns[i].style == STYLE_DETAIL)
            write_detail(output, &table->columns[i], &row[i], table->shown_quotes);
    }
}

/* Its first cell, and under that the others as name=value. */
static void write_paragraph(Output *output, const AnswerTable *table, const Datum *row)
{
    write_line(output, cell_shown(table->columns, row, 0, &output->arena), 0);
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 1; i < table->column_count; i++) {
        const AnswerColumn *column = &table->columns[i];
        if (!column->heading || column->style == STYLE_DETAIL || row[i].type == DATUM_EMPTY)
            continue;
        g_string_append_printf(list, "%s%s=", list->len ? ", " : "", column_heading(column));
        text_append(list, cell_shown(column, &row[i], 0, &output->arena));
    }
    write_line(output, text_of_buffer(list), DETAIL_INDENT);
}

static void write_table(Output *output, const AnswerTable *table)
{
    uint32_t count = answer_row_count(table);
    uint32_t most = table->shown_rows ? table->shown_rows : output->rows;
    uint32_t shown = most ? MIN(count, most) : count;
    write_gap(output);
    write_line(output, text_of(translate(table->title)), 0);
    Grid *grid = table->as_paragraphs ? NULL : grid_open(output, table, shown);
    for (uint32_t i = 0; i < shown && output_flow(output); i++) {
        if (!grid && i)
            write_gap(output);
        if (grid)
            grid_write_row(grid, answer_row(table, i));
        else
            write_paragraph(output, table, answer_row(table, i));
        write_details(output, table, answer_row(table, i));
    }
    uint32_t narrow = (grid ? grid_close(grid) : 0) + table->hidden_columns;
    uint64_t left = MAX(table->found, count) - shown;
    Arena *arena = &output->arena;
    if (left)
        write_line(
            output,
            arena_printf(arena, translate("… %" PRIu64 " more (see %s)"), left, table->more_option),
            0);
    if (narrow)
        write_line(output,
                   arena_printf(arena,
                                translate_plural("… %u more column (see --format csv)",
                                                 "… %u more columns (see --format csv)", narrow),
                                narrow),
                   0);
}

void render_table(const JitaiAnswer *answer, Output *output)
{
    const AnswerNote *notes = (const AnswerNote *)answer->notes->data;
    bool after_table = false;
    for (guint i = 0, note = 0; i <= answer->tables->len; i++) {
        for (; note < answer->notes->len && notes[note].position == i; note++) {
            if (after_table)
                write_gap(output);
            write_line(output, notes[note].text, 0);
            after_table = false;
        }
        const AnswerTable *table = i < answer->tables->len ? answer->tables->pdata[i] : NULL;
        if (table && table->audience & FOR_PEOPLE && answer_row_count(table)) {
            write_table(output, table);
            after_table = true;
        }
    }
}
