/* Takes sentences through the stages, from text to deep cases, and holds the model of links. */
#pragma once

#include "events/extract.h"
#include "input/document.h"
#include "links/linker.h"
#include "records/own_models.h"
#include "roles/roles.h"
#include "syntax/parser.h"

struct JitaiAnalyzer {
    char *dictionary; /* its folder, if the user named one */
    SyntaxModel *syntax;
    RoleModel *roles;
    LinkModel *links;
    GAsyncQueue *idle_workers; /* kept between calls, for their warm caches */
};

/* Takes the link model over, also when it fails. */
JitaiAnalyzer *analyzer_create(const JitaiAnalyzerOptions *options, LinkModel *links,
                               JitaiError **error);

OwnModels analyzer_own_models(const JitaiAnalyzer *analyzer);

/* Frees the idle workers, and so their caches. */
void analyzer_drop_workers(JitaiAnalyzer *analyzer);

/* All that one thread needs to analyse sentences. */
typedef struct {
    JitaiAnalyzer *analyzer;
    Parser *parser;
    Extractor *extractor;
    RoleLabeller *labeller;
    Linker *linker;
    Arena arena;
} Worker;

Worker *worker_acquire(JitaiAnalyzer *analyzer);
void worker_release(Worker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worker, worker_release)

/* Its caches grow with the text's vocabulary. Gives the worker back, or once they have passed
 * `cache_bytes`, a new one in its place. */
Worker *worker_within(Worker *worker, uint64_t cache_bytes);

typedef enum {
    DEPTH_WORDS,
    DEPTH_TREES,
    DEPTH_EVENTS,
    DEPTH_ROLES,
} Depth;

/* Analyses `text`, or `tree` unless that is NULL. The results last until the worker's next call. */
bool worker_analyze(Worker *worker, Text text, const GivenTree *tree, Depth depth,
                    Sentence *sentence, EventList *events, JitaiError **error);

typedef struct {
    Text text;
    const GivenTree *tree;
    Sentence sentence;
    EventList events;
} Passage;

/* While `at` is worked on, starts loading what the stages have made of the next passages. */
void passages_prefetch(const Passage *at, const Passage *end);

/* The same for many sentences, and faster. Returns `count`, or the index of one that failed. */
size_t worker_analyze_all(Worker *worker, Passage *passages, size_t count, Depth depth,
                          JitaiError **error);
