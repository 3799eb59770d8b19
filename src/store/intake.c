/* Writes what was read into a new knowledge base. */
#include "store/intake.h"

#include "base/hash.h"
#include "base/intern.h"
#include "base/map.h"
#include "store/known_rows.h"
#include "store/store.h"

struct Intake {
    Database *database;
    Statement insert_document, insert_cell, insert_block;
    GPtrArray *sources; /* their names by id, less one */
    Map files;          /* by its path key, the id of a file's first source */
    uint32_t concluded; /* the sources up to this id came from an earlier corpus or base */
    uint64_t latest_path_key;
    KnownRows *known; /* NULL until one of those files comes again */
    Interner fields;
    uint32_t document_count;
    uint32_t block_start;
};

Intake *intake_create(Database *database)
{
    Intake *intake = g_new(Intake, 1);
    *intake = (Intake){
        database,
        statement_prepare(database, "INSERT INTO documents VALUES (?, ?, ?, ?, ?)"),
        statement_prepare(database, "INSERT OR IGNORE INTO cells VALUES (?, ?, ?)"),
        statement_prepare(database, "INSERT INTO blocks VALUES (?, ?, ?, ?)"),
        g_ptr_array_new_with_free_func(g_free),
        MAP_OF(uint32_t),
        .fields = INTERNER_EMPTY,
    };
    return intake;
}

void intake_destroy(Intake *intake)
{
    if (!intake)
        return;
    statement_clear(&intake->insert_document);
    statement_clear(&intake->insert_cell);
    statement_clear(&intake->insert_block);
    g_ptr_array_unref(intake->sources);
    map_free(&intake->files);
    known_rows_destroy(intake->known);
    interner_free(&intake->fields);
    g_free(intake);
}

uint32_t intake_document_count(const Intake *intake)
{
    return intake->document_count;
}

static void note_file(Intake *intake, const Source *source, uint64_t path_key)
{
    intake->latest_path_key = path_key;
    uint32_t *first = map_insert(&intake->files, path_key, NULL);
    *first = *first ? *first : intake->sources->len;
    if (!path_key || *first > intake->concluded)
        return;
    if (!intake->known)
        intake->known = known_rows_create(intake->database);
    known_rows_expect(intake->known, path_key, source);
}

static int64_t add_source(Intake *intake, const Source *source, uint64_t path_key,
                          const JitaiObserver *observer)
{
    g_auto(Statement) select =
        statement_prepare(intake->database, "SELECT name FROM sources WHERE hash = ?");
    if (RUN(&select, INTEGER(source->hash))) {
        observer_notice(observer,
                        "%s: skipped; the knowledge base already has its content, from %.*s.",
                        source->name, TEXT_ARGS(column_text(&select, 0)));
        return 0;
    }
    g_ptr_array_add(intake->sources, g_strdup(source->name));
    note_file(intake, source, path_key);
    g_auto(Statement) insert = statement_prepare(
        intake->database, "INSERT INTO sources VALUES (?, ?, ?, nullif(?, ''), ?)");
    RUN(&insert, INTEGER(intake->sources->len), STRING(text_of(source->name)),
        INTEGER(source->hash), STRING(text_of(source->text_column)), INTEGER(path_key));
    return intake->sources->len;
}

int64_t intake_source(Intake *intake, const Source *source, const JitaiObserver *observer)
{
    g_autofree char *path = g_canonicalize_filename(source->name, NULL);
    return add_source(
        intake, source,
        strcmp(source->name, SOURCE_STANDARD_INPUT) != 0 ? hash_text(text_of(path)) : 0, observer);
}

/* A name that starts with its source's is kept as a suffix, and any other as a label. */
static bool find_suffix(const Intake *intake, int64_t source, Text name, Text *suffix)
{
    Text stem = text_of(intake->sources->pdata[source - 1]);
    if (!text_starts_with(name, stem))
        return false;
    *suffix = text_slice(name, stem.size, name.size);
    return true;
}

