/* The pairs that are known to be right. */
#include "mining/seeds.h"

bool seeds_are_own(const Ranking *ranking)
{
    return !text_equal(ranking->settings.lists[LIST_SEEDS], builtin_seeds());
}

void seeds_trust(Ranking *ranking)
{
    for (guint i = 0; i < ranking->lexicon->seeds->len; i++) {
        const Seed *seed = &g_array_index(ranking->lexicon->seeds, Seed, i);
        map_insert(&ranking->trusted, occurrence_key(&seed->first, &seed->second), NULL);
    }
}

bool seed_occurs(const Ranking *ranking, uint32_t number, const Occurrence *occurrence)
{
    const Seed *seed = &g_array_index(ranking->lexicon->seeds, Seed, number);
    return phrase_includes(&occurrence->events[0], &seed->first, NULL) &&
           phrase_includes(&occurrence->events[1], &seed->second, NULL);
}

void seeds_report_missing(const Ranking *ranking, const bool *occurs, const JitaiObserver *observer)
{
    const GArray *seeds = ranking->lexicon->seeds;
    for (guint i = seeds_are_own(ranking) ? 0 : seeds->len; i < seeds->len; i++) {
        if (!occurs[i])
            observer_notice(observer, "the seed %.*s never occurs.",
                            TEXT_ARGS(g_array_index(seeds, Seed, i).line));
    }
}
