/* Tells a ledger's arriving rows from the earlier ones. */
#include "store/identity/comparison.h"

#include <inttypes.h>

enum {
    /* Earlier rows to look at for each new one, which keeps the time linear in many small files. */
    REACH = 256,
};

/* The earlier rows of one series that share a key with a new one, or stand near one that does. */
typedef struct {
    uint32_t series;
    GArray *rows;
} KinRows;

static int compare_kin(const void *first, const void *second)
{
    const KinRows *a = first, *b = second;
    int order = compare_ids(&b->rows->len, &a->rows->len);
    return order ? order : compare_ids(&a->series, &b->series);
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
                    map_insert(sharing, at, NULL);
            }
        }
    }
}

/* A row that was within reach brings its neighbours, so that no file is judged by a scrap of it. */
static void gather_neighbours(const Ledger *ledger, uint32_t most, Map *sharing)
{
    for (uint32_t i = 0, count = sharing->count; i < count; i++) {
        uint32_t start = (uint32_t)map_key_at(sharing, i);
        for (int step = -1; step <= 1; step += 2) {
            bool added = true;
            for (uint32_t at = start + step, left = most;
                 added && left && at < ledger->earlier &&
                 row_at(ledger, at)->series == row_at(ledger, start)->series;
                 at += step, left--)
                map_insert(sharing, at, &added);
        }
    }
}

static void clear_kin(void *kin)
{
    g_array_unref(((KinRows *)kin)->rows);
}

