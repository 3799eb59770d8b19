/* Blames the start of the strongest chain. */
#include "concepts/blame.h"

#include "concepts/reach.h"

void report_blame(const Report *report, GArray *picks)
{
    const SheetStory *story = &report->tale.story;
    g_autofree Reach *reach = report_reach(report, TOWARD_CAUSES);
    bool whole = report->spots[0].side == NO_SIDE;
    bool has_reasons = false;
    for (uint32_t side = 0; side < story->side_count; side++)
        has_reasons |= story->sides[side].role == PART_CAUSE;
    uint32_t first = picks->len;
    float total = 0;
    for (uint32_t side = 0; side < story->side_count; side++) {
        const SheetSide *told = &story->sides[side];
        Pick pick = {side, 0, whole ? 0.6F + 0.4F * reach[side].causes : reach[side].strength};
        if (reach[side].named || pick.told < 0.3F || told->role == PART_MEASURE ||
            (whole && has_reasons && told->role != PART_CAUSE))
            continue;
        total += pick.main = pick.told * (1 - 0.7F * reach[side].caused);
        g_array_append_val(picks, pick);
    }
    for (uint32_t i = first; i < picks->len; i++)
        g_array_index(picks, Pick, i).main /= total;
}
