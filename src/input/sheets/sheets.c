/* Chooses the sheets of a workbook to read, and makes each a source of its own. */
#include "input/sheets/sheets.h"

#include "base/characters.h"
#include "base/hash.h"
#include "input/table/column_roles.h"
#include "input/table/header.h"

typedef struct {
    CorpusReading *reading;
    const Workbook *workbook;
    SheetFormat format;
    uint64_t strings_hash;
} SheetWalk;

static bool read_sheet(const SheetWalk *walk, const Sheet *sheet, JitaiError **error)
{
    CorpusReading *reading = walk->reading;
    InputFile *file = walk->workbook->file;
    uint64_t hash;
    if (!walk->format.open(walk->format.user_data, sheet, &hash, error))
        return false;
    hash = hash_join(hash_join(hash, walk->strings_hash), hash_text(text_of(sheet->name)));
    g_autofree char *name = g_strconcat(file_name(file), ":", sheet->name, NULL);
    if (!reading_begin_source(reading, name, hash))
        return true;
    reading->source.sheet = sheet->name;
    g_autoptr(CellGrid) grid = cell_grid_create(reading, file);
    bool read =
        walk->format.read(walk->format.user_data, grid, error) && table_finish(grid->table, error);
    if (read && reading->announced && grid->hides_columns)
        observer_notice(reading->observer, "%s: read its hidden columns too.", name);
    return reading_end_source(reading, read);
}

/* The index of the sheet with that name, or else at that position among the visible tabs; -1 if
 * there is none. */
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
    for (guint i = 0; position && i < workbook->sheets->len; i++) {
        if (!g_array_index(workbook->sheets, Sheet, i).hidden && !--position)
            return (int)i;
    }
    error_set(error, JITAI_ERROR_INPUT, file_name(workbook->file), 0,
              "no sheet \"%s\"; the sheets are %s. Choose one with --sheet.", wanted, names->str);
    return -1;
}

static void tell_hidden(const SheetWalk *walk)
{
    g_auto(NameTally) hidden = tally_create();
    for (guint i = 0; i < walk->workbook->sheets->len; i++) {
        const Sheet *sheet = &g_array_index(walk->workbook->sheets, Sheet, i);
        if (sheet->hidden)
            tally_add(&hidden, sheet->name);
    }
    if (hidden.count)
        observer_notice(walk->reading->observer,
                        "%s: left out the hidden sheets: %s. --sheet reads one by its name.",
                        file_name(walk->workbook->file), hidden.names->str);
}

/* A cover or a list of codes is no fault, so long as another sheet has the reports. */
static bool read_visible(const SheetWalk *walk, JitaiError **error)
{
    CorpusReading *reading = walk->reading;
    g_auto(NameTally) skipped = tally_create();
    JitaiError *first_cause = NULL;
    bool any_read = false;
    bool any_prose = false;
    for (guint i = 0; i < walk->workbook->sheets->len; i++) {
        const Sheet *sheet = &g_array_index(walk->workbook->sheets, Sheet, i);
        if (sheet->hidden)
            continue;
        JitaiError *cause = NULL;
        reading->unfit = reading->lacks_column = false;
        if (read_sheet(walk, sheet, &cause)) {
            any_read |= reading->announced || reading->repeated;
        } else if (reading->unfit || reading->lacks_column) {
            tally_add(&skipped, sheet->name);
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
        observer_notice(reading->observer,
                        first_named_column(reading->options)
                            ? N_("%s: skipped the sheets without that column: %s.")
                            : N_("%s: skipped the sheets without prose: %s."),
                        file_name(walk->workbook->file), skipped.names->str);
    reading->unfit = false;
    jitai_error_destroy(first_cause);
    return true;
}

bool sheets_read(CorpusReading *reading, const Workbook *workbook, SheetFormat format,
                 JitaiError **error)
{
    SheetWalk walk = {reading, workbook, format, hash_text(text_of_buffer(workbook->strings))};
    if (!reading->options->sheet) {
        tell_hidden(&walk);
        return read_visible(&walk, error);
    }
    int index = find_sheet(workbook, reading->options->sheet, error);
    return index >= 0 && read_sheet(&walk, &g_array_index(workbook->sheets, Sheet, index), error);
}
