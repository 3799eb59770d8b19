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

/* `groups` has the group of each row. */
void coding_suggest_merges(Coding *coding, Stories *stories, const RowGroup *const *groups,
                           Arena *arena);
