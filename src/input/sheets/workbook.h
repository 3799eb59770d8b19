/* What the sheets of an xlsx or xls file share: their list, the strings and the formats of cells.
 */
#pragma once

#include "input/sheets/excel.h"
#include "input/table/cell_grid.h"

typedef struct {
    char *name;
    bool hidden;
    const char *part; /* in xlsx, its name in the zip */
    uint32_t offset;  /* in xls, where its records begin */
} Sheet;

typedef struct {
    InputFile *file;
    GArray *sheets;
    bool from_1904;
    Map custom_formats;
    GArray *styles; /* of Shown */
    GString *strings;
    GArray *string_ends; /* of uint32_t */
} Workbook;

Workbook workbook_create(InputFile *file);
void workbook_free(Workbook *workbook);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workbook, workbook_free)

/* Takes the sheet's name over. */
bool workbook_add_sheet(Workbook *workbook, Sheet sheet, JitaiError **error);

/* The formats come before the styles that use them. */
void workbook_add_number_format(Workbook *workbook, uint64_t id, Text code);
void workbook_add_style(Workbook *workbook, uint64_t format);

/* Rewrites a stored number as a cell with that style means it. */
void workbook_show_number(const Workbook *workbook, uint64_t style, GString *value);

/* A string is appended to `strings`, and then ended. Both fail past the limit. */
bool workbook_check_strings(const Workbook *workbook, JitaiError **error);
bool workbook_end_string(Workbook *workbook, JitaiError **error);

/* Where a string begins in `strings`; the one that is not yet ended has the last index. */
uint32_t workbook_string_begin(const Workbook *workbook, uint64_t index);

/* Adds a shared string as the grid's next cell. */
void workbook_add_string_cell(const Workbook *workbook, uint64_t index, CellGrid *grid);
