/* Reads pairs, with their counts taken from a part of the corpus if need be. */
#include "query/pairs/pairs.h"

#include <stdlib.h>

#include "base/cut.h"

#define SELECT_PAIRS                                                                               \
    "SELECT pairs.id, relation, score, count, documents, places, "                                 \
    "a.id, a.text, a.form, a.form_key, b.id, b.text, b.form, b.form_key FROM pairs "               \
    "CROSS JOIN events a ON a.id = first CROSS JOIN events b ON b.id = second "

#define SELECT_EVENTS "SELECT id, text, form, form_key FROM events "

/* Of a row that starts as SELECT_PAIRS does. */
static StoredPair counts_of_row(const Statement *row)
{
    return (StoredPair){.rank = (uint32_t)column_integer(row, 0),
                        .relation = column_text(row, 1),
                        .score = column_real(row, 2),
                        .count = (uint32_t)column_integer(row, 3),
                        .documents = (uint32_t)column_integer(row, 4),
                        .places = column_text(row, 5)};
}

static StoredPair pair_of_row(const Statement *row)
{
    StoredPair pair = counts_of_row(row);
    for (int side = 0, at = 6; side < 2; side++, at += 4)
        pair.events[side] =
            (PairEvent){(uint32_t)column_integer(row, at), column_text(row, at + 1),
                        column_text(row, at + 2), (uint64_t)column_integer(row, at + 3)};
    return pair;
}

StoredPair pair_copy(const StoredPair *pair, Arena *arena)
{
    StoredPair copy = *pair;
    copy.relation = arena_copy(arena, pair->relation);
    copy.places = arena_copy(arena, pair->places);
    for (int side = 0; side < 2; side++) {
        copy.events[side].text = arena_copy(arena, pair->events[side].text);
        copy.events[side].form = arena_copy(arena, pair->events[side].form);
    }
    return copy;
}

bool pair_fetch(JitaiKnowledge *knowledge, uint32_t rank, Arena *arena, StoredPair *pair)
{
    Statement *select = knowledge_statement(knowledge, SELECT_PAIRS "WHERE pairs.id = ?");
    if (!RUN(select, INTEGER(rank)))
        return false;
    StoredPair borrowed = pair_of_row(select);
    *pair = pair_copy(&borrowed, arena);
    return true;
}

uint64_t pairs_count(JitaiKnowledge *knowledge)
{
    return (uint64_t)database_integer(knowledge->database, "SELECT max(id) FROM pairs");
}

static void read_event(const Statement *row, Arena *arena, void *event)
{
    *(PairEvent *)event = (PairEvent){(uint32_t)column_integer(row, 0), column_copy(row, 1, arena),
                                      column_copy(row, 2, arena), (uint64_t)column_integer(row, 3)};
}

PairEvent *events_of_form(JitaiKnowledge *knowledge, uint64_t form_key, Arena *arena,
                          uint32_t *count)
{
    Statement *select = knowledge_statement(knowledge, SELECT_EVENTS "WHERE form_key = ?");
    BIND(select, INTEGER(form_key));
    return rows_read(select, sizeof(PairEvent), read_event, arena, count);
}

PairEvent *events_printed_as(JitaiKnowledge *knowledge, Text text, Arena *arena, uint32_t *count)
{
    Statement *select = knowledge_statement(knowledge, SELECT_EVENTS "WHERE text = ?");
    BIND(select, STRING(text));
    return rows_read(select, sizeof(PairEvent), read_event, arena, count);
}

void pairs_of_event(JitaiKnowledge *knowledge, uint32_t event, int position, GArray *ranks)
{
    Statement *select = knowledge_statement(
        knowledge, position ? "SELECT id FROM pairs WHERE second = ?1 "
                              "UNION ALL SELECT pair FROM variants WHERE second = ?1"
                            : "SELECT id FROM pairs WHERE first = ?1 "
                              "UNION ALL SELECT pair FROM variants WHERE first = ?1");
    for (BIND(select, INTEGER(event)); statement_step(select);) {
        uint32_t rank = (uint32_t)column_integer(select, 0);
        g_array_append_val(ranks, rank);
    }
}

static uint32_t count_documents(JitaiKnowledge *knowledge, Text places)
{
    uint32_t count = 0;
    Place place;
    for (ByteReader in = {places}; place_read(&in, &place);) {
        uint64_t *word = &knowledge->seen[place.document / 64];
        count += !(*word >> place.document % 64 & 1);
        *word |= UINT64_C(1) << place.document % 64;
    }
    for (ByteReader in = {places}; place_read(&in, &place);)
        knowledge->seen[place.document / 64] = 0;
    return count;
}

bool pair_narrow(JitaiKnowledge *knowledge, StoredPair *pair, PlaceTest *test, const void *context,
                 Arena *arena)
{
    char *kept = arena_alloc(arena, pair->places.size);
    size_t size = 0;
    uint32_t count = 0;
    ByteReader in = {pair->places};
    Place place;
    for (const char *start = in.rest.data; place_read(&in, &place); start = in.rest.data) {
        if (place.document >= knowledge->document_count) {
            bytes_fail(&in);
        } else if (test(context, place)) {
            size_t length = in.rest.size ? (size_t)(in.rest.data - start)
                                         : (size_t)(pair->places.data + pair->places.size - start);
            memcpy(kept + size, start, length);
            size += length;
            count++;
        }
    }
    if (in.failed) {
        database_fail_damaged(knowledge->database);
        return false;
    }
    if (size < pair->places.size) {
        pair->places = (Text){kept, size};
        pair->count = count;
        pair->documents = count_documents(knowledge, pair->places);
    }
    return count > 0;
}

