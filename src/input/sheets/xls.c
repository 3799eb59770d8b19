/* Reads the sheets of an xls file, as Excel has saved them since 97. */
#include "base/hash.h"
#include "input/formats.h"
#include "input/sheets/biff.h"
#include "input/sheets/sheets.h"

enum {
    VERSION_97 = 0x600,
    SHEET_HIDDEN = 3,
    ROW_FLAGS_OFFSET = 12,
    ROW_HIDDEN = 0x20,
    COLUMN_FLAGS_OFFSET = 8,
    COLUMN_HIDDEN = 1,
    SHORT_NUMBER_BYTES = 6, /* with its style */
    NO_NUMBER = 0xffff,     /* the top bytes of a formula's result that is none */
};

typedef enum {
    RESULT_TEXT,
    RESULT_BOOLEAN,
    RESULT_ERROR,
} FormulaResult;

typedef struct {
    uint16_t row; /* from 0 */
    uint16_t column;
    uint32_t string; /* the index of a shared one, if the text is NULL */
    Text text;
} XlsCell;

typedef struct {
    const Workbook *workbook;
    Text records; /* of the whole file */
    GString *value;
    GArray *cells; /* of the current sheet; the format does not promise their order */
    Text sheet;
    Arena arena;
    Map hidden_rows;
    XlsCell formula; /* the last one, whose text follows it */
} XlsReader;

static bool refuse_broken(const Workbook *workbook, JitaiError **error)
{
    return FAIL_AT(error, JITAI_ERROR_INPUT, file_name(workbook->file), 0,
                   "is damaged or cut short. Open it in Excel and save it again.");
}

static bool load_sheet_entry(Workbook *workbook, Biff *biff, JitaiError **error)
{
    Sheet sheet = {.offset = (uint32_t)biff_integer(biff, 4)};
    sheet.hidden = biff_integer(biff, 1) & SHEET_HIDDEN;
    if (biff_integer(biff, 1)) /* a chart or a macro */
        return true;
    GString *name = g_string_new("");
    biff_string(biff, 1, name);
    sheet.name = g_string_free(name, FALSE);
    return workbook_add_sheet(workbook, sheet, error);
}

static void load_format(Workbook *workbook, Biff *biff)
{
    uint64_t id = biff_integer(biff, 2);
    g_autoptr(GString) code = g_string_new("");
    biff_string(biff, 2, code);
    workbook_add_number_format(workbook, id, text_of_buffer(code));
}

static bool load_strings(Workbook *workbook, Biff *biff, JitaiError **error)
{
    biff_skip(biff, 4);
    for (uint64_t left = biff_integer(biff, 4); left && !biff->broken && !biff_exhausted(biff);
         left--) {
        biff_string(biff, 2, workbook->strings);
        if (!workbook_end_string(workbook, error))
            return false;
    }
    return true;
}

static bool load_record(Workbook *workbook, Biff *biff, JitaiError **error)
{
    switch (biff->type) {
    case BIFF_SHEET:
        return load_sheet_entry(workbook, biff, error);
    case BIFF_STRINGS:
        return load_strings(workbook, biff, error);
    case BIFF_DATE_1904:
        workbook->from_1904 = biff_integer(biff, 2);
        return true;
    case BIFF_FORMAT:
        load_format(workbook, biff);
        return true;
    case BIFF_STYLE:
        biff_skip(biff, 2);
        workbook_add_style(workbook, biff_integer(biff, 2));
        return true;
    default:
        return true;
    }
}

static bool load(CorpusReading *reading, Workbook *workbook, Text records, JitaiError **error)
{
    const char *name = file_name(workbook->file);
    Biff biff = {records};
    if (!biff_next(&biff) || biff.type != BIFF_BEGIN || biff_integer(&biff, 2) != VERSION_97)
        return FAIL_UNREADABLE(reading, error, name, "is from Excel 95 or older. Save it as xlsx.");
    while (biff_next(&biff) && biff.type != BIFF_END) {
        if (biff.type == BIFF_PASSWORD)
            return reading_refuse_password(reading, name, error);
        if (!load_record(workbook, &biff, error))
            return false;
    }
    return !biff.broken || refuse_broken(workbook, error);
}

