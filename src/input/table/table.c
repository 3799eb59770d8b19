/* Turns rows into documents. It holds the first rows back until it knows the header and the text.
 */
#include "input/table/table.h"

#include <inttypes.h>

#include "base/characters.h"
#include "base/hash.h"
#include "input/parted_text.h"
#include "input/table/column_roles.h"
#include "input/table/columns.h"
#include "input/table/prose.h"

enum {
    SAMPLE_ROWS = 2000,
    FEWEST_SAMPLE_ROWS = 4,
    SAMPLE_BYTES = 8 << 20,
};

typedef struct {
    uint64_t count;
    uint64_t first;
} RowCount;

struct TableReader {
    CorpusReading *reading;
    char separator;
    TableColumns columns;

    Arena arena;
    GArray *sample;
    size_t sample_bytes;
    bool settled;
    TableRows above; /* the titles and the header, which a long table may repeat */
    uint32_t width;  /* of a sound CSV row */

    bool marks_reports;
    uint64_t report; /* the number of the latest mark's row */

    PartedText text;
    GArray *fields;
    RowCount titles;
    RowCount remarks;
    RowCount hidden;
    RowCount repeats;
    RowCount without_text;
    RowCount joined;
};

TableReader *table_create(CorpusReading *reading, char separator)
{
    TableReader *table = g_new(TableReader, 1);
    *table = (TableReader){reading,
                           separator,
                           columns_create(),
                           .sample = g_array_new(FALSE, FALSE, sizeof(TableRow)),
                           .text = parted_text_create(),
                           .fields = g_array_new(FALSE, FALSE, sizeof(Field))};
    return table;
}

void table_destroy(TableReader *table)
{
    table->reading->source.text_column = "";
    table->reading->source.id_column = NULL;
    columns_free(&table->columns);
    arena_free(&table->arena);
    g_array_unref(table->sample);
    parted_text_free(&table->text);
    g_array_unref(table->fields);
    g_free(table);
}

uint32_t table_column(TableReader *table, Text name)
{
    return columns_number(&table->columns, name);
}

static bool count_row(RowCount *count, const TableRow *row)
{
    if (!count->count++)
        count->first = row->number;
    return true;
}

static bool rows_equal(const TableRow *a, const TableRow *b)
{
    if (a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++) {
        if (!text_equal(a->cells[i].text, b->cells[i].text))
            return false;
    }
    return true;
}

static bool repeats_header(const TableReader *table, const TableRow *row)
{
    for (size_t i = 0; i < table->above.count; i++) {
        if (rows_equal(row, &table->above.rows[i]))
            return true;
    }
    return false;
}

static bool is_wide(const TableReader *table, const TableRow *row)
{
    return table->separator && row->width > table->width;
}

/* The cells from `first` to `last` are the text, which `surplus` separators without quotes broke.
 */
typedef struct {
    uint32_t first;
    uint32_t last;
    uint32_t surplus;
} Breakage;

static Breakage find_breakage(const TableReader *table, const TableRow *row)
{
    if (!is_wide(table, row))
        return (Breakage){0};
    Breakage breakage = {UINT32_MAX, 0, row->width - table->width};
    for (guint i = 0; i < table->columns.text->len; i++) {
        uint32_t column = g_array_index(table->columns.text, uint32_t, i);
        breakage.first = MIN(breakage.first, column);
        breakage.last = MAX(breakage.last, column);
    }
    /* Blank cells at the end may be mere padding, unless the text visibly runs on. */
    uint32_t next = breakage.last + 1;
    bool overflows = row->cells[row->count - 1].column >= table->width;
    bool runs_on = next < table->width && is_prose(row_text(row, next)) &&
                   !column_at(&table->columns, next)->holds_prose;
    breakage.last += breakage.surplus;
    return overflows || runs_on ? breakage : (Breakage){0};
}

static bool is_broken_text(Breakage breakage, uint32_t column)
{
    return breakage.surplus && column >= breakage.first && column <= breakage.last;
}

static Document gather_text(TableReader *table, const TableRow *row, Breakage breakage)
{
    const TableColumns *columns = &table->columns;
    parted_text_clear(&table->text);
    if (breakage.surplus) {
        g_autoptr(GString) whole = g_string_new("");
        for (uint32_t i = 0; i < row->count; i++) {
            if (!is_broken_text(breakage, row->cells[i].column))
                continue;
            text_append(whole, (Text){&table->separator, whole->len > 0});
            text_append(whole, row->cells[i].text);
        }
        const TableColumn *column = text_column_at(columns, 0);
        parted_text_add(&table->text, column->role, column->name, text_of_buffer(whole));
    }
    for (guint i = 0; !breakage.surplus && i < columns->text->len; i++) {
        const TableColumn *column = text_column_at(columns, i);
        parted_text_add(&table->text, column->role, column->name,
                        row_text(row, g_array_index(columns->text, uint32_t, i)));
    }
    return parted_text_document(&table->text);
}