bool intake_has_row(Intake *intake, const Document *document)
{
    if (!intake->known)
        return false;
    Text suffix;
    bool suffixed = find_suffix(intake, intake->sources->len, document->name, &suffix);
    Text label = suffixed ? TEXT("") : document->name;
    return known_rows_claim(intake->known, intake->latest_path_key, row_print(label, document));
}

bool intake_conclude(Intake *intake, const JitaiObserver *observer, JitaiError **error)
{
    intake->concluded = intake->sources->len;
    g_autoptr(KnownRows) known = g_steal_pointer(&intake->known);
    return database_check(intake->database, error) &&
           (!known || known_rows_conclude(known, observer, error));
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

void intake_document(Intake *intake, int64_t source, const Document *document)
{
    uint32_t id = intake->document_count++;
    Text suffix;
    bool suffixed = find_suffix(intake, source, document->name, &suffix);
    RUN(&intake->insert_document, INTEGER(id), INTEGER(source), INTEGER(document->record),
        suffixed ? STRING(suffix) : NOTHING, suffixed ? NOTHING : STRING(document->name));
    for (const Field *field = document->fields; field < document->fields + document->field_count;
         field++) {
        uint32_t number = field_id(intake, field->name);
        if (field->value.size)
            RUN(&intake->insert_cell, INTEGER(number), INTEGER(id), STRING(field->value));
    }
}

void intake_block(Intake *intake, Text data, uint32_t sentence_count)
{
    RUN(&intake->insert_block, INTEGER(intake->block_start),
        INTEGER(intake->document_count - intake->block_start), INTEGER(sentence_count), BLOB(data));
    intake->block_start = intake->document_count;
}

typedef struct {
    int64_t id; /* ours; 0 if it is skipped */
    uint64_t path_key;
} CopiedSource;

typedef struct {
    Intake *intake;
    Database *other;
    Map sources;       /* by the other base's id, a CopiedSource */
    GArray *documents; /* ours by theirs; NOT_TAKEN for the rest */
    GArray *prints;    /* of their rows; NULL unless a file has come again */
} Copy;

static const uint32_t NOT_TAKEN = UINT32_MAX;

static void copy_sources(Copy *copy, const JitaiObserver *observer)
{
    g_auto(Statement) select =
        statement_prepare(copy->other, "SELECT id, name, hash, text_column, path_key FROM sources");
    while (statement_step(&select)) {
        g_autofree char *name = g_strdup_printf("%.*s", TEXT_ARGS(column_text(&select, 1)));
        g_autofree char *column = g_strdup_printf("%.*s", TEXT_ARGS(column_text(&select, 3)));
        Source source = {name, (uint64_t)column_integer(&select, 2), column};
        uint64_t path_key = (uint64_t)column_integer(&select, 4);
        *(CopiedSource *)map_insert(&copy->sources, (uint64_t)column_integer(&select, 0), NULL) =
            (CopiedSource){add_source(copy->intake, &source, path_key, observer), path_key};
    }
}

static Value optional_text(const Statement *row, int column)
{
    return sqlite3_column_type(row->handle, column) == SQLITE_NULL
               ? NOTHING
               : STRING(column_text(row, column));
}

/* The rows of a skipped source claim their equals too, or a later copy of one would pass for it. */
static bool is_wanted(const Copy *copy, const CopiedSource *source, uint32_t theirs)
{
    bool known = copy->prints && theirs < copy->prints->len &&
                 known_rows_claim(copy->intake->known, source->path_key,
                                  g_array_index(copy->prints, RowPrint, theirs));
    return source->id && !known;
}

static void copy_documents(Copy *copy, Statement *select, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!statement_step(select) || column_integer(select, 0) != copy->documents->len) {
            database_fail_damaged(copy->other);
            return;
        }
        const CopiedSource *source = map_find(&copy->sources, (uint64_t)column_integer(select, 1));
        bool taken = source && is_wanted(copy, source, copy->documents->len);
        uint32_t id = taken ? copy->intake->document_count++ : NOT_TAKEN;
        g_array_append_val(copy->documents, id);
        if (taken)
            RUN(&copy->intake->insert_document, INTEGER(id), INTEGER(source->id),
                INTEGER(column_integer(select, 2)), optional_text(select, 3),
                optional_text(select, 4));
    }
}

