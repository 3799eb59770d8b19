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
    WAVE_SENTENCES = 3072,
    WAVE_BYTES = (MOST_BATCHES + 1) * BATCH_BYTES,
};

typedef struct {
    uint32_t source;
    Document document;
    void *batch;
} Row;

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
} Run;

static Load *create_load(const CorpusJob *job)
{
    Load *load = g_new0(Load, 1);
    load->rows = g_array_new(FALSE, FALSE, sizeof(Row));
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

/* Sentences that go through the stages together, and where each came from. */
typedef struct {
    Passage passages[WAVE_SENTENCES];
    const Row *rows[WAVE_SENTENCES];
    uint32_t indices[WAVE_SENTENCES];
    size_t count;
    size_t bytes;
    const Row *unannounced; /* the first row that the job has not been told of */
} Wave;

static void announce_rows(const CorpusJob *job, Wave *wave, const Row *end)
{
    for (; wave->unannounced < end; wave->unannounced++) {
        if (job->document)
            job->document(wave->unannounced->batch, wave->unannounced->source,
                          &wave->unannounced->document);
    }
}

static bool analyze_wave(Worker *worker, const CorpusJob *job, Wave *wave, JitaiError **error)
{
    JitaiError *cause = NULL;
    size_t done = worker_analyze_all(worker, wave->passages, wave->count, job->depth, &cause);
    if (done < wave->count) {
        error_set(error, cause->kind, wave->rows[done]->document.name.data, 0, "%s",
                  cause->message);
        jitai_error_destroy(cause);
        return false;
    }
    for (size_t i = 0; i < wave->count; i++) {
        passages_prefetch(wave->passages + i, wave->passages + wave->count);
        announce_rows(job, wave, wave->rows[i] + 1);
        job->sentence(wave->rows[i]->batch, worker, &wave->rows[i]->document, wave->indices[i],
                      &wave->passages[i].sentence, &wave->passages[i].events);
    }
    wave->count = wave->bytes = 0;
    return true;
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
    Run *run = context;
    Load *load = pointer;
    if (!run->workers[thread])
        run->workers[thread] = worker_acquire(run->analyzer);
    const Row *rows = (const Row *)load->rows->data;
    Wave *wave = ARENA_NEW(&load->arena, Wave, 1);
    wave->count = wave->bytes = 0;
    wave->unannounced = rows;
    for (const Row *row = rows; row < rows + load->rows->len; row++) {
        const Document *document = &row->document;
        const GivenTree *trees = document->trees;
        SentenceList list = {.count = document->tree_count};
        if (!trees)
            list = split_parts(document, &load->arena);
        for (uint32_t i = 0; i < list.count; i++) {
            wave->passages[wave->count] =
                trees ? (Passage){trees[i].text, &trees[i]} : (Passage){list.sentences[i], NULL};
            wave->rows[wave->count] = row;
            wave->indices[wave->count] = i;
            wave->bytes += wave->passages[wave->count++].text.size;
            if ((wave->count == WAVE_SENTENCES || wave->bytes > WAVE_BYTES) &&
                !analyze_wave(run->workers[thread], run->job, wave, error))
                return false;
        }
    }
    if (!analyze_wave(run->workers[thread], run->job, wave, error))
        return false;
    announce_rows(run->job, wave, rows + load->rows->len);
    for (guint i = 0; run->job->close_batch && i < load->batches->len; i++)
        run->job->close_batch(load->batches->pdata[i]);
    return true;
}

static bool finish_load(void *context, void *pointer, JitaiError **error)
{
    const Run *run = context;
    const Load *load = pointer;
    for (guint i = 0; i < load->batches->len; i++) {
        if (!run->job->finish_batch(run->job->context, load->batches->pdata[i], error))
            return false;
    }
    return true;
}

static bool take_source(void *context, const Source *source)
{
    Run *run = context;
    bool wanted = !run->job->source || run->job->source(run->job->context, source);
    run->source_count += wanted;
    return wanted;
}

static bool submit_load(Run *run, JitaiError **error)
{
    run->load_size = MIN(run->load_size + 1, MOST_BATCHES);
    return !run->filling || pipeline_submit(run->pipeline, g_steal_pointer(&run->filling), error);
}

static bool take_document(void *context, const Document *document, JitaiError **error)
{
    Run *run = context;
    if (run->job->wants && !run->job->wants(run->job->context, document))
        return true;
    Load *load = run->filling = run->filling ? run->filling : create_load(run->job);
    if (!load->room) {
        g_ptr_array_add(load->batches, run->job->create_batch(run->job->context));
        load->room = BATCH_BYTES;
    }
    Row row = {run->source_count - 1, document_copy(document, &load->arena),
               load->batches->pdata[load->batches->len - 1]};
    g_array_append_val(load->rows, row);
    load->room -= MIN(load->room, document->text.size + DOCUMENT_OVERHEAD);
    return load->room || load->batches->len < run->load_size || submit_load(run, error);
}

bool analyze_feed(JitaiAnalyzer *analyzer, DocumentFeed *feed, void *from, const CorpusJob *job,
                  const JitaiObserver *observer, JitaiError **error)
{
    unsigned threads = pipeline_threads(job->threads);
    Run run = {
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
