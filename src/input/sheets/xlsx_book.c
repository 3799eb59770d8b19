/* Loads what the sheets of an xlsx file share. */
#include "input/sheets/xlsx_book.h"

#include "base/characters.h"
#include "input/bytes/escapes.h"

typedef struct {
    Workbook *workbook;
    GHashTable *relations;
    bool in_formats;
    bool in_cell_styles;
    RichText rich;
} BookLoading;

static bool on_workbook(void *pointer, const Element *element, JitaiError **error)
{
    BookLoading *loading = pointer;
    if (element_is(element, "workbookPr"))
        loading->workbook->from_1904 |= element_flag(element, "date1904");
    if (!element_is(element, "sheet"))
        return true;
    /* A macro of Excel 95 stays in the list, with no part. */
    g_autofree char *id = element_copy_attribute(element, "id");
    if (!*id)
        return true;
    Text state = element_attribute(element, "state");
    Sheet sheet = {element_copy_attribute(element, "name"),
                   state.size && !text_equal(state, TEXT("visible")),
                   g_hash_table_lookup(loading->relations, id)};
    return workbook_add_sheet(loading->workbook, sheet, error);
}

static bool on_style(void *pointer, const Element *element, JitaiError **error G_GNUC_UNUSED)
{
    BookLoading *loading = pointer;
    if (element->depth == 2) {
        loading->in_formats = element_is(element, "numFmts");
        loading->in_cell_styles = element_is(element, "cellXfs");
    }
    if (element->depth != 3)
        return true;
    uint64_t id = parse_integer(element_attribute(element, "numFmtId"), 0);
    if (loading->in_formats)
        workbook_add_number_format(loading->workbook, id, element_attribute(element, "formatCode"));
    if (loading->in_cell_styles)
        workbook_add_style(loading->workbook, id);
    return true;
}

void rich_text_follow(RichText *rich, const Element *element, bool opens)
{
    if (element_is(element, "rPh"))
        rich->in_furigana = opens;
    rich->in_text = opens && !rich->in_furigana && element_is(element, "t");
}

static bool on_string_open(void *loading, const Element *element, JitaiError **error G_GNUC_UNUSED)
{
    rich_text_follow(&((BookLoading *)loading)->rich, element, true);
    return true;
}

static bool on_string_close(void *pointer, const Element *element, JitaiError **error)
{
    BookLoading *loading = pointer;
    Workbook *workbook = loading->workbook;
    rich_text_follow(&loading->rich, element, false);
    if (!element_is(element, "si"))
        return true;
    escapes_undo(workbook->strings, workbook_string_begin(workbook, workbook->string_ends->len));
    return workbook_end_string(workbook, error);
}

static bool on_string_text(void *pointer, Text text, uint64_t line G_GNUC_UNUSED,
                           JitaiError **error)
{
    BookLoading *loading = pointer;
    if (loading->rich.in_text)
        text_append(loading->workbook->strings, text);
    return workbook_check_strings(loading->workbook, error);
}

bool xlsx_load(Workbook *workbook, const Package *package, GHashTable *relations,
               JitaiError **error)
{
    BookLoading loading = {workbook, relations};
    MarkupHandler sheets = {on_workbook, .user_data = &loading};
    MarkupHandler styles = {on_style, .user_data = &loading};
    MarkupHandler strings = {on_string_open, on_string_close, on_string_text, &loading};
    return package_read_part(package, package_main_part(package), sheets, error) &&
           package_read_part(package, g_hash_table_lookup(relations, "/styles"), styles, error) &&
           package_read_part(package, g_hash_table_lookup(relations, "/sharedStrings"), strings,
                             error);
}