static bool is_in_scope(const void *scope, Place place)
{
    return document_set_has(scope, place.document);
}

static bool has_relation(const StoredPair *pair, const char *relations)
{
    for (Text rest = text_of(relations); rest.size;) {
        if (text_equal(text_cut(&rest, ','), pair->relation))
            return true;
    }
    return !relations;
}

bool pair_filter(JitaiKnowledge *knowledge, StoredPair *pair, const PairFilter *filter,
                 Arena *arena)
{
    return pair->score >= filter->min_score && has_relation(pair, filter->relations) &&
           (!filter->scope || pair_narrow(knowledge, pair, is_in_scope, filter->scope, arena)) &&
           pair->documents >= filter->min_documents;
}

typedef struct {
    double merit;
    uint32_t rank;
} PairStanding;

static PairStanding standing_of(const StoredPair *pair, PairOrder order)
{
    double weight = order == ORDER_WEIGHT ? pair_confidence(pair) : 1;
    return (PairStanding){order == ORDER_SCORE ? 0 : weight * pair->documents, pair->rank};
}

static int compare_standings(const void *left, const void *right)
{
    const PairStanding *a = left;
    const PairStanding *b = right;
    if (a->merit != b->merit)
        return a->merit > b->merit ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

int pair_compare(const StoredPair *a, const StoredPair *b, PairOrder order)
{
    PairStanding standings[] = {standing_of(a, order), standing_of(b, order)};
    return compare_standings(&standings[0], &standings[1]);
}

void pairs_each_count(JitaiKnowledge *knowledge, const PairFilter *filter, PairVisitor *visit,
                      void *context)
{
    g_auto(Arena) arena = {0};
    g_auto(Statement) select = statement_prepare(
        knowledge->database,
        "SELECT id, relation, score, count, documents, places FROM pairs WHERE documents >= ?");
    for (BIND(&select, INTEGER(filter->min_documents)); statement_step(&select);
         arena_reset(&arena)) {
        StoredPair pair = counts_of_row(&select);
        if (pair_filter(knowledge, &pair, filter, &arena) && !visit(context, &pair))
            break;
    }
}

typedef struct {
    GArray *standings;
    PairOrder order;
} Standings;

static bool note_standing(void *context, const StoredPair *pair)
{
    Standings *ranking = context;
    PairStanding standing = standing_of(pair, ranking->order);
    g_array_append_val(ranking->standings, standing);
    return true;
}

static void visit_reordered(JitaiKnowledge *knowledge, const PairFilter *filter, PairVisitor *visit,
                            void *context)
{
    g_autoptr(GArray) standings = g_array_new(FALSE, FALSE, sizeof(PairStanding));
    pairs_each_count(knowledge, filter, note_standing, &(Standings){standings, filter->order});
    g_array_sort(standings, compare_standings);
    g_auto(Arena) arena = {0};
    for (guint i = 0; i < standings->len && (!filter->top || i < filter->top); i++) {
        StoredPair pair;
        arena_reset(&arena);
        if (pair_fetch(knowledge, g_array_index(standings, PairStanding, i).rank, &arena, &pair) &&
            pair_filter(knowledge, &pair, filter, &arena) && !visit(context, &pair))
            break;
    }
}

void pairs_each(JitaiKnowledge *knowledge, const PairFilter *filter, PairVisitor *visit,
                void *context)
{
    /* Events and quotes are met in no order. Other questions are quicker with a small cache. */
    database_execute(knowledge->database, "PRAGMA cache_size = -65536");
    if (filter->order != ORDER_SCORE) {
        visit_reordered(knowledge, filter, visit, context);
        return;
    }
    g_auto(Arena) arena = {0};
    g_auto(Statement) select =
        statement_prepare(knowledge->database, SELECT_PAIRS "ORDER BY pairs.id");
    for (uint64_t given = 0; statement_step(&select); arena_reset(&arena)) {
        StoredPair pair = pair_of_row(&select);
        if (pair_filter(knowledge, &pair, filter, &arena) &&
            (!visit(context, &pair) || ++given == filter->top))
            break;
    }
}

int compare_numbers(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

DocumentList pair_documents(const StoredPair *pair, Arena *arena)
{
    enum {
        SMALLEST_PLACE = 5, /* bytes */
    };
    uint32_t *documents = ARENA_NEW(arena, uint32_t, pair->places.size / SMALLEST_PLACE + 1);
    uint32_t all = 0;
    Place place;
    for (ByteReader in = {pair->places}; place_read(&in, &place);)
        documents[all++] = place.document;
    qsort(documents, all, sizeof *documents, compare_numbers);
    uint32_t count = 0;
    for (uint32_t i = 0; i < all; i++) {
        if (!i || documents[i] != documents[count - 1])
            documents[count++] = documents[i];
    }
    return (DocumentList){documents, count};
}

void pair_add_documents(const StoredPair *pair, DocumentSet *set)
{
    Place place;
    for (ByteReader in = {pair->places}; place_read(&in, &place);)
        document_set_add(set, place.document);
}
