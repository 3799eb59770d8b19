/* What a cluster's executors do: turn documents into pieces, and pieces into others. */
#include "cluster/executor.h"

#include "analysis/packing.h"

/* Large enough that the pieces which one of them gives rise to are worth sending. */
enum {
    PIECE_BYTES = 8 << 20,
};

static bool write_piece(const JitaiPieceSink *sink, int64_t key, Text piece, JitaiError **error)
{
    return !piece.size || sink->write(sink->user_data, key, piece.data, piece.size) ||
           FAIL(error, JITAI_ERROR_CANCELLED, "cancelled");
}

typedef struct {
    const JitaiPieceSink *sink;
    GString *rows;
    uint32_t document_count;
} OutgoingPiece;

static bool send_piece(OutgoingPiece *piece, JitaiError **error)
{
    bool sent = write_piece(piece->sink, piece->document_count, text_of_buffer(piece->rows), error);
    g_string_truncate(piece->rows, 0);
    piece->document_count = 0;
    return sent;
}

static bool add_block(void *context, void *batch, JitaiError **error)
{
    const PackedBlock *block = batch;
    OutgoingPiece *piece = context;
    size_t begin = row_begin(piece->rows, piece->document_count);
    text_append(piece->rows, text_of_buffer(block->data));
    row_end(piece->rows, begin);
    piece->document_count += block->documents->len;
    return piece->rows->len < PIECE_BYTES || send_piece(piece, error);
}

bool executor_parse(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const JitaiPieceSink *sink,
                    JitaiError **error)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    OutgoingPiece piece = {sink, rows};
    CorpusJob job = packing_job(1, add_block, &piece);
    return analyze_corpus(analyzer, corpus, &job, NULL, error) && send_piece(&piece, error);
}

/* A piece numbers its documents from 0. */
static Text renumber_blocks(Text piece, uint64_t first_document, GString *out)
{
    for (Row row; row_next(&piece, &row);) {
        size_t begin = row_begin(out, first_document + row.key);
        text_append(out, row.payload);
        row_end(out, begin);
    }
    return text_of_buffer(out);
}

static bool scatter_rows(Text rows, uint32_t piece_count, const JitaiPieceSink *sink,
                         JitaiError **error)
{
    g_auto(Map) pieces = MAP_OF(GString *);
    for (Row row; row_next(&rows, &row);) {
        GString **piece = map_insert(&pieces, row_partition(row.key, piece_count), NULL);
        *piece = *piece ? *piece : g_string_new(NULL);
        text_append(*piece, row.whole);
    }
    bool sent = true;
    for (uint32_t i = 0; i < pieces.count; i++) {
        g_autoptr(GString) piece = *(GString **)map_value_at(&pieces, i);
        sent = sent &&
               write_piece(sink, (int64_t)map_key_at(&pieces, i), text_of_buffer(piece), error);
    }
    return sent;
}

bool executor_run(const Plan *plan, int64_t key, Text input, const JitaiPieceSink *sink,
                  JitaiError **error)
{
    const Step *step = plan->step;
    g_autoptr(GString) blocks = g_string_new(NULL);
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(GString) result = g_string_new(NULL);
    g_auto(Arena) arena = {0};
    if (step->input == DATASET_BLOCKS) {
        if (key < 0 || key > UINT32_MAX - PIECE_BYTES)
            return FAIL(error, JITAI_ERROR_LIMIT, "a corpus may hold at most 4 billion documents.");
        input = renumber_blocks(input, (uint64_t)key, blocks);
    }
    if (!step->work(&(Task){plan->ranking, input, &arena, rows, result}))
        return FAIL(error, JITAI_ERROR_STORE, "a piece of the records arrived damaged.");
    return write_piece(sink, -1, text_of_buffer(result), error) &&
           (step->output == DATASET_TABLE
                ? write_piece(sink, key, text_of_buffer(rows), error)
                : scatter_rows(text_of_buffer(rows), plan->piece_count, sink, error));
}