/* For a block that holds skipped documents beside others. */
static void copy_part_of_block(Copy *copy, Text data, uint32_t first)
{
    g_auto(Arena) arena = {0};
    Block block;
    if (!block_read(data, &arena, &block) || block.count != copy->documents->len - first) {
        database_fail_damaged(copy->other);
        return;
    }
    g_autoptr(BlockWriter) writer = block_writer_create();
    uint32_t sentence_count = 0;
    for (uint32_t i = 0; i < block.count; i++) {
        const DocumentRecord *document = &block.documents[i];
        if (g_array_index(copy->documents, uint32_t, first + i) == NOT_TAKEN)
            continue;
        block_writer_add_record(writer, document);
        sentence_count += document->sentence_count;
    }
    g_autoptr(GString) packed = g_string_new(NULL);
    block_writer_finish(writer, packed);
    intake_block(copy->intake, text_of_buffer(packed), sentence_count);
}

static bool copy_blocks(Copy *copy, const JitaiObserver *observer, JitaiError **error)
{
    uint64_t total = (uint64_t)database_integer(copy->other, "SELECT count(*) FROM documents");
    g_auto(Statement) documents =
        statement_prepare(copy->other, "SELECT id, source, record, suffix, label FROM documents");
    g_auto(Statement) blocks =
        statement_prepare(copy->other, "SELECT documents, sentences, data FROM blocks");
    while (statement_step(&blocks)) {
        uint32_t first = copy->documents->len;
        uint32_t count = (uint32_t)column_integer(&blocks, 0);
        copy_documents(copy, &documents, count);
        uint32_t taken = copy->intake->document_count - copy->intake->block_start;
        if (taken == count)
            intake_block(copy->intake, column_text(&blocks, 2),
                         (uint32_t)column_integer(&blocks, 1));
        else if (taken)
            copy_part_of_block(copy, column_text(&blocks, 2), first);
        if (!observer_progress(observer, "copying records", copy->documents->len, total, error))
            return false;
    }
    if (copy->documents->len != total)
        database_fail_damaged(copy->other);
    return true;
}

static void copy_cells(Copy *copy)
{
    g_auto(Statement) fields = statement_prepare(copy->other, "SELECT id, name FROM fields");
    g_auto(Statement) cells =
        statement_prepare(copy->other, "SELECT document, value FROM cells WHERE field = ?");
    while (statement_step(&fields)) {
        uint32_t field = field_id(copy->intake, column_text(&fields, 1));
        for (BIND(&cells, INTEGER(column_integer(&fields, 0))); statement_step(&cells);) {
            uint64_t theirs = (uint64_t)column_integer(&cells, 0);
            if (theirs >= copy->documents->len)
                database_fail_damaged(copy->other);
            else if (g_array_index(copy->documents, uint32_t, theirs) != NOT_TAKEN)
                RUN(&copy->intake->insert_cell, INTEGER(field),
                    INTEGER(g_array_index(copy->documents, uint32_t, theirs)),
                    STRING(column_text(&cells, 1)));
        }
    }
}

bool intake_base(Intake *intake, Database *other, const JitaiObserver *observer, JitaiError **error)
{
    g_autoptr(GArray) documents = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Copy copy = {intake, other, MAP_OF(CopiedSource), documents};
    copy_sources(&copy, observer);
    g_autoptr(GArray) prints = intake->known ? row_prints(other) : NULL;
    copy.prints = prints;
    bool copied = copy_blocks(&copy, observer, error);
    if (copied)
        copy_cells(&copy);
    map_free(&copy.sources);
    return copied && database_check(other, error) && intake_conclude(intake, observer, error);
}
