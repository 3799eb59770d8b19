/* Learns how reliable each pattern is, in rounds. */
#include "mining/paper/bootstrap.h"

#include <stdlib.h>

#include "mining/occurrence.h"
#include "mining/paper/reliability.h"
#include "mining/seeds.h"
#include "mining/walk.h"

typedef struct {
    const Task *task;
    Map counts; /* a pattern to its count, within one pair */
    GArray *proposals;
} Surveyor;

static void count_pattern(Map *counts, uint64_t pattern)
{
    ++*(uint64_t *)map_insert(counts, pattern, NULL);
}

static int compare_patterns(const void *first, const void *second)
{
    uint64_t a = ((const PatternCount *)first)->pattern;
    uint64_t b = ((const PatternCount *)second)->pattern;
    return (a > b) - (a < b);
}

/* Empties `counts`. The patterns are sorted, so that sums over them come out the same in every run.
 */
static PairProfile take_profile(Map *counts, uint64_t key, Arena *arena)
{
    PairProfile profile = {key, 1, 0, counts->count, ARENA_NEW(arena, PatternCount, counts->count)};
    for (uint32_t i = 0; i < counts->count; i++) {
        profile.patterns[i] =
            (PatternCount){map_key_at(counts, i), *(uint64_t *)map_value_at(counts, i)};
        profile.count += profile.patterns[i].count;
    }
    map_clear(counts);
    qsort(profile.patterns, profile.pattern_count, sizeof(PatternCount), compare_patterns);
    return profile;
}

static void write_profile(GString *out, const PairProfile *profile)
{
    PLAIN_WRITE(out, *profile);
    text_append(out,
                (Text){(char *)profile->patterns, profile->pattern_count * sizeof(PatternCount)});
}

static PairProfile read_profile(ByteReader *in, Arena *arena)
{
    PairProfile profile;
    PLAIN_READ(in, profile);
    profile.patterns = ARENA_NEW(arena, PatternCount, profile.pattern_count);
    plain_read(in, profile.patterns, profile.pattern_count * sizeof(PatternCount));
    return profile;
}

static void profile_seeds(void *context, const Group *group, Arena *arena)
{
    Surveyor *surveyor = context;
    const Ranking *ranking = surveyor->task->ranking;
    if (!map_find(&ranking->trusted, group->key))
        return;
    const Occurrence *occurrences = read_occurrences(group, arena);
    for (guint number = 0; number < ranking->lexicon->seeds->len; number++) {
        for (const Occurrence *at = occurrences; at < occurrences + group->count; at++) {
            if (seed_occurs(ranking, number, at))
                count_pattern(&surveyor->counts, at->pattern);
        }
        PairProfile profile = take_profile(&surveyor->counts, number, arena);
        if (profile.count)
            write_profile(surveyor->task->result, &profile);
    }
}

static bool survey_seeds(const Task *task)
{
    Surveyor surveyor = {task, MAP_OF(uint64_t)};
    walk_groups(task, profile_seeds, &surveyor);
    map_free(&surveyor.counts);
    return true;
}

static void propose_group(void *context, const Group *group, Arena *arena G_GNUC_UNUSED)
{
    Surveyor *surveyor = context;
    const Ranking *ranking = surveyor->task->ranking;
    if (map_find(&ranking->trusted, group->key))
        return;
    for (uint32_t i = 0; i < group->count; i++)
        count_pattern(&surveyor->counts, occurrence_pattern(group->payloads[i]));
    PairProfile profile = take_profile(&surveyor->counts, group->key, surveyor->task->arena);
    profile.reliability = pair_reliability(ranking, &profile);
    if (profile.reliability > 0)
        g_array_append_val(surveyor->proposals, profile);
}

