/* The documents sorted into groups, by a field's values or by period. */
#pragma once

#include "query/fields/cells.h"

enum {
    NO_GROUP = 0, /* the documents with an empty cell, or with no date */
};

typedef struct {
    const uint32_t *ids;
    uint32_t count;
} GroupList;

/* It lives in an arena. */
typedef struct {
    Text field;
    bool dated;      /* the groups are periods, from first to last; else largest first */
    uint32_t count;  /* of groups, NO_GROUP included */
    Text *names;     /* 建設業; 2017; 2017-03 */
    uint32_t *sizes; /* the documents in each, within the scope */
    /* For each document, its group. With several answers, it is `count` plus its combination. */
    uint32_t *members;
    const GroupList *combinations;
    uint32_t document_count;
    Text remark; /* what the user should know of how the cells were read */
} Grouping;

static inline GroupList grouping_groups(const Grouping *grouping, uint32_t document)
{
    if (document >= grouping->document_count)
        return (GroupList){0};
    const uint32_t *member = &grouping->members[document];
    return *member < grouping->count ? (GroupList){member, 1}
                                     : grouping->combinations[*member - grouping->count];
}

/* For each group, how many of the documents it has. */
uint32_t *grouping_count_set(const Grouping *grouping, const DocumentSet *set, Arena *arena);

/* `count` unnamed groups, with the documents of each period in `targets[period]`. */
Grouping grouping_merge(const Grouping *periods, const uint32_t *targets, uint32_t count,
                        Arena *arena);

Grouping fields_group_values(JitaiKnowledge *knowledge, FieldName field, const DocumentSet *scope,
                             Arena *arena);

/* By a field's values, or by "year" or "month". `date_column` may be NULL. */
bool fields_group(JitaiKnowledge *knowledge, const char *by, const char *date_column,
                  const DocumentSet *scope, Arena *arena, Grouping *grouping, JitaiError **error);

/* By month where the dates give one, and else by year. */
bool fields_group_finest(JitaiKnowledge *knowledge, const char *date_column,
                         const DocumentSet *scope, Arena *arena, Grouping *grouping,
                         JitaiError **error);
