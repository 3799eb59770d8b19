/* Makes a table's rows from reports that have been put in groups. */
#pragma once

#include "concepts/coding.h"
#include "concepts/groups.h"

typedef struct {
    CodedReport report;   /* its codes hold groups where they will hold rows */
    const Member *member; /* the wording of its main side; NULL if it has none */
} GroupedReport;

Coding rows_make(Stories *stories, const Groups *groups, const GroupedReport *grouped,
                 uint32_t count, Arena *arena);

/* For qsort, of anything that starts with a CodedRow: largest first. */
int compare_coded_rows(const void *first, const void *second);

/* A copy, with each of its groups replaced by that group's row. */
CodedReport report_in_rows(CodedReport report, const uint32_t *row_of_group, Arena *arena);

/* `groups` has the group of each row. */
void coding_suggest_merges(Coding *coding, Stories *stories, const RowGroup *const *groups,
                           Arena *arena);
