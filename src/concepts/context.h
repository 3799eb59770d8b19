/* Reads a cause in the light of what its reports tell with it. A wording that says little alone,
 * such as 作動しない or 近寄る, is often one clause away from a clear one. */
#pragma once

#include "concepts/groups.h"
#include "concepts/picks.h"

/* Appends to `pulls` those of one report. There is a member for each pick. */
void note_pulls(const Report *report, const Pick *picks, Member *const *members, uint32_t count,
                GArray *pulls);

/* Draws the meanings of the members' concepts. The new ones live in `arena`. */
void apply_pulls(Stories *stories, const GArray *pulls, Arena *arena);
