/* Writes what was read into a new knowledge base, each report once. */
#include "store/intake.h"

#include <inttypes.h>

#include "base/intern.h"
#include "base/map.h"
#include "store/identity/ledger.h"
#include "store/identity/removal.h"

typedef struct {
    const char *name;
    uint32_t series;
    bool repeated; /* a base's source whose content an earlier one had */
} TakenSource;

struct Intake {
    Database *database;
    const JitaiObserver *observer;
    Statement insert_document, insert_cell, insert_block, insert_trees;
    Arena arena;
    Map sources; /* by id, a TakenSource */
    Map hashes;  /* by its content's hash, a source's name */
    uint32_t last_source;
    Interner fields;
    uint32_t stored;   /* the documents in the blocks so far */
    uint32_t admitted; /* those, and the ones on their way through the analysis */

    Ledger *ledger;
    uint32_t listed;       /* the documents that it knows */
    uint32_t base_start;   /* the first document of the base being taken in */
    uint32_t corpus_start; /* the id of the corpus's first source; 0 before it comes */
    bool has_base;
    const char *id_column; /* the latest that a source had, which serves for those with none */
    JitaiError *doubt;     /* met between two sources, where it can't be returned */
};

Intake *intake_create(Database *database, JitaiRepeats repeats, const JitaiObserver *observer)
{
    Intake *intake = g_new(Intake, 1);
    *intake = (Intake){
        database,
        observer,
        statement_prepare(database, "INSERT INTO documents VALUES (?, ?, ?, ?, ?)"),
        statement_prepare(database, "INSERT OR IGNORE INTO cells VALUES (?, ?, ?)"),
        statement_prepare(database, "INSERT INTO blocks VALUES (?, ?, ?, ?)"),
        statement_prepare(database, "INSERT INTO kept_trees VALUES (?, ?)"),
        .sources = MAP_OF(TakenSource),
        .hashes = MAP_OF(const char *),
        .fields = INTERNER_EMPTY,
        .ledger = ledger_create(repeats),
    };
    return intake;
}

void intake_destroy(Intake *intake)
{
    statement_clear(&intake->insert_document);
    statement_clear(&intake->insert_cell);
    statement_clear(&intake->insert_block);
    statement_clear(&intake->insert_trees);
    arena_free(&intake->arena);
    map_free(&intake->sources);
    map_free(&intake->hashes);
    interner_free(&intake->fields);
    g_clear_pointer(&intake->ledger, ledger_destroy);
    jitai_error_destroy(intake->doubt);
    g_free(intake);
}

static const TakenSource *source_at(const Intake *intake, uint32_t id)
{
    return map_find(&intake->sources, id);
}

static bool has_content(const Intake *intake, const Source *source)
{
    const char **name = map_find(&intake->hashes, source->hash);
    if (name)
        observer_notice(intake->observer,
                        "%s: skipped; the knowledge base already has its content, from %s.",
                        source->name, *name);
    return name;
}

static void add_source(Intake *intake, uint32_t id, const Source *source, uint32_t series,
                       bool repeated)
{
    const char *name = arena_copy(&intake->arena, text_of(source->name)).data;
    *(TakenSource *)map_insert(&intake->sources, id, NULL) = (TakenSource){name, series, repeated};
    if (!repeated)
        *(const char **)map_insert(&intake->hashes, source->hash, NULL) = name;
    if (source->id_column && *source->id_column)
        intake->id_column = arena_copy(&intake->arena, text_of(source->id_column)).data;
    intake->last_source = MAX(intake->last_source, id);
    g_auto(Statement) insert = statement_prepare(
        intake->database,
        "INSERT INTO sources VALUES (?, ?, ?, nullif(?, ''), nullif(?, ''), ?, ?)");
    RUN(&insert, INTEGER(id), STRING(text_of(name)), INTEGER(source->hash),
        STRING(text_of(source->text_column)), STRING(text_of(source->id_column)),
        INTEGER(source->cut), INTEGER(series));
}

static uint32_t field_id(Intake *intake, Text name)
{
    uint32_t known = interner_count(&intake->fields);
    uint32_t id = intern(&intake->fields, name);
    if (id == known) {
        g_auto(Statement) insert =
            statement_prepare(intake->database, "INSERT INTO fields VALUES (?, ?)");
        RUN(&insert, INTEGER(id + 1), STRING(name));
    }
    return id + 1;
}

