/* Counts the documents asked about, and rows of them such as pairs or causes, in each group of the
 * question's `by`, and marks what chance does not explain. Tests count near-copies once. */
#pragma once

#include "query/association.h"
#include "query/inquiry.h"

/* One row's documents, in all and in each group. */
typedef struct {
    uint32_t count;
    uint32_t *counts;
    uint32_t incident_count;
    uint32_t *incidents;
    uint32_t *groups; /* those that have any, in the order to list them */
    uint32_t group_count;
} CrossRow;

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
    uint32_t *places;    /* of each group in `order` */
    CrossRow row;        /* in hand */
    TestFamily row_tests;
    double row_limit; /* 0 if no row is unusual anywhere */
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
    bool any_unusual;
    int trend; /* 1 if the share rises along the periods, -1 if it falls, else 0 */
} CrossTotals;

CrossTotals cross_totals(const CrossTable *cross);

/* Adds the table of groups for people. `typical` is NULL, or has a list for each group. */
AnswerTable *cross_show_totals(const CrossTable *cross, CrossTotals totals, const Datum *typical);

/* Takes a row in hand, in time that follows its documents however many groups there are. */
void cross_count(CrossTable *cross, DocumentList documents);

/* Test every row, listed or not, before asking which is unusual: a mark must not depend on how many
 * rows are shown. */
void cross_test(CrossTable *cross, DocumentList documents);

/* Of the row in hand. */
bool cross_is_unusual(CrossTable *cross, uint32_t group);

/* A table for people with a column for each of the largest groups, or the latest periods. */
void cross_open_grid(CrossTable *cross, AnswerColumn label);

/* Adds the row in hand; with its marks, if it was `tested`. */
void cross_add_to_grid(CrossTable *cross, Datum label, bool tested);

/* The closing notes. */
void cross_note(const CrossTable *cross, CrossTotals totals, bool has_unusual_row);

bool cross_has_unusual_row(CrossTable *cross);