static void add_text(XlsReader *reader, XlsCell cell, Text text)
{
    cell.text = arena_copy(&reader->arena, text);
    g_array_append_val(reader->cells, cell);
}

static void add_string(XlsReader *reader, XlsCell cell, Biff *biff)
{
    biff_string(biff, 2, g_string_truncate(reader->value, 0));
    add_text(reader, cell, text_of_buffer(reader->value));
}

static void add_number(XlsReader *reader, XlsCell cell, uint64_t style, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_assign(reader->value, g_ascii_dtostr(digits, sizeof digits, number));
    workbook_show_number(reader->workbook, style, reader->value);
    add_text(reader, cell, text_of_buffer(reader->value));
}

static double double_of(uint64_t bits)
{
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* Thirty bits are an integer or the top of a double; the last two say which, and if it is in cents.
 */
static void add_short_number(XlsReader *reader, XlsCell cell, Biff *biff)
{
    uint64_t style = biff_integer(biff, 2);
    uint64_t bits = biff_integer(biff, 4);
    double number = bits & 2 ? (int32_t)bits >> 2 : double_of(bits >> 2 << 34);
    add_number(reader, cell, style, bits & 1 ? number / 100 : number);
}

static void add_constant(XlsReader *reader, XlsCell cell, uint8_t value, bool is_error)
{
    static const char *const ERRORS[UINT8_MAX + 1] = {
        "#NULL!",        [7] = "#DIV/0!", [15] = "#VALUE!", [23] = "#REF!",
        [29] = "#NAME?", [36] = "#NUM!",  [42] = "#N/A"};
    add_text(reader, cell, text_of(is_error ? ERRORS[value] : value ? "TRUE" : "FALSE"));
}

static void add_result(XlsReader *reader, XlsCell cell, uint64_t style, uint64_t bits)
{
    FormulaResult kind = bits & UINT8_MAX;
    reader->formula = cell;
    if (bits >> 48 != NO_NUMBER)
        add_number(reader, cell, style, double_of(bits));
    else if (kind == RESULT_BOOLEAN || kind == RESULT_ERROR)
        add_constant(reader, cell, (uint8_t)(bits >> 16), kind == RESULT_ERROR);
}

static XlsCell take_place(Biff *biff)
{
    uint64_t place = biff_integer(biff, 4);
    return (XlsCell){(uint16_t)place, (uint16_t)(place >> 16)};
}

static void take_cell(XlsReader *reader, Biff *biff)
{
    BiffType type = biff->type;
    XlsCell cell = take_place(biff);
    uint64_t style = biff_integer(biff, 2);
    if (type == BIFF_SHARED_LABEL) {
        cell.string = (uint32_t)biff_integer(biff, 4);
        g_array_append_val(reader->cells, cell);
    } else if (type == BIFF_BOOLEAN_OR_ERROR) {
        uint8_t value = (uint8_t)biff_integer(biff, 1);
        add_constant(reader, cell, value, biff_integer(biff, 1));
    } else if (type == BIFF_NUMBER || type == BIFF_FORMULA) {
        add_result(reader, cell, style, biff_integer(biff, 8));
    } else {
        add_string(reader, cell, biff);
    }
}

static void take_row(XlsReader *reader, Biff *biff)
{
    uint64_t row = biff_integer(biff, 2);
    biff_skip(biff, ROW_FLAGS_OFFSET - 2);
    if (biff_integer(biff, 1) & ROW_HIDDEN)
        map_insert(&reader->hidden_rows, row, NULL);
}

static void take_merges(Merges *merges, Biff *biff)
{
    for (uint64_t left = biff_integer(biff, 2); left && !biff->broken; left--) {
        MergedRange range = {biff_integer(biff, 2) + 1};
        range.last_row = biff_integer(biff, 2) + 1;
        range.column = (uint32_t)biff_integer(biff, 2);
        biff_skip(biff, 2);
        if (range.first_row < range.last_row)
            merges_add(merges, range);
    }
}

static void take_record(XlsReader *reader, Biff *biff, CellGrid *grid)
{
    switch (biff->type) {
    case BIFF_SHARED_LABEL:
    case BIFF_LABEL:
    case BIFF_RICH_LABEL:
    case BIFF_NUMBER:
    case BIFF_BOOLEAN_OR_ERROR:
    case BIFF_FORMULA:
        take_cell(reader, biff);
        break;
    case BIFF_SHORT_NUMBER:
    case BIFF_SHORT_NUMBERS:
        for (XlsCell cell = take_place(biff);
             biff->data.size >= SHORT_NUMBER_BYTES && !biff->broken; cell.column++)
            add_short_number(reader, cell, biff);
        break;
    case BIFF_FORMULA_TEXT:
        add_string(reader, reader->formula, biff);
        break;
    case BIFF_ROW:
        take_row(reader, biff);
        break;
    case BIFF_COLUMNS:
        biff_skip(biff, COLUMN_FLAGS_OFFSET);
        grid->hides_columns |= biff_integer(biff, 1) & COLUMN_HIDDEN;
        break;
    case BIFF_MERGES:
        take_merges(&grid->merges, biff);
        break;
    default:
        break;
    }
}

/* Moves on, and returns how deep the record stands: 1 in the sheet, and more in a chart on it. */
static int step(Biff *biff, int depth)
{
    return biff_next(biff) ? depth + (biff->type == BIFF_BEGIN) - (biff->type == BIFF_END) : 0;
}

static bool open_sheet(void *pointer, const Sheet *sheet, uint64_t *hash, JitaiError **error)
{
    XlsReader *reader = pointer;
    Text rest =
        text_slice(reader->records, MIN(sheet->offset, reader->records.size), reader->records.size);
    Biff biff = {rest};
    int depth = step(&biff, 0);
    biff.broken |= depth != 1;
    while (depth > 0)
        depth = step(&biff, depth);
    if (biff.broken)
        return refuse_broken(reader->workbook, error);
    reader->sheet = text_slice(rest, 0, rest.size - biff.rest.size);
    *hash = hash_text(reader->sheet);
    /* Every sheet may point to the same records. */
    return file_count_expansion(reader->workbook->file, reader->sheet.size, error);
}

static int compare_places(const void *left, const void *right)
{
    const XlsCell *a = left;
    const XlsCell *b = right;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static bool hand_on_rows(XlsReader *reader, CellGrid *grid, JitaiError **error)
{
    g_array_sort(reader->cells, compare_places);
    for (guint i = 0; i < reader->cells->len; i++) {
        const XlsCell *cell = &g_array_index(reader->cells, XlsCell, i);
        bool last = i + 1 == reader->cells->len;
        if (!last && !compare_places(cell, cell + 1))
            continue;
        grid->row.width = cell->column;
        if (cell->text.data)
            row_builder_add(&grid->row, cell->text);
        else
            workbook_add_string_cell(reader->workbook, cell->string, grid);
        if ((last || cell[1].row != cell->row) &&
            !cell_grid_end_row(grid, cell->row + 1U, map_find(&reader->hidden_rows, cell->row),
                               error))
            return false;
    }
    return true;
}

static bool read_sheet(void *pointer, CellGrid *grid, JitaiError **error)
{
    XlsReader *reader = pointer;
    reader->hidden_rows = MAP_OF(bool);
    Biff biff = {reader->sheet};
    for (int depth = 0; (depth = step(&biff, depth));) {
        if (depth == 1)
            take_record(reader, &biff, grid);
    }
    bool read =
        biff.broken ? refuse_broken(reader->workbook, error) : hand_on_rows(reader, grid, error);
    g_array_set_size(reader->cells, 0);
    arena_free(&reader->arena);
    map_free(&reader->hidden_rows);
    return read;
}

bool xls_read(CorpusReading *reading, InputFile *file, Text records, JitaiError **error)
{
    g_auto(Workbook) workbook = workbook_create(file);
    g_autoptr(GString) value = g_string_new("");
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(XlsCell));
    XlsReader reader = {&workbook, records, value, cells};
    return load(reading, &workbook, records, error) &&
           sheets_read(reading, &workbook, (SheetFormat){open_sheet, read_sheet, &reader}, error);
}
