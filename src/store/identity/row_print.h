/* What a row is known by: its content and its id. Its place is no part of that, since rows get
 * inserted and sorted, and files get renamed. */
#pragma once

#include "input/document.h"
#include "store/database.h"

typedef enum {
    KEY_WHOLE,   /* all its cells, in any order */
    KEY_ID,      /* 0 if it has none */
    KEY_OPENING, /* its first cell of prose; 0 if it has none */
    KEY_COUNT,
} RowKey;

enum {
    SKETCH_BYTES = 16,
};

typedef struct {
    uint64_t keys[KEY_COUNT];
    uint8_t sketch[SKETCH_BYTES]; /* min-hashes of the opening, if there is an id */
    uint32_t columns;             /* a bit for each one's name */
    uint16_t width;               /* how many are filled */
    bool has_fields : 1;
    bool id_starts : 1;       /* as a numbering does: 1, R001 */
    bool opening_is_long : 1; /* longer than a stock answer: 特になし */
    bool is_telling : 1;      /* too long for two people to write alike */
} RowPrint;

/* `id_column` may be NULL. */
RowPrint row_print(const Document *document, const char *id_column);

/* For two rows with one id: whether one's text could be a correction of the other's. */
bool row_prints_alike(const RowPrint *a, const RowPrint *b);

typedef struct {
    RowPrint print;
    uint32_t source;
} StoredPrint;

/* A StoredPrint for each document from `first` up to `end`. A source without a column of ids takes
 * `id_column`. Damage is left for database_check. */
GArray *stored_prints(Database *database, uint32_t first, uint32_t end, const char *id_column);
