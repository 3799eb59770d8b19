/* The page with the answers to its main questions in it, to be read offline. */
#pragma once

#include "query/knowledge.h"

typedef struct {
    uint32_t tables; /* of causes */
    uint32_t pairs;
    uint64_t pairs_found;
} SnapshotCounts;

/* The observer hears what the filters had to say. */
bool snapshot_write(JitaiKnowledge *knowledge, const JitaiReportOptions *options,
                    const JitaiObserver *observer, GString *out, SnapshotCounts *counts,
                    JitaiError **error);
