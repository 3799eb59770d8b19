/* An answer as an Excel workbook: its rows on the first sheet, then its other tables and its notes.
 * A text is always written as a string, so nothing in it can run as a formula. */
#include <glib/gstdio.h>
#include <locale.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include "output/answer/flat.h"
#include "output/answer/formats.h"
#include "output/answer/terminal.h"

enum {
    MEASURED_ROWS = 200,
    WIDEST_COLUMN = 60,
    PERCENT_FORMAT = 10, /* Excel's built-in 0.00% */
};

/* A workbook is for people, so it also translates these names of sheets and columns. */
// clang-format off
G_GNUC_UNUSED static const char *const names[] = {
    N_("answer"), N_("summary"), N_("notes"), N_("counted"), N_("near"), N_("groups"), N_("cross"),
    N_("causes"), N_("effects"), N_("settings"), N_("requests"), N_("measures"), N_("outcomes"),
    N_("note"), N_("document"), N_("documents"), N_("text"), N_("evidence"), N_("family"),
    N_("wordings"), N_("part"), N_("parts"), N_("depth"), N_("under"), N_("confidence"),
    N_("other_causes"), N_("other_effects"), N_("other_settings"), N_("other_requests"),
    N_("other_measures"), N_("other_outcomes"), N_("group"), N_("all"), N_("lift"), N_("unusual"),
    N_("change"), N_("earlier_documents"), N_("earlier_all"), N_("earlier_rate"), N_("kind"),
    N_("side"), N_("matching"), N_("strength"), N_("links"), N_("cumulative"),
};
// clang-format on

typedef struct {
    lxw_workbook *book;
    lxw_format *heading;
    lxw_format *percent;
    lxw_format *starred;
    Output *output;
} WorkbookWriter;

static void check(WorkbookWriter *writer, lxw_error failure)
{
    JitaiError **error = &writer->output->error;
    if (failure == LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED)
        error_set(error, JITAI_ERROR_LIMIT, NULL, 0,
                  "a text is longer than the 32,767 characters of an Excel cell. Use --format "
                  "jsonl.");
    else if (failure == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE)
        error_set(error, JITAI_ERROR_LIMIT, NULL, 0,
                  "the answer has more rows or columns than an Excel sheet. Use --top, or --format "
                  "csv.");
    else if (failure)
        error_set(error, JITAI_ERROR_FILE, NULL, 0,
                  "can't make the workbook (%s). Check that %s may be written to and has room.",
                  lxw_strerror(failure), g_get_tmp_dir());
}

/* Excel reads _x0041_ as A, and XML has no way to write a NUL, U+FFFE or U+FFFF. */
static const char *cell_string(Text text, Arena *arena)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *at = text.data; at < text.data + text.size; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool starts_escape =
            character == '_' && text.data + text.size - at > 6 && at[1] == 'x' && at[6] == '_';
        if (starts_escape || !character || (character | 1) == 0xFFFF)
            g_string_append_printf(out, "_x%04X_", character);
        else
            g_string_append_unichar(out, character);
    }
    return arena_copy(arena, text_of_buffer(out)).data;
}

static lxw_error write_cell(WorkbookWriter *writer, lxw_worksheet *sheet, lxw_row_t row,
                            lxw_col_t at, const AnswerColumn *column, Datum datum)
{
    Text text =
        datum.type == DATUM_EMPTY ? text_of(translate(column->blank)) : datum_as_text(datum);
    if (datum.type == DATUM_INTEGER)
        return worksheet_write_number(sheet, row, at, (double)datum.integer,
                                      datum.starred ? writer->starred : NULL);
    if (datum.type == DATUM_REAL)
        return worksheet_write_number(sheet, row, at, datum.real,
                                      column->style == STYLE_PERCENT ? writer->percent : NULL);
    if (datum.type == DATUM_BOOLEAN)
        return worksheet_write_boolean(sheet, row, at, datum.integer != 0, NULL);
    return worksheet_write_string(sheet, row, at, cell_string(text, &writer->output->arena),
                                  row ? NULL : writer->heading);
}

