/* The documents' other columns, as filters and as groups. Names and values match whatever their
 * width, letter case and spaces; a name that is not there gets an error that lists them. */
#pragma once

#include "query/pairs/pairs.h"

typedef struct {
    int64_t id;
    Text name;
} FieldName;

/* In the order of the input's columns. */
FieldName *fields_list(JitaiKnowledge *knowledge, Arena *arena, uint32_t *count);

Text fields_value(JitaiKnowledge *knowledge, FieldName field, uint32_t document, Arena *arena);

enum {
    NO_GROUP = 0, /* the documents with an empty cell, or with no date */
};

/* The documents sorted into groups; it lives in an arena. */
typedef struct {
    Text field;
    bool dated;        /* the groups are periods, from first to last; else largest first */
    uint32_t count;    /* of groups, NO_GROUP included */
    Text *names;       /* 建設業; 2017; 2017-03 */
    uint32_t *sizes;   /* the documents in each, within the scope */
    uint32_t *members; /* for each document, its group */
    uint32_t document_count;
} Grouping;

typedef struct {
    const uint32_t *ids;
    uint32_t count;
} GroupList;

static inline GroupList grouping_groups(const Grouping *grouping, uint32_t document)
{
    return document < grouping->document_count ? (GroupList){&grouping->members[document], 1}
                                               : (GroupList){0};
}

/* For each group, how many documents the set or the pair has there. */
uint32_t *grouping_count_set(const Grouping *grouping, const DocumentSet *set, Arena *arena);
uint32_t *grouping_count_pair(const Grouping *grouping, const StoredPair *pair, Arena *arena);

Grouping fields_group_values(JitaiKnowledge *knowledge, FieldName field, const DocumentSet *scope,
                             Arena *arena);

/* By a field's values or, if `by` is "year" or "month" and `date_column` is not NULL, by period. */
bool fields_group(JitaiKnowledge *knowledge, const char *by, const char *date_column,
                  const DocumentSet *scope, Arena *arena, Grouping *grouping, JitaiError **error);

/* The documents that meet JitaiQuestion's `where`: any of the values given for one field, and all
 * of the fields. `*scope` is NULL if there is no condition. */
bool fields_select(JitaiKnowledge *knowledge, const char *const *where, const char *date_column,
                   const JitaiObserver *observer, DocumentSet **scope, JitaiError **error);
