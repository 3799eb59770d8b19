/* Takes a corpus through the analyzer in batches, on several threads. */
#include "analysis/batches.h"

#include "base/pipeline.h"
#include "text/split.h"

/* A batch becomes a block of the knowledge base: large enough to compress well, and small enough
 * that a query unpacks one for each evidence sentence without delay. A thread takes a load of
 * several, so that a stage has many sentences to repay the loading of its tables into the cache. */
enum {
    BATCH_BYTES = 48 << 10,
    DOCUMENT_OVERHEAD = 32,
    MOST_BATCHES = 6,
    STRETCH_SENTENCES = 1024,
    STRETCH_BYTES = 2 * BATCH_BYTES,
    WAVE_SENTENCES = 3072,
    WAVE_BYTES = (MOST_BATCHES + 1) * BATCH_BYTES,
};

typedef struct {
    uint32_t source;
    Document document;
    void *batch;
} LoadedDocument;

typedef struct {
    Arena arena;
    GArray *rows;
    GPtrArray *batches;
    size_t room; /* the bytes that the last batch may still take */
} Load;

typedef struct {
    JitaiAnalyzer *analyzer;
    const CorpusJob *job;
    Pipeline *pipeline;
    Worker **workers; /* one for each thread, acquired on first use */
    Load *filling;
    uint32_t load_size; /* in batches; it grows from 1, so that a small corpus is shared out too */
    uint32_t source_count;
} BatchRun;

static Load *create_load(const CorpusJob *job)
{
    Load *load = g_new0(Load, 1);
    load->rows = g_array_new(FALSE, FALSE, sizeof(LoadedDocument));
    load->batches = g_ptr_array_new_with_free_func(job->destroy_batch);
    return load;
}

static void destroy_load(void *pointer)
{
    Load *load = pointer;
    g_ptr_array_unref(load->batches);
    g_array_unref(load->rows);
    arena_free(&load->arena);
    g_free(load);
}

/* Sentences of one document. A long document has several, whose bounds depend on it alone. */
typedef struct {
    const LoadedDocument *row;
    uint32_t first; /* among the document's sentences */
    uint32_t count;
    bool closes; /* it is the document's last */
} Stretch;

/* Sentences that go through the stages together. */
typedef struct {
    Passage passages[WAVE_SENTENCES + STRETCH_SENTENCES];
    Stretch stretches[WAVE_SENTENCES];
    size_t count;
    size_t stretch_count;
    size_t bytes;
} Wave;

static void link_stretch(Linker *linker, const Stretch *stretch, const Passage *passages,
                         bool only_links)
{
    const Document *document = &stretch->row->document;
    const Part *part = document->parts;
    for (uint32_t i = 0; i < stretch->count; i++) {
        uint32_t offset = (uint32_t)(passages[i].text.data - document->text.data);
        const Part *own = part_at(document->parts, document->part_count, offset);
        if (own != part)
            linker_break(linker);
        part = own;
        /* What was done about it is no part of what happened. */
        if (only_links && part->role == PART_MEASURE)
            continue;
        linker_add(linker, (SceneSentence){&passages[i].sentence, &passages[i].events,
                                           stretch->first + i, offset});
    }
    linker_break(linker);
}

static void deliver_stretch(Worker *worker, const CorpusJob *job, const Stretch *stretch,
                            const Passage *passages)
{
    const LoadedDocument *row = stretch->row;
    if (job->document && !stretch->first)
        job->document(row->batch, row->source, &row->document);
    for (uint32_t i = 0; job->sentence && i < stretch->count; i++) {
        job->sentence(row->batch, worker, &row->document, stretch->first + i, &passages[i].sentence,
                      &passages[i].events);
    }
    if (!job->story)
        return;
    if (!stretch->first)
        linker_begin(worker->linker, job->only_links);
    link_stretch(worker->linker, stretch, passages, job->only_links);
    if (stretch->closes) {
        Story story = linker_finish(worker->linker);
        job->story(row->batch, &row->document, &story);
    }
}

static bool analyze_wave(Worker *worker, const CorpusJob *job, Wave *wave, JitaiError **error)
{
    JitaiError *cause = NULL;
    size_t done = worker_analyze_all(worker, wave->passages, wave->count, job->depth, &cause);
    const Stretch *stretch = wave->stretches;
    if (done < wave->count) {
        for (; done >= stretch->count; stretch++)
            done -= stretch->count;
        error_set(error, cause->kind, stretch->row->document.name.data, 0, "%s", cause->message);
        jitai_error_destroy(cause);
        return false;
    }
    for (const Passage *at = wave->passages; stretch < wave->stretches + wave->stretch_count;
         at += stretch++->count) {
        for (uint32_t i = 0; i < stretch->count; i++)
            passages_prefetch(at + i, wave->passages + wave->count);
        deliver_stretch(worker, job, stretch, at);
    }
    wave->count = wave->stretch_count = wave->bytes = 0;
    return true;
}

/* Takes the next stretch of a row, from sentence `first`; returns where it ends. */
static uint32_t add_stretch(Wave *wave, const LoadedDocument *row, SentenceList list,
                            uint32_t first)
{
    const GivenTree *trees = row->document.trees;
    uint32_t end = first;
    size_t bytes = 0;
    for (; end < list.count && end - first < STRETCH_SENTENCES && bytes < STRETCH_BYTES; end++) {
        Passage *passage = &wave->passages[wave->count++];
        *passage = trees ? (Passage){trees[end].text, &trees[end]} : (Passage){list.sentences[end]};
        bytes += passage->text.size;
    }
    wave->stretches[wave->stretch_count++] = (Stretch){row, first, end - first, end == list.count};
    wave->bytes += bytes;
    return end;
}

