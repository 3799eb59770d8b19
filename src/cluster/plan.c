/* What a cluster's driver tells its executors. */
#include "cluster/plan.h"

#include "cluster/steps.h"
#include "mining/method.h"
#include "store/provenance.h"

#define SHARED_MAPS(ranking)                                                                       \
    {                                                                                              \
        &(ranking)->weights, &(ranking)->concepts, &(ranking)->names, &(ranking)->patterns,        \
            &(ranking)->trusted, &(ranking)->quoted                                                \
    }

/* The cluster's own steps come first, and then the method's. NULL past the last. */
static const Step *step_numbered(const Settings *settings, uint64_t number)
{
    static const Step *const own[] = {&step_tabulate_pairs, &step_pick_documents};
    if (number < G_N_ELEMENTS(own))
        return own[number];
    const Step *const *step = method_of(settings)->steps;
    for (number -= G_N_ELEMENTS(own); number && *step; number--)
        step++;
    return *step;
}

void plan_write(GString *out, const Step *step, const Ranking *ranking, uint32_t piece_count)
{
    const Settings *settings = &ranking->settings;
    uint64_t number = 0;
    while (step_numbered(settings, number) != step)
        number++;
    bytes_put_text(out, text_of(analysis_version()));
    for (int i = 0; i < LIST_COUNT; i++)
        bytes_put_text(out, settings->lists[i]);
    const uint64_t numbers[] = {settings->method,
                                settings->pairs_per_iteration,
                                settings->max_distance,
                                number,
                                piece_count,
                                ranking->total};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        bytes_put_number(out, numbers[i]);
    bytes_put_text(out, text_of_buffer(ranking->named));
    const Map *maps[] = SHARED_MAPS(ranking);
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        bytes_put_number(out, maps[i]->count);
        text_append(out, (Text){maps[i]->entries,
                                maps[i]->count * (sizeof(uint64_t) + maps[i]->value_size)});
    }
}

bool plan_read(Text bytes, Arena *arena, Plan *plan)
{
    ByteReader in = {bytes};
    if (!text_equal(bytes_get_text(&in), text_of(analysis_version())))
        bytes_fail(&in);
    Settings settings = {0};
    for (int i = 0; i < LIST_COUNT; i++)
        settings.lists[i] = arena_copy(arena, bytes_get_text(&in));
    settings.method = bytes_get_below(&in, JITAI_METHOD_WEIGHTED_PMI + 1);
    settings.pairs_per_iteration = bytes_get_below(&in, UINT32_MAX);
    settings.max_distance = bytes_get_below(&in, LONGEST_DISTANCE + 1);
    plan->step = step_numbered(&settings, bytes_get_number(&in));
    plan->piece_count = bytes_get_below(&in, UINT32_MAX);
    Ranking *ranking = plan->ranking = ranking_create(&settings, NULL);
    ranking->total = bytes_get_number(&in);
    text_append(ranking->named, bytes_get_text(&in));
    Map *maps[] = SHARED_MAPS(ranking);
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        for (uint64_t left = bytes_get_number(&in); left && !in.failed; left--) {
            uint64_t key;
            PLAIN_READ(&in, key);
            plain_read(&in, map_insert(maps[i], key, NULL), maps[i]->value_size);
        }
    }
    return plan->step && !in.failed && !in.rest.size;
}
