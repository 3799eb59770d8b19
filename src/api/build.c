/* The making of one knowledge base. */
#include "api/build.h"

#include "api/options.h"
#include "base/pipeline.h"
#include "mining/method.h"
#include "mining/typed.h"
#include "store/index_terms.h"
#include "store/provenance.h"
#include "store/quotes.h"
#include "store/results.h"
#include "store/runner.h"
#include "store/store.h"

/* Each thread has caches and batches of its own, so unless told otherwise no more run than fit. */
static unsigned threads_within_memory(const JitaiMineOptions *options)
{
    const uint64_t memory_per_thread = 192 << 20;
    uint64_t fitting = MAX(options->memory / memory_per_thread, 1);
    return options->threads ? options->threads : (unsigned)MIN(pipeline_threads(0), fitting);
}

Build *build_begin(JitaiAnalyzer *analyzer, const char *path, DraftKind kind,
                   const JitaiMineOptions *options, const JitaiObserver *observer,
                   JitaiError **error)
{
    Draft *draft = options_check(options, error) ? draft_begin(path, kind, observer, error) : NULL;
    if (!draft)
        return NULL;
    Build *build = g_new(Build, 1);
    *build = (Build){analyzer,
                     options,
                     {threads_within_memory(options), options->memory, draft->folder, observer},
                     .draft = draft,
                     .intake = intake_create(draft->database, options->repeats, observer)};
    return build;
}

void build_destroy(Build *build)
{
    if (!build)
        return;
    lexicon_destroy(build->lexicon);
    intake_destroy(build->intake);
    draft_destroy(build->draft);
    arena_free(&build->arena);
    g_free(build);
}

bool build_settle(Build *build, const Settings *inherited, JitaiError **error)
{
    if (!options_settle(build->options, inherited, &build->arena, &build->settings, error))
        return false;
    const char *paths[LIST_COUNT];
    options_list_paths(build->options, paths);
    g_autoptr(Worker) worker = worker_acquire(build->analyzer);
    build->lexicon = read_lexicon(worker, &build->settings, paths, error);
    return build->lexicon;
}

static bool rank_records(Build *build, JitaiError **error)
{
    Database *database = build->draft->database;
    g_autoptr(Ranking) ranking = ranking_create(&build->settings, build->lexicon);
    g_auto(LocalRunner) local = local_runner_create(database, &build->resources);
    Runner runner = local_runner(&local);
    g_auto(Indexer) indexer = {0};
    indexer_start(&indexer, &local, build->lexicon);
    const Method *method = method_of(&build->settings);
    if (!method->rank(ranking, &runner, error) || !terms_write(&local, error))
        return false;
    g_autoptr(Results) results = results_create(database, ranking);
    return local_runner_drain(&local, DATASET_PAIRS, results_add, results, error) &&
           results_write(results, method->most_pairs(ranking), build->resources.observer, error);
}

bool build_finish(Build *build, JitaiError **error)
{
    Database *database = build->draft->database;
    if (!rank_records(build, error) || !quotes_fetch(database, build->resources.observer, error))
        return false;
    store_set(database, "records", INTEGER(1));
    store_set(database, "rows",
              INTEGER(database_integer(database, "SELECT count(*) FROM documents")));
    store_set(database, "documents",
              INTEGER(database_integer(database, "SELECT count(*) FROM documents WHERE record")));
    store_set(database, "sentences",
              INTEGER(database_integer(database, "SELECT sum(sentences) FROM blocks")));
    return build_commit(build, error);
}

static void announce(Build *build)
{
    Database *database = build->draft->database;
    static const char *const units[] = {"documents", "sentences", "pairs"};
    g_autoptr(GString) message = g_string_new(database->name);
    Text count = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        count = store_setting(database, units[i], &build->arena);
        int length = (int)strlen(units[i]) - text_equal(count, TEXT("1"));
        g_string_append_printf(message, "%s %s %.*s", i ? "," : ":", count.data, length, units[i]);
    }
    observer_notice(
        build->resources.observer, "%s.%s", message->str,
        text_equal(count, TEXT("0"))
            ? " The text was read whole, but no pair was found: no two events in it are linked."
            : "");
}

bool build_commit(Build *build, JitaiError **error)
{
    Database *database = build->draft->database;
    store_set_settings(database, &build->settings);
    provenance_write(database, build->models, build->lacked_models);
    if (!index_build(database, error) || !draft_commit(build->draft, error))
        return false;
    announce(build);
    return true;
}
