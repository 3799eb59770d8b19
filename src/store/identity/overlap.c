/* Weighs what newly arrived rows share with a series of earlier ones. */
#include "store/identity/overlap.h"

#include "base/translate.h"

/* One brief text can agree by chance, and so can any number that many rows share. */
static uint32_t convincing_ids(const Overlap *overlap)
{
    return overlap->id_alike_long + (overlap->id_alike_rare > 1 ? overlap->id_alike_rare : 0);
}

static OverlapVerdict judge_ids(const Overlap *overlap)
{
    uint64_t convincing = convincing_ids(overlap), unlike = overlap->id_unlike;
    if (!unlike)
        return convincing || overlap->equal || overlap->id_alike > 2 ? VERDICT_SAME
                                                                     : VERDICT_DOUBT_IDS;
    if (2 * overlap->renumbered >= MIN(overlap->new_rows, overlap->old_rows))
        return VERDICT_DOUBT_TEXTS;
    if (convincing >= unlike || overlap->id_alike >= 9 * unlike)
        return VERDICT_SAME;
    bool afresh = unlike >= (overlap->unlike_at_start ? 2 : 5) && 4 * convincing <= unlike;
    return afresh ? VERDICT_DISTINCT : VERDICT_DOUBT_IDS;
}

static OverlapVerdict judge_content(const Overlap *overlap)
{
    uint64_t smaller = MIN(overlap->new_rows, overlap->old_rows);
    bool contained = 10 * (uint64_t)overlap->equal >= 9 * smaller;
    bool shares_rows = overlap->equal_in_step > 1 ||
                       20 * (uint64_t)overlap->equal_telling >= smaller ||
                       (overlap->equal_rare > 1 && 4 * (uint64_t)overlap->equal_rare >= smaller) ||
                       (contained && overlap->equal_distinct);
    bool shares_texts = overlap->retold > 1 && 2 * (uint64_t)overlap->retold >= smaller;
    if (!shares_rows && !shares_texts)
        return contained && smaller > 4 ? VERDICT_DOUBT_ANSWERS : VERDICT_DISTINCT;
    /* In an export that leaves no old row out, one that has gone has been edited. */
    bool cumulative = shares_rows && overlap->equal + overlap->retold == overlap->old_rows;
    return !overlap->retold || overlap->reshaped || cumulative ? VERDICT_SAME : VERDICT_DOUBT_TEXTS;
}

OverlapVerdict overlap_judge(const Overlap *overlap)
{
    return overlap->id_alike || overlap->id_unlike ? judge_ids(overlap) : judge_content(overlap);
}

bool overlap_is_window(const Overlap *overlap)
{
    return overlap->equal + overlap->retold < MIN(overlap->new_rows, overlap->old_rows) &&
           !overlap->id_alike &&
           10 * (uint64_t)overlap->equal_distinct < 9 * (uint64_t)overlap->equal;
}

const char *verdict_doubt(OverlapVerdict verdict)
{
    if (verdict == VERDICT_DOUBT_IDS)
        return N_("have the ids of other rows, and may be corrections or a numbering that starts "
                  "afresh. Give");
    if (verdict == VERDICT_DOUBT_TEXTS)
        return N_("have the texts of other rows, but differ in another column. Name a column of "
                  "lasting ids with --id-column, or give");
    return N_("are short answers that were given before, perhaps by other people. Give");
}
