/* Pairs newly arrived rows with the earlier ones that they may be. */
#include "store/identity/pairing.h"

enum {
    SHORTEST_RUN = 3,    /* of brief rows, that chance seldom makes */
    MOST_NAMESAKES = 16, /* rows with one id, to look through for a like text */
};

/* A KeyRun, and how far an attempt has come in it. */
typedef struct {
    uint32_t head;
    uint32_t count;
    uint32_t attempt;
    uint32_t cursor;
    uint32_t old_count;
} TriedRun;

Arrivals arrivals_create(const LedgerRow *rows, uint32_t first, uint32_t count)
{
    Arrivals arrivals = {rows, first, count, .paired = g_new0(uint32_t, count)};
    for (RowKey key = 0; key < KEY_COUNT; key++) {
        arrivals.keys[key] = MAP_OF(KeyRun);
        arrivals.tried[key] = MAP_OF(TriedRun);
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
        map_free(&arrivals->tried[key]);
        g_free(arrivals->next[key]);
    }
    g_free(arrivals->paired);
}

/* The result lasts until the next call. */
static TriedRun *find_run(Arrivals *arrivals, const RowPrint *old, RowKey key)
{
    const KeyRun *run = map_find(&arrivals->keys[key], old->keys[key]);
    if (!run)
        return NULL;
    bool added;
    TriedRun *tried = map_insert(&arrivals->tried[key], old->keys[key], &added);
    if (added || tried->attempt != arrivals->attempt)
        *tried = (TriedRun){run->head, run->count, arrivals->attempt, run->head};
    return tried;
}

static bool is_rare(Arrivals *arrivals, const RowPrint *old, RowKey key)
{
    const TriedRun *run = find_run(arrivals, old, key);
    return run && run->count == 1 && run->old_count == 1;
}

static const LedgerRow *new_row(const Arrivals *arrivals, uint32_t index)
{
    return &arrivals->rows[arrivals->first + index];
}

/* The first new row with the old one's key that is still free. */
static uint32_t find_free(Arrivals *arrivals, const RowPrint *old, RowKey key)
{
    TriedRun *run = find_run(arrivals, old, key);
    while (run && run->cursor != NO_ROW &&
           (arrivals->paired[run->cursor] == arrivals->attempt ||
            new_row(arrivals, run->cursor)->twin != NO_ROW))
        run->cursor = arrivals->next[key][run->cursor];
    return run ? run->cursor : NO_ROW;
}

/* A row that another series has claimed counts here too, as a sign of a numbering of its own. */
static uint32_t find_by_id(Arrivals *arrivals, const RowPrint *old)
{
    const TriedRun *run = find_run(arrivals, old, KEY_ID);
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
    const TriedRun *text = find_run(arrivals, fresh, KEY_OPENING);
    bool rare = old->keys[KEY_OPENING] && text && text->count == 1 && text->old_count <= 1;
    overlap->id_alike++;
    overlap->id_alike_long += rare && old->opening_is_long;
    overlap->id_alike_rare += rare && !old->opening_is_long;
}

static uint32_t pair_equal(Arrivals *arrivals, uint32_t number, Overlap *overlap)
{
    const RowPrint *old = &arrivals->rows[number].print;
    uint32_t at = find_free(arrivals, old, KEY_WHOLE);
    if (at == NO_ROW)
        return at;
    overlap->equal++;
    overlap->equal_telling += old->is_telling;
    if (is_rare(arrivals, old, KEY_OPENING)) {
        uint32_t shift = at - number;
        overlap->equal_in_step += overlap->equal_rare++ && shift == arrivals->shift;
        arrivals->shift = shift;
    }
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

static bool is_weak(Arrivals *arrivals, const RowPrint *old, RowKey key)
{
    return key == KEY_WHOLE ? !is_rare(arrivals, old, key)
                            : key == KEY_OPENING && !has_distinct_text(arrivals, old);
}

void arrivals_pair(Arrivals *arrivals, const uint32_t *olds, uint32_t count, GArray *pairs,
                   Overlap *overlap)
{
    arrivals->attempt++;
    for (uint32_t i = 0; i < count; i++) {
        for (RowKey key = 0; key < KEY_COUNT; key++) {
            TriedRun *run = find_run(arrivals, &arrivals->rows[olds[i]].print, key);
            if (run)
                run->old_count++;
        }
    }
    g_autofree bool *paired = g_new0(bool, count);
    for (RowKey key = 0; key < KEY_COUNT; key++) {
        for (uint32_t i = 0; i < count; i++) {
            const RowPrint *old = &arrivals->rows[olds[i]].print;
            uint32_t at = paired[i]          ? NO_ROW
                          : key == KEY_WHOLE ? pair_equal(arrivals, olds[i], overlap)
                          : key == KEY_ID    ? pair_by_id(arrivals, old, overlap)
                                             : pair_by_text(arrivals, old, overlap);
            if (at == NO_ROW)
                continue;
            paired[i] = true;
            arrivals->paired[at] = arrivals->attempt;
            RowPair pair = {i, at, key, is_weak(arrivals, old, key)};
            g_array_append_val(pairs, pair);
        }
    }
}

typedef struct {
    Arrivals *arrivals;
    const uint32_t *olds;
    uint32_t count;
    bool *taken; /* of the old rows */
} RunSearch;

/* A place before the first row has wrapped around, and is past the last. */
static bool continues_run(const RunSearch *search, uint32_t old, uint32_t fresh)
{
    const Arrivals *arrivals = search->arrivals;
    return old < search->count && fresh < arrivals->count && !search->taken[old] &&
           arrivals->paired[fresh] != arrivals->attempt &&
           arrivals->rows[search->olds[old]].print.keys[KEY_WHOLE] ==
               new_row(arrivals, fresh)->print.keys[KEY_WHOLE];
}

static void follow_run(RunSearch *search, RowPair seed, GArray *pairs)
{
    uint32_t back = 0, ahead = 0;
    while (continues_run(search, seed.old + ahead, seed.fresh + ahead))
        ahead++;
    while (ahead && continues_run(search, seed.old - back - 1, seed.fresh - back - 1))
        back++;
    if (back + ahead < SHORTEST_RUN && !new_row(search->arrivals, seed.fresh)->print.is_telling)
        return;
    for (uint32_t i = 0; i < back + ahead; i++) {
        RowPair pair = {seed.old - back + i, seed.fresh - back + i, KEY_WHOLE};
        search->taken[pair.old] = true;
        search->arrivals->paired[pair.fresh] = search->arrivals->attempt;
        g_array_append_val(pairs, pair);
    }
}

void arrivals_follow_runs(Arrivals *arrivals, const uint32_t *olds, uint32_t count, GArray *pairs)
{
    g_autoptr(GArray) found = g_array_copy(pairs);
    g_autofree bool *taken = g_new0(bool, count);
    RunSearch search = {arrivals, olds, count, taken};
    arrivals->attempt++;
    g_array_set_size(pairs, 0);
    for (guint i = 0; i < found->len; i++) {
        RowPair pair = g_array_index(found, RowPair, i);
        if (pair.key != KEY_WHOLE && !taken[pair.old])
            g_array_append_val(pairs, pair);
        else if (pair.key == KEY_WHOLE &&
                 (!pair.weak || new_row(arrivals, pair.fresh)->print.is_telling))
            follow_run(&search, pair, pairs);
    }
}
