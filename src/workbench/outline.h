/* What the page needs to know of a knowledge base before it asks anything. */
#pragma once

#include "query/document_set.h"
#include "query/knowledge.h"

/* 事故, for data/事故.db: the folders are nobody else's business. Free it with g_free. */
char *outline_title(const char *path);

/* With the rows that have no text, as in every rate. */
int64_t outline_report_count(JitaiKnowledge *knowledge);

/* The columns that the user chose for a use, "outcome" or "date"; ended by NULL. */
const char *const *outline_chosen(const JitaiKnowledge *knowledge, const char *use, Arena *arena);

/* Adds one such choice to the text of LIST_COLUMNS. */
void outline_choose(GString *list, const char *use, const char *column);

/* "month" or "year", whichever suits the dates of `column`; NULL if it gives none. `column` may be
 * NULL, as in a question. */
const char *outline_period(JitaiKnowledge *knowledge, const char *column, const DocumentSet *scope);

/* Whether it was given a column of countermeasures. */
bool outline_has_measures(JitaiKnowledge *knowledge);

/* Writes the members "documents", "has_records", "date_column", "period", "columns" and "fields".
 */
void outline_write(JitaiKnowledge *knowledge, GString *out);
