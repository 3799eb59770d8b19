/* The job that packs analysed documents into blocks of records. */
#pragma once

#include "analysis/batches.h"
#include "records/block.h"

typedef struct {
    uint32_t source; /* counts the sources taken, from 0 */
    const Document *document;
    size_t trees_begin; /* in the block's `trees` */
} PackedDocument;

typedef struct {
    BlockWriter *writer;
    GArray *documents; /* of PackedDocument */
    GString *data;
    GString *trees; /* those to keep, of one document after another */
    uint32_t sentence_count;
} PackedBlock;

/* The kept trees of one of the block's documents; empty if it needs none. */
Text packed_trees(const PackedBlock *block, uint32_t index);

/* The batches that `take_block` receives are PackedBlocks. */
CorpusJob packing_job(unsigned threads,
                      bool (*take_block)(void *context, void *block, JitaiError **error),
                      void *context);
