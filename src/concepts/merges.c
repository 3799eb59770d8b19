/* Suggests which rows of a table to merge. */
#include <math.h>
#include <stdlib.h>

#include "concepts/rows.h"

enum {
    MOST_COMPARED = 400, /* of the largest rows */
    MOST_SUGGESTED = 50,
};

static const float LEAST_LIKELIHOOD = 0.25F;

/* The mean over a row's wordings. Where they have no meanings, its name stands for them. */
static void read_meaning(Stories *stories, const RowGroup *group, Meaning *mean)
{
    if (group->sum)
        meaning_add(mean, group->sum, 1 / (group->weight + 1e-6F));
    else if (group->model)
        judge_meaning(stories->judge, saying_gist(stories, group->model->saying),
                      group->model->saying->text, mean);
}

static float merge_likelihood(Stories *stories, const RowGroup *first, const RowGroup *second,
                              float likeness)
{
    if (!first->model || !second->model || (first->chosen && second->chosen))
        return 0;
    float likelihood = same_row_chance(likeness);
    if (likelihood < LEAST_LIKELIHOOD)
        return 0;
    Stance stance = gist_stance(saying_gist(stories, first->model->saying));
    return stances_clash(stance, gist_stance(saying_gist(stories, second->model->saying)))
               ? 0
               : likelihood;
}

static int compare_merges(const void *first, const void *second)
{
    const SuggestedMerge *a = first, *b = second;
    float gains[] = {a->likelihood * (float)a->documents, b->likelihood * (float)b->documents};
    if (gains[0] != gains[1])
        return gains[0] > gains[1] ? -1 : 1;
    return a->row < b->row ? -1 : 1;
}

void coding_suggest_merges(Coding *coding, Stories *stories, const RowGroup *const *groups,
                           Arena *arena)
{
    uint32_t compared = MIN(coding->row_count, MOST_COMPARED);
    SuggestedMerge *merges = ARENA_NEW(arena, SuggestedMerge, compared + 1);
    g_autofree Meaning *means = g_new0(Meaning, compared + 1);
    for (uint32_t row = 0; row < compared; row++)
        read_meaning(stories, groups[row], &means[row]);
    uint32_t count = 0;
    for (uint32_t row = 1; row < compared && coding->rows[row].documents; row++) {
        SuggestedMerge best = {row, 0, 0, coding->rows[row].documents};
        for (uint32_t into = 0; into < row; into++) {
            float likelihood = merge_likelihood(stories, groups[row], groups[into],
                                                meaning_likeness(&means[row], &means[into]));
            if (likelihood > best.likelihood) {
                best.into = into;
                best.likelihood = likelihood;
            }
        }
        if (best.likelihood > 0)
            merges[count++] = best;
    }
    qsort(merges, count, sizeof *merges, compare_merges);
    coding->merges = merges;
    coding->merge_count = MIN(count, MOST_SUGGESTED);
}
