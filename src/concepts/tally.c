/* Counts documents by wording. */
#include "concepts/tally.h"

#include <stdlib.h>

#include "base/hash.h"

void tally_wording(Map *tallies, Text wording, uint32_t document)
{
    bool added;
    WordingTally *tally = map_insert(tallies, hash_text(wording), &added);
    if (added || tally->last_document != document)
        *tally = (WordingTally){{wording, tally->count.documents + 1}, document};
}

int compare_wording_counts(const void *first, const void *second)
{
    const WordingCount *a = first, *b = second;
    if (a->documents != b->documents)
        return a->documents > b->documents ? -1 : 1;
    if (a->text.size != b->text.size)
        return a->text.size < b->text.size ? -1 : 1;
    return text_compare(a->text, b->text);
}

WordingCount *tallied_wordings(const Map *tallies, Arena *arena)
{
    WordingCount *counts = ARENA_NEW(arena, WordingCount, tallies->count + 1);
    for (uint32_t i = 0; i < tallies->count; i++)
        counts[i] = ((const WordingTally *)map_value_at(tallies, i))->count;
    qsort(counts, tallies->count, sizeof *counts, compare_wording_counts);
    return counts;
}
