/* Counts the documents asked about, and rows of them such as pairs or causes, in each group of the
 * question's `by`, and marks what chance does not explain. Tests count near-copies once. */
#pragma once

#include "query/association.h"
#include "query/inquiry.h"

typedef struct {
    const Inquiry *inquiry;
    const Grouping *grouping;
    Share whole;            /* the documents asked about, among all in scope */
    const uint32_t *counts; /* of those, for each group */
    Datum *names;           /* of each group */
    uint32_t *order;        /* the groups to list */
    uint32_t listed;
    bool in_sequence; /* they are periods or the steps of a scale, and not sorted by count */

    DocumentSet *repeats;
    uint32_t *incidents; /* `counts` without those */
    TestFamily row_tests;
    double row_limit;
    AnswerTable *grid;
    uint32_t *columns; /* its groups */
} CrossTable;

CrossTable cross_open(const Inquiry *inquiry, const DocumentSet *documents);
void cross_clear(CrossTable *cross);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CrossTable, cross_clear)

/* What people read for the documents in no group. */
const char *cross_blank(const CrossTable *cross);

/* All its documents in scope, without the near-copies among those asked about. */
static inline uint32_t cross_tested_size(const CrossTable *cross, uint32_t group)
{
    return cross->grouping->sizes[group] - cross->counts[group] + cross->incidents[group];
}

typedef struct {
    bool *unusual; /* for each group */
    int trend;     /* 1 if the share rises along the periods, -1 if it falls, else 0 */
} CrossTotals;

CrossTotals cross_totals(const CrossTable *cross);

/* Adds the table of groups for people. `typical` is NULL, or has a list for each group. */
void cross_show_totals(const CrossTable *cross, CrossTotals totals, const Datum *typical);

typedef struct {
    uint32_t count;
    uint32_t *counts; /* for each group */
    uint32_t incident_count;
    uint32_t *incidents;
} CrossRow;

CrossRow cross_count(const CrossTable *cross, DocumentList documents, Arena *arena);

/* Test every row, listed or not, before asking which is unusual: a mark must not depend on how many
 * rows are shown. */
void cross_test(CrossTable *cross, DocumentList documents);
bool cross_is_unusual(CrossTable *cross, const CrossRow *row, uint32_t group);

/* A table for people with a column for each of the largest groups, or the latest periods. */
void cross_open_grid(CrossTable *cross, AnswerColumn label);
void cross_add_to_grid(CrossTable *cross, Datum label, const CrossRow *row);

/* The closing notes. */
void cross_note(const CrossTable *cross, CrossTotals totals);
