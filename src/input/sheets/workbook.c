/* What the sheets of an xlsx or xls file share: their list, the strings and the formats of cells.
 */
#include "input/sheets/workbook.h"

#include "input/bounds.h"

enum {
    MOST_STYLES = 1 << 16, /* above Excel's own limit */
};

static void clear_sheet(void *sheet)
{
    g_free(((Sheet *)sheet)->name);
}

Workbook workbook_create(InputFile *file)
{
    Workbook workbook = {file,
                         g_array_new(FALSE, FALSE, sizeof(Sheet)),
                         .custom_formats = MAP_OF(Shown),
                         .styles = g_array_new(FALSE, FALSE, sizeof(Shown)),
                         .strings = g_string_new(""),
                         .string_ends = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    g_array_set_clear_func(workbook.sheets, clear_sheet);
    return workbook;
}

void workbook_free(Workbook *workbook)
{
    g_array_unref(workbook->sheets);
    map_free(&workbook->custom_formats);
    g_array_unref(workbook->styles);
    g_string_free(workbook->strings, TRUE);
    g_array_unref(workbook->string_ends);
}

bool workbook_add_sheet(Workbook *workbook, Sheet sheet, JitaiError **error)
{
    g_array_append_val(workbook->sheets, sheet);
    return workbook->sheets->len <= LIMIT_SHEETS ||
           FAIL_AT(error, JITAI_ERROR_LIMIT, file_name(workbook->file), 0,
                   "has over %d sheets, which is the limit. Break it up.", LIMIT_SHEETS);
}

void workbook_add_number_format(Workbook *workbook, uint64_t id, Text code)
{
    if (workbook->custom_formats.count < MOST_STYLES)
        *(Shown *)map_insert(&workbook->custom_formats, id, NULL) = excel_custom_format(code);
}

void workbook_add_style(Workbook *workbook, uint64_t format)
{
    const Shown *custom = map_find(&workbook->custom_formats, format);
    Shown shown = custom ? *custom : excel_builtin_format(format);
    if (workbook->styles->len < MOST_STYLES)
        g_array_append_val(workbook->styles, shown);
}

void workbook_show_number(const Workbook *workbook, uint64_t style, GString *value)
{
    const GArray *styles = workbook->styles;
    Shown shown = style < styles->len ? g_array_index(styles, Shown, style) : SHOWN_AS_NUMBER;
    excel_show_number(value, shown, workbook->from_1904);
}

bool workbook_check_strings(const Workbook *workbook, JitaiError **error)
{
    size_t size = workbook->strings->len + workbook->string_ends->len * sizeof(uint32_t);
    return size <= (size_t)LIMIT_SHARED_STRINGS_MEGABYTES << 20 ||
           FAIL_AT(error, JITAI_ERROR_LIMIT, file_name(workbook->file), 0,
                   "has over %d MB of text, which is the limit for a workbook. Save it as CSV.",
                   LIMIT_SHARED_STRINGS_MEGABYTES);
}

bool workbook_end_string(Workbook *workbook, JitaiError **error)
{
    uint32_t end = (uint32_t)workbook->strings->len;
    g_array_append_val(workbook->string_ends, end);
    return workbook_check_strings(workbook, error);
}

uint32_t workbook_string_begin(const Workbook *workbook, uint64_t index)
{
    return index ? g_array_index(workbook->string_ends, uint32_t, index - 1) : 0;
}

void workbook_add_string_cell(const Workbook *workbook, uint64_t index, CellGrid *grid)
{
    if (index >= workbook->string_ends->len) {
        grid->fault = translate("a cell's text is missing from the workbook.");
        return;
    }
    row_builder_add(&grid->row, text_slice(text_of_buffer(workbook->strings),
                                           workbook_string_begin(workbook, index),
                                           workbook_string_begin(workbook, index + 1)));
}