static int compare_profiles(const void *first, const void *second)
{
    const PairProfile *a = first;
    const PairProfile *b = second;
    if (a->reliability != b->reliability)
        return a->reliability > b->reliability ? -1 : 1;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

static void keep_best(GArray *profiles, uint32_t most)
{
    g_array_sort(profiles, compare_profiles);
    g_array_set_size(profiles, MIN(profiles->len, most));
}

static bool propose_pairs(const Task *task)
{
    g_autoptr(GArray) proposals = g_array_new(FALSE, FALSE, sizeof(PairProfile));
    Surveyor surveyor = {task, MAP_OF(uint64_t), proposals};
    walk_groups(task, propose_group, &surveyor);
    keep_best(proposals, task->ranking->settings.pairs_per_iteration);
    for (guint i = 0; i < proposals->len; i++)
        write_profile(task->result, &g_array_index(proposals, PairProfile, i));
    map_free(&surveyor.counts);
    return true;
}

const Step step_survey_seeds = {N_("finding seeds"), DATASET_OCCURRENCES, DATASET_NONE,
                                survey_seeds,        ranking_collect,     true};
const Step step_propose_pairs = {N_("learning patterns"), DATASET_OCCURRENCES, DATASET_NONE,
                                 propose_pairs,           ranking_collect,     true};

/* The best of the profiles that the last step collected. */
static GArray *take_profiles(Ranking *ranking, uint32_t most, Arena *arena)
{
    GArray *profiles = g_array_new(FALSE, FALSE, sizeof(PairProfile));
    for (ByteReader in = {text_of_buffer(ranking->collected)}; in.rest.size;) {
        PairProfile profile = read_profile(&in, arena);
        g_array_append_val(profiles, profile);
    }
    g_string_truncate(ranking->collected, 0);
    keep_best(profiles, most);
    return profiles;
}

static void report_seeds(const Ranking *ranking, const GArray *found, const JitaiObserver *observer)
{
    g_autofree bool *occurs = g_new0(bool, ranking->lexicon->seeds->len + 1);
    for (guint i = 0; i < found->len; i++)
        occurs[g_array_index(found, PairProfile, i).key] = true;
    seeds_report_missing(ranking, occurs, observer);
    if (!found->len && ranking->patterns.count)
        observer_notice(observer,
                        seeds_are_own(ranking)
                            ? N_("no seed occurs, so every pattern counts as fully reliable. Give "
                                 "pairs of this corpus with --seeds.")
                            : N_("no built-in seed occurs, so every pattern counts as fully "
                                 "reliable. Give pairs of this corpus with --seeds."));
}

/* Adds the proposals to the trusted pairs, and scores all but the first `seed_count` again. */
static void trust(Ranking *ranking, GArray *trusted, guint seed_count, const GArray *proposals)
{
    for (guint i = 0; i < proposals->len; i++)
        map_insert(&ranking->trusted, g_array_index(proposals, PairProfile, i).key, NULL);
    g_array_append_vals(trusted, proposals->data, proposals->len);
    score_pairs(ranking, (PairProfile *)trusted->data, trusted->len, seed_count);
}

bool bootstrap_patterns(Ranking *ranking, const Runner *runner, JitaiError **error)
{
    if (ranking->settings.method == JITAI_METHOD_DIRECT) {
        score_patterns(ranking, NULL, 0);
        return true;
    }
    seeds_trust(ranking);
    if (!runner_run(runner, &step_survey_seeds, ranking, error))
        return false;
    g_auto(Arena) arena = {0};
    g_autoptr(GArray) trusted = take_profiles(ranking, UINT32_MAX, &arena);
    guint seed_count = trusted->len;
    report_seeds(ranking, trusted, runner->observer);
    score_patterns(ranking, (PairProfile *)trusted->data, trusted->len);
    for (uint32_t round = 0; round < ranking->settings.iterations; round++) {
        if (!runner_run(runner, &step_propose_pairs, ranking, error))
            return false;
        g_autoptr(GArray) proposals =
            take_profiles(ranking, ranking->settings.pairs_per_iteration, &arena);
        trust(ranking, trusted, seed_count, proposals);
        score_patterns(ranking, (PairProfile *)trusted->data, trusted->len);
    }
    return true;
}
