/* Takes a corpus through the analyzer in batches, on several threads. */
#pragma once

#include "analysis/analyzer.h"
#include "input/corpus.h"

/* What to do with the sentences of a corpus. Documents travel in batches: a batch is filled on any
 * thread, and finished on the caller's in the order of the corpus. */
typedef struct {
    Depth depth;
    unsigned threads;
    uint64_t cache_bytes; /* for each thread; 0 for no limit */
    /* As in CorpusHandler; may be NULL. */
    bool (*source)(void *context, const Source *source);
    /* Whether to take a document, asked on the caller's thread as it is read; may be NULL. */
    bool (*wants)(void *context, const Document *document);
    void *(*create_batch)(void *context);
    /* May be NULL. `source` counts the sources taken, from 0. */
    void (*document)(void *batch, uint32_t source, const Document *document);
    /* `index` counts within the document. May be NULL. */
    void (*sentence)(void *batch, Worker *worker, const Document *document, uint32_t index,
                     const Sentence *sentence, const EventList *events);
    /* After the document's last sentence; it needs DEPTH_EVENTS. NULL looks for no links. */
    void (*story)(void *batch, const Document *document, const Story *story);
    bool only_links; /* the story has only the told links and their sides, and no measures */
    /* After the batch's last sentence, still on its thread; may be NULL. */
    void (*close_batch)(void *batch);
    bool (*finish_batch)(void *context, void *batch, JitaiError **error);
    void (*destroy_batch)(void *batch);
    void *context;
} CorpusJob;

/* Streams documents to a handler, as corpus_read does. */
typedef bool DocumentFeed(void *from, const CorpusHandler *handler, const JitaiObserver *observer,
                          JitaiError **error);

bool analyze_feed(JitaiAnalyzer *analyzer, DocumentFeed *feed, void *from, const CorpusJob *job,
                  const JitaiObserver *observer, JitaiError **error);
bool analyze_corpus(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const CorpusJob *job,
                    const JitaiObserver *observer, JitaiError **error);