static void write_sheet(WorkbookWriter *writer, const char *name, FlatRows *rows)
{
    Output *output = writer->output;
    lxw_worksheet *sheet = workbook_add_worksheet(writer->book, translate(name));
    check(writer, !sheet                             ? LXW_ERROR_CREATING_TMPFILE
                  : rows->column_count > LXW_COL_MAX ? LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE
                                                     : LXW_NO_ERROR);
    unsigned *widths = ARENA_NEW0(&rows->arena, unsigned, rows->column_count);
    for (uint32_t i = 0; i < rows->column_count; i++)
        rows->cells[i] = datum_string(rows->columns[i].verbatim ? rows->columns[i].name
                                                                : translate(rows->columns[i].name));
    for (lxw_row_t row = 0; output_flow(output) && (!row || flat_rows_next(rows, &output->arena));
         row++) {
        for (uint32_t i = 0; i < rows->column_count; i++) {
            Datum cell = datum_translated(rows->cells[i]);
            check(writer, write_cell(writer, sheet, row, (lxw_col_t)i, &rows->columns[i], cell));
            if (row < MEASURED_ROWS)
                widths[i] = MAX(widths[i], terminal_width(datum_as_text(cell)));
        }
    }
    for (uint32_t i = 0; i < rows->column_count && !output->error; i++)
        worksheet_set_column(sheet, (lxw_col_t)i, (lxw_col_t)i,
                             CLAMP(widths[i] + 2, LXW_DEF_COL_WIDTH, WIDEST_COLUMN), NULL);
    if (sheet)
        worksheet_freeze_panes(sheet, 1, 0);
}

static void write_notes(WorkbookWriter *writer, const JitaiAnswer *answer)
{
    g_autoptr(JitaiAnswer) holder = answer_create();
    AnswerTable *table = answer_add_table(holder, "notes", FOR_ROWS, &(AnswerColumn){"note"}, 1);
    for (guint i = 0; i < answer->notes->len; i++)
        ANSWER_ROW(table, datum_text(g_array_index(answer->notes, AnswerNote, i).text));
    g_auto(FlatRows) rows = flat_rows(holder);
    write_sheet(writer, table->name, &rows);
}

static void write_other_tables(WorkbookWriter *writer, const JitaiAnswer *answer, Audience audience)
{
    for (guint i = 0; i < answer->tables->len; i++) {
        const AnswerTable *table = answer->tables->pdata[i];
        g_auto(FlatRows) rows = flat_rows_for_people(table);
        if (table->audience == audience && answer_row_count(table) && rows.column_count)
            write_sheet(writer, table->name, &rows);
    }
}

static void write_sheets(WorkbookWriter *writer, const JitaiAnswer *answer)
{
    g_auto(FlatRows) rows = flat_rows(answer);
    write_sheet(writer, "answer", &rows);
    write_other_tables(writer, answer, FOR_PEOPLE);
    write_other_tables(writer, answer, FOR_REFERENCE);
    if (answer->notes->len)
        write_notes(writer, answer);
}

static void write_file(const JitaiAnswer *answer, const char *path, Output *output)
{
    WorkbookWriter writer = {workbook_new(path), .output = output};
    writer.heading = workbook_add_format(writer.book);
    format_set_bold(writer.heading);
    writer.percent = workbook_add_format(writer.book);
    format_set_num_format_index(writer.percent, PERCENT_FORMAT);
    writer.starred = workbook_add_format(writer.book);
    format_set_num_format(writer.starred, "\"*\"0");
    write_sheets(&writer, answer);
    /* The library prints its numbers with the locale's decimal point. */
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", NULL);
    locale_t previous = uselocale(plain);
    check(&writer, workbook_close(writer.book));
    uselocale(previous);
    freelocale(plain);
}

/* The library can only write to a named file. */
void render_xlsx(const JitaiAnswer *answer, Output *output)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *path = NULL;
    int descriptor = g_file_open_tmp("jitai-XXXXXX.xlsx", &path, &cause);
    if (descriptor >= 0) {
        write_file(answer, path, output);
        g_autofree char *content = NULL;
        gsize size;
        if (!output->error && g_file_get_contents(path, &content, &size, &cause))
            text_append(output->buffer, (Text){content, size});
        close(descriptor);
        g_unlink(path);
    }
    if (cause)
        error_set(&output->error, JITAI_ERROR_FILE, NULL, 0, "can't make the workbook: %s.",
                  cause->message);
}
