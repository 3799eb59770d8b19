/* Copies the sentences that show each pair into the knowledge base. */
#include "store/quotes.h"

#include "base/pipeline.h"
#include "mining/place.h"
#include "records/block.h"

enum {
    MOST_QUOTES = 8,
};

Statement quotes_begin(Database *database)
{
    database_execute(database, "CREATE TEMP TABLE wishes (document, first, last, pair, position);"
                               "CREATE TEMP TABLE granted (pair, position, quote)");
    return statement_prepare(database, "INSERT INTO wishes VALUES (?, ?, ?, ?, ?)");
}

void quotes_wish(Statement *wish, uint64_t pair, Text places, uint32_t most)
{
    uint32_t documents[MOST_QUOTES];
    uint32_t count = 0;
    ByteReader in = {places};
    for (Place place; count < MIN(most, MOST_QUOTES) && place_read(&in, &place);) {
        bool repeated = false;
        for (uint32_t i = 0; i < count; i++)
            repeated |= documents[i] == place.document;
        if (repeated)
            continue;
        RUN(wish, INTEGER(place.document), INTEGER(MIN(place.sentences[0], place.sentences[1])),
            INTEGER(MAX(place.sentences[0], place.sentences[1])), INTEGER(pair), INTEGER(count));
        documents[count++] = place.document;
    }
}

void quotes_list_documents(Database *database, Map *documents)
{
    g_auto(Statement) select = statement_prepare(database, "SELECT document FROM wishes");
    while (statement_step(&select))
        map_insert(documents, (uint64_t)column_integer(&select, 0), NULL);
}

static Text sentences_between(const DocumentRecord *document, uint32_t first, uint32_t last)
{
    Text from = document->sentences[first].sentence.text;
    Text to = document->sentences[last].sentence.text;
    return (Text){from.data, (size_t)(to.data - from.data) + to.size};
}

/* A block, unpacked on any thread. */
typedef struct {
    uint32_t start; /* its first document */
    Arena arena;
    Text data;
    Block block;
    bool sound;
} QuotedBlock;

typedef struct {
    Database *database;
    const JitaiObserver *observer;
    Statement wishes, insert, grant;
    bool wishing; /* `wishes` is at a row */
    uint64_t last_document;
    int64_t quote_count;
} QuoteWriter;

static void free_job(void *pointer)
{
    arena_free(&((QuotedBlock *)pointer)->arena);
    g_free(pointer);
}

static bool unpack(void *context G_GNUC_UNUSED, unsigned worker G_GNUC_UNUSED, void *pointer,
                   JitaiError **error G_GNUC_UNUSED)
{
    QuotedBlock *job = pointer;
    job->sound = block_read(job->data, &job->arena, &job->block);
    return true;
}

static bool grant_wishes(void *context, void *pointer, JitaiError **error)
{
    QuoteWriter *quoter = context;
    const QuotedBlock *job = pointer;
    const Statement *wish = &quoter->wishes;
    Text quoted = {0};
    for (; job->sound && quoter->wishing; quoter->wishing = statement_step(&quoter->wishes)) {
        uint32_t document = (uint32_t)column_integer(wish, 0);
        if (document - job->start >= job->block.count)
            break;
        Text text =
            sentences_between(&job->block.documents[document - job->start],
                              (uint32_t)column_integer(wish, 1), (uint32_t)column_integer(wish, 2));
        if (text.data != quoted.data || text.size != quoted.size) {
            quoter->quote_count++;
            RUN(&quoter->insert, INTEGER(quoter->quote_count), INTEGER(document), STRING(text));
        }
        quoted = text;
        RUN(&quoter->grant, INTEGER(column_integer(wish, 3)), INTEGER(column_integer(wish, 4)),
            INTEGER(quoter->quote_count));
    }
    return observer_progress(quoter->observer, "quoting evidence",
                             MIN(job->start, quoter->last_document), quoter->last_document, error);
}

static bool unpack_blocks(QuoteWriter *quoter, unsigned threads, JitaiError **error)
{
    g_auto(Statement) blocks =
        statement_prepare(quoter->database, "SELECT first_document, data FROM blocks");
    g_autoptr(Pipeline) pipeline = pipeline_create(
        pipeline_threads(threads), (PipelineSteps){unpack, grant_wishes, free_job, quoter});
    while (quoter->wishing && statement_step(&blocks)) {
        QuotedBlock *job = g_new(QuotedBlock, 1);
        *job = (QuotedBlock){(uint32_t)column_integer(&blocks, 0)};
        job->data = arena_copy(&job->arena, column_text(&blocks, 1));
        if (!pipeline_submit(pipeline, job, error))
            return false;
    }
    return pipeline_drain(pipeline, error);
}

bool quotes_fetch(Database *database, const Resources *resources, JitaiError **error)
{
    QuoteWriter quoter = {
        database,
        resources->observer,
        statement_prepare(database, "SELECT * FROM wishes ORDER BY 1, 2, 3"),
        statement_prepare(database, "INSERT INTO quotes VALUES (?, ?, ?)"),
        statement_prepare(database, "INSERT INTO granted VALUES (?, ?, ?)"),
        .last_document = (uint64_t)database_integer(database, "SELECT max(document) FROM wishes"),
    };
    quoter.wishing = statement_step(&quoter.wishes);
    bool done = unpack_blocks(&quoter, resources->threads, error);
    if (done && quoter.wishing)
        database_fail_damaged(database);
    statement_clear(&quoter.wishes);
    statement_clear(&quoter.insert);
    statement_clear(&quoter.grant);
    if (!done)
        return false;
    database_execute(database, "INSERT INTO evidence SELECT * FROM granted ORDER BY 1, 2");
    return database_check(database, error);
}
