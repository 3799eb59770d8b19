/* Reads each sheet of a workbook as a table. */
#include "base/characters.h"
#include "base/hash.h"
#include "input/bounds.h"
#include "input/bytes/escapes.h"
#include "input/formats.h"
#include "input/sheets/merges.h"
#include "input/table/column_roles.h"
#include "input/table/header.h"
#include "input/table/table.h"

typedef enum {
    CELL_NUMBER,
    CELL_SHARED_STRING,
    CELL_BOOLEAN,
    CELL_TEXT,
} CellType;

typedef struct {
    CorpusReading *reading;
    const Workbook *workbook;
    TableReader *table;
    Merges *merges;
    RowBuilder row;
    uint64_t row_number;
    bool lacks_string;
    CellType type;
    Shown shown;
    GString *value;
    bool in_value;
    RichText rich;
} SheetReader;

static void open_cell(SheetReader *reader, const Element *cell)
{
    reader->row.width = MAX(reader->row.width, reference_column(element_attribute(cell, "r")));
    Text type = element_attribute(cell, "t");
    reader->type = !type.size || text_equal(type, TEXT("n")) ? CELL_NUMBER
                   : text_equal(type, TEXT("s"))             ? CELL_SHARED_STRING
                   : text_equal(type, TEXT("b"))             ? CELL_BOOLEAN
                                                             : CELL_TEXT;
    const GArray *styles = reader->workbook->styles;
    uint64_t style = parse_integer(element_attribute(cell, "s"), 0);
    reader->shown = style < styles->len ? g_array_index(styles, Shown, style) : SHOWN_AS_NUMBER;
    g_string_truncate(reader->value, 0);
}

static Text cell_text(SheetReader *reader)
{
    Text text = text_of_buffer(reader->value);
    if (text.size && reader->type == CELL_SHARED_STRING) {
        reader->lacks_string |=
            !workbook_string(reader->workbook, parse_integer(text, UINT64_MAX), &text);
        return text;
    }
    if (text.size && reader->type == CELL_BOOLEAN)
        return text_equal(text, TEXT("0")) ? TEXT("FALSE") : TEXT("TRUE");
    if (reader->type == CELL_NUMBER)
        excel_show_number(reader->value, reader->shown, reader->workbook->from_1904);
    else if (text.size <= LIMIT_RECORD_BYTES)
        escapes_undo(reader->value, 0);
    return text_of_buffer(reader->value);
}

static bool close_row(SheetReader *reader, JitaiError **error)
{
    const char *name = reader->reading->source.name;
    JitaiError *cause = NULL;
    if (reader->lacks_string)
        error_set(&cause, JITAI_ERROR_INPUT, name, reader->row_number,
                  "a cell's text is missing from the workbook.");
    row_builder_check(&reader->row, name, reader->row_number, &cause);
    TableRow row = row_builder_row(&reader->row, reader->row_number);
    size_t bytes = reader->row.bytes + merges_fill(reader->merges, &row);
    bool taken = cause ? reading_bad_record(reader->reading, cause, error)
                       : table_add_row(reader->table, &row, error);
    /* One long string may be used by a million cells. */
    taken = taken && file_count_expansion(reader->workbook->file, bytes, error);
    row_builder_clear(&reader->row);
    reader->lacks_string = false;
    return taken;
}

static bool on_open(void *pointer, const Element *element, JitaiError **error G_GNUC_UNUSED)
{
    SheetReader *reader = pointer;
    reader->in_value = element_is(element, "v");
    rich_text_follow(&reader->rich, element, true);
    if (element_is(element, "c"))
        open_cell(reader, element);
    else if (element_is(element, "row"))
        reader->row_number = parse_integer(element_attribute(element, "r"), reader->row_number + 1);
    return true;
}

static bool on_close(void *pointer, const Element *element, JitaiError **error)
{
    SheetReader *reader = pointer;
    reader->in_value = false;
    rich_text_follow(&reader->rich, element, false);
    if (element_is(element, "c"))
        row_builder_add(&reader->row, cell_text(reader));
    return !element_is(element, "row") || close_row(reader, error);
}

static bool on_text(void *pointer, Text text, uint64_t line G_GNUC_UNUSED,
                    JitaiError **error G_GNUC_UNUSED)
{
    SheetReader *reader = pointer;
    if ((reader->in_value || reader->rich.in_text) && reader->value->len <= LIMIT_RECORD_BYTES)
        text_append(reader->value, text);
    return true;
}

