/* The events and nouns that are over-represented in some of the documents. */
#pragma once

#include "query/association.h"
#include "query/fields/grouping.h"
#include "query/subject/subject.h"

typedef enum {
    FINDING_WORDING, /* the event that was asked about, with an argument: 足場から墜落する */
    FINDING_NEGATED, /* 安全帯を着用しない */
    FINDING_EVENT,
    FINDING_NOUN,
    FINDING_KIND_COUNT,
} FindingKind;

const char *finding_kind_name(FindingKind kind);

typedef struct {
    FindingKind kind;
    int64_t term;
    int64_t form;
    Text text;
    uint32_t group;
    Share part;
    Share whole;
    double strength; /* G² */
    double chance;
    Posting example;
    uint64_t signature; /* of the documents of `part` */
} Finding;

static inline double share_elsewhere(const Finding *finding)
{
    return share_ratio((Share){finding->whole.count - finding->part.count,
                               finding->whole.total - finding->part.total});
}

/* Both give an array of Finding, whose strings are in `arena`, and leave out `subject` (which may
 * be NULL) and what only repeats a stronger finding. */

/* What `part` has more often than the rest of `whole`: the strongest `most` of each kind. */
GArray *context_find(JitaiKnowledge *knowledge, const Subject *subject, const DocumentSet *part,
                     const DocumentSet *whole, uint32_t most, Arena *arena);

/* What sets a group's `documents` apart from the others: the strongest `most` of each group. */
GArray *context_of_groups(JitaiKnowledge *knowledge, const Subject *subject,
                          const Grouping *grouping, const DocumentSet *documents, uint32_t most,
                          Arena *arena);
