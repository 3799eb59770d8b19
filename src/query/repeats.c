/* Finds the near-copies among some documents. */
#include "query/repeats.h"

#include "base/hash.h"

DocumentSet *repeats_among(JitaiKnowledge *knowledge, const DocumentSet *documents,
                           const Grouping *grouping)
{
    DocumentSet *repeats = document_set_create(knowledge->document_count);
    g_auto(Map) seen = MAP_OF(bool);
    Statement *select =
        knowledge_statement(knowledge, "SELECT document, incident FROM copies ORDER BY document");
    while (statement_step(select)) {
        uint64_t document = (uint64_t)column_integer(select, 0);
        if (document >= repeats->limit || !document_set_has(documents, (uint32_t)document))
            continue;
        uint32_t group = grouping ? grouping->members[document] : NO_GROUP;
        bool first;
        map_insert(&seen, hash_join((uint64_t)column_integer(select, 1), group), &first);
        if (!first)
            document_set_add(repeats, (uint32_t)document);
    }
    return repeats;
}
