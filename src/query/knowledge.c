/* An open knowledge base, and the way back from it to documents and sentences. */
#include "query/knowledge.h"

#include "query/subject/subject.h"

enum {
    MOST_KEPT_CODINGS = 8,
    MOST_CACHED_NAMES = 1 << 19,
};

static void statement_destroy(void *statement)
{
    statement_clear(statement);
    g_free(statement);
}

static void read_header(JitaiKnowledge *knowledge)
{
    Database *database = knowledge->database;
    knowledge->settings = store_settings(database, &knowledge->arena);
    knowledge->has_records =
        !text_equal(store_setting(database, "records", &knowledge->arena), TEXT("0"));
    int64_t last = database_integer(database, "SELECT coalesce(max(id), -1) FROM documents");
    int64_t file_size = database_integer(database, "PRAGMA page_count") *
                        database_integer(database, "PRAGMA page_size");
    if (last < -1 || last >= MIN(file_size, UINT32_MAX - 1))
        database_fail_damaged(database);
    else
        knowledge->document_count = (uint32_t)(last + 1);
}

JitaiKnowledge *knowledge_open(const char *path, JitaiError **error)
{
    Database *database = store_open(path, error);
    if (!database)
        return NULL;
    JitaiKnowledge *knowledge = g_new0(JitaiKnowledge, 1);
    knowledge->database = database;
    knowledge->statements = g_hash_table_new_full(NULL, NULL, NULL, statement_destroy);
    knowledge->terms.sheets = MAP_OF(TermSheet);
    knowledge->names.documents = MAP_OF(Text);
    knowledge->names.patterns = MAP_OF(Text);
    database_execute(database, "PRAGMA cell_size_check = ON");
    knowledge_begin(knowledge);
    read_header(knowledge);
    knowledge->seen = g_new0(uint64_t, knowledge->document_count / 64 + 1);
    if (!knowledge_end(knowledge, error))
        g_clear_pointer(&knowledge, knowledge_close);
    return knowledge;
}

void knowledge_close(JitaiKnowledge *knowledge)
{
    g_hash_table_unref(knowledge->statements);
    database_close(knowledge->database);
    g_clear_pointer(&knowledge->subject, subject_release);
    lexicon_destroy(knowledge->lexicon);
    stories_destroy(knowledge->stories);
    codebook_free(knowledge->codebook);
    arena_free(&knowledge->arena);
    arena_free(&knowledge->latest.arena);
    arena_free(&knowledge->terms.arena);
    map_free(&knowledge->terms.sheets);
    arena_free(&knowledge->names.arena);
    map_free(&knowledge->names.documents);
    map_free(&knowledge->names.patterns);
    g_clear_pointer(&knowledge->codings, g_ptr_array_unref);
    g_free(knowledge->incidents);
    g_free(knowledge->seen);
    g_free(knowledge);
}

/* Within a transaction, SQLite does not lock and examine the file for each statement. */
void knowledge_begin(JitaiKnowledge *knowledge)
{
    database_execute(knowledge->database, "BEGIN");
}

static void forget_names(JitaiKnowledge *knowledge)
{
    arena_reset(&knowledge->names.arena);
    map_clear(&knowledge->names.documents);
    map_clear(&knowledge->names.patterns);
}

bool knowledge_end(JitaiKnowledge *knowledge, JitaiError **error)
{
    forget_names(knowledge);
    if (knowledge->codings && knowledge->codings->len > MOST_KEPT_CODINGS)
        g_ptr_array_set_size(knowledge->codings, MOST_KEPT_CODINGS);
    bool sound = database_check(knowledge->database, error);
    g_hash_table_remove_all(knowledge->statements);
    map_clear(&knowledge->terms.sheets);
    arena_reset(&knowledge->terms.arena);
    if (!sqlite3_get_autocommit(knowledge->database->handle))
        database_execute(knowledge->database, "ROLLBACK");
    return database_check(knowledge->database, error) && sound;
}

Statement *knowledge_statement(JitaiKnowledge *knowledge, const char *sql)
{
    Statement *statement = g_hash_table_lookup(knowledge->statements, sql);
    if (statement) {
        sqlite3_reset(statement->handle);
        return statement;
    }
    statement = g_new(Statement, 1);
    *statement = statement_prepare(knowledge->database, sql);
    g_hash_table_insert(knowledge->statements, (void *)sql, statement);
    return statement;
}

