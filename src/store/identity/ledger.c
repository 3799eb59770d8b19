/* Counts each report once, however many exports hold it. */
#include "store/identity/ledger.h"

#include <inttypes.h>

#include "store/identity/pairing.h"

enum {
    /* Earlier rows to look at for each new one, which keeps the time linear in many small files. */
    REACH = 256,
};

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

static LedgerRow *row_at(const Ledger *ledger, uint32_t number)
{
    return &g_array_index(ledger->rows, LedgerRow, number);
}

uint32_t ledger_series(const Ledger *ledger, uint32_t series)
{
    for (const Series *at; (at = map_find(&ledger->series, series)) && at->joined != series;)
        series = at->joined;
    return series;
}

static Series *series_at(const Ledger *ledger, uint32_t series)
{
    return map_find(&ledger->series, ledger_series(ledger, series));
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

static bool is_free(const Ledger *ledger, const LedgerRow *old)
{
    return !old->dropped && old->claimed != ledger->delivery;
}

/* A telling row that the base has just once is the same report, wherever it turns up. */
static LedgerRow *find_certain(const Ledger *ledger, const RowPrint *print)
{
    const uint32_t *latest = map_find(&ledger->latest[KEY_WHOLE], print->keys[KEY_WHOLE]);
    if (!latest || !print->is_telling || ledger->repeats == JITAI_REPEATS_KEEP)
        return NULL;
    LedgerRow *old = row_at(ledger, *latest);
    return old->older[KEY_WHOLE] == NO_ROW && is_free(ledger, old) && !old->awaited ? old : NULL;
}

bool ledger_knows(const Ledger *ledger, const RowPrint *print)
{
    return find_certain(ledger, print);
}

void ledger_add(Ledger *ledger, const RowPrint *print, uint32_t document, bool repeated)
{
    LedgerRow *old = find_certain(ledger, print);
    if (old)
        old->awaited = true;
    LedgerRow row = {*print,
                     document,
                     ledger->arriving,
                     .twin = NO_ROW,
                     .dropped = repeated,
                     .certain = old,
                     .repeated = repeated};
    g_array_append_val(ledger->rows, row);
    Series *series = map_find(&ledger->series, ledger->arriving);
    series->size++;
    series->columns |= print->columns;
    series->width = MAX(series->width, print->width);
}

/* ---- Telling the arriving rows from the earlier ones ---- */

/* The earlier rows of one series that share a key with a new one. */
typedef struct {
    uint32_t series;
    GArray *rows;
} Kin;

static int compare_numbers(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static int compare_kin(const void *first, const void *second)
{
    const Kin *a = first, *b = second;
    int order = compare_numbers(&b->rows->len, &a->rows->len);
    return order ? order : compare_numbers(&a->series, &b->series);
}

static void gather_sharing(const Ledger *ledger, const Arrivals *arrivals, Map *sharing)
{
    for (RowKey key = 0; key < KEY_COUNT; key++) {
        const Map *runs = &arrivals->keys[key];
        for (uint32_t i = 0; i < runs->count; i++) {
            const uint32_t *latest = map_find(&ledger->latest[key], map_key_at(runs, i));
            uint64_t left = (uint64_t)REACH * ((const KeyRun *)map_value_at(runs, i))->count;
            for (uint32_t at = latest ? *latest : NO_ROW; at != NO_ROW && left--;
                 at = row_at(ledger, at)->older[key]) {
                if (is_free(ledger, row_at(ledger, at)))
                    *(uint32_t *)map_insert(sharing, at, NULL) = at;
            }
        }
    }
}

static void clear_kin(void *kin)
{
    g_array_unref(((Kin *)kin)->rows);
}

/* The series that shares most comes first, and so has the first pick. */
static GArray *find_kin(const Ledger *ledger, const Arrivals *arrivals)
{
    g_auto(Map) sharing = MAP_OF(uint32_t);
    gather_sharing(ledger, arrivals, &sharing);
    g_auto(Map) places = MAP_OF(uint32_t);
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Kin));
    g_array_set_clear_func(all, clear_kin);
    for (uint32_t i = 0; i < sharing.count; i++) {
        uint32_t row = *(const uint32_t *)map_value_at(&sharing, i);
        Kin kin = {ledger_series(ledger, row_at(ledger, row)->series)};
        uint32_t *place = map_insert(&places, kin.series, NULL);
        if (!*place) {
            kin.rows = g_array_new(FALSE, FALSE, sizeof(uint32_t));
            *place = g_array_append_val(all, kin)->len;
        }
        g_array_append_val(g_array_index(all, Kin, *place - 1).rows, row);
    }
    g_array_sort(all, compare_kin);
    return all;
}

static void replace_row(Ledger *ledger, LedgerRow *old)
{
    if (old->dropped)
        return;
    old->dropped = true;
    if (old < row_at(ledger, ledger->first)) {
        series_at(ledger, old->series)->size--;
        ledger->counts.changed++;
    }
}