static bool is_full(const Wave *wave)
{
    return MAX(wave->count, wave->stretch_count) >= WAVE_SENTENCES || wave->bytes > WAVE_BYTES;
}

/* Each part is split alone, so that no sentence runs from one cell into the next. */
static SentenceList split_parts(const Document *document, Arena *arena)
{
    if (document->part_count == 1)
        return split_sentences(part_slice(document->parts, document->text), document->by_line,
                               arena);
    SentenceList *lists = ARENA_NEW(arena, SentenceList, document->part_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < document->part_count; i++) {
        Text text = part_slice(&document->parts[i], document->text);
        lists[i] = split_sentences(text, document->by_line, arena);
        count += lists[i].count;
    }
    Text *sentences = ARENA_NEW(arena, Text, count);
    for (uint32_t i = 0, at = 0; i < document->part_count; i++) {
        for (uint32_t k = 0; k < lists[i].count; k++)
            sentences[at++] = lists[i].sentences[k];
    }
    return (SentenceList){sentences, count};
}

static bool analyze_load(void *context, unsigned thread, void *pointer, JitaiError **error)
{
    BatchRun *run = context;
    Load *load = pointer;
    if (!run->workers[thread])
        run->workers[thread] = worker_acquire(run->analyzer);
    if (run->job->cache_bytes)
        run->workers[thread] = worker_within(run->workers[thread], run->job->cache_bytes);
    const LoadedDocument *rows = (const LoadedDocument *)load->rows->data;
    Wave *wave = ARENA_NEW(&load->arena, Wave, 1);
    wave->count = wave->stretch_count = wave->bytes = 0;
    for (const LoadedDocument *row = rows; row < rows + load->rows->len; row++) {
        const Document *document = &row->document;
        SentenceList list = {.count = document->tree_count};
        if (!document->trees)
            list = split_parts(document, &load->arena);
        uint32_t next = 0;
        do {
            next = add_stretch(wave, row, list, next);
            if (is_full(wave) && !analyze_wave(run->workers[thread], run->job, wave, error))
                return false;
        } while (next < list.count);
    }
    if (!analyze_wave(run->workers[thread], run->job, wave, error))
        return false;
    for (guint i = 0; run->job->close_batch && i < load->batches->len; i++)
        run->job->close_batch(load->batches->pdata[i]);
    return true;
}

static bool finish_load(void *context, void *pointer, JitaiError **error)
{
    const BatchRun *run = context;
    const Load *load = pointer;
    for (guint i = 0; i < load->batches->len; i++) {
        if (!run->job->finish_batch(run->job->context, load->batches->pdata[i], error))
            return false;
    }
    return true;
}

static bool take_source(void *context, const Source *source)
{
    BatchRun *run = context;
    bool wanted = !run->job->source || run->job->source(run->job->context, source);
    run->source_count += wanted;
    return wanted;
}

static bool submit_load(BatchRun *run, JitaiError **error)
{
    run->load_size = MIN(run->load_size + 1, MOST_BATCHES);
    return !run->filling || pipeline_submit(run->pipeline, g_steal_pointer(&run->filling), error);
}

static bool take_document(void *context, const Document *document, JitaiError **error)
{
    BatchRun *run = context;
    if (run->job->wants && !run->job->wants(run->job->context, document))
        return true;
    Load *load = run->filling = run->filling ? run->filling : create_load(run->job);
    if (!load->room) {
        g_ptr_array_add(load->batches, run->job->create_batch(run->job->context));
        load->room = BATCH_BYTES;
    }
    LoadedDocument row = {run->source_count - 1, document_copy(document, &load->arena),
                          load->batches->pdata[load->batches->len - 1]};
    g_array_append_val(load->rows, row);
    load->room -= MIN(load->room, document->text.size + DOCUMENT_OVERHEAD);
    return load->room || load->batches->len < run->load_size || submit_load(run, error);
}

bool analyze_feed(JitaiAnalyzer *analyzer, DocumentFeed *feed, void *from, const CorpusJob *job,
                  const JitaiObserver *observer, JitaiError **error)
{
    unsigned threads = pipeline_threads(job->threads);
    BatchRun run = {
        .analyzer = analyzer, .job = job, .load_size = 1, .workers = g_new0(Worker *, threads)};
    run.pipeline =
        pipeline_create(threads, (PipelineSteps){analyze_load, finish_load, destroy_load, &run});
    CorpusHandler handler = {take_source, take_document, &run};
    bool done = feed(from, &handler, observer, error) && submit_load(&run, error) &&
                pipeline_drain(run.pipeline, error);
    pipeline_destroy(run.pipeline);
    g_clear_pointer(&run.filling, destroy_load);
    for (unsigned i = 0; i < threads; i++)
        g_clear_pointer(&run.workers[i], worker_release);
    g_free(run.workers);
    return done;
}

static bool feed_corpus(void *corpus, const CorpusHandler *handler, const JitaiObserver *observer,
                        JitaiError **error)
{
    return corpus_read(corpus, handler, observer, error);
}

bool analyze_corpus(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const CorpusJob *job,
                    const JitaiObserver *observer, JitaiError **error)
{
    return analyze_feed(analyzer, feed_corpus, corpus, job, observer, error);
}
