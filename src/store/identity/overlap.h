/* Decides whether newly arrived rows and a series of earlier ones are exports of one table. No
 * single row can tell: 特になし may be any respondent's, and the id 3 any month's. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Counts of the new rows that were paired with an old one each. */
typedef struct {
    uint32_t new_rows; /* all, paired or not */
    uint32_t old_rows;
    bool reshaped; /* the two have other columns */
    bool narrower; /* the new rows have only some of the old ones' */

    uint32_t equal;
    uint32_t equal_telling;
    uint32_t equal_rare;     /* with a text that neither side repeats */
    uint32_t equal_in_step;  /* of those, as far from the one before on both sides */
    uint32_t equal_distinct; /* with fields, in which neither side repeats them */

    uint32_t id_alike; /* with one id and much the same text; the equal ones too */
    uint32_t id_alike_long;
    uint32_t id_alike_rare; /* brief, with a text that neither side repeats */
    uint32_t id_unlike;
    bool unlike_at_start; /* of the numbering */

    uint32_t retold;     /* without ids, with one long and rare text, and other cells that differ */
    uint32_t renumbered; /* the same, but with two ids */
} Overlap;

typedef enum {
    VERDICT_DISTINCT,
    VERDICT_SAME,
    VERDICT_DOUBT_IDS,     /* corrections, or a numbering that starts afresh */
    VERDICT_DOUBT_TEXTS,   /* edited rows, or new ones with old texts */
    VERDICT_DOUBT_ANSWERS, /* the same stock answers, or new ones */
} OverlapVerdict;

OverlapVerdict overlap_judge(const Overlap *overlap);

/* For exports of one table: whether each has rows that the other lacks, and only their order can
 * show which of the equal rows are in both. */
bool overlap_is_window(const Overlap *overlap);

/* What is in doubt and what decides it, for a message. */
const char *verdict_doubt(OverlapVerdict verdict);
