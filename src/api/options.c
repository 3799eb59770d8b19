/* Turns a caller's mining options into the settings of a ranking. */
#include "api/options.h"

#include "concepts/codebook.h"
#include "input/bytes/stream.h"
#include "mining/pattern.h"
#include "mining/seeds.h"

enum {
    PAIRS_PER_ITERATION = 100,
    MAX_DISTANCE = 3,
    MOST_ITERATIONS = 1000,
    LEAST_MEMORY = 1 << 20,
    LONGEST_LIST = 16 << 20,
};

JitaiMineOptions jitai_mine_options_default(void)
{
    return (JitaiMineOptions){
        .iterations = -1, .pairs_per_iteration = -1, .max_distance = -1, .memory = 2ULL << 30};
}

bool options_check(const JitaiMineOptions *options, JitaiError **error)
{
    if (options->method > JITAI_METHOD_WEIGHTED_PMI)
        return FAIL(error, JITAI_ERROR_USAGE, "there is no method numbered %u.", options->method);
    if (options->repeats > JITAI_REPEATS_KEEP)
        return FAIL(error, JITAI_ERROR_USAGE, "`repeats` is none of JitaiRepeats.");
    if (options->iterations < -1 || options->iterations > MOST_ITERATIONS)
        return FAIL(error, JITAI_ERROR_USAGE, "--iterations must be from 0 to %d.",
                    MOST_ITERATIONS);
    if (options->pairs_per_iteration < -1 || !options->pairs_per_iteration)
        return FAIL(error, JITAI_ERROR_USAGE, "--pairs-per-iteration must be 1 or more.");
    if (options->max_distance < -1 || !options->max_distance ||
        options->max_distance > LONGEST_DISTANCE)
        return FAIL(error, JITAI_ERROR_USAGE, "--max-distance must be from 1 to %d.",
                    LONGEST_DISTANCE);
    if (options->memory < LEAST_MEMORY)
        return FAIL(error, JITAI_ERROR_USAGE,
                    "--memory must be 1M or more; give a unit, as in 500M.");
    return true;
}

void options_list_paths(const JitaiMineOptions *options, const char *paths[LIST_COUNT])
{
    paths[LIST_SEEDS] = options->seeds;
    paths[LIST_SYNONYMS] = options->synonyms;
    paths[LIST_IGNORE] = options->ignore;
    paths[LIST_CODEBOOK] = options->codebook;
    paths[LIST_COLUMNS] = NULL;
}

static bool read_list(const char *path, Arena *arena, Text *list, JitaiError **error)
{
    g_autoptr(Stream) stream = stream_open(path, NULL, error);
    if (!stream)
        return false;
    g_autoptr(GString) whole = g_string_new(NULL);
    ReadStatus status;
    for (Text text; (status = stream_read(stream, &text, error)) == READ_OK;) {
        text_append(whole, text);
        if (whole->len > LONGEST_LIST)
            return FAIL_AT(error, JITAI_ERROR_LIMIT, path, 0, "a list may hold at most %d MB.",
                           LONGEST_LIST >> 20);
    }
    *list = arena_copy(arena, text_of_buffer(whole));
    return status == READ_END;
}

bool options_settle(const JitaiMineOptions *options, const Settings *inherited, Arena *arena,
                    Settings *settings, JitaiError **error)
{
    *settings = inherited ? *inherited
                          : (Settings){JITAI_METHOD_EVIDENCE,
                                       0,
                                       PAIRS_PER_ITERATION,
                                       MAX_DISTANCE,
                                       {[LIST_SEEDS] = builtin_seeds()}};
    /* A base of format 1 holds rounds for the default method, which takes none. */
    if (settings->method == JITAI_METHOD_EVIDENCE || options->method == JITAI_METHOD_EVIDENCE)
        settings->iterations = 0;
    if (options->method != JITAI_METHOD_UNSET)
        settings->method = options->method;
    if (options->iterations >= 0 && settings->method != JITAI_METHOD_EVIDENCE)
        settings->iterations = (uint32_t)options->iterations;
    if (options->pairs_per_iteration >= 0)
        settings->pairs_per_iteration = (uint32_t)options->pairs_per_iteration;
    if (options->max_distance >= 0)
        settings->max_distance = (uint32_t)options->max_distance;
    settings->max_distance = MIN(settings->max_distance, LONGEST_DISTANCE);
    const char *paths[LIST_COUNT];
    options_list_paths(options, paths);
    for (int i = 0; i < LIST_COUNT; i++) {
        if (paths[i] && !read_list(paths[i], arena, &settings->lists[i], error))
            return false;
    }
    CodebookFile given = {settings->lists[LIST_CODEBOOK], options->codebook}, none = {0};
    g_autoptr(Codebook) checked = codebook_read(given, none, none, error);
    return checked;
}

bool options_change_ranking(const JitaiMineOptions *options)
{
    return options->method != JITAI_METHOD_UNSET || options->iterations >= 0 ||
           options->pairs_per_iteration >= 0 || options->max_distance >= 0 || options->seeds ||
           options->synonyms || options->ignore || options->codebook;
}

bool options_agree(const JitaiMineOptions *options, const Settings *ours, const char *our_path,
                   const Settings *theirs, const char *their_path, JitaiError **error)
{
    if (options->method == JITAI_METHOD_UNSET && ours->method != theirs->method)
        return FAIL_AT(
            error, JITAI_ERROR_STORE, their_path, 0,
            "this was made with the method %s, and %s with %s. Choose one with --method.",
            method_name(theirs->method), our_path, method_name(ours->method));
    bool takes_rounds =
        ours->method != JITAI_METHOD_EVIDENCE && theirs->method != JITAI_METHOD_EVIDENCE;
    const struct {
        const char *name;
        bool settled;
    } settings[] = {
        {"iterations",
         options->iterations >= 0 || ours->iterations == theirs->iterations || !takes_rounds},
        {"pairs-per-iteration", options->pairs_per_iteration >= 0 ||
                                    ours->pairs_per_iteration == theirs->pairs_per_iteration},
        {"max-distance", options->max_distance >= 0 || ours->max_distance == theirs->max_distance},
        {"seeds", options->seeds || text_equal(ours->lists[LIST_SEEDS], theirs->lists[LIST_SEEDS])},
        {"synonyms",
         options->synonyms || text_equal(ours->lists[LIST_SYNONYMS], theirs->lists[LIST_SYNONYMS])},
        {"ignore",
         options->ignore || text_equal(ours->lists[LIST_IGNORE], theirs->lists[LIST_IGNORE])},
        {"codebook",
         options->codebook || text_equal(ours->lists[LIST_CODEBOOK], theirs->lists[LIST_CODEBOOK])},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (!settings[i].settled)
            return FAIL_AT(error, JITAI_ERROR_STORE, their_path, 0,
                           "this and %s were made with different --%s. Give --%s to choose.",
                           our_path, settings[i].name, settings[i].name);
    }
    return true;
}
