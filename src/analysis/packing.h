/* The job that packs analysed documents into blocks of records. */
#pragma once

#include "analysis/batches.h"
#include "records/block.h"

typedef struct {
    uint32_t source; /* counts the sources taken, from 0 */
    const Document *document;
} PackedDocument;

typedef struct {
    BlockWriter *writer;
    GArray *documents; /* of PackedDocument */
    GString *data;
    uint32_t sentence_count;
    bool has_japanese;
} PackedBlock;

/* The batches that `take_block` receives are PackedBlocks. */
CorpusJob packing_job(unsigned threads,
                      bool (*take_block)(void *context, void *block, JitaiError **error),
                      void *context);
