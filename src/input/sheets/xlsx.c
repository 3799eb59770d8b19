/* Reads the sheets of an xlsx file. */
#include "base/characters.h"
#include "base/cut.h"
#include "input/bounds.h"
#include "input/bytes/escapes.h"
#include "input/formats.h"
#include "input/sheets/sheets.h"
#include "input/sheets/xlsx_book.h"

typedef enum {
    CELL_NUMBER,
    CELL_SHARED_STRING,
    CELL_BOOLEAN,
    CELL_TEXT,
} CellType;

typedef struct {
    const Package *package;
    const Workbook *workbook;
    GString *value;
    InputFile *part; /* of the current sheet */
    CellGrid *grid;
    uint64_t row_number;
    bool row_hidden;
    CellType type;
    uint64_t style;
    bool in_value;
    RichText rich;
} XlsxReader;

/* AB12 is in column 27, counting from 0. */
static uint32_t reference_column(Text reference)
{
    uint32_t position = 0;
    for (size_t i = 0; i < MIN(reference.size, 4) && g_ascii_isupper(reference.data[i]); i++)
        position = 26 * position + (uint32_t)(reference.data[i] - 'A') + 1;
    return position ? position - 1 : 0;
}

static uint64_t reference_row(Text reference)
{
    while (reference.size && g_ascii_isupper(*reference.data))
        reference = text_slice(reference, 1, reference.size);
    return parse_integer(reference, 0);
}

static bool on_merge(void *merges, const Element *element, JitaiError **error G_GNUC_UNUSED)
{
    if (!element_is(element, "mergeCell"))
        return true;
    Text last = element_attribute(element, "ref");
    Text first = text_cut(&last, ':');
    MergedRange range = {reference_row(first), reference_row(last), reference_column(first)};
    if (range.first_row < range.last_row)
        merges_add(merges, range);
    return true;
}

/* Most sheets have none, and looking at their bytes is far quicker than parsing them twice. */
static ReadStatus find_merge_tag(InputFile *sheet, JitaiError **error)
{
    /* The list's name stands at least twice, so one is whole even if a read cuts another. */
    Text bytes;
    ReadStatus status;
    while ((status = file_read(sheet, &bytes, error)) == READ_OK &&
           !text_find(bytes, TEXT("mergeCells")) && !text_find(bytes, TEXT("m\0e\0r\0g\0e\0C")))
        continue;
    return status == READ_FAILED || !file_rewind(sheet, error) ? READ_FAILED : status;
}

/* A sheet lists its merges after its rows, so this reads it through and rewinds it. */
static bool read_merges(Merges *merges, InputFile *sheet, JitaiError **error)
{
    ReadStatus status = find_merge_tag(sheet, error);
    if (status != READ_OK)
        return status == READ_END;
    return part_read(sheet, &(MarkupHandler){on_merge, .user_data = merges}, error) &&
           file_rewind(sheet, error);
}

static void open_cell(XlsxReader *reader, const Element *cell)
{
    RowBuilder *row = &reader->grid->row;
    row->width = MAX(row->width, reference_column(element_attribute(cell, "r")));
    Text type = element_attribute(cell, "t");
    reader->type = !type.size || text_equal(type, TEXT("n")) ? CELL_NUMBER
                   : text_equal(type, TEXT("s"))             ? CELL_SHARED_STRING
                   : text_equal(type, TEXT("b"))             ? CELL_BOOLEAN
                                                             : CELL_TEXT;
    reader->style = parse_integer(element_attribute(cell, "s"), 0);
    g_string_truncate(reader->value, 0);
}

static void close_cell(XlsxReader *reader)
{
    GString *value = reader->value;
    if (value->len && reader->type == CELL_SHARED_STRING) {
        workbook_add_string_cell(reader->workbook, parse_integer(text_of_buffer(value), UINT64_MAX),
                                 reader->grid);
        return;
    }
    if (value->len && reader->type == CELL_BOOLEAN)
        g_string_assign(value, strcmp(value->str, "0") != 0 ? "TRUE" : "FALSE");
    else if (reader->type == CELL_NUMBER)
        workbook_show_number(reader->workbook, reader->style, value);
    else if (value->len <= LIMIT_RECORD_BYTES)
        escapes_undo(value, 0);
    row_builder_add(&reader->grid->row, text_of_buffer(value));
}

static bool on_open(void *pointer, const Element *element, JitaiError **error G_GNUC_UNUSED)
{
    XlsxReader *reader = pointer;
    reader->in_value = element_is(element, "v");
    rich_text_follow(&reader->rich, element, true);
    if (element_is(element, "c")) {
        open_cell(reader, element);
    } else if (element_is(element, "row")) {
        reader->row_number = parse_integer(element_attribute(element, "r"), reader->row_number + 1);
        reader->row_hidden = element_flag(element, "hidden");
    } else if (element_is(element, "col")) {
        reader->grid->hides_columns |= element_flag(element, "hidden");
    }
    return true;
}

static bool on_close(void *pointer, const Element *element, JitaiError **error)
{
    XlsxReader *reader = pointer;
    reader->in_value = false;
    rich_text_follow(&reader->rich, element, false);
    if (element_is(element, "c"))
        close_cell(reader);
    return !element_is(element, "row") ||
           cell_grid_end_row(reader->grid, reader->row_number, reader->row_hidden, error);
}

static bool on_text(void *pointer, Text text, uint64_t line G_GNUC_UNUSED,
                    JitaiError **error G_GNUC_UNUSED)
{
    XlsxReader *reader = pointer;
    if ((reader->in_value || reader->rich.in_text) && reader->value->len <= LIMIT_RECORD_BYTES)
        text_append(reader->value, text);
    return true;
}

static bool open_sheet(void *pointer, const Sheet *sheet, uint64_t *hash, JitaiError **error)
{
    XlsxReader *reader = pointer;
    file_close(reader->part);
    *reader = (XlsxReader){reader->package, reader->workbook, reader->value};
    reader->part =
        package_open_part(reader->package, sheet->part ? sheet->part : sheet->name, error);
    return reader->part && file_hash(reader->part, hash, error);
}

static bool read_sheet(void *pointer, CellGrid *grid, JitaiError **error)
{
    XlsxReader *reader = pointer;
    reader->grid = grid;
    grid->reading->file = reader->part;
    bool read =
        read_merges(&grid->merges, reader->part, error) &&
        part_read(reader->part, &(MarkupHandler){on_open, on_close, on_text, reader}, error);
    grid->reading->file = NULL;
    return read;
}

bool xlsx_read(CorpusReading *reading, const Package *package, JitaiError **error)
{
    g_autoptr(GHashTable) relations = package_relations(package, package_main_part(package), error);
    g_auto(Workbook) workbook = workbook_create(package_file(package));
    g_autoptr(GString) value = g_string_new("");
    XlsxReader reader = {package, &workbook, value};
    bool read =
        relations && xlsx_load(&workbook, package, relations, error) &&
        sheets_read(reading, &workbook, (SheetFormat){open_sheet, read_sheet, &reader}, error);
    file_close(reader.part);
    return read;
}
