/* The date of every document, from one column or from a year's and a month's. */
#pragma once

#include "query/fields/cells.h"
#include "query/fields/dates.h"

typedef struct {
    CalendarDate *dates; /* for each document */
    uint32_t document_count;
    Text field;
    Text example; /* of its values */
    Text remark;  /* what the user should know of how they were read */
} Calendar;

Calendar calendar_of_cells(const FieldCells *cells, Arena *arena);

/* `date_column` is a field's name, or those of a year and a month with a comma between them. If it
 * is NULL, the base must have just one such choice. */
bool calendar_read(JitaiKnowledge *knowledge, const char *date_column, Arena *arena,
                   Calendar *calendar, JitaiError **error);

/* Takes the date from the few documents in scope that lie far from all the others, with a remark.
 */
void calendar_set_strays_aside(Calendar *calendar, const DocumentSet *scope, Arena *arena);

/* Whether most of its values are dates, and not merely numbers that could be. */
bool field_holds_dates(JitaiKnowledge *knowledge, FieldName field);

/* Appends each string that could be given as `date_column`. */
void calendar_list_candidates(JitaiKnowledge *knowledge, Arena *arena, GPtrArray *candidates);

typedef enum {
    PERIOD_NONE,
    PERIOD_YEAR,
    PERIOD_MONTH,
} PeriodKind;

/* "year" and "month" are periods, unless a field has that name and no date column is given. */
PeriodKind period_named(JitaiKnowledge *knowledge, Text name, const char *date_column);
