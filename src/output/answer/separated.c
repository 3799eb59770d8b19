/* An answer as CSV or TSV. */
#include <csv.h>

#include "output/answer/flat.h"
#include "output/answer/formats.h"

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

/* A row stays one line, and holds nothing that a terminal would obey. A spreadsheet would take a
 * leading quote off, and run what it hid. */
static void append_tsv_text(GString *out, Text text)
{
    if (looks_like_formula(text) || text_starts_with(text, TEXT("\"")))
        g_string_append_c(out, '\'');
    size_t copied = 0;
    for (size_t i = 0; i < text.size; i++) {
        size_t size = text.data[i] == '\\' ? 1 : control_size(text_slice(text, i, text.size));
        if (size) {
            text_append(out, text_slice(text, copied, i));
            append_escape(out, g_utf8_get_char(text.data + i));
            copied = i + size;
        }
    }
    text_append(out, text_slice(text, copied, text.size));
}

static void write_line(Output *output, const Datum *cells, uint32_t count, bool csv)
{
    GString *out = output->buffer;
    for (const Datum *cell = cells; cell < cells + count; cell++) {
        if (cell > cells)
            g_string_append_c(out, csv ? ',' : '\t');
        if (cell->type == DATUM_INTEGER)
            append_integer(out, cell->integer);
        else if (cell->type == DATUM_REAL)
            append_real(out, cell->real);
        else if (cell->type == DATUM_BOOLEAN)
            g_string_append(out, cell->integer ? "true" : "false");
        else if (csv)
            append_csv_text(out, datum_as_text(*cell), &output->arena);
        else
            append_tsv_text(out, datum_as_text(*cell));
    }
    text_append(out, csv ? TEXT("\r\n") : TEXT("\n"));
}

static void write_lines(const JitaiAnswer *answer, Output *output, bool csv)
{
    g_auto(FlatRows) rows = flat_rows(answer);
    for (uint32_t i = 0; i < rows.column_count; i++)
        rows.cells[i] = datum_string(rows.columns[i].name);
    if (!output->started)
        write_line(output, rows.cells, rows.column_count, csv);
    while (output_flow(output) && flat_rows_next(&rows, &output->arena))
        write_line(output, rows.cells, rows.column_count, csv);
}

void render_tsv(const JitaiAnswer *answer, Output *output)
{
    write_lines(answer, output, false);
}

void render_csv(const JitaiAnswer *answer, Output *output)
{
    /* Without a byte order mark, Excel reads a CSV file as CP932. */
    if (!output->started)
        text_append(output->buffer, TEXT("\xef\xbb\xbf"));
    write_lines(answer, output, true);
}