/* The series that shares most comes first, and so has the first pick. */
static GArray *find_kin(const Ledger *ledger, const Arrivals *arrivals)
{
    g_auto(Map) sharing = MAP_OF(bool);
    gather_sharing(ledger, arrivals, &sharing);
    gather_neighbours(ledger, arrivals->count, &sharing);
    g_auto(Map) places = MAP_OF(uint32_t);
    GArray *all = g_array_new(FALSE, FALSE, sizeof(KinRows));
    g_array_set_clear_func(all, clear_kin);
    for (uint32_t i = 0; i < sharing.count; i++) {
        uint32_t row = (uint32_t)map_key_at(&sharing, i);
        if (!is_free(ledger, row_at(ledger, row)))
            continue;
        KinRows kin = {ledger_series(ledger, row_at(ledger, row)->series)};
        uint32_t *place = map_insert(&places, kin.series, NULL);
        if (!*place) {
            kin.rows = g_array_new(FALSE, FALSE, sizeof(uint32_t));
            *place = g_array_append_val(all, kin)->len;
        }
        g_array_append_val(g_array_index(all, KinRows, *place - 1).rows, row);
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
static void identify(Ledger *ledger, uint32_t number, LedgerRow *fresh, bool is_excerpt)
{
    LedgerRow *old = row_at(ledger, number);
    fresh->twin = number;
    old->claimed = ledger->delivery;
    RowKey key = is_excerpt ? KEY_OPENING : KEY_WHOLE;
    if (old->print.keys[key] == fresh->print.keys[key])
        fresh->dropped = true;
    else
        replace_row(ledger, old);
}

/* A new row that is in doubt, unless another series turns out to have it. */
typedef struct {
    const LedgerRow *row;
    uint32_t series;
    OverlapVerdict verdict;
} DoubtfulRow;

/* Whether two rows that were paired are one report, if the verdict says so or not. */
static bool is_one_report(const Ledger *ledger, const LedgerRow *fresh, RowKey key,
                          OverlapVerdict verdict)
{
    return verdict == VERDICT_SAME || fresh->certain || fresh->repeated ||
           (key == KEY_ID && ledger->repeats == JITAI_REPEATS_REPLACE);
}

static void apply_verdict(Ledger *ledger, const KinRows *kin, const GArray *pairs,
                          const Overlap *overlap, OverlapVerdict verdict, GArray *doubts)
{
    bool all_retold = overlap->retold > overlap->equal; /* as when a column has come or gone */
    for (guint i = 0; i < pairs->len; i++) {
        RowPair pair = g_array_index(pairs, RowPair, i);
        LedgerRow *fresh = row_at(ledger, ledger->first + pair.fresh);
        bool equal = pair.key == KEY_WHOLE;
        if (fresh->twin != NO_ROW || (!equal && (fresh->certain || (pair.weak && !all_retold))))
            continue;
        if (is_one_report(ledger, fresh, pair.key, verdict))
            identify(ledger, g_array_index(kin->rows, uint32_t, pair.old), fresh,
                     overlap->narrower);
        else if (verdict != VERDICT_DISTINCT && (!equal || verdict == VERDICT_DOUBT_ANSWERS))
            g_array_append_vals(doubts, &(DoubtfulRow){fresh, kin->series, verdict}, 1);
    }
}

/* Returns whether the new rows are an export of that series. */
static bool compare_with(Ledger *ledger, Arrivals *arrivals, const KinRows *kin, GArray *doubts)
{
    const Series *ours = series_at(ledger, ledger->arriving);
    const Series *theirs = series_at(ledger, kin->series);
    Overlap overlap = {
        .new_rows = ours->size,
        .old_rows = theirs->size,
        .reshaped = ours->columns != theirs->columns || ours->width != theirs->width,
        .narrower = ours->width < theirs->width && !(ours->columns & ~theirs->columns),
    };
    g_array_sort(kin->rows, compare_ids);
    const uint32_t *olds = (const uint32_t *)kin->rows->data;
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(RowPair));
    arrivals_pair(arrivals, olds, kin->rows->len, pairs, &overlap);
    OverlapVerdict verdict = overlap_judge(&overlap);
    if (verdict == VERDICT_SAME && overlap_is_window(&overlap))
        arrivals_follow_runs(arrivals, olds, kin->rows->len, pairs);
    else if (verdict != VERDICT_DISTINCT && ledger->repeats == JITAI_REPEATS_REPLACE)
        verdict = VERDICT_SAME;
    apply_verdict(ledger, kin, pairs, &overlap, verdict, doubts);
    return verdict == VERDICT_SAME;
}

static bool check_doubts(const Ledger *ledger, const GArray *doubts, JitaiError **error)
{
    const DoubtfulRow *first = NULL;
    uint32_t count = 0;
    for (guint i = 0; i < doubts->len; i++) {
        const DoubtfulRow *doubt = &g_array_index(doubts, DoubtfulRow, i);
        if (doubt->row->twin != NO_ROW)
            continue;
        first = first ? first : doubt;
        count += doubt->series == first->series;
    }
    return !first ||
           FAIL_AT(error, JITAI_ERROR_INPUT, series_at(ledger, ledger->arriving)->name, 0,
                   "beside %s, %" PRIu32 " of its rows %s --repeats replace if they are the same "
                   "reports, or --repeats keep if they are others.",
                   series_at(ledger, first->series)->name, count,
                   translate(verdict_doubt(first->verdict)));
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

bool compare_arrivals(Ledger *ledger, bool fresh, GArray *same, JitaiError **error)
{
    g_autoptr(GArray) doubts = g_array_new(FALSE, FALSE, sizeof(DoubtfulRow));
    g_auto(Arrivals) arrivals =
        arrivals_create(row_at(ledger, 0), ledger->first, ledger->rows->len - ledger->first);
    g_autoptr(GArray) all = find_kin(ledger, &arrivals);
    for (guint i = 0; i < all->len; i++) {
        const KinRows *kin = &g_array_index(all, KinRows, i);
        if (compare_with(ledger, &arrivals, kin, doubts))
            g_array_append_val(same, kin->series);
    }
    if (fresh)
        apply_own_corrections(ledger, &arrivals);
    return check_doubts(ledger, doubts, error);
}
