/* Pairs newly arrived rows with the earlier ones that they may be. */
#pragma once

#include "base/map.h"
#include "store/identity/overlap.h"
#include "store/identity/row_print.h"

#define NO_ROW UINT32_MAX

typedef struct {
    RowPrint print;
    uint32_t document; /* NO_ROW for one that was never taken in */
    uint32_t series;
    uint32_t older[KEY_COUNT]; /* the row before with the same key */
    uint32_t twin;             /* of a new row: the earlier one that it is */
    uint32_t claimed;          /* of an old row: the last delivery that had it */
    uint32_t awaited;          /* and the last with a row that was certain to be it */
    bool dropped : 1;
    bool certain : 1;  /* to be an old row, whatever the rest of its delivery shows */
    bool repeated : 1; /* from a source that the base has whole */
} LedgerRow;

/* The new rows by their keys. */
typedef struct {
    const LedgerRow *rows; /* all, of which the new ones are the last */
    uint32_t first, count;
    Map keys[KEY_COUNT];       /* to a KeyRun */
    Map tried[KEY_COUNT];      /* the runs that old rows have led to, which are mostly few */
    uint32_t *next[KEY_COUNT]; /* for each, the next with the same key */
    uint32_t *paired;          /* for each, the last attempt that paired it */
    uint32_t attempt;
    uint32_t shift; /* from the old row to the new, in the last equal pair with a rare text */
} Arrivals;

typedef struct {
    uint32_t head;
    uint32_t count;
} KeyRun;

Arrivals arrivals_create(const LedgerRow *rows, uint32_t first, uint32_t count);
void arrivals_free(Arrivals *arrivals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arrivals, arrivals_free)

typedef struct {
    uint32_t old;   /* its place among the old rows that were given */
    uint32_t fresh; /* its place among the new rows */
    RowKey key;
    bool weak; /* other rows would have served as well, or its text is brief */
} RowPair;

/* Fills `pairs` for the old rows of one series, given by their numbers, and adds to `overlap`. */
void arrivals_pair(Arrivals *arrivals, const uint32_t *olds, uint32_t count, GArray *pairs,
                   Overlap *overlap);

/* Puts in place of the equal pairs those that stand in a run of equal rows on both sides. */
void arrivals_follow_runs(Arrivals *arrivals, const uint32_t *olds, uint32_t count, GArray *pairs);