/* Shows the ledger the stored documents up to `end` as one delivery, series by series. */
static bool list_stored(Intake *intake, uint32_t end, JitaiError **error)
{
    uint32_t first = intake->listed;
    if (first == end)
        return true;
    g_autoptr(GArray) prints = stored_prints(intake->database, first, end, intake->id_column);
    if (!database_check(intake->database, error))
        return false;
    g_auto(Map) heads = MAP_OF(uint32_t); /* by series, its first row plus one */
    g_autofree uint32_t *next = g_new(uint32_t, prints->len);
    for (guint i = prints->len; i--;) {
        const TakenSource *source = source_at(intake, g_array_index(prints, StoredPrint, i).source);
        uint32_t *head = map_insert(&heads, source->series, NULL);
        next[i] = *head;
        *head = i + 1;
    }
    for (uint32_t i = heads.count; i--;) {
        uint32_t at = *(uint32_t *)map_value_at(&heads, i);
        ledger_begin_series(
            intake->ledger, (uint32_t)map_key_at(&heads, i),
            source_at(intake, g_array_index(prints, StoredPrint, at - 1).source)->name);
        for (; at; at = next[at - 1]) {
            const StoredPrint *row = &g_array_index(prints, StoredPrint, at - 1);
            ledger_add(intake->ledger, &row->print, first + at - 1,
                       source_at(intake, row->source)->repeated);
        }
        if (!ledger_end_series(intake->ledger, false, error))
            return false;
    }
    ledger_end_delivery(intake->ledger);
    if (!first)
        ledger_take_counts(intake->ledger);
    intake->listed = end;
    return true;
}

/* ---- From a corpus ---- */

static void end_source(Intake *intake)
{
    ledger_end_series(intake->ledger, true, &intake->doubt);
    ledger_end_delivery(intake->ledger);
}

bool intake_source(Intake *intake, const Source *source)
{
    if (intake->doubt || has_content(intake, source))
        return false;
    uint32_t id = intake->last_source + 1;
    add_source(intake, id, source, id, false);
    if (intake->corpus_start) {
        end_source(intake);
    } else {
        intake->corpus_start = id;
        list_stored(intake, intake->stored, &intake->doubt);
    }
    ledger_begin_series(intake->ledger, id, source->name);
    return true;
}

bool intake_admit(Intake *intake, const Document *document)
{
    if (intake->doubt)
        return false;
    RowPrint print = row_print(document, intake->id_column);
    bool known = ledger_knows(intake->ledger, &print);
    ledger_add(intake->ledger, &print, known ? NO_DOCUMENT : intake->admitted++, false);
    return !known;
}

/* A name that starts with its source's is kept as a suffix, and any other as a label, with its
 * row as the suffix. */
static void add_document(Intake *intake, uint32_t id, uint32_t source, const Document *document)
{
    Text name = document->name, stem = text_of(source_at(intake, source)->name);
    bool suffixed = text_starts_with(name, stem);
    char row[sizeof ":18446744073709551615"];
    Value suffix = suffixed ? STRING(text_slice(name, stem.size, name.size)) : NOTHING;
    if (!suffixed && document->row) {
        g_snprintf(row, sizeof row, ":%" PRIu64, document->row);
        suffix = STRING(text_of(row));
    }
    RUN(&intake->insert_document, INTEGER(id), INTEGER(source), INTEGER(document->record), suffix,
        suffixed ? NOTHING : STRING(name));
    for (uint32_t i = 0; i < document->field_count; i++) {
        const Field *field = &document->fields[i];
        uint32_t number = field_id(intake, field->name);
        if (field->value.size)
            RUN(&intake->insert_cell, INTEGER(number), INTEGER(id), STRING(field->value));
    }
}

bool intake_block(Intake *intake, const PackedBlock *block, JitaiError **error)
{
    RUN(&intake->insert_block, INTEGER(intake->stored), INTEGER(block->documents->len),
        INTEGER(block->sentence_count), BLOB(text_of_buffer(block->data)));
    for (uint32_t i = 0; i < block->documents->len; i++, intake->stored++) {
        if (packed_trees(block, i).size)
            RUN(&intake->insert_trees, INTEGER(intake->stored), BLOB(packed_trees(block, i)));
    }
    return database_check(intake->database, error);
}

bool intake_rows(Intake *intake, const PackedBlock *block, JitaiError **error)
{
    for (uint32_t i = 0; i < block->documents->len; i++) {
        const PackedDocument *row = &g_array_index(block->documents, PackedDocument, i);
        add_document(intake, intake->stored + i, intake->corpus_start + row->source, row->document);
    }
    return intake_block(intake, block, error);
}

/* ---- From another base, whose ids follow ours ---- */

static void copy_sources(Intake *intake, Database *other)
{
    g_auto(Statement) select = statement_prepare(
        other, "SELECT id + ?1, series + ?1, hash, cut, name, text_column, id_column FROM sources");
    g_auto(Arena) arena = {0};
    for (BIND(&select, INTEGER(intake->last_source)); statement_step(&select);
         arena_reset(&arena)) {
        Source source = {arena_copy(&arena, column_text(&select, 4)).data,
                         (uint64_t)column_integer(&select, 2),
                         arena_copy(&arena, column_text(&select, 5)).data,
                         arena_copy(&arena, column_text(&select, 6)).data,
                         (SentenceCut)column_integer(&select, 3)};
        add_source(intake, (uint32_t)column_integer(&select, 0), &source,
                   (uint32_t)column_integer(&select, 1), has_content(intake, &source));
    }
}