static bool read_rows(CorpusReading *reading, const Workbook *workbook, InputFile *part,
                      JitaiError **error)
{
    g_autoptr(TableReader) table = table_create(reading, '\0');
    g_autoptr(GString) value = g_string_new("");
    g_auto(Merges) merges = merges_create();
    if (!merges_read(&merges, part, error))
        return false;
    SheetReader reader = {reading, workbook, table, &merges, row_builder_create(), .value = value};
    reading->file = part;
    bool read =
        workbook_read_part(part, &(MarkupHandler){on_open, on_close, on_text, &reader}, error) &&
        table_finish(table, error);
    reading->file = NULL;
    row_builder_free(&reader.row);
    return read;
}

static bool read_sheet(CorpusReading *reading, const Workbook *workbook, const Sheet *sheet,
                       uint64_t strings_hash, JitaiError **error)
{
    g_autoptr(InputFile) part =
        workbook_open_part(workbook, sheet->part ? sheet->part : sheet->name, error);
    uint64_t hash;
    if (!part || !file_hash(part, &hash, error))
        return false;
    hash = hash_join(hash_join(hash, strings_hash), hash_text(text_of(sheet->name)));
    g_autofree char *name = g_strconcat(file_name(workbook->file), ":", sheet->name, NULL);
    if (!reading_begin_source(reading, name, hash))
        return true;
    reading->source.sheet = sheet->name;
    return reading_end_source(reading, read_rows(reading, workbook, part, error));
}

/* The index of the sheet with that name, or else at that position; -1 if there is none. */
static int find_sheet(const Workbook *workbook, const char *wanted, JitaiError **error)
{
    g_autofree char *key = name_key(text_of(wanted));
    g_autoptr(GString) names = g_string_new("");
    for (guint i = 0; i < workbook->sheets->len; i++) {
        const char *name = g_array_index(workbook->sheets, Sheet, i).name;
        if (name_matches(text_of(name), key))
            return (int)i;
        g_string_append_printf(names, "%s%s", i ? ", " : "", name);
    }
    uint64_t position = parse_integer(text_of(key), 0);
    if (position && position <= workbook->sheets->len)
        return (int)position - 1;
    error_set(error, JITAI_ERROR_INPUT, file_name(workbook->file), 0,
              "no sheet \"%s\"; the sheets are %s. Choose one with --sheet.", wanted, names->str);
    return -1;
}

/* A cover or a list of codes is no fault, so long as another sheet has the reports. */
static bool read_sheets(CorpusReading *reading, const Workbook *workbook, uint64_t strings_hash,
                        JitaiError **error)
{
    g_autoptr(GString) skipped = g_string_new("");
    JitaiError *first_cause = NULL;
    bool any_read = false;
    bool any_prose = false;
    for (guint i = 0; i < workbook->sheets->len; i++) {
        const Sheet *sheet = &g_array_index(workbook->sheets, Sheet, i);
        JitaiError *cause = NULL;
        reading->unfit = reading->lacks_column = false;
        if (read_sheet(reading, workbook, sheet, strings_hash, &cause)) {
            any_read |= reading->announced || reading->repeated;
        } else if (reading->unfit || reading->lacks_column) {
            g_string_append_printf(skipped, "%s%s", skipped->len ? ", " : "", sheet->name);
            if (!any_prose && !reading->unfit)
                g_clear_pointer(&first_cause, jitai_error_destroy);
            any_prose |= !reading->unfit;
            error_pass(&first_cause, cause);
        } else {
            jitai_error_destroy(first_cause);
            return error_pass(error, cause);
        }
    }
    reading->unfit = !any_prose;
    if (first_cause && !any_read)
        return error_pass(error, first_cause);
    if (first_cause)
        observer_notice(
            reading->observer, "%s: skipped the sheets without %s: %s.", file_name(workbook->file),
            first_named_column(reading->options) ? "that column" : "prose", skipped->str);
    reading->unfit = false;
    jitai_error_destroy(first_cause);
    return true;
}

bool xlsx_read(CorpusReading *reading, InputFile *file, JitaiError **error)
{
    g_autoptr(Workbook) workbook = workbook_open(file, error);
    if (!workbook)
        return false;
    uint64_t strings_hash = hash_text(text_of_buffer(workbook->strings));
    if (!reading->options->sheet)
        return read_sheets(reading, workbook, strings_hash, error);
    int index = find_sheet(workbook, reading->options->sheet, error);
    return index >= 0 &&
           read_sheet(reading, workbook, &g_array_index(workbook->sheets, Sheet, index),
                      strings_hash, error);
}