static bool has_several_roles(const TableColumns *columns)
{
    return text_column_at(columns, 0)->role !=
           text_column_at(columns, columns->text->len - 1)->role;
}

static bool refuse_wide_row(TableReader *table, const TableRow *row, JitaiError **error)
{
    JitaiError *cause = NULL;
    error_set(&cause, JITAI_ERROR_INPUT, table->reading->source.name, row->number,
              "the row has more fields than the header, so its text, causes and measures can't be "
              "told apart. Put the cell that holds a separator in quotes.");
    return reading_bad_record(table->reading, cause, error);
}

/* Whether the row only continues one above, with which it shares a merged text. */
static bool inherits_text(const TableReader *table, const TableRow *row)
{
    for (uint32_t i = row->count; i < row->count + row->inherited; i++) {
        uint32_t column = row->cells[i].column;
        if (column < table->columns.all->len && column_at(&table->columns, column)->is_text)
            return true;
    }
    return false;
}

static bool emit_row(TableReader *table, const TableRow *row, JitaiError **error)
{
    if (repeats_header(table, row))
        return count_row(&table->repeats, row);
    if (row->hidden)
        count_row(&table->hidden, row);
    Breakage breakage = find_breakage(table, row);
    if (breakage.surplus && has_several_roles(&table->columns))
        return refuse_wide_row(table, row, error);
    if (breakage.surplus)
        count_row(&table->joined, row);
    Document document = gather_text(table, row, breakage);
    if (!document.text.size && inherits_text(table, row))
        return true;
    if (!document.text.size)
        count_row(&table->without_text, row);
    /* The text of a merged cell is one document, but any other column's describes each row. */
    g_array_set_size(table->fields, row->count + row->inherited);
    Field *fields = (Field *)table->fields->data;
    for (const TableCell *cell = row->cells; cell < row->cells + table->fields->len; cell++) {
        if (is_broken_text(breakage, cell->column))
            continue;
        uint32_t number = cell->column - (cell->column > breakage.last ? breakage.surplus : 0);
        columns_extend(&table->columns, number + 1, (TableRows){0});
        const TableColumn *column = column_at(&table->columns, number);
        if ((int)number == table->columns.id)
            document.name = trim_blanks(cell->text);
        if (!column->is_text)
            fields[document.field_count++] = (Field){column->name, trim_blanks(cell->text)};
    }
    document.fields = fields;
    document.row = row->number;
    if (table->marks_reports && row_text(row, 0).size)
        table->report = row->number;
    document.report =
        table->marks_reports || !document.name.size ? table->report : hash_text(document.name);
    if (!document.name.size)
        document.name = reading_cite(table->reading, row->number);
    return reading_emit(table->reading, document, error);
}

static uint32_t count_columns(TableRows rows)
{
    uint32_t count = 0;
    for (size_t i = 0; i < rows.count; i++)
        count = MAX(count, rows.rows[i].cells[rows.rows[i].count - 1].column + 1);
    return count;
}

static bool has_prose_within(TableRows rows, uint32_t width)
{
    size_t count = 0;
    for (const TableRow *row = rows.rows; row < rows.rows + rows.count; row++) {
        for (uint32_t i = 0; i < row->count && row->cells[i].column < width; i++)
            count += is_prose(row->cells[i].text);
    }
    return 2 * count >= rows.count;
}

/* The header's width. If nearly every row is wider, and that is not because its prose has commas,
 * the last columns merely lack names. */
static uint32_t sound_width(TableRows header, TableRows body)
{
    uint32_t width = header.count ? header.rows[header.count - 1].width : 1;
    if (header.count && has_prose_within(body, width))
        return width;
    for (;; width++) {
        size_t wider = 0;
        for (size_t i = 0; i < body.count; i++)
            wider += body.rows[i].width > width;
        if (!wider || 10 * wider < 9 * body.count)
            return width;
    }
}

/* Names the columns, and returns the rows below the header. */
static TableRows read_header(TableReader *table, TableRows sample)
{
    uint32_t column_count = count_columns(sample);
    TableHeader found =
        header_find(sample, column_count, first_named_column(table->reading->options));
    TableRows header = {sample.rows + found.first, found.count};
    table->above = (TableRows){sample.rows, found.first + found.count + found.remarks};
    if (found.remarks)
        table->remarks = (RowCount){found.remarks, header.rows[found.count].number};
    table->titles = (RowCount){found.first, sample.rows[0].number};
    TableRows body = {sample.rows + table->above.count, sample.count - table->above.count};
    table->width = table->separator ? sound_width(header, body) : column_count;
    columns_extend(&table->columns, MAX(table->width, count_columns(header)), header);
    return body;
}

