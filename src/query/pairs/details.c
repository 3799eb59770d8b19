/* What stands behind a pair. */
#include "query/pairs/details.h"

#include <stdlib.h>

/* The rows that `sql` gives for `id`. */
static void *read_list(JitaiKnowledge *knowledge, const char *sql, uint32_t id, size_t size,
                       RowReader *read, Arena *arena, uint32_t *count)
{
    Statement *select = knowledge_statement(knowledge, sql);
    BIND(select, INTEGER(id));
    return rows_read(select, size, read, arena, count);
}

static void read_quote(const Statement *row, Arena *arena, void *quote)
{
    *(Quote *)quote = (Quote){(uint32_t)column_integer(row, 0), .text = column_copy(row, 1, arena)};
}

Place *pair_clearest_places(const StoredPair *pair, uint32_t most, Arena *arena, uint32_t *count)
{
    most = (uint32_t)MIN(most, pair->places.size);
    Place *places = ARENA_NEW(arena, Place, most);
    g_auto(Map) documents = MAP_OF(bool);
    for (ByteReader in = {pair->places};
         documents.count < most && place_read(&in, &places[documents.count]);)
        map_insert(&documents, places[documents.count].document, NULL);
    *count = documents.count;
    return places;
}

Quote *pair_stored_quotes(JitaiKnowledge *knowledge, const StoredPair *pair, uint32_t most,
                          Arena *arena, uint32_t *count)
{
    Quote *quotes =
        read_list(knowledge,
                  "SELECT document, text FROM evidence CROSS JOIN quotes ON quotes.id = quote "
                  "WHERE pair = ? ORDER BY position",
                  pair->rank, sizeof(Quote), read_quote, arena, count);
    *count = MIN(*count, most);
    for (uint32_t i = 0; i < *count; i++)
        quotes[i].name = knowledge_name(knowledge, quotes[i].document, arena);
    return quotes;
}

static void read_item(const Statement *row, Arena *arena, void *pointer)
{
    Item *item = pointer;
    *item = (Item){.particle = column_copy(row, 1, arena), .role = column_copy(row, 2, arena)};
    item_set_noun(item, column_copy(row, 0, arena), (uint64_t)column_integer(row, 3));
}

Phrase pair_event_phrase(JitaiKnowledge *knowledge, const PairEvent *event, Arena *arena)
{
    if (text_equal(event->text, event->form))
        return (Phrase){event->form, event->form_key};
    uint32_t count;
    const Item *items = read_list(knowledge,
                                  "SELECT word, particle, role, noun_key FROM arguments "
                                  "WHERE event = ? ORDER BY position",
                                  event->id, sizeof(Item), read_item, arena, &count);
    Phrase phrase = {event->form, event->form_key, .item_count = MIN(count, MOST_ITEMS)};
    for (uint32_t i = 0; i < phrase.item_count; i++)
        phrase.items[i] = items[i];
    return phrase;
}

/* These lists are short or empty, and SQLite takes longer to set up a sort than to read them. */
static int compare_counts(uint32_t a, uint32_t b)
{
    return (a < b) - (a > b);
}

static int compare_text_pairs(const Text a[2], const Text b[2])
{
    int order = text_compare(a[0], b[0]);
    return order ? order : text_compare(a[1], b[1]);
}

static void read_variant(const Statement *row, Arena *arena, void *variant)
{
    *(StoredVariant *)variant =
        (StoredVariant){{(uint32_t)column_integer(row, 0), (uint32_t)column_integer(row, 1)},
                        {column_copy(row, 2, arena), column_copy(row, 3, arena)},
                        (uint32_t)column_integer(row, 4)};
}

static int compare_variants(const void *left, const void *right)
{
    const StoredVariant *a = left;
    const StoredVariant *b = right;
    return a->count != b->count ? compare_counts(a->count, b->count)
                                : compare_text_pairs(a->texts, b->texts);
}

StoredVariant *pair_variants(JitaiKnowledge *knowledge, const StoredPair *pair, Arena *arena,
                             uint32_t *count)
{
    StoredVariant *variants =
        read_list(knowledge,
                  "SELECT first, second, a.text, b.text, count FROM variants "
                  "CROSS JOIN events a ON a.id = first CROSS JOIN events b ON b.id = second "
                  "WHERE pair = ?",
                  pair->rank, sizeof(StoredVariant), read_variant, arena, count);
    qsort(variants, *count, sizeof *variants, compare_variants);
    return variants;
}

static void read_participant(const Statement *row, Arena *arena, void *participant)
{
    *(StoredParticipant *)participant =
        (StoredParticipant){{column_copy(row, 0, arena), column_copy(row, 1, arena)},
                            column_copy(row, 2, arena),
                            (uint32_t)column_integer(row, 3)};
}

static int compare_participants(const void *left, const void *right)
{
    const StoredParticipant *a = left;
    const StoredParticipant *b = right;
    return a->count != b->count ? compare_counts(a->count, b->count)
                                : compare_text_pairs(a->roles, b->roles);
}

StoredParticipant *pair_participants(JitaiKnowledge *knowledge, const StoredPair *pair,
                                     Arena *arena, uint32_t *count)
{
    StoredParticipant *shared = read_list(
        knowledge, "SELECT first_role, second_role, word, count FROM participants WHERE pair = ?",
        pair->rank, sizeof(StoredParticipant), read_participant, arena, count);
    qsort(shared, *count, sizeof *shared, compare_participants);
    return shared;
}

static void read_pattern(const Statement *row, Arena *arena G_GNUC_UNUSED, void *use)
{
    *(PatternUse *)use =
        (PatternUse){.count = (uint32_t)column_integer(row, 1), (uint32_t)column_integer(row, 0)};
}

static int compare_uses(const void *left, const void *right)
{
    const PatternUse *a = left;
    const PatternUse *b = right;
    return a->count != b->count ? compare_counts(a->count, b->count)
                                : compare_numbers(&a->id, &b->id);
}

PatternUse *pair_patterns(JitaiKnowledge *knowledge, const StoredPair *pair, Arena *arena,
                          uint32_t *count)
{
    PatternUse *uses =
        read_list(knowledge, "SELECT pattern, count FROM pair_patterns WHERE pair = ?", pair->rank,
                  sizeof(PatternUse), read_pattern, arena, count);
    qsort(uses, *count, sizeof *uses, compare_uses);
    for (uint32_t i = 0; i < *count; i++)
        uses[i].name = knowledge_pattern_name(knowledge, uses[i].id, arena);
    return uses;
}
