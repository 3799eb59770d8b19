/* Chooses the sheets of a workbook to read, and makes each a source of its own. */
#pragma once

#include "input/sheets/workbook.h"

/* What a format does for each sheet. */
typedef struct {
    /* Makes it the current one, and hashes its content. */
    bool (*open)(void *user_data, const Sheet *sheet, uint64_t *hash, JitaiError **error);
    /* Gives the grid all the rows of the current one. */
    bool (*read)(void *user_data, CellGrid *grid, JitaiError **error);
    void *user_data;
} SheetFormat;

bool sheets_read(CorpusReading *reading, const Workbook *workbook, SheetFormat format,
                 JitaiError **error);
