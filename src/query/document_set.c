/* A set of documents, a bit for each. */
#include "query/document_set.h"

static size_t word_count(const DocumentSet *set)
{
    return set->limit / 64 + 1;
}

DocumentSet *document_set_create(uint32_t limit)
{
    DocumentSet *set = g_malloc0(sizeof *set + (limit / 64 + 1) * sizeof *set->bits);
    set->limit = limit;
    return set;
}

DocumentSet *document_set_copy(const DocumentSet *set, uint32_t limit)
{
    DocumentSet *copy = document_set_create(limit);
    for (size_t i = 0; i < limit / 64; i++)
        copy->bits[i] = UINT64_MAX;
    copy->bits[limit / 64] = (UINT64_C(1) << limit % 64) - 1;
    copy->count = limit;
    document_set_keep(copy, set);
    return copy;
}

uint32_t document_set_next(const DocumentSet *set, uint32_t document)
{
    if (!set)
        return document;
    for (size_t at = document; at < set->limit; at = (at | 63) + 1) {
        uint64_t rest = set->bits[at / 64] >> at % 64;
        if (rest)
            return (uint32_t)at + (uint32_t)__builtin_ctzll(rest);
    }
    return UINT32_MAX;
}

static void mask(DocumentSet *set, const DocumentSet *other, uint64_t flip)
{
    set->count = 0;
    for (size_t i = 0; i < word_count(set); i++) {
        set->bits[i] &= (other ? other->bits[i] : UINT64_MAX) ^ flip;
        set->count += (uint32_t)__builtin_popcountll(set->bits[i]);
    }
}

void document_set_keep(DocumentSet *set, const DocumentSet *other)
{
    mask(set, other, 0);
}

void document_set_remove(DocumentSet *set, const DocumentSet *other)
{
    mask(set, other, UINT64_MAX);
}

static uint32_t intersect(DocumentList a, DocumentList b, uint32_t *shared)
{
    uint32_t count = 0;
    for (uint32_t i = 0, k = 0; i < a.count && k < b.count;) {
        uint32_t left = a.ids[i];
        uint32_t right = b.ids[k];
        if (left == right && shared)
            shared[count] = left;
        count += left == right;
        i += left <= right;
        k += right <= left;
    }
    return count;
}

DocumentList documents_shared(DocumentList a, DocumentList b, Arena *arena)
{
    uint32_t *shared = ARENA_NEW(arena, uint32_t, MIN(a.count, b.count));
    return (DocumentList){shared, intersect(a, b, shared)};
}

uint32_t documents_count_shared(DocumentList a, DocumentList b)
{
    return intersect(a, b, NULL);
}
