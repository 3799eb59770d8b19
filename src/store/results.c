/* Writes what was found into a new knowledge base. */
#include "store/results.h"

#include "base/hash.h"
#include "mining/pair.h"
#include "store/quotes.h"
#include "store/store.h"

/* People read the top, so it gets more evidence. Any pair's places lead to all of its sentences. */
enum {
    WELL_QUOTED_RANKS = 1000,
    PAIRS_PER_PROGRESS = 4096,
};

struct Results {
    Database *database;
    const Ranking *ranking;
    Arena arena;
    GString *text;
    Map event_ids;
    Map pattern_ids;
    uint64_t staged;
    Statement stage, event, argument, pair, variant, participant, pattern, wish;
};

Results *results_create(Database *database, const Ranking *ranking)
{
    database_execute(database, "CREATE TEMP TABLE staged (rank_order, pair)");
    Results *results = g_new(Results, 1);
    *results = (Results){
        database,
        ranking,
        .text = g_string_new(NULL),
        .event_ids = MAP_OF(uint32_t),
        .pattern_ids = MAP_OF(uint32_t),
        .stage = statement_prepare(database, "INSERT INTO staged VALUES (?, ?)"),
        .event = statement_prepare(database, "INSERT INTO events VALUES (?, ?, ?, ?, ?)"),
        .argument = statement_prepare(database, "INSERT INTO arguments VALUES (?, ?, ?, ?, ?, ?)"),
        .pair = statement_prepare(database, "INSERT INTO pairs VALUES (?, ?, ?, ?, ?, ?, ?, ?)"),
        .variant =
            statement_prepare(database, "INSERT OR IGNORE INTO variants VALUES (?, ?, ?, ?)"),
        .participant =
            statement_prepare(database, "INSERT INTO participants VALUES (?, ?, ?, ?, ?)"),
        .pattern = statement_prepare(database, "INSERT INTO pair_patterns VALUES (?, ?, ?)"),
        .wish = quotes_begin(database),
    };
    return results;
}

void results_destroy(Results *results)
{
    if (!results)
        return;
    Statement *statements[] = {&results->stage,   &results->event,   &results->argument,
                               &results->pair,    &results->variant, &results->participant,
                               &results->pattern, &results->wish};
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++)
        statement_clear(statements[i]);
    arena_free(&results->arena);
    g_string_free(results->text, TRUE);
    map_free(&results->event_ids);
    map_free(&results->pattern_ids);
    g_free(results);
}

void results_add(void *pointer, Text rows)
{
    Results *results = pointer;
    for (Row row; row_next(&rows, &row); arena_reset(&results->arena)) {
        Pair pair = pair_read(row.payload, &results->arena);
        g_string_truncate(results->text, 0);
        pair_write_order(results->text, &pair);
        RUN(&results->stage, BLOB(text_of_buffer(results->text)), BLOB(row.payload));
        results->staged++;
    }
}

static int compare_patterns(const void *first, const void *second)
{
    const PatternTotal *a = *(const PatternTotal *const *)first;
    const PatternTotal *b = *(const PatternTotal *const *)second;
    if (a->reliability != b->reliability)
        return a->reliability > b->reliability ? -1 : 1;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    int order = strcmp(a->pattern.name, b->pattern.name);
    return order ? order : (a->pattern.key > b->pattern.key) - (a->pattern.key < b->pattern.key);
}

static void write_patterns(Results *results)
{
    const Map *all = &results->ranking->patterns;
    g_autoptr(GPtrArray) acquired = g_ptr_array_new();
    for (uint32_t i = 0; i < all->count; i++) {
        if (((const PatternTotal *)map_value_at(all, i))->reliability > 0)
            g_ptr_array_add(acquired, map_value_at(all, i));
    }
    g_ptr_array_sort(acquired, compare_patterns);
    g_auto(Statement) insert =
        statement_prepare(results->database, "INSERT INTO patterns VALUES (?, ?, ?, ?, ?)");
    for (guint i = 0; i < acquired->len; i++) {
        const PatternTotal *total = acquired->pdata[i];
        *(uint32_t *)map_insert(&results->pattern_ids, total->pattern.key, NULL) = i + 1;
        RUN(&insert, INTEGER(i + 1), STRING(text_of(total->pattern.name)), REAL(total->reliability),
            INTEGER(total->count), INTEGER(total->pattern.reversed));
    }
}

static uint32_t event_id(Results *results, const Phrase *phrase)
{
    uint64_t key = phrase_whole_key(phrase);
    phrase_print(phrase, phrase_all_items(phrase), g_string_truncate(results->text, 0));
    uint32_t *id = map_insert(&results->event_ids,
                              hash_join(key, hash_text(text_of_buffer(results->text))), NULL);
    if (*id)
        return *id;
    *id = results->event_ids.count;
    RUN(&results->event, INTEGER(*id), INTEGER(key), STRING(text_of_buffer(results->text)),
        STRING(phrase->form), INTEGER(phrase->form_key));
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        const Item *item = &phrase->items[i];
        RUN(&results->argument, INTEGER(*id), INTEGER(i), STRING(item->noun),
            STRING(item->particle), STRING(item->role), INTEGER(item->noun_key));
    }
    return *id;
}

static void write_pair(Results *results, uint64_t rank, const Pair *pair)
{
    for (uint32_t i = 0; i < pair->variant_count; i++) {
        const Variant *variant = &pair->variants[i];
        uint32_t first = event_id(results, &variant->events[0]);
        uint32_t second = event_id(results, &variant->events[1]);
        if (i)
            RUN(&results->variant, INTEGER(rank), INTEGER(first), INTEGER(second),
                INTEGER(variant->count));
        else
            RUN(&results->pair, INTEGER(rank), INTEGER(first), INTEGER(second),
                pair->relation ? STRING(text_of(relation_name(pair->relation))) : NOTHING,
                REAL(pair->score), INTEGER(pair->count), INTEGER(pair->documents),
                BLOB(pair->places));
    }
    for (const SharedRoles *at = pair->shared; at < pair->shared + pair->shared_count; at++)
        RUN(&results->participant, INTEGER(rank), STRING(at->roles[0]), STRING(at->roles[1]),
            STRING(at->word), INTEGER(at->count));
    for (const PatternCount *at = pair->patterns; at < pair->patterns + pair->pattern_count; at++) {
        const uint32_t *id = map_find(&results->pattern_ids, at->pattern);
        RUN(&results->pattern, INTEGER(rank), INTEGER(id ? *id : 0), INTEGER(at->count));
    }
    quotes_wish(&results->wish, rank, pair->excerpts,
                MIN(pair->documents, rank <= WELL_QUOTED_RANKS ? MOST_EXCERPTS : 1));
}

bool results_write(Results *results, uint64_t most, const JitaiObserver *observer,
                   JitaiError **error)
{
    write_patterns(results);
    uint64_t count = MIN(most, results->staged);
    g_auto(Statement) select =
        statement_prepare(results->database, "SELECT pair FROM staged ORDER BY rank_order");
    for (uint64_t rank = 1; rank <= count && statement_step(&select); rank++) {
        arena_reset(&results->arena);
        Pair pair = pair_read(column_text(&select, 0), &results->arena);
        write_pair(results, rank, &pair);
        if (rank % PAIRS_PER_PROGRESS == 0 &&
            !observer_progress(observer, "writing pairs", rank, count, error))
            return false;
    }
    store_set(results->database, "pairs", INTEGER(count));
    return database_check(results->database, error);
}
