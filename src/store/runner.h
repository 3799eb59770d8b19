/* Runs the steps of a ranking on this machine: on threads, over a knowledge base's blocks, with
 * what does not fit in memory spilled to disk. */
#pragma once

#include "mining/ranking.h"
#include "store/database.h"

/* What a long job may use. */
typedef struct {
    unsigned threads;
    uint64_t memory;    /* bytes, before spilling to disk */
    const char *folder; /* where to spill */
    const JitaiObserver *observer;
} Resources;

/* Work that rides on the first step that reads the blocks, so that they are unpacked only once. */
typedef struct {
    /* These three run on any thread, for some consecutive blocks. `close` frees the piece. */
    void *(*open)(void *context);
    BlockVisitor *visit;
    void (*close)(void *piece, GString *rows, GString *result);
    void (*absorb)(void *context, Text result); /* results come in the order of the blocks */
    void *context;
    Dataset output;
} Rider;

typedef struct {
    Database *database;
    Resources resources;
    uint32_t partition_count;
    Shuffle *datasets[DATASET_COUNT];
    const Rider *rider; /* may be NULL, and is once it has ridden */
} LocalRunner;

LocalRunner local_runner_create(Database *database, const Resources *resources);
void local_runner_free(LocalRunner *local);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LocalRunner, local_runner_free)

Runner local_runner(LocalRunner *local);

/* Hands a finished dataset over piece by piece, and drops it. */
bool local_runner_drain(LocalRunner *local, Dataset dataset, void (*take)(void *context, Text rows),
                        void *context, JitaiError **error);
