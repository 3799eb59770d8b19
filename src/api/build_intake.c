/* Takes a corpus, or a base of any version, into a knowledge base that is being made. */
#include "api/build.h"

#include "api/options.h"
#include "input/table/prose.h"
#include "store/provenance.h"
#include "store/store.h"
#include "store/upgrade/format_1.h"
#include "store/upgrade/replay.h"
#include "store/upgrade/top_pairs.h"

static const struct {
    const char *option;
    const char *noun;
} model_names[MODEL_COUNT] = {
    [MODEL_PARSER] = {"--parser", N_("parser model")},
    [MODEL_ROLES] = {"--roles", N_("roles model")},
    [MODEL_WORDS] = {"--words", N_("list of words")},
};

static bool use_models(Build *build, OwnModels models, const char *origin, JitaiError **error)
{
    for (ModelOption i = 0; build->origin && i < MODEL_COUNT; i++) {
        if (build->models.checksums[i] != models.checksums[i])
            return FAIL_AT(error, JITAI_ERROR_STORE, origin, 0,
                           "this was made with another %s (%s) than %s. Use the same one, or mine "
                           "all the text again.",
                           translate(model_names[i].noun), model_names[i].option, build->origin);
    }
    build->models = models;
    build->origin = build->origin ? build->origin : origin;
    return true;
}

bool build_use_analyzer(Build *build, JitaiError **error)
{
    return use_models(build, analyzer_own_models(build->analyzer), translate("this run"), error);
}

/* The threads' caches share a sixteenth of the memory, but each has room for the common words. */
static CorpusJob job_for(const Build *build, bool (*take)(void *, void *, JitaiError **),
                         void *context)
{
    const uint64_t least_cache = 24 << 20;
    const Resources *resources = &build->resources;
    CorpusJob job = packing_job(resources->threads, take, context);
    job.cache_bytes = MAX(resources->memory / 16 / resources->threads, least_cache);
    return job;
}

/* ---- A corpus ---- */

typedef struct {
    Build *build;
    uint32_t source_count;
    uint32_t skipped_count;
    const char *name; /* of the last source */
    bool has_japanese;
} CorpusIntake;

static bool take_source(void *context, const Source *source)
{
    CorpusIntake *corpus = context;
    bool taken = intake_source(corpus->build->intake, source);
    corpus->source_count += taken;
    corpus->skipped_count += !taken;
    corpus->name = arena_copy(&corpus->build->arena, text_of(source->name)).data;
    return taken;
}

static bool admit(void *context, const Document *document)
{
    CorpusIntake *corpus = context;
    corpus->has_japanese = corpus->has_japanese || has_japanese(document->text);
    return intake_admit(corpus->build->intake, document);
}

static bool take_rows(void *context, void *block, JitaiError **error)
{
    return intake_rows(((CorpusIntake *)context)->build->intake, block, error);
}

bool build_take_corpus(Build *build, JitaiCorpus *corpus, JitaiError **error)
{
    CorpusIntake taken = {build};
    CorpusJob job = job_for(build, take_rows, &taken);
    job.source = take_source;
    job.wants = admit;
    if (!analyze_corpus(build->analyzer, corpus, &job, build->resources.observer, error))
        return false;
    bool all_known = !taken.source_count && taken.skipped_count;
    return taken.has_japanese || all_known ||
           FAIL_AT(error, JITAI_ERROR_INPUT, taken.source_count == 1 ? taken.name : NULL, 0,
                   "found no Japanese text. Check the input, --column and --encoding.");
}

/* ---- A base ---- */

static void announce_upgrade(const Build *build, const char *path, OwnModels lacking)
{
    g_autoptr(GString) options = g_string_new("");
    for (ModelOption i = 0; i < MODEL_COUNT; i++) {
        if (lacking.checksums[i])
            g_string_append_printf(options, " %s FILE", model_names[i].option);
    }
    g_autofree char *advice = g_strdup_printf(
        translate(" What your own models and words found is kept. To have them read it afresh, run "
                  "`jitai rank %s%s`."),
        path, options->str);
    observer_notice(build->draft->observer,
                    "%s: bringing it up to this version of jitai, from its stored text.%s", path,
                    options->len ? advice : "");
}

static bool take_block(void *intake, void *block, JitaiError **error)
{
    return intake_block(intake, block, error);
}

/* With other models than the base's at hand, the built-in ones fill in around its kept trees. */
static bool analyze_again(Build *build, Database *base, OwnModels models, JitaiError **error)
{
    OwnModels at_hand = analyzer_own_models(build->analyzer);
    bool fitting = own_models_equal(at_hand, models);
    JitaiAnalyzer *plain = NULL;
    if (!fitting && own_models_any(at_hand) &&
        !(plain =
              jitai_analyzer_create(&(JitaiAnalyzerOptions){build->analyzer->dictionary}, error)))
        return false;
    Replay replay = {base};
    if (!fitting)
        replay.lacking = models;
    build->upgraded = true;
    build->lacked_models |= own_models_any(replay.lacking);
    announce_upgrade(build, base->name, replay.lacking);
    CorpusJob job = job_for(build, take_block, build->intake);
    bool done = analyze_feed(plain ? plain : build->analyzer, replay_read, &replay, &job,
                             build->resources.observer, error);
    jitai_analyzer_destroy(plain);
    return done;
}

static bool take_settings(Build *build, Database *base, Provenance *provenance, JitaiError **error)
{
    Settings theirs = store_settings(base, &build->arena);
    *provenance = provenance_read(base);
    const char *path = arena_copy(&build->arena, text_of(base->name)).data;
    return database_check(base, error) &&
           (build->lexicon ? options_agree(build->options, &build->settings, build->origin, &theirs,
                                           path, error)
                           : build_settle(build, &theirs, error)) &&
           use_models(build, provenance->models, path, error);
}

bool build_take_base(Build *build, const char *path, JitaiError **error)
{
    g_autoptr(Database) base = store_open(path, error);
    Provenance provenance;
    if (!base || !take_settings(build, base, &provenance, error))
        return false;
    if (!store_has_records(base))
        return FAIL_AT(error, JITAI_ERROR_STORE, path, 0,
                       "this holds only the top pairs of a cluster's run, and no documents. "
                       "Mine the text again.");
    if (store_format(base) == 1)
        format_1_complete_sources(base);
    if (!intake_begin_base(build->intake, base, error))
        return false;
    bool stale = provenance_is_stale(&provenance, analyzer_own_models(build->analyzer));
    build->lacked_models |= !stale && provenance.lacked_models;
    return (stale ? analyze_again(build, base, provenance.models, error)
                  : intake_copy_blocks(build->intake, base, error)) &&
           intake_end_base(build->intake, error);
}

bool build_carry_top_pairs(Build *build, const char *path, JitaiError **error)
{
    g_autoptr(Database) base = store_open(path, error);
    Provenance provenance;
    if (!base || !take_settings(build, base, &provenance, error))
        return false;
    observer_notice(
        build->draft->observer,
        "%s: bringing it up to this version of jitai. Its pairs stay as they are, since "
        "a cluster's base has no text: for new ones, mine the text again.",
        path);
    g_autoptr(Worker) worker = worker_acquire(build->analyzer);
    if (!top_pairs_carry(base, build->draft->database, worker, &build->settings, error))
        return false;
    g_clear_pointer(&base, database_close);
    return build_commit(build, error);
}