void *rows_read(Statement *select, size_t size, RowReader *read, Arena *arena, uint32_t *count)
{
    char *items = arena_alloc(arena, size);
    size_t room = 1;
    for (*count = 0; statement_step(select); ++*count) {
        if (*count == room) {
            room *= 4;
            items = memcpy(arena_alloc(arena, room * size), items, *count * size);
        }
        read(select, arena, items + *count * size);
    }
    return items;
}

bool knowledge_need_records(const JitaiKnowledge *knowledge, const char *purpose,
                            JitaiError **error)
{
    return knowledge->has_records ||
           FAIL_AT(error, JITAI_ERROR_STORE, knowledge->database->name, 0,
                   "%s needs the documents, and this knowledge base keeps only the top pairs of a "
                   "cluster's run. Mine the documents that you need with `jitai mine`.",
                   purpose);
}

const DocumentRecord *knowledge_document(JitaiKnowledge *knowledge, uint32_t document)
{
    Block *block = &knowledge->latest.block;
    uint32_t *first = &knowledge->latest.first_document;
    bool at_hand = document >= *first && document - *first < block->count;
    if (!at_hand)
        arena_reset(&knowledge->latest.arena);
    if ((at_hand ||
         store_open_block(knowledge->database, document, &knowledge->latest.arena, block, first)) &&
        block_unpack(block, document - *first + 1))
        return &block->documents[document - *first];
    *block = (Block){0};
    database_fail_damaged(knowledge->database);
    return NULL;
}

const SentenceRecord *knowledge_sentence(JitaiKnowledge *knowledge, uint32_t document,
                                         uint32_t sentence)
{
    const DocumentRecord *record = knowledge_document(knowledge, document);
    if (record && sentence < record->sentence_count)
        return &record->sentences[sentence];
    database_fail_damaged(knowledge->database);
    return NULL;
}

bool knowledge_phrase(const JitaiKnowledge *knowledge, const EventList *events, uint32_t event,
                      Phrase *phrase)
{
    phrase_of(events, event, settings_style(&knowledge->settings), phrase);
    return !knowledge->lexicon || lexicon_rewrite(knowledge->lexicon, phrase);
}

const DocumentRecord *knowledge_place(JitaiKnowledge *knowledge, Place place)
{
    const DocumentRecord *document = knowledge_document(knowledge, place.document);
    for (int side = 0; side < 2 && document; side++) {
        if (place.sentences[side] >= document->sentence_count ||
            place.heads[side] >=
                document->sentences[place.sentences[side]].sentence.bunsetsu_count) {
            database_fail_damaged(knowledge->database);
            return NULL;
        }
    }
    return document;
}

/* An export meets the same names again and again, in no order. */
static Text recall_name(JitaiKnowledge *knowledge, Map *names, const char *sql, uint32_t id,
                        Arena *arena)
{
    if (names->count == MOST_CACHED_NAMES)
        forget_names(knowledge);
    bool added;
    Text *name = map_insert(names, id, &added);
    if (added) {
        Statement *select = knowledge_statement(knowledge, sql);
        if (RUN(select, INTEGER(id)))
            *name = column_copy(select, 0, &knowledge->names.arena);
    }
    return arena_copy(arena, *name);
}

Text knowledge_name(JitaiKnowledge *knowledge, uint32_t document, Arena *arena)
{
    return recall_name(knowledge, &knowledge->names.documents,
                       "SELECT name FROM document_names WHERE id = ?", document, arena);
}

Text knowledge_source(JitaiKnowledge *knowledge, uint32_t document, Arena *arena)
{
    Statement *select = knowledge_statement(
        knowledge, "SELECT name || coalesce(suffix, '') FROM documents "
                   "JOIN sources ON sources.id = source WHERE documents.id = ?");
    return RUN(select, INTEGER(document)) ? column_copy(select, 0, arena) : TEXT("");
}

Text knowledge_pattern_name(JitaiKnowledge *knowledge, uint32_t pattern, Arena *arena)
{
    return recall_name(knowledge, &knowledge->names.patterns,
                       "SELECT name FROM patterns WHERE id = ?", pattern, arena);
}
