/* The analyzer's models, and the workers that take a sentence through them. */
#include "analysis/analyzer.h"

#include "base/prefetch.h"
#include "records/kept_trees.h"
#include "syntax/scout.h"

enum {
    CACHED_BYTES_PER_ENTRY = 1024, /* in all the stages together, about */
};

static void worker_destroy(void *pointer)
{
    Worker *worker = pointer;
    linker_destroy(worker->linker);
    role_labeller_destroy(worker->labeller);
    extractor_destroy(worker->extractor);
    parser_destroy(worker->parser);
    arena_free(&worker->arena);
    g_free(worker);
}

JitaiAnalyzer *analyzer_create(const JitaiAnalyzerOptions *options, LinkModel *links,
                               JitaiError **error)
{
    JitaiAnalyzer *analyzer = g_new0(JitaiAnalyzer, 1);
    analyzer->idle_workers = g_async_queue_new_full(worker_destroy);
    analyzer->dictionary = g_strdup(options->dictionary);
    analyzer->syntax = syntax_model_open(options, error);
    analyzer->roles = analyzer->syntax ? role_model_open(options->roles, error) : NULL;
    analyzer->links = links;
    if (!analyzer->roles)
        g_clear_pointer(&analyzer, jitai_analyzer_destroy);
    return analyzer;
}

JitaiAnalyzer *jitai_analyzer_create(const JitaiAnalyzerOptions *options, JitaiError **error)
{
    LinkModel *links = link_model_open(NULL, error);
    return links ? analyzer_create(options, links, error) : NULL;
}

void jitai_analyzer_destroy(JitaiAnalyzer *analyzer)
{
    if (!analyzer)
        return;
    g_async_queue_unref(analyzer->idle_workers);
    link_model_close(analyzer->links);
    g_clear_pointer(&analyzer->roles, role_model_close);
    g_clear_pointer(&analyzer->syntax, syntax_model_close);
    g_free(analyzer->dictionary);
    g_free(analyzer);
}

OwnModels analyzer_own_models(const JitaiAnalyzer *analyzer)
{
    return (OwnModels){{
        [MODEL_PARSER] = syntax_model_parser_checksum(analyzer->syntax),
        [MODEL_ROLES] = role_model_checksum(analyzer->roles),
        [MODEL_WORDS] = syntax_model_words_checksum(analyzer->syntax),
    }};
}

void analyzer_drop_workers(JitaiAnalyzer *analyzer)
{
    for (Worker *worker; (worker = g_async_queue_try_pop(analyzer->idle_workers));)
        worker_destroy(worker);
}

static Worker *worker_create(JitaiAnalyzer *analyzer)
{
    Worker *worker = g_new0(Worker, 1);
    worker->analyzer = analyzer;
    worker->parser = parser_create(analyzer->syntax);
    worker->extractor = extractor_create();
    worker->labeller = role_labeller_create(analyzer->roles);
    worker->linker = linker_create(analyzer->links);
    return worker;
}

Worker *worker_acquire(JitaiAnalyzer *analyzer)
{
    Worker *worker = g_async_queue_try_pop(analyzer->idle_workers);
    return worker ? worker : worker_create(analyzer);
}

Worker *worker_within(Worker *worker, uint64_t cache_bytes)
{
    if (parser_entry_count(worker->parser) <= cache_bytes / CACHED_BYTES_PER_ENTRY)
        return worker;
    JitaiAnalyzer *analyzer = worker->analyzer;
    worker_destroy(worker);
    return worker_create(analyzer);
}

void worker_release(Worker *worker)
{
    g_async_queue_push_front(worker->analyzer->idle_workers, worker);
}

void passages_prefetch(const Passage *at, const Passage *end)
{
    if (end - at > 2) {
        const Sentence *sentence = &at[2].sentence;
        const EventList *events = &at[2].events;
        PREFETCH(sentence->morphemes, sentence->morpheme_count);
        PREFETCH(sentence->bunsetsu, sentence->bunsetsu_count);
        PREFETCH(events->events, events->count);
        PREFETCH(events->nouns, events->nouns ? sentence->bunsetsu_count : 0);
    }
    if (end - at > 1) {
        const Sentence *sentence = &at[1].sentence;
        const EventList *events = &at[1].events;
        for (uint32_t i = 0; i < sentence->morpheme_count; i++)
            prefetch_line(sentence->morphemes[i].entry);
        for (uint32_t i = 0; i < events->count; i++)
            PREFETCH(events->events[i].arguments, events->events[i].argument_count);
    }
}

/* Sends the scout through as many passages as it takes, one at least. Returns where they end. */
static const Passage *scout_passages(const Worker *worker, const Passage *at, const Passage *end)
{
    char joined[SCOUTED_BYTES];
    size_t size = 0;
    for (; at < end && (!size || size + at->text.size <= sizeof joined); at++) {
        size_t taken = MIN(at->text.size, sizeof joined);
        if (taken)
            memcpy(joined + size, at->text.data, taken);
        size += taken;
    }
    syntax_model_scout(worker->analyzer->syntax, (Text){joined, size});
    return at;
}

/* Each stage has tables of its own that fill the processor's cache, so it takes all the sentences
 * before the next stage starts. */
size_t worker_analyze_all(Worker *worker, Passage *passages, size_t count, Depth depth,
                          JitaiError **error)
{
    Arena *arena = &worker->arena;
    arena_reset(arena);
    Passage *const end = passages + count;
    const Passage *scouted = passages;
    for (Passage *at = passages; at < end; at++) {
        if (at == scouted)
            scouted = scout_passages(worker, at, end);
        at->events = (EventList){0};
        if (!(at->tree ? parser_adopt(worker->parser, at->tree, arena, &at->sentence, error)
                       : parser_tag(worker->parser, at->text, arena, &at->sentence, error)))
            return (size_t)(at - passages);
    }
    for (Passage *at = passages; at < end && depth >= DEPTH_TREES; at++) {
        passages_prefetch(at, end);
        if (!at->tree)
            parser_chunk(worker->parser, arena, &at->sentence);
    }
    for (Passage *at = passages; at < end && depth >= DEPTH_TREES; at++) {
        passages_prefetch(at, end);
        if (!at->tree)
            parser_attach(worker->parser, arena, &at->sentence);
    }
    for (Passage *at = passages; at < end && depth >= DEPTH_EVENTS; at++) {
        passages_prefetch(at, end);
        at->events = extract_events(worker->extractor, &at->sentence, arena);
    }
    for (Passage *at = passages; at < end && depth >= DEPTH_ROLES; at++) {
        passages_prefetch(at, end);
        roles_assign(worker->labeller, &at->sentence, &at->events);
        if (at->tree && at->tree->marks.size)
            marks_restore(at->tree->marks, &at->sentence, &at->events, arena);
    }
    return count;
}

bool worker_analyze(Worker *worker, Text text, const GivenTree *tree, Depth depth,
                    Sentence *sentence, EventList *events, JitaiError **error)
{
    Passage passage = {text, tree};
    bool done = worker_analyze_all(worker, &passage, 1, depth, error);
    *sentence = passage.sentence;
    *events = passage.events;
    return done;
}
