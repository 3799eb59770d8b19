/* Copies the sentences that show each pair into the knowledge base. */
#include "store/quotes.h"

#include "records/stored_text.h"

Statement quotes_begin(Database *database)
{
    database_execute(database, "CREATE TEMP TABLE wishes (document, first, last, pair, position);"
                               "CREATE TEMP TABLE granted (pair, position, quote)");
    return statement_prepare(database, "INSERT INTO wishes VALUES (?, ?, ?, ?, ?)");
}

void quotes_wish(Statement *wish, uint64_t pair, const Excerpt *excerpts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        RUN(wish, INTEGER(excerpts[i].document), INTEGER(excerpts[i].begin),
            INTEGER(excerpts[i].end), INTEGER(pair), INTEGER(i));
}

void quotes_list_documents(Database *database, Map *documents)
{
    g_auto(Statement) select = statement_prepare(database, "SELECT document FROM wishes");
    while (statement_step(&select))
        map_insert(documents, (uint64_t)column_integer(&select, 0), NULL);
}

typedef struct {
    Statement wishes, block, insert, grant;
    bool wishing; /* `wishes` is at a row */
    int64_t quote_count;
} QuoteWriter;

/* Grants the wishes for the block that holds the next one's document. False if it is damaged. */
static bool grant_block(QuoteWriter *writer, Arena *arena)
{
    const Statement *wish = &writer->wishes;
    Text plain;
    StoredTexts texts;
    if (!RUN(&writer->block, INTEGER(column_integer(wish, 0))) ||
        !block_decompress(column_text(&writer->block, 1), arena, &plain) ||
        !stored_texts_read(plain, arena, &texts))
        return false;
    int64_t first = column_integer(&writer->block, 0);
    Text quoted = {0};
    for (; writer->wishing && column_integer(wish, 0) - first < texts.count;
         writer->wishing = statement_step(&writer->wishes)) {
        int64_t document = column_integer(wish, 0);
        Text text = text_slice(texts.documents[document - first].text,
                               (size_t)column_integer(wish, 1), (size_t)column_integer(wish, 2));
        if (text.data != quoted.data || text.size != quoted.size) {
            writer->quote_count++;
            RUN(&writer->insert, INTEGER(writer->quote_count), INTEGER(document), STRING(text));
        }
        quoted = text;
        RUN(&writer->grant, INTEGER(column_integer(wish, 3)), INTEGER(column_integer(wish, 4)),
            INTEGER(writer->quote_count));
    }
    return quoted.data;
}

bool quotes_fetch(Database *database, const JitaiObserver *observer, JitaiError **error)
{
    uint64_t last = (uint64_t)database_integer(database, "SELECT max(document) FROM wishes");
    QuoteWriter writer = {
        statement_prepare(database, "SELECT * FROM wishes ORDER BY 1, 2, 3"),
        statement_prepare(database, "SELECT first_document, data FROM blocks "
                                    "WHERE first_document <= ? ORDER BY 1 DESC LIMIT 1"),
        statement_prepare(database, "INSERT INTO quotes VALUES (?, ?, ?)"),
        statement_prepare(database, "INSERT INTO granted VALUES (?, ?, ?)"),
    };
    writer.wishing = statement_step(&writer.wishes);
    bool going = true;
    for (g_auto(Arena) arena = {0}; going && writer.wishing; arena_reset(&arena)) {
        going = observer_progress(observer, "quoting evidence",
                                  (uint64_t)column_integer(&writer.wishes, 0), last, error);
        if (!grant_block(&writer, &arena)) {
            database_fail_damaged(database);
            break;
        }
    }
    statement_clear(&writer.wishes);
    statement_clear(&writer.block);
    statement_clear(&writer.insert);
    statement_clear(&writer.grant);
    database_execute(database, "INSERT INTO evidence SELECT * FROM granted ORDER BY 1, 2");
    return going && database_check(database, error);
}
