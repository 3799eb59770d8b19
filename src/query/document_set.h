/* A set of documents, a bit for each. Where a set limits a question, NULL stands for all. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct {
    uint32_t limit; /* every member is below it */
    uint32_t count;
    uint64_t bits[];
} DocumentSet;

/* Empty. Free it with g_free. */
DocumentSet *document_set_create(uint32_t limit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DocumentSet, g_free)

/* The members of `set`, or every document below `limit` if it is NULL. */
DocumentSet *document_set_copy(const DocumentSet *set, uint32_t limit);

static inline bool document_set_has(const DocumentSet *set, uint32_t document)
{
    return !set || (document < set->limit && set->bits[document / 64] >> document % 64 & 1);
}

static inline void document_set_add(DocumentSet *set, uint32_t document)
{
    if (document < set->limit && !document_set_has(set, document)) {
        set->bits[document / 64] |= UINT64_C(1) << document % 64;
        set->count++;
    }
}

/* The first member from `document` on, or UINT32_MAX. */
uint32_t document_set_next(const DocumentSet *set, uint32_t document);

/* Keeps the members that `other`, a set of the same limit, has too; or those that it lacks. */
void document_set_keep(DocumentSet *set, const DocumentSet *other);
void document_set_remove(DocumentSet *set, const DocumentSet *other);

#define FOR_EACH_DOCUMENT(document, set)                                                           \
    for (uint32_t(document) = document_set_next(set, 0); (document) != UINT32_MAX;                 \
         (document) = document_set_next(set, (document) + 1))

/* Ascending. */
typedef struct {
    const uint32_t *ids;
    uint32_t count;
} DocumentList;

DocumentList documents_shared(DocumentList a, DocumentList b, Arena *arena);
uint32_t documents_count_shared(DocumentList a, DocumentList b);
