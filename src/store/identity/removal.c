/* Takes documents out of a base that is being made, and numbers the rest without gaps. */
#include "store/identity/removal.h"

#include "records/block.h"

/* Fills temp.renumbered for the documents from the first that is dropped. */
static void renumber(Database *database, const GArray *dropped)
{
    database_execute(database, "CREATE TEMP TABLE renumbered (old INTEGER PRIMARY KEY, new)");
    g_auto(Statement) insert = statement_prepare(database, "INSERT INTO renumbered VALUES (?, ?)");
    int64_t end = database_integer(database, "SELECT max(id) + 1 FROM documents");
    guint gone = 0;
    for (uint32_t id = g_array_index(dropped, uint32_t, 0); id < end; id++) {
        if (gone < dropped->len && g_array_index(dropped, uint32_t, gone) == id)
            gone++;
        else
            RUN(&insert, INTEGER(id), INTEGER(id - gone));
    }
}

static void move_rows(Database *database, const char *table, const char *column, uint32_t first)
{
    database_format(database,
                    "CREATE TEMP TABLE moved AS SELECT %s.* FROM %s JOIN renumbered ON old = %s;"
                    "UPDATE moved SET %s = (SELECT new FROM renumbered WHERE old = %s);"
                    "DELETE FROM %s WHERE %s >= %u; INSERT INTO %s SELECT * FROM moved;"
                    "DROP TABLE moved",
                    table, table, column, column, column, table, column, first, table);
}

/* Writes the block without the documents in `dropped`, and returns how many sentences are left. */
static uint32_t thin_out(const Block *block, uint32_t first, const uint32_t *dropped,
                         uint32_t count, GString *out)
{
    g_autoptr(BlockWriter) writer = block_writer_create();
    uint32_t sentences = 0;
    for (uint32_t i = 0, gone = 0; i < block->count; i++) {
        if (gone < count && dropped[gone] == first + i) {
            gone++;
            continue;
        }
        block_writer_add_record(writer, &block->documents[i]);
        sentences += block->documents[i].sentence_count;
    }
    block_writer_finish(writer, out);
    return sentences;
}

/* In rising order, each block moves down into ids that are free by then. */
static void move_blocks(Database *database, const GArray *dropped)
{
    g_auto(Statement) find =
        statement_prepare(database, "SELECT first_document, documents, sentences, data FROM blocks "
                                    "WHERE first_document <= ? ORDER BY 1 DESC LIMIT 1");
    g_auto(Statement) remove =
        statement_prepare(database, "DELETE FROM blocks WHERE first_document = ?");
    g_auto(Statement) insert =
        statement_prepare(database, "INSERT INTO blocks VALUES (?, ?, ?, ?)");
    const uint32_t *ids = (const uint32_t *)dropped->data;
    int64_t end = database_integer(database, "SELECT max(id) + 1 FROM documents");
    g_autoptr(GString) data = g_string_new(NULL);
    g_auto(Arena) arena = {0};
    for (uint32_t next = ids[0], gone = 0; next < end && RUN(&find, INTEGER(next));) {
        uint32_t first = (uint32_t)column_integer(&find, 0),
                 count = (uint32_t)column_integer(&find, 1);
        uint32_t sentences = (uint32_t)column_integer(&find, 2), going = 0;
        while (gone + going < dropped->len && ids[gone + going] < first + count)
            going++;
        Block block;
        arena_reset(&arena);
        g_string_truncate(data, 0);
        if (first + count <= next || (going && !block_read(column_text(&find, 3), &arena, &block)))
            database_fail_damaged(database);
        else if (going)
            sentences = thin_out(&block, first, ids + gone, going, data);
        else
            text_append(data, column_text(&find, 3));
        RUN(&remove, INTEGER(first));
        if (going < count)
            RUN(&insert, INTEGER(first - gone), INTEGER(count - going), INTEGER(sentences),
                BLOB(text_of_buffer(data)));
        gone += going;
        next = first + count;
    }
}

void remove_documents(Database *database, const GArray *dropped)
{
    if (!dropped->len)
        return;
    move_blocks(database, dropped);
    renumber(database, dropped);
    uint32_t first = g_array_index(dropped, uint32_t, 0);
    move_rows(database, "cells", "document", first);
    move_rows(database, "kept_trees", "document", first);
    move_rows(database, "documents", "id", first);
    database_execute(database, "DROP TABLE renumbered");
}