/* Gathers the rows that show what each column holds. The cells of a wide one may have slipped. */
static void gather_rows(const TableReader *table, TableRows body, bool wide, GArray *gathered)
{
    for (size_t i = 0; i < body.count; i++) {
        TableRow row = body.rows[i];
        if (is_wide(table, &row) != wide || repeats_header(table, &row))
            continue;
        while (row.count && row.cells[row.count - 1].column >= table->columns.all->len)
            row.count--;
        g_array_append_val(gathered, row);
    }
}

/* kintone writes a row for each line of a subtable, and a star where a record starts. */
static bool marks_reports(const TableColumns *columns, TableRows body)
{
    Text name = column_at(columns, 0)->name;
    return (text_equal(name, TEXT("*")) || text_equal(name, TEXT("レコードの開始行"))) &&
           text_equal(row_text(&body.rows[0], 0), TEXT("*"));
}

/* Stops the reader, as for a source that is not wanted. */
static bool show(TableReader *table, TableRows body)
{
    CorpusReading *reading = table->reading;
    columns_mark_prose(&table->columns, body);
    reading->handler->table(reading->handler->user_data, &reading->source, &table->columns, body);
    reading->announced = reading->declined = true;
    return false;
}

static bool settle(TableReader *table, JitaiError **error)
{
    table->settled = true;
    TableRows body = {(const TableRow *)table->sample->data, table->sample->len};
    if (body.count && !table->columns.all->len)
        body = read_header(table, body);
    g_autoptr(GArray) sound = g_array_new(FALSE, FALSE, sizeof(TableRow));
    gather_rows(table, body, false, sound);
    if (!sound->len)
        gather_rows(table, body, true, sound);
    if (!sound->len)
        return true;
    TableRows typical = {(const TableRow *)sound->data, sound->len};
    if (table->reading->handler->table)
        return show(table, typical);
    if (!columns_choose(&table->columns, typical, table->reading, error))
        return false;
    table->reading->source.text_column = table->columns.text_names->str;
    if (table->columns.id >= 0)
        table->reading->source.id_column =
            column_at(&table->columns, (uint32_t)table->columns.id)->name.data;
    table->marks_reports = marks_reports(&table->columns, body);
    for (size_t i = 0; i < body.count; i++) {
        if (!emit_row(table, &body.rows[i], error))
            return false;
    }
    return true;
}

bool table_add_row(TableReader *table, const TableRow *row, JitaiError **error)
{
    if (!row->count)
        return true;
    if (table->settled)
        return emit_row(table, row, error);
    TableCell *cells = ARENA_NEW(&table->arena, TableCell, row->count + row->inherited);
    for (uint32_t i = 0; i < row->count + row->inherited; i++) {
        cells[i] = (TableCell){row->cells[i].column, arena_copy(&table->arena, row->cells[i].text)};
        table->sample_bytes += sizeof(TableCell) + cells[i].text.size;
    }
    TableRow copy = *row;
    copy.cells = cells;
    g_array_append_val(table->sample, copy);
    bool enough = table->sample->len >= SAMPLE_ROWS ||
                  (table->sample_bytes >= SAMPLE_BYTES && table->sample->len > FEWEST_SAMPLE_ROWS);
    return !enough || settle(table, error);
}

/* `deed` has a %s for the rows. */
static void describe(GString *message, const char *deed, RowCount rows)
{
    if (!rows.count)
        return;
    g_autofree char *count = g_strdup_printf(
        translate_plural("%" PRIu64 " row", "%" PRIu64 " rows", rows.count), rows.count);
    g_string_append(message, message->len ? translate("; ") : "");
    g_string_append_printf(message, translate(deed), count);
    g_string_append_printf(message,
                           rows.count > 1 ? translate(" (first at row %" PRIu64 ")")
                                          : translate(" (row %" PRIu64 ")"),
                           rows.first);
}

bool table_finish(TableReader *table, JitaiError **error)
{
    if (!table->settled && !settle(table, error))
        return false;
    g_autoptr(GString) message = g_string_new("");
    describe(message, N_("skipped %s above the header"), table->titles);
    describe(message, N_("skipped %s describing the columns"), table->remarks);
    describe(message, N_("read %s hidden in the sheet"), table->hidden);
    describe(message, N_("skipped %s repeating the header"), table->repeats);
    describe(message, N_("found %s with no text"), table->without_text);
    describe(message, N_("joined the extra fields to the text in %s wider than the header"),
             table->joined);
    if (message->len)
        observer_notice(table->reading->observer, "%s: %s.", table->reading->source.name,
                        message->str);
    return true;
}
