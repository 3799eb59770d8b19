/* The making of one knowledge base. */
#include "api/build.h"

#include <inttypes.h>

#include "analysis/packing.h"
#include "api/options.h"
#include "base/pipeline.h"
#include "input/table/prose.h"
#include "mining/typed.h"
#include "store/quotes.h"
#include "store/results.h"
#include "store/runner.h"
#include "store/store.h"

static const struct {
    const char *setting;
    const char *noun;
} model_names[MODEL_COUNT] = {
    {"parser_model", "parser model (--parser)"},
    {"roles_model", "roles model (--roles)"},
    {"words_list", "list of words (--words)"},
};

/* Each thread has caches and batches of its own, so unless told otherwise no more run than fit. */
static unsigned threads_within_memory(const JitaiMineOptions *options)
{
    const uint64_t memory_per_thread = 192 << 20;
    uint64_t fitting = MAX(options->memory / memory_per_thread, 1);
    return options->threads ? options->threads : (unsigned)MIN(pipeline_threads(0), fitting);
}

Build *build_begin(JitaiAnalyzer *analyzer, const char *path, bool replace,
                   const JitaiMineOptions *options, const JitaiObserver *observer,
                   JitaiError **error)
{
    Draft *draft = options_check(options, error) ? draft_begin(path, replace, error) : NULL;
    if (!draft)
        return NULL;
    Build *build = g_new(Build, 1);
    *build = (Build){analyzer,
                     options,
                     {threads_within_memory(options), options->memory, draft->folder, observer},
                     .draft = draft,
                     .intake = intake_create(draft->database)};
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

static bool use_models(Build *build, const Text models[MODEL_COUNT], const char *origin,
                       JitaiError **error)
{
    for (int i = 0; i < MODEL_COUNT; i++) {
        if (build->origin && !text_equal(build->models[i], models[i]))
            return FAIL_AT(error, JITAI_ERROR_STORE, build->origin, 0,
                           "this was made with another %s than %s. Use the same one, or mine all "
                           "the text again.",
                           model_names[i].noun, origin);
        build->models[i] = models[i];
    }
    build->origin = build->origin ? build->origin : origin;
    return true;
}

bool build_use_analyzer(Build *build, JitaiError **error)
{
    const uint64_t checksums[MODEL_COUNT] = {
        syntax_model_parser_checksum(build->analyzer->syntax),
        role_model_checksum(build->analyzer->roles),
        syntax_model_words_checksum(build->analyzer->syntax),
    };
    Text models[MODEL_COUNT];
    for (int i = 0; i < MODEL_COUNT; i++) {
        g_autofree char *digits = g_strdup_printf("%016" PRIx64, checksums[i]);
        models[i] = arena_copy(&build->arena, text_of(digits));
    }
    return use_models(build, models, "this run", error);
}

typedef struct {
    Build *build;
    int64_t first_source; /* the others follow it */
    uint32_t source_count;
    const char *name; /* of the last source */
    bool has_japanese;
} Reading;

static bool take_source(void *context, const Source *source)
{
    Reading *reading = context;
    int64_t id = intake_source(reading->build->intake, source, reading->build->resources.observer);
    if (!id)
        return false;
    reading->first_source = id - reading->source_count++;
    reading->name = arena_copy(&reading->build->arena, text_of(source->name)).data;
    return true;
}

static bool is_new(void *context, const Document *document)
{
    Reading *reading = context;
    bool known = intake_has_row(reading->build->intake, document);
    reading->has_japanese |= known && has_japanese(document->text);
    return !known;
}

static bool take_block(void *context, void *batch, JitaiError **error)
{
    const PackedBlock *block = batch;
    const PackedDocument *documents = (const PackedDocument *)block->documents->data;
    Reading *reading = context;
    Intake *intake = reading->build->intake;
    for (uint32_t i = 0; i < block->documents->len; i++)
        intake_document(intake, reading->first_source + documents[i].source, documents[i].document);
    intake_block(intake, text_of_buffer(block->data), block->sentence_count);
    reading->has_japanese |= block->has_japanese;
    return database_check(reading->build->draft->database, error);
}

bool build_take_corpus(Build *build, JitaiCorpus *corpus, JitaiError **error)
{
    Reading reading = {build};
    CorpusJob job = packing_job(build->resources.threads, take_block, &reading);
    job.source = take_source;
    job.wants = is_new;
    if (!build_use_analyzer(build, error) ||
        !analyze_corpus(build->analyzer, corpus, &job, build->resources.observer, error) ||
        !intake_conclude(build->intake, build->resources.observer, error))
        return false;
    bool all_known = !reading.source_count && intake_document_count(build->intake);
    return reading.has_japanese || all_known ||
           FAIL_AT(error, JITAI_ERROR_INPUT, reading.source_count == 1 ? reading.name : NULL, 0,
                   "found no Japanese text. Check the input, --column and --encoding.");
}

bool build_take_base(Build *build, const char *path, JitaiError **error)
{
    g_autoptr(Database) base = store_open(path, error);
    if (!base)
        return false;
    Settings theirs = store_settings(base, &build->arena);
    Text models[MODEL_COUNT];
    for (int i = 0; i < MODEL_COUNT; i++)
        models[i] = store_setting(base, model_names[i].setting, &build->arena);
    bool has_records = text_equal(store_setting(base, "records", &build->arena), TEXT("1"));
    if (!database_check(base, error))
        return false;
    if (!has_records)
        return FAIL_AT(error, JITAI_ERROR_STORE, path, 0,
                       "this holds only the top pairs of a cluster's run, and no documents. "
                       "Mine the text again.");
    bool agreed = build->lexicon ? options_agree(build->options, &build->settings, build->origin,
                                                 &theirs, path, error)
                                 : build_settle(build, &theirs, error);
    return agreed && use_models(build, models, path, error) &&
           intake_base(build->intake, base, build->resources.observer, error);
}

static bool rank_records(Build *build, JitaiError **error)
{
    Database *database = build->draft->database;
    g_autoptr(Ranking) ranking = ranking_create(&build->settings, build->lexicon);
    g_auto(LocalRunner) local = local_runner_create(database, &build->resources);
    Runner runner = local_runner(&local);
    if (!ranking_count(ranking, &runner, error) || !ranking_score(ranking, &runner, error))
        return false;
    g_autoptr(Results) results = results_create(database, ranking);
    return local_runner_drain(&local, DATASET_PAIRS, results_add, results, error) &&
           results_write(results, ranking_most_pairs(ranking), build->resources.observer, error);
}

bool build_finish(Build *build, JitaiError **error)
{
    Database *database = build->draft->database;
    if (!rank_records(build, error) || !quotes_fetch(database, &build->resources, error))
        return false;
    store_set(database, "records", INTEGER(1));
    store_set(database, "rows", INTEGER(intake_document_count(build->intake)));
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
    store_set(database, "version", STRING(TEXT(JITAI_VERSION)));
    store_set_settings(database, &build->settings);
    for (int i = 0; i < MODEL_COUNT; i++)
        store_set(database, model_names[i].setting, STRING(build->models[i]));
    if (!index_build(database, build->lexicon, &build->resources, error) ||
        !draft_commit(build->draft, error))
        return false;
    announce(build);
    return true;
}
