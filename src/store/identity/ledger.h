/* Counts each report once, however many exports hold it.
 *
 * Rows come in deliveries: a source of a corpus, or a whole base. Each earlier row answers for one
 * row of a delivery, so two equal rows of one file stay two. Sources that prove to be exports of
 * one table join a series, and only within a series does a brief text or an id mean the same
 * report. */
#pragma once

#include "base/error.h"
#include "store/identity/row_print.h"

typedef struct Ledger Ledger;

Ledger *ledger_create(JitaiRepeats repeats);
void ledger_destroy(Ledger *ledger);

/* Starts the rows of one series, under a number that no other has. `name` is for messages. */
void ledger_begin_series(Ledger *ledger, uint32_t series, const char *name);

/* Whether the row is sure to be a known one, so that it needs no analysis. */
bool ledger_knows(const Ledger *ledger, const RowPrint *print);

/* `document` is its id in the base, or NO_DOCUMENT if ledger_knows it and it is left out.
 * A `repeated` row is from a source that the base has whole. */
void ledger_add(Ledger *ledger, const RowPrint *print, uint32_t document, bool repeated);
#define NO_DOCUMENT UINT32_MAX

/* Tells the series' rows from the earlier ones. Fails where that can't be done. Rows that are
 * `fresh`, not a base's, may also correct one another. */
bool ledger_end_series(Ledger *ledger, bool fresh, JitaiError **error);

/* From here on the rows since the last call are earlier ones. */
void ledger_end_delivery(Ledger *ledger);

typedef struct {
    uint64_t fresh, known, changed;
} RowCounts;

/* Of the rows so far; the counts then start again. */
RowCounts ledger_take_counts(Ledger *ledger);

/* The series that this one has joined, or itself. */
uint32_t ledger_series(const Ledger *ledger, uint32_t series);

/* The documents that were known or have been replaced, in order. */
GArray *ledger_dropped(const Ledger *ledger);
