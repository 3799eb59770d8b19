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
    DraftFile *draft =
        options_check(options, error) ? draft_begin(path, kind, observer, error) : NULL;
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
    analyzer_drop_workers(build->analyzer);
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

static uint64_t stored_count(Build *build, const char *name)
{
    return g_ascii_strtoull(store_setting(build->draft->database, name, &build->arena).data, NULL,
                            10);
}

static void announce(Build *build)
{
    uint64_t documents = stored_count(build, "documents");
    uint64_t sentences = stored_count(build, "sentences");
    uint64_t pairs = stored_count(build, "pairs");
    g_autoptr(GString) counts = g_string_new(NULL);
    g_string_append_printf(
        counts, translate_plural("%" PRIu64 " document, ", "%" PRIu64 " documents, ", documents),
        documents);
    g_string_append_printf(
        counts, translate_plural("%" PRIu64 " sentence, ", "%" PRIu64 " sentences, ", sentences),
        sentences);
    g_string_append_printf(
        counts, translate_plural("%" PRIu64 " pair.", "%" PRIu64 " pairs.", pairs), pairs);
    observer_notice(build->resources.observer, "%s: %s%s", build->draft->database->name,
                    counts->str,
                    pairs ? ""
                          : translate(" The text was read whole, but no pair was found: no two "
                                      "events in it are linked."));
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