/* A copy with fewer columns corrects nothing. */
static void identify(Ledger *ledger, RowPair pair, bool is_excerpt)
{
    LedgerRow *old = row_at(ledger, pair.old), *fresh = row_at(ledger, pair.fresh);
    fresh->twin = pair.old;
    old->claimed = ledger->delivery;
    old->awaited = false;
    bool same_text = old->print.keys[KEY_OPENING] == fresh->print.keys[KEY_OPENING];
    if (pair.key == KEY_WHOLE || (is_excerpt && same_text))
        fresh->dropped = true;
    else
        replace_row(ledger, old);
}

/* A new row that is in doubt, unless another series turns out to have it. */
typedef struct {
    uint32_t row;
    uint32_t series;
    Verdict verdict;
} Doubt;

typedef struct {
    Arrivals arrivals;
    GArray *doubts;
    GArray *same; /* the series that the new rows are an export of */
} Comparison;

static void compare_with(Ledger *ledger, Kin *kin, Comparison *comparison)
{
    const Series *ours = series_at(ledger, ledger->arriving),
                 *theirs = series_at(ledger, kin->series);
    Overlap overlap = {ours->size, theirs->size,
                       ours->columns != theirs->columns || ours->width != theirs->width};
    bool is_excerpt = ours->width < theirs->width && !(ours->columns & ~theirs->columns);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(RowPair));
    g_array_sort(kin->rows, compare_numbers);
    arrivals_pair(&comparison->arrivals, (uint32_t *)kin->rows->data, kin->rows->len, pairs,
                  &overlap);
    bool told = ledger->repeats == JITAI_REPEATS_REPLACE;
    Verdict verdict = overlap_judge(&overlap);
    verdict = told && verdict != VERDICT_DISTINCT ? VERDICT_SAME : verdict;
    bool all_retold = overlap.retold > overlap.equal; /* a column has come or gone */
    for (guint i = 0; i < pairs->len; i++) {
        RowPair pair = g_array_index(pairs, RowPair, i);
        const LedgerRow *fresh = row_at(ledger, pair.fresh);
        if (fresh->twin != NO_ROW || (pair.weak && !all_retold) ||
            (fresh->certain && pair.key != KEY_WHOLE))
            continue;
        if (verdict == VERDICT_SAME || fresh->certain || fresh->repeated ||
            (told && pair.key == KEY_ID))
            identify(ledger, pair, is_excerpt);
        else if (verdict != VERDICT_DISTINCT &&
                 (pair.key != KEY_WHOLE || verdict == VERDICT_DOUBT_ANSWERS))
            g_array_append_vals(comparison->doubts, &(Doubt){pair.fresh, kin->series, verdict}, 1);
    }
    if (verdict == VERDICT_SAME)
        g_array_append_val(comparison->same, kin->series);
}

static bool check_doubts(const Ledger *ledger, const GArray *doubts, JitaiError **error)
{
    const Doubt *first = NULL;
    uint32_t count = 0;
    for (guint i = 0; i < doubts->len; i++) {
        const Doubt *doubt = &g_array_index(doubts, Doubt, i);
        if (row_at(ledger, doubt->row)->twin != NO_ROW)
            continue;
        first = first ? first : doubt;
        count += doubt->series == first->series;
    }
    return !first ||
           FAIL_AT(error, JITAI_ERROR_INPUT, series_at(ledger, ledger->arriving)->name, 0,
                   "beside %s, %" PRIu32 " of its rows %s --repeats replace if they are the same "
                   "reports, or --repeats keep if they are others.",
                   series_at(ledger, first->series)->name, count, verdict_doubt(first->verdict));
}

/* Within one file a later row corrects an earlier one with its id. Where some ids come again with
 * quite other texts, the numbering starts afresh, and only a long text says otherwise. */
static void apply_own_corrections(Ledger *ledger, const Arrivals *arrivals)
{
    bool afresh = false;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < arrivals->count; i++) {
            LedgerRow *row = row_at(ledger, ledger->first + i);
            uint32_t next = row->print.keys[KEY_ID] ? arrivals->next[KEY_ID][i] : NO_ROW;
            if (next == NO_ROW)
                continue;
            const LedgerRow *later = row_at(ledger, ledger->first + next);
            bool alike = row_prints_alike(&row->print, &later->print) ||
                         ledger->repeats == JITAI_REPEATS_REPLACE;
            afresh |= !alike;
            if (!pass || !alike || (afresh && !row->print.opening_is_long))
                continue;
            replace_row(ledger,
                        row->dropped && row->twin != NO_ROW ? row_at(ledger, row->twin) : row);
        }
    }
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

static bool compare_arrivals(Ledger *ledger, bool fresh, GArray *same, JitaiError **error)
{
    g_autoptr(GArray) doubts = g_array_new(FALSE, FALSE, sizeof(Doubt));
    Comparison comparison = {
        arrivals_create(row_at(ledger, 0), ledger->first, ledger->rows->len - ledger->first),
        doubts, same};
    g_autoptr(GArray) kin = find_kin(ledger, &comparison.arrivals);
    for (guint i = 0; i < kin->len; i++)
        compare_with(ledger, &g_array_index(kin, Kin, i), &comparison);
    if (fresh)
        apply_own_corrections(ledger, &comparison.arrivals);
    arrivals_free(&comparison.arrivals);
    return check_doubts(ledger, doubts, error);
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
    g_array_sort(dropped, compare_numbers);
    return dropped;
}
