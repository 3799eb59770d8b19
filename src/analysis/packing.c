/* The job that packs analysed documents into blocks of records. */
#include "analysis/packing.h"

static void *create_batch(void *context G_GNUC_UNUSED)
{
    PackedBlock *batch = g_new(PackedBlock, 1);
    *batch = (PackedBlock){block_writer_create(), g_array_new(FALSE, FALSE, sizeof(PackedDocument)),
                           g_string_new(NULL), g_string_new(NULL)};
    return batch;
}

static void destroy_batch(void *pointer)
{
    PackedBlock *batch = pointer;
    block_writer_destroy(batch->writer);
    g_array_unref(batch->documents);
    g_string_free(batch->data, TRUE);
    g_string_free(batch->trees, TRUE);
    g_free(batch);
}

static void add_document(void *pointer, uint32_t source, const Document *document)
{
    PackedBlock *batch = pointer;
    PackedDocument row = {source, document, batch->trees->len};
    g_array_append_val(batch->documents, row);
    block_writer_add_document(batch->writer, document->name, document->text, document->parts,
                              document->part_count);
}

static void add_sentence(void *pointer, Worker *worker, const Document *document, uint32_t index,
                         const Sentence *sentence, const EventList *events)
{
    PackedBlock *batch = pointer;
    block_writer_add_sentence(batch->writer, sentence, events);
    batch->sentence_count++;
    OwnModels models = analyzer_own_models(worker->analyzer);
    if (own_models_any(models))
        kept_trees_add(batch->trees, document->text, sentence, events, own_models_marks(models));
    else if (document->trees)
        kept_trees_add_given(batch->trees, document->text, &document->trees[index]);
}

Text packed_trees(const PackedBlock *block, uint32_t index)
{
    const PackedDocument *at = &g_array_index(block->documents, PackedDocument, index);
    size_t end = index + 1 < block->documents->len ? at[1].trees_begin : block->trees->len;
    return text_slice(text_of_buffer(block->trees), at->trees_begin, end);
}

static void add_story(void *pointer, const Document *document G_GNUC_UNUSED, const Story *story)
{
    const PackedBlock *batch = pointer;
    block_writer_add_story(batch->writer, story);
}

static void close_batch(void *pointer)
{
    PackedBlock *batch = pointer;
    block_writer_finish(batch->writer, batch->data);
    g_clear_pointer(&batch->writer, block_writer_destroy);
}

CorpusJob packing_job(unsigned threads,
                      bool (*take_block)(void *context, void *block, JitaiError **error),
                      void *context)
{
    return (CorpusJob){
        .depth = DEPTH_ROLES,
        .threads = threads,
        .create_batch = create_batch,
        .document = add_document,
        .sentence = add_sentence,
        .story = add_story,
        .close_batch = close_batch,
        .finish_batch = take_block,
        .destroy_batch = destroy_batch,
        .context = context,
    };
}
