/* The inside of a ledger, and the step that tells its arriving rows from the earlier ones. */
#pragma once

#include "store/identity/ledger.h"
#include "store/identity/pairing.h"

typedef struct {
    const char *name;
    uint32_t joined; /* the series that it is now part of, or its own number */
    uint32_t size;
    uint32_t columns;
    uint32_t width;
} Series;

struct Ledger {
    JitaiRepeats repeats;
    GArray *rows;
    Map latest[KEY_COUNT]; /* the last row with a key, of those below `indexed` */
    uint32_t indexed;
    uint32_t earlier; /* the rows below it came before this delivery */
    uint32_t delivery;
    uint32_t first; /* of the rows of the series that is arriving */
    uint32_t arriving;
    Map series;
    Arena names;
    RowCounts counts;
};

static inline LedgerRow *row_at(const Ledger *ledger, uint32_t number)
{
    return &g_array_index(ledger->rows, LedgerRow, number);
}

static inline Series *series_at(const Ledger *ledger, uint32_t series)
{
    return map_find(&ledger->series, ledger_series(ledger, series));
}

static inline bool is_free(const Ledger *ledger, const LedgerRow *old)
{
    return !old->dropped && old->claimed != ledger->delivery;
}

static inline int compare_ids(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

/* Drops the rows that are known or replaced, and adds to `same` the series that the arriving rows
 * are an export of. Rows that are `fresh` may also correct one another. */
bool compare_arrivals(Ledger *ledger, bool fresh, GArray *same, JitaiError **error);
