/* Tells which near-copies are one incident, and which only use a stock phrase. */
#include "query/repeats.h"

#include "base/hash.h"
#include "query/fields/calendar.h"

enum {
    FEW_COPIES = 5,   /* are one incident whatever their dates */
    MOST_COPIES = 12, /* more are a stock phrase, unless they are of one day */
};

typedef struct {
    uint32_t document;
    uint32_t first;
    uint64_t key; /* of its text and, where that is needed, its date */
    bool has_day;
} StoredCopy;

static void read_copy(const Statement *row, Arena *arena G_GNUC_UNUSED, void *copy)
{
    *(StoredCopy *)copy =
        (StoredCopy){(uint32_t)column_integer(row, 0), (uint32_t)column_integer(row, 1)};
}

/* Its name is empty if there is none. */
static FieldName first_date_field(JitaiKnowledge *knowledge, Arena *arena)
{
    uint32_t count;
    const FieldName *fields = fields_list(knowledge, arena, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (field_holds_dates(knowledge, fields[i]))
            return fields[i];
    }
    return (FieldName){0};
}

static void key_copies(JitaiKnowledge *knowledge, StoredCopy *copies, uint32_t count, Arena *arena)
{
    g_auto(Map) sizes = MAP_OF(uint32_t);
    for (uint32_t i = 0; i < count; i++)
        ++*(uint32_t *)map_insert(&sizes, hash_join(copies[i].first, 0), NULL);
    FieldName field = first_date_field(knowledge, arena);
    for (StoredCopy *copy = copies; copy < copies + count; copy++) {
        copy->key = hash_join(copy->first, 0);
        if (!field.name.size || *(uint32_t *)map_find(&sizes, copy->key) <= FEW_COPIES)
            continue;
        CalendarDate date = date_read(fields_value(knowledge, field, copy->document, arena),
                                      &(DateOrder){DATE_DAY_FIRST});
        copy->key = hash_join(copy->key, (uint64_t)date.year << 16 | date.month << 8 | date.day);
        copy->has_day = date.day;
    }
}

static void read_incidents(JitaiKnowledge *knowledge)
{
    g_auto(Arena) arena = {0};
    uint32_t count;
    Statement *select =
        knowledge_statement(knowledge, "SELECT document, incident FROM copies ORDER BY document");
    StoredCopy *copies = rows_read(select, sizeof *copies, read_copy, &arena, &count);
    key_copies(knowledge, copies, count, &arena);
    g_auto(Map) sizes = MAP_OF(uint32_t);
    for (uint32_t i = 0; i < count; i++)
        ++*(uint32_t *)map_insert(&sizes, copies[i].key, NULL);
    knowledge->incidents = g_new0(uint32_t, knowledge->document_count + 1);
    for (const StoredCopy *copy = copies; copy < copies + count; copy++) {
        uint32_t size = *(uint32_t *)map_find(&sizes, copy->key);
        if (copy->document < knowledge->document_count && size > 1 &&
            (size <= MOST_COPIES || copy->has_day))
            knowledge->incidents[copy->document] = (uint32_t)copy->key | 1;
    }
}

/* Whether `seen` has had the document's incident in this group. */
static bool is_repeat(JitaiKnowledge *knowledge, uint32_t document, uint32_t group, Map *seen)
{
    if (!knowledge->incidents)
        read_incidents(knowledge);
    bool first = true;
    if (document < knowledge->document_count && knowledge->incidents[document])
        map_insert(seen, hash_join(knowledge->incidents[document], group), &first);
    return !first;
}

DocumentSet *repeats_among(JitaiKnowledge *knowledge, const DocumentSet *documents,
                           const Grouping *grouping)
{
    DocumentSet *repeats = document_set_create(knowledge->document_count);
    g_auto(Map) seen = MAP_OF(bool);
    FOR_EACH_DOCUMENT (document, documents) {
        if (is_repeat(knowledge, document, grouping ? grouping->members[document] : NO_GROUP,
                      &seen))
            document_set_add(repeats, document);
    }
    return repeats;
}

uint32_t count_incidents(JitaiKnowledge *knowledge, DocumentList documents)
{
    g_auto(Map) seen = MAP_OF(bool);
    uint32_t count = 0;
    for (uint32_t i = 0; i < documents.count; i++)
        count += !is_repeat(knowledge, documents.ids[i], NO_GROUP, &seen);
    return count;
}
