/* Fills the tables that follow from the blocks alone, and builds the indexes once all are full. */
#include "store/index.h"

#include "concepts/sheet.h"
#include "store/index_terms.h"
#include "store/told_links.h"

static const char indexes[] = "CREATE INDEX events_by_form ON events (form_key);"
                              "CREATE INDEX arguments_by_noun ON arguments (noun_key);"
                              "CREATE INDEX pairs_by_first ON pairs (first);"
                              "CREATE INDEX pairs_by_second ON pairs (second);"
                              "CREATE INDEX variants_by_first ON variants (first);"
                              "CREATE INDEX variants_by_second ON variants (second);";

typedef struct {
    Inversion *inversion;
    SheetWriter sheet;
    GString *links;
    GString *sketches;
    uint32_t first_document;
} IndexPiece;

static void *open_piece(void *indexer)
{
    IndexPiece *piece = g_new(IndexPiece, 1);
    *piece = (IndexPiece){inversion_create(((const Indexer *)indexer)->lexicon),
                          sheet_writer_create(), g_string_new(NULL), g_string_new(NULL)};
    return piece;
}

static void index_block(void *context, uint32_t first_document, const Block *block)
{
    IndexPiece *piece = context;
    if (!piece->sheet.story_count)
        piece->first_document = first_document;
    for (uint32_t i = 0; i < block->count; i++) {
        inversion_add(piece->inversion, first_document + i, &block->documents[i]);
        sheet_writer_add(&piece->sheet, &block->documents[i]);
        copies_sketch(piece->sketches, first_document + i, block->documents[i].text);
        told_links_pack(piece->links, first_document + i, &block->documents[i]);
    }
}

static void close_piece(void *context, GString *rows, GString *result)
{
    IndexPiece *piece = context;
    inversion_finish(piece->inversion, rows);
    bytes_put_number(result, piece->first_document);
    bytes_put_text(result, text_of_buffer(piece->links));
    bytes_put_text(result, text_of_buffer(piece->sketches));
    sheet_writer_finish(&piece->sheet, result);
    sheet_writer_free(&piece->sheet);
    g_string_free(piece->links, TRUE);
    g_string_free(piece->sketches, TRUE);
    g_free(piece);
}

static void store_piece(void *context, Text result)
{
    Indexer *indexer = context;
    ByteReader in = {result};
    uint64_t first_document = bytes_get_number(&in);
    told_links_insert(&indexer->link, bytes_get_text(&in));
    copy_finder_add(indexer->copies, bytes_get_text(&in));
    RUN(&indexer->sheet, INTEGER(first_document), BLOB(in.rest));
}

void indexer_start(Indexer *indexer, LocalRunner *local, const Lexicon *lexicon)
{
    *indexer = (Indexer){
        {open_piece, index_block, close_piece, store_piece, indexer, DATASET_POSTINGS},
        lexicon,
        statement_prepare(local->database, "INSERT INTO story_sheets VALUES (?, ?)"),
        told_links_begin(local->database),
        copy_finder_create(local->database),
    };
    local->rider = &indexer->rider;
}

void indexer_free(Indexer *indexer)
{
    statement_clear(&indexer->sheet);
    statement_clear(&indexer->link);
    g_clear_pointer(&indexer->copies, copy_finder_destroy);
}

bool index_build(Database *database, JitaiError **error)
{
    database_execute(database, indexes);
    return database_check(database, error);
}
