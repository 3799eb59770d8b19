/* The limits on input, which docs/inputs.md states. */
#pragma once

enum {
    LIMIT_RECORD_MEGABYTES = 8, /* a line, a row, a JSON record or a document */
    LIMIT_RECORD_BYTES = LIMIT_RECORD_MEGABYTES << 20,
    LIMIT_COLUMNS = 16384,   /* Excel's own */
    LIMIT_DEPTH = 200,       /* of JSON and XML */
    LIMIT_HTML_DEPTH = 5000, /* old pages leave tags open by the hundred */
    LIMIT_ATTRIBUTES = 500,
    LIMIT_NESTING = 4, /* of archives in archives */
    /* Past the free size, a file may expand to so many times its size on disk. */
    LIMIT_EXPANSION = 500,
    LIMIT_EXPANSION_FREE_BYTES = 128 << 20,
    /* A workbook's distinct texts are held in memory. */
    LIMIT_SHARED_STRINGS_MEGABYTES = 250,
    LIMIT_FRAME_MEGABYTES = 250,  /* and so is JSON that goes column by column */
    LIMIT_LOADED_MEGABYTES = 250, /* and a whole .xls or PDF file */
    LIMIT_SHEETS = 2000,
};
