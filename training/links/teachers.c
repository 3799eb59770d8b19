/* Has several trained models label the lessons that have no labels. */
#include "teachers.h"

/* Pairs that the teachers find less likely than this are taught as nothing. */
#define LEAST_CHANCE_KEPT 0.003F

static float mean_linked_odds(const GPtrArray *teachers, uint32_t node)
{
    float sum = 0;
    for (guint t = 0; t < teachers->len; t++)
        sum += ((const LinkScorer *)teachers->pdata[t])->node_parts[node].odds[ODDS_LINKED];
    return sum / (float)teachers->len;
}

static void judge_pair(const GPtrArray *teachers, const Scene *scene, TaughtPair pair,
                       GArray *pairs)
{
    float total = 0;
    for (guint t = 0; t < teachers->len; t++) {
        PairTrial trial;
        pair_describe(teachers->pdata[t], scene, pair.ends[0], pair.ends[1], &trial);
        pair_score(teachers->pdata[t], &trial);
        total += 1 - odds_to_chances(trial.odds, BOND_COUNT);
        for (int bond = 0; bond < BOND_COUNT; bond++)
            pair.chances[bond] += trial.odds[bond] / (float)teachers->len;
        if (!t && total < LEAST_CHANCE_KEPT / 10)
            return;
    }
    if (total / (float)teachers->len >= LEAST_CHANCE_KEPT)
        g_array_append_val(pairs, pair);
}

void teach_lesson(const GPtrArray *teachers, Lesson *lesson, Arena *arena)
{
    const Scene *scene = &lesson->scene;
    for (guint t = 0; t < teachers->len; t++)
        scorer_read(teachers->pdata[t], scene);
    int32_t likely[LONGEST_SEQUENCE];
    uint32_t count = 0;
    for (uint32_t node = 0; node < scene->count; node++) {
        float odds = mean_linked_odds(teachers, node);
        likely[count] = (int32_t)node;
        count += odds > LEAST_LINKED_ODDS;
        odds_to_chances(&odds, 1);
        lesson->linked[node] = odds;
    }
    for (guint t = 0; t < teachers->len; t++)
        scorer_cast_for(teachers->pdata[t], scene, likely, count);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(TaughtPair));
    for (uint32_t left = 0; left < count; left++) {
        for (uint32_t right = left + 1; right < MIN(count, left + 1 + LINK_REACH); right++)
            judge_pair(teachers, scene, (TaughtPair){{likely[left], likely[right]}}, pairs);
    }
    lesson->taught_count = pairs->len;
    lesson->taught =
        (const TaughtPair *)arena_copy(arena, (Text){pairs->data, pairs->len * sizeof(TaughtPair)})
            .data;
}
