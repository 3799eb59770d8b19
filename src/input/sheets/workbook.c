/* What the sheets of an xlsx file share: their list, the strings and the formats of cells. */
#include "input/sheets/workbook.h"

#include "base/characters.h"
#include "base/map.h"
#include "input/bounds.h"
#include "input/bytes/escapes.h"

enum {
    MOST_STYLES = 1 << 16, /* above Excel's own limit */
};

typedef struct {
    Workbook *workbook;
    char *strings_part;
    char *styles_part;
    Map custom_formats;
    bool in_formats;
    bool in_cell_styles;
    RichText rich;
} Loading;

InputFile *workbook_open_part(const Workbook *workbook, const char *name, JitaiError **error)
{
    ReadStatus status = file_find_member(workbook->file, name, error);
    if (status == READ_END)
        error_set(error, JITAI_ERROR_INPUT, file_name(workbook->file), 0,
                  "lacks its part %s. Save the workbook again.", name);
    return status == READ_OK ? file_open_member(workbook->file, error) : NULL;
}

bool workbook_read_part(InputFile *part, const MarkupHandler *handler, JitaiError **error)
{
    g_autoptr(Stream) stream = stream_open_file(part, "UTF-8", error);
    return stream && markup_read_xml(stream, handler, error);
}

static bool load(Loading *loading, const char *name, MarkupHandler handler, JitaiError **error)
{
    if (!name)
        return true;
    handler.user_data = loading;
    g_autoptr(InputFile) part = workbook_open_part(loading->workbook, name, error);
    return part && workbook_read_part(part, &handler, error);
}

static char *copy_attribute(const Element *element, const char *name)
{
    Text value = element_attribute(element, name);
    return g_strndup(value.data, MIN(value.size, PATH_MAX));
}

static bool on_workbook(void *pointer, const Element *element, JitaiError **error)
{
    Workbook *workbook = ((Loading *)pointer)->workbook;
    if (element_is(element, "workbookPr")) {
        Text flag = element_attribute(element, "date1904");
        workbook->from_1904 |= text_equal(flag, TEXT("1")) || text_equal(flag, TEXT("true"));
    }
    if (!element_is(element, "sheet"))
        return true;
    g_autofree char *name = copy_attribute(element, "name");
    Sheet sheet = {g_utf8_make_valid(name, -1), copy_attribute(element, "id")};
    g_array_append_val(workbook->sheets, sheet);
    return workbook->sheets->len <= LIMIT_SHEETS ||
           FAIL_AT(error, JITAI_ERROR_LIMIT, file_name(workbook->file), 0,
                   "has over %d sheets, which is the limit. Break it up.", LIMIT_SHEETS);
}

static char **part_of_relation(Loading *loading, const Element *relation)
{
    Text type = element_attribute(relation, "Type");
    if (text_ends_with(type, TEXT("/sharedStrings")))
        return &loading->strings_part;
    if (text_ends_with(type, TEXT("/styles")))
        return &loading->styles_part;
    Text id = element_attribute(relation, "Id");
    for (guint i = 0; id.size && i < loading->workbook->sheets->len; i++) {
        Sheet *sheet = &g_array_index(loading->workbook->sheets, Sheet, i);
        if (text_equal(id, text_of(sheet->relation)))
            return &sheet->part;
    }
    return NULL;
}

static bool on_relation(void *loading, const Element *element, JitaiError **error G_GNUC_UNUSED)
{
    char **part = part_of_relation(loading, element);
    if (part && !*part) {
        g_autofree char *target = copy_attribute(element, "Target");
        g_autofree char *absolute = g_canonicalize_filename(target, "/xl");
        *part = g_strdup(absolute + 1);
    }
    return true;
}

static bool on_style(void *pointer, const Element *element, JitaiError **error G_GNUC_UNUSED)
{
    Loading *loading = pointer;
    if (element->depth == 2) {
        loading->in_formats = element_is(element, "numFmts");
        loading->in_cell_styles = element_is(element, "cellXfs");
    }
    if (element->depth != 3)
        return true;
    uint64_t id = parse_integer(element_attribute(element, "numFmtId"), 0);
    if (loading->in_formats && loading->custom_formats.count < MOST_STYLES)
        *(Shown *)map_insert(&loading->custom_formats, id, NULL) =
            excel_custom_format(element_attribute(element, "formatCode"));
    if (loading->in_cell_styles && loading->workbook->styles->len < MOST_STYLES) {
        const Shown *custom = map_find(&loading->custom_formats, id);
        Shown shown = custom ? *custom : excel_builtin_format(id);
        g_array_append_val(loading->workbook->styles, shown);
    }
    return true;
}

