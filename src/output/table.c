/* Rows and columns as CSV, TSV, JSON Lines or cells; grid.c aligns those for people. */
#include "output/table.h"

#include <csv.h>

#include "base/json.h"
#include "output/analysis/tokens.h"
#include "output/grid.h"
#include "output/terminal.h"

struct Table {
    Output *output;
    const Column *columns;
    size_t count;
    Grid *grid;
    JitaiCell *row;
    Arena arena; /* for one row */
};

static bool is_signed_number(Text text)
{
    size_t at = text.data[0] == '-' || text.data[0] == '+';
    while (at && at < text.size && (g_ascii_isdigit(text.data[at]) || text.data[at] == '.'))
        at++;
    return at == text.size;
}

/* What a spreadsheet would run gets the apostrophe that marks a cell as text. */
static bool looks_like_formula(Text text)
{
    static const Text starts[] = {TEXT_CELL("="),  TEXT_CELL("+"),  TEXT_CELL("-"),
                                  TEXT_CELL("@"),  TEXT_CELL("＝"), TEXT_CELL("＋"),
                                  TEXT_CELL("－"), TEXT_CELL("＠")};
    if (text.size && (text.data[0] == '\t' || text.data[0] == '\r'))
        return true;
    while (text.size && g_ascii_isspace(text.data[0]))
        text = text_slice(text, 1, text.size);
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        if (text_starts_with(text, starts[i]))
            return !is_signed_number(text);
    }
    return false;
}

static void append_csv_text(GString *out, Text text, Arena *arena)
{
    text = arena_join(arena, looks_like_formula(text) ? TEXT("'") : TEXT(""), text);
    if (strcspn(text.data, "\",;\t\r\n") == text.size) {
        text_append(out, text);
        return;
    }
    size_t start = out->len;
    size_t room = 2 * text.size + 2;
    g_string_set_size(out, start + room);
    g_string_truncate(out, start + csv_write(out->str + start, room, text.data, text.size));
}

/* A row stays one line. A spreadsheet would take a leading quote off, and run what it hid. */
static void append_tsv_text(GString *out, Text text)
{
    if (looks_like_formula(text) || text_starts_with(text, TEXT("\"")))
        g_string_append_c(out, '\'');
    size_t copied = 0;
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        int letter = byte == '\t' ? 't' : byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte;
        if (letter != byte || byte == '\\') {
            text_append(out, text_slice(text, copied, i));
            g_string_append_c(out, '\\');
            g_string_append_c(out, (char)letter);
            copied = i + 1;
        }
    }
    text_append(out, text_slice(text, copied, text.size));
}

static void append_value(Table *table, JitaiCell cell)
{
    GString *out = table->output->buffer;
    Format format = table->output->format;
    Text text = valid_text((Text){cell.text, cell.size}, &table->arena);
    if (cell.type == JITAI_CELL_EMPTY)
        text_append(out, format == FORMAT_JSONL ? TEXT("null") : TEXT(""));
    else if (cell.type == JITAI_CELL_INTEGER)
        append_integer(out, (int64_t)cell.number);
    else if (cell.type == JITAI_CELL_REAL)
        append_real(out, cell.number);
    else if (cell.type == JITAI_CELL_BOOLEAN)
        text_append(out, cell.number != 0 ? TEXT("true") : TEXT("false"));
    else if (format == FORMAT_JSONL)
        json_append_string(out, text);
    else if (format == FORMAT_CSV)
        append_csv_text(out, text, &table->arena);
    else
        append_tsv_text(out, text);
}

static void write_separated(Table *table, const JitaiCell *cells)
{
    bool csv = table->output->format == FORMAT_CSV;
    for (size_t i = 0; i < table->count; i++) {
        if (i)
            g_string_append_c(table->output->buffer, csv ? ',' : '\t');
        append_value(table, cells[i]);
    }
    text_append(table->output->buffer, csv ? TEXT("\r\n") : TEXT("\n"));
}

static void write_object(Table *table, const JitaiCell *cells)
{
    GString *out = table->output->buffer;
    old_open_object(out);
    for (size_t i = 0; i < table->count; i++) {
        json_member(out, table->columns[i].name);
        append_value(table, cells[i]);
    }
    text_append(out, TEXT("}\n"));
}

static void hand_over(Table *table, const JitaiCell *cells)
{
    Output *output = table->output;
    for (size_t i = 0; i < table->count; i++) {
        Text text = valid_text((Text){cells[i].text, cells[i].size}, &table->arena);
        table->row[i] =
            (JitaiCell){table->columns[i].name, cells[i].type, arena_copy(&table->arena, text).data,
                        text.size, cells[i].number};
    }
    if (!output->error && !output->rows->row(output->rows->user_data, table->row, table->count))
        error_set(&output->error, JITAI_ERROR_CANCELLED, NULL, 0, "cancelled.");
}

Table *table_open(Output *output, const Column *columns, size_t count)
{
    Table *table = g_new(Table, 1);
    *table = (Table){output, columns, count, .row = g_new(JitaiCell, count)};
    if (output->format == FORMAT_TABLE)
        table->grid = grid_create(output, columns, count);
    /* Without a byte order mark, Excel reads a CSV file as CP932. */
    if (output->format == FORMAT_CSV)
        text_append(output->buffer, TEXT("\xef\xbb\xbf"));
    if (output->format == FORMAT_CSV || output->format == FORMAT_TSV) {
        for (size_t i = 0; i < count; i++)
            table->row[i] = cell_text(text_of(columns[i].name));
        write_separated(table, table->row);
    }
    return table;
}

bool table_add(Table *table, const JitaiCell *cells)
{
    arena_reset(&table->arena);
    if (table->grid)
        grid_add(table->grid, cells);
    else if (table->output->format == FORMAT_ROWS)
        hand_over(table, cells);
    else if (table->output->format == FORMAT_JSONL)
        write_object(table, cells);
    else
        write_separated(table, cells);
    return output_flow(table->output);
}

void table_add_detail(Table *table, Text text)
{
    if (table->grid)
        grid_add_detail(table->grid, text);
}

void table_close(Table *table)
{
    if (table->grid)
        grid_close(table->grid);
    arena_free(&table->arena);
    g_free(table->row);
    g_free(table);
}
