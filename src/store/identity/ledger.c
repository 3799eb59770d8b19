/* Counts each report once, however many exports hold it. */
#include "store/identity/ledger.h"

#include "store/identity/comparison.h"

Ledger *ledger_create(JitaiRepeats repeats)
{
    Ledger *ledger = g_new(Ledger, 1);
    *ledger = (Ledger){repeats, g_array_new(FALSE, FALSE, sizeof(LedgerRow)), .delivery = 1,
                       .series = MAP_OF(Series)};
    for (RowKey key = 0; key < KEY_COUNT; key++)
        ledger->latest[key] = MAP_OF(uint32_t);
    return ledger;
}

void ledger_destroy(Ledger *ledger)
{
    g_array_unref(ledger->rows);
    for (RowKey key = 0; key < KEY_COUNT; key++)
        map_free(&ledger->latest[key]);
    map_free(&ledger->series);
    arena_free(&ledger->names);
    g_free(ledger);
}

uint32_t ledger_series(const Ledger *ledger, uint32_t series)
{
    for (const Series *at; (at = map_find(&ledger->series, series)) && at->joined != series;)
        series = at->joined;
    return series;
}

/* It waits for a second delivery, which most runs never have. */
static void index_earlier_rows(Ledger *ledger)
{
    for (; ledger->indexed < ledger->earlier; ledger->indexed++) {
        LedgerRow *row = row_at(ledger, ledger->indexed);
        for (RowKey key = 0; key < KEY_COUNT && !row->dropped; key++) {
            if (!row->print.keys[key])
                continue;
            bool added;
            uint32_t *latest = map_insert(&ledger->latest[key], row->print.keys[key], &added);
            row->older[key] = added ? NO_ROW : *latest;
            *latest = ledger->indexed;
        }
    }
}

void ledger_begin_series(Ledger *ledger, uint32_t series, const char *name)
{
    index_earlier_rows(ledger);
    ledger->first = ledger->rows->len;
    ledger->arriving = series;
    *(Series *)map_insert(&ledger->series, series, NULL) =
        (Series){arena_copy(&ledger->names, text_of(name)).data, series};
}

void ledger_end_delivery(Ledger *ledger)
{
    ledger->earlier = ledger->rows->len;
    ledger->delivery++;
}

/* A telling row that the base has just once is the same report, wherever it turns up. */
static LedgerRow *find_certain(const Ledger *ledger, const RowPrint *print)
{
    const uint32_t *latest = map_find(&ledger->latest[KEY_WHOLE], print->keys[KEY_WHOLE]);
    if (!latest || !print->is_telling || ledger->repeats == JITAI_REPEATS_KEEP)
        return NULL;
    LedgerRow *old = row_at(ledger, *latest);
    return old->older[KEY_WHOLE] == NO_ROW && is_free(ledger, old) &&
                   old->awaited != ledger->delivery
               ? old
               : NULL;
}

bool ledger_knows(const Ledger *ledger, const RowPrint *print)
{
    return find_certain(ledger, print);
}

void ledger_add(Ledger *ledger, const RowPrint *print, uint32_t document, bool repeated)
{
    LedgerRow *old = find_certain(ledger, print);
    if (old)
        old->awaited = ledger->delivery;
    LedgerRow row = {*print,
                     document,
                     ledger->arriving,
                     .twin = NO_ROW,
                     .dropped = repeated || old,
                     .certain = old,
                     .repeated = repeated};
    g_array_append_val(ledger->rows, row);
    Series *series = map_find(&ledger->series, ledger->arriving);
    series->size++;
    series->columns |= print->columns;
    series->width = MAX(series->width, print->width);
}

static void join_series(Ledger *ledger, uint32_t first, uint32_t second)
{
    Series *a = series_at(ledger, first), *b = series_at(ledger, second);
    if (a == b)
        return;
    Series *older = a->joined < b->joined ? a : b;
    a->joined = b->joined = older->joined;
    *older = (Series){older->name, older->joined, a->size + b->size, a->columns | b->columns,
                      MAX(a->width, b->width)};
}

static bool needs_comparing(const Ledger *ledger, bool fresh)
{
    bool has_ids = false;
    for (uint32_t i = ledger->first; fresh && i < ledger->rows->len; i++)
        has_ids |= row_at(ledger, i)->print.keys[KEY_ID] != 0;
    return ledger->repeats != JITAI_REPEATS_KEEP && ledger->first < ledger->rows->len &&
           (ledger->earlier || has_ids);
}

bool ledger_end_series(Ledger *ledger, bool fresh, JitaiError **error)
{
    uint64_t changed_before = ledger->counts.changed;
    g_autoptr(GArray) same = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    if (needs_comparing(ledger, fresh) && !compare_arrivals(ledger, fresh, same, error))
        return false;
    uint32_t kept = 0;
    for (uint32_t i = ledger->first; i < ledger->rows->len; i++)
        kept += !row_at(ledger, i)->dropped;
    ledger->counts.known += ledger->rows->len - ledger->first - kept;
    ledger->counts.fresh += kept - MIN(kept, ledger->counts.changed - changed_before);
    series_at(ledger, ledger->arriving)->size = kept;
    for (guint i = 0; i < same->len; i++)
        join_series(ledger, ledger->arriving, g_array_index(same, uint32_t, i));
    return true;
}

RowCounts ledger_take_counts(Ledger *ledger)
{
    RowCounts counts = ledger->counts;
    ledger->counts = (RowCounts){0};
    return counts;
}

GArray *ledger_dropped(const Ledger *ledger)
{
    GArray *dropped = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < ledger->rows->len; i++) {
        const LedgerRow *row = row_at(ledger, i);
        if (row->dropped && row->document != NO_DOCUMENT)
            g_array_append_val(dropped, row->document);
    }
    g_array_sort(dropped, compare_ids);
    return dropped;
}
