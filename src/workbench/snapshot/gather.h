/* Asks what the page's views would ask, for a snapshot. */
#pragma once

#include "answer/answer.h"
#include "query/knowledge.h"
#include "workbench/parameters.h"
#include "workbench/snapshot/wording_stock.h"

typedef struct {
    Parameters question; /* as the page puts it, without the filters and the amounts */
    JitaiAnswer *answer; /* with only the tables and columns that the page shows */
} Gathered;

typedef struct {
    JitaiKnowledge *knowledge;
    const JitaiReportOptions *options;
    const char *const *groupings; /* the values of `by` to ask for; ended by NULL */
    const WordingStock *stock;    /* NULL if no document is excluded */
    bool has_trend;
    bool has_measures;
} GatherPlan;

/* An array of Gathered. Every row has its quotes, whatever the options say. */
GArray *gather_answers(const GatherPlan *plan, JitaiError **error);

/* NULL if there is none. */
AnswerTable *table_named(const JitaiAnswer *answer, const char *name);

/* The column's place, or -1. */
int column_named(const AnswerTable *table, const char *name);

/* A row that has its name from an excluded document takes its commonest wording among the others.
 */
Text name_in_stock(const AnswerTable *table, uint32_t row, Text name, const WordingStock *stock);