static void copy_cells(Intake *intake, Database *other)
{
    g_auto(Statement) fields = statement_prepare(other, "SELECT id, name FROM fields ORDER BY id");
    g_auto(Statement) cells =
        statement_prepare(other, "SELECT ?, document + ?, value FROM cells WHERE field = ?");
    while (statement_step(&fields)) {
        BIND(&cells, INTEGER(field_id(intake, column_text(&fields, 1))), INTEGER(intake->stored),
             INTEGER(column_integer(&fields, 0)));
        statement_copy(&cells, intake->database, "INSERT INTO cells VALUES (?, ?, ?)");
    }
}

static const char rows_are_sound[] = "SELECT count(*) = coalesce(max(id) + 1, 0) AND count(*) = "
                                     "(SELECT total(documents) FROM blocks)"
                                     "  AND count(*) = total(id >= 0 AND source IN (SELECT id FROM "
                                     "sources WHERE id BETWEEN 1 AND 1e9)) "
                                     "FROM documents";

bool intake_begin_base(Intake *intake, Database *other, JitaiError **error)
{
    if (!database_integer(other, rows_are_sound))
        database_fail_damaged(other);
    intake->base_start = intake->stored;
    intake->admitted += (uint32_t)database_integer(other, "SELECT count(*) FROM documents");
    g_auto(Statement) documents =
        statement_prepare(other, "SELECT id + ?, source + ?, record, suffix, label FROM documents");
    BIND(&documents, INTEGER(intake->stored), INTEGER(intake->last_source));
    statement_copy(&documents, intake->database, "INSERT INTO documents VALUES (?, ?, ?, ?, ?)");
    copy_sources(intake, other);
    copy_cells(intake, other);
    return database_check(other, error) && database_check(intake->database, error);
}

bool intake_copy_blocks(Intake *intake, Database *other, JitaiError **error)
{
    g_auto(Statement) trees = statement_prepare(other, "SELECT document + ?, data FROM kept_trees");
    BIND(&trees, INTEGER(intake->stored));
    statement_copy(&trees, intake->database, "INSERT INTO kept_trees VALUES (?, ?)");
    g_auto(Statement) blocks =
        statement_prepare(other, "SELECT documents, sentences, data FROM blocks");
    while (statement_step(&blocks)) {
        RUN(&intake->insert_block, INTEGER(intake->stored), INTEGER(column_integer(&blocks, 0)),
            INTEGER(column_integer(&blocks, 1)), BLOB(column_text(&blocks, 2)));
        intake->stored += (uint32_t)column_integer(&blocks, 0);
        if (!observer_progress(intake->observer, "copying records", intake->stored,
                               intake->admitted, error))
            return false;
    }
    return database_check(other, error) && database_check(intake->database, error);
}

/* The first base is shown to the ledger only when something follows it. */
bool intake_end_base(Intake *intake, JitaiError **error)
{
    bool is_first = !intake->has_base;
    intake->has_base = true;
    return is_first || (list_stored(intake, intake->base_start, error) &&
                        list_stored(intake, intake->stored, error));
}

/* ---- At the end ---- */

static void settle_sources(Intake *intake)
{
    g_auto(Statement) remove =
        statement_prepare(intake->database, "DELETE FROM sources WHERE id = ?");
    g_auto(Statement) update =
        statement_prepare(intake->database, "UPDATE sources SET series = ? WHERE id = ?");
    for (uint32_t i = 0; i < intake->sources.count; i++) {
        const TakenSource *source = map_value_at(&intake->sources, i);
        Value id = INTEGER(map_key_at(&intake->sources, i));
        if (source->repeated)
            RUN(&remove, id);
        else
            RUN(&update, INTEGER(ledger_series(intake->ledger, source->series)), id);
    }
}

bool intake_conclude(Intake *intake, bool *grew, JitaiError **error)
{
    if (intake->corpus_start && !intake->doubt)
        end_source(intake);
    if (intake->doubt)
        return error_pass(error, g_steal_pointer(&intake->doubt));
    RowCounts counts = ledger_take_counts(intake->ledger);
    *grew = counts.fresh || counts.changed;
    if (counts.known || counts.changed || (counts.fresh && intake->has_base))
        observer_notice(intake->observer,
                        "%s: rows new: %" PRIu64 "; known, and skipped: %" PRIu64
                        "; changed, and replaced: %" PRIu64 ".",
                        intake->database->name, counts.fresh, counts.known, counts.changed);
    g_autoptr(GArray) dropped = ledger_dropped(intake->ledger);
    remove_documents(intake->database, dropped);
    settle_sources(intake);
    g_clear_pointer(&intake->ledger, ledger_destroy);
    return database_check(intake->database, error);
}