void rich_text_follow(RichText *rich, const Element *element, bool opens)
{
    if (element_is(element, "rPh"))
        rich->in_furigana = opens;
    rich->in_text = opens && !rich->in_furigana && element_is(element, "t");
}

static bool check_strings(const Workbook *workbook, JitaiError **error)
{
    size_t size = workbook->strings->len + workbook->string_ends->len * sizeof(uint32_t);
    return size <= (size_t)LIMIT_SHARED_STRINGS_MEGABYTES << 20 ||
           FAIL_AT(error, JITAI_ERROR_LIMIT, file_name(workbook->file), 0,
                   "has over %d MB of text, which is the limit for a workbook. Save it as CSV.",
                   LIMIT_SHARED_STRINGS_MEGABYTES);
}

static uint32_t string_begin(const Workbook *workbook, uint64_t index)
{
    return index ? g_array_index(workbook->string_ends, uint32_t, index - 1) : 0;
}

static bool on_string_open(void *loading, const Element *element, JitaiError **error G_GNUC_UNUSED)
{
    rich_text_follow(&((Loading *)loading)->rich, element, true);
    return true;
}

static bool on_string_close(void *pointer, const Element *element, JitaiError **error)
{
    Loading *loading = pointer;
    Workbook *workbook = loading->workbook;
    rich_text_follow(&loading->rich, element, false);
    if (!element_is(element, "si"))
        return true;
    escapes_undo(workbook->strings, string_begin(workbook, workbook->string_ends->len));
    uint32_t end = (uint32_t)workbook->strings->len;
    g_array_append_val(workbook->string_ends, end);
    return check_strings(workbook, error);
}

static bool on_string_text(void *pointer, Text text, uint64_t line G_GNUC_UNUSED,
                           JitaiError **error)
{
    Loading *loading = pointer;
    if (loading->rich.in_text)
        text_append(loading->workbook->strings, text);
    return check_strings(loading->workbook, error);
}

bool workbook_string(const Workbook *workbook, uint64_t index, Text *string)
{
    if (index >= workbook->string_ends->len)
        return false;
    *string = text_slice(text_of_buffer(workbook->strings), string_begin(workbook, index),
                         string_begin(workbook, index + 1));
    return true;
}

static void clear_sheet(void *pointer)
{
    Sheet *sheet = pointer;
    g_free(sheet->name);
    g_free(sheet->relation);
    g_free(sheet->part);
}

Workbook *workbook_open(InputFile *file, JitaiError **error)
{
    g_autoptr(Workbook) workbook = g_new(Workbook, 1);
    *workbook =
        (Workbook){file, g_array_new(FALSE, FALSE, sizeof(Sheet)),
                   .styles = g_array_new(FALSE, FALSE, sizeof(Shown)), .strings = g_string_new(""),
                   .string_ends = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    g_array_set_clear_func(workbook->sheets, clear_sheet);
    Loading loading = {workbook, .custom_formats = MAP_OF(Shown)};
    MarkupHandler strings = {on_string_open, on_string_close, on_string_text};
    bool loaded =
        load(&loading, WORKBOOK_PART, (MarkupHandler){on_workbook}, error) &&
        load(&loading, "xl/_rels/workbook.xml.rels", (MarkupHandler){on_relation}, error) &&
        load(&loading, loading.styles_part, (MarkupHandler){on_style}, error) &&
        load(&loading, loading.strings_part, strings, error);
    g_free(loading.strings_part);
    g_free(loading.styles_part);
    map_free(&loading.custom_formats);
    return loaded ? g_steal_pointer(&workbook) : NULL;
}

void workbook_close(Workbook *workbook)
{
    g_array_unref(workbook->sheets);
    g_array_unref(workbook->styles);
    g_string_free(workbook->strings, TRUE);
    g_array_unref(workbook->string_ends);
    g_free(workbook);
}
