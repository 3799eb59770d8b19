/* Pairs newly arrived rows with the earlier ones that they may be. */
#include "store/identity/pairing.h"

enum {
    MOST_NAMESAKES = 16, /* rows with one id, to look through for a like text */
};

Arrivals arrivals_create(const LedgerRow *rows, uint32_t first, uint32_t count)
{
    Arrivals arrivals = {rows, first, count, .paired = g_new0(uint32_t, count)};
    for (RowKey key = 0; key < KEY_COUNT; key++) {
        arrivals.keys[key] = MAP_OF(KeyRun);
        arrivals.next[key] = g_new(uint32_t, count);
        for (uint32_t i = count; i--;) {
            uint64_t value = rows[first + i].print.keys[key];
            if (!value)
                continue;
            KeyRun *run = map_insert(&arrivals.keys[key], value, NULL);
            arrivals.next[key][i] = run->count++ ? run->head : NO_ROW;
            run->head = i;
        }
    }
    return arrivals;
}

void arrivals_free(Arrivals *arrivals)
{
    for (RowKey key = 0; key < KEY_COUNT; key++) {
        map_free(&arrivals->keys[key]);
        g_free(arrivals->next[key]);
    }
    g_free(arrivals->paired);
}

static KeyRun *find_run(Arrivals *arrivals, const RowPrint *old, RowKey key)
{
    KeyRun *run = map_find(&arrivals->keys[key], old->keys[key]);
    if (run && run->attempt != arrivals->attempt)
        *run = (KeyRun){run->head, run->count, arrivals->attempt, run->head};
    return run;
}

static bool is_rare(Arrivals *arrivals, const RowPrint *old, RowKey key)
{
    const KeyRun *run = find_run(arrivals, old, key);
    return run && run->count == 1 && run->old_count == 1;
}

static const LedgerRow *new_row(const Arrivals *arrivals, uint32_t index)
{
    return &arrivals->rows[arrivals->first + index];
}

/* The first new row with the old one's key that is still free. */
static uint32_t find_free(Arrivals *arrivals, const RowPrint *old, RowKey key)
{
    KeyRun *run = find_run(arrivals, old, key);
    while (run && run->cursor != NO_ROW &&
           (arrivals->paired[run->cursor] == arrivals->attempt ||
            new_row(arrivals, run->cursor)->twin != NO_ROW))
        run->cursor = arrivals->next[key][run->cursor];
    return run ? run->cursor : NO_ROW;
}

/* A row that another series has claimed counts here too, as a sign of a numbering of its own. */
static uint32_t find_by_id(Arrivals *arrivals, const RowPrint *old)
{
    const KeyRun *run = find_run(arrivals, old, KEY_ID);
    uint32_t at = run ? run->head : NO_ROW;
    for (int left = MOST_NAMESAKES; at != NO_ROW && left--; at = arrivals->next[KEY_ID][at]) {
        const LedgerRow *row = new_row(arrivals, at);
        if (arrivals->paired[at] != arrivals->attempt && !row->repeated &&
            (is_rare(arrivals, old, KEY_ID) || row_prints_alike(old, &row->print)))
            return at;
    }
    return NO_ROW;
}

static void weigh_id(Arrivals *arrivals, const RowPrint *old, const RowPrint *fresh,
                     Overlap *overlap)
{
    if (!row_prints_alike(old, fresh)) {
        overlap->id_unlike++;
        overlap->unlike_at_start |= old->id_starts;
        return;
    }
    const KeyRun *text = find_run(arrivals, fresh, KEY_OPENING);
    bool rare = old->keys[KEY_OPENING] && text && text->count == 1 && text->old_count <= 1;
    overlap->id_alike++;
    overlap->id_alike_long += rare && old->opening_is_long;
    overlap->id_alike_rare += rare && !old->opening_is_long;
}

static uint32_t pair_equal(Arrivals *arrivals, const RowPrint *old, Overlap *overlap)
{
    uint32_t at = find_free(arrivals, old, KEY_WHOLE);
    if (at == NO_ROW)
        return at;
    overlap->equal++;
    overlap->equal_telling += old->is_telling;
    overlap->equal_rare += is_rare(arrivals, old, KEY_OPENING);
    overlap->equal_distinct += old->has_fields && is_rare(arrivals, old, KEY_WHOLE);
    if (old->keys[KEY_ID])
        weigh_id(arrivals, old, old, overlap);
    return at;
}

static bool has_distinct_text(Arrivals *arrivals, const RowPrint *old)
{
    return old->opening_is_long && is_rare(arrivals, old, KEY_OPENING);
}

static uint32_t pair_by_id(Arrivals *arrivals, const RowPrint *old, Overlap *overlap)
{
    uint32_t at = find_by_id(arrivals, old);
    const RowPrint *fresh = at == NO_ROW ? NULL : &new_row(arrivals, at)->print;
    if (fresh)
        weigh_id(arrivals, old, fresh, overlap);
    overlap->renumbered +=
        has_distinct_text(arrivals, old) && !(fresh && row_prints_alike(old, fresh));
    return at;
}

static uint32_t pair_by_text(Arrivals *arrivals, const RowPrint *old, Overlap *overlap)
{
    uint32_t at = find_free(arrivals, old, KEY_OPENING);
    if (at == NO_ROW || new_row(arrivals, at)->repeated ||
        (old->keys[KEY_ID] && new_row(arrivals, at)->print.keys[KEY_ID]))
        return NO_ROW;
    overlap->retold += has_distinct_text(arrivals, old);
    return at;
}

void arrivals_pair(Arrivals *arrivals, const uint32_t *olds, uint32_t count, GArray *pairs,
                   Overlap *overlap)
{
    static uint32_t (*const pair_by[KEY_COUNT])(Arrivals *, const RowPrint *, Overlap *) = {
        [KEY_WHOLE] = pair_equal, [KEY_ID] = pair_by_id, [KEY_OPENING] = pair_by_text};
    arrivals->attempt++;
    for (uint32_t i = 0; i < count; i++) {
        for (RowKey key = 0; key < KEY_COUNT; key++) {
            KeyRun *run = find_run(arrivals, &arrivals->rows[olds[i]].print, key);
            if (run)
                run->old_count++;
        }
    }
    g_autofree bool *paired = g_new0(bool, count);
    for (RowKey key = 0; key < KEY_COUNT; key++) {
        for (uint32_t i = 0; i < count; i++) {
            const RowPrint *old = &arrivals->rows[olds[i]].print;
            uint32_t at = paired[i] ? NO_ROW : pair_by[key](arrivals, old, overlap);
            if (at == NO_ROW)
                continue;
            paired[i] = true;
            arrivals->paired[at] = arrivals->attempt;
            RowPair pair = {olds[i], arrivals->first + at, key,
                            key == KEY_OPENING && !has_distinct_text(arrivals, old)};
            g_array_append_val(pairs, pair);
        }
    }
}
