/* Streams the documents of a knowledge base of any version, to be analysed again. */
#include "store/upgrade/replay.h"

#include "input/bytes/encoding.h"
#include "store/store.h"
#include "store/upgrade/format_1.h"

typedef struct {
    const Replay *replay;
    bool of_format_1;
    Statement rows; /* the next document's name, its source's cut and its text column */
    Statement kept;
    Arena arena;
    uint32_t next;
} Replaying;

static bool read_block(Replaying *at, Text data, StoredTexts *texts)
{
    Text plain;
    if (!block_decompress(data, &at->arena, &plain))
        return false;
    return at->of_format_1 ? format_1_read_block(plain, own_models_marks(at->replay->lacking),
                                                 &at->arena, texts)
                           : stored_texts_read(plain, &at->arena, texts);
}

/* Those of format 1 go through the kept form too, which checks them. */
static bool find_trees(Replaying *at, Document *document)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    for (uint32_t i = 0; i < document->tree_count; i++)
        kept_trees_add_given(kept, document->text, &document->trees[i]);
    if (!at->of_format_1 && RUN(&at->kept, INTEGER(at->next)))
        text_append(kept, column_text(&at->kept, 0));
    if (!kept_trees_read(arena_copy(&at->arena, text_of_buffer(kept)), &at->arena, document))
        return false;
    for (uint32_t i = 0; !own_models_any(at->replay->lacking) && i < document->tree_count; i++)
        ((GivenTree *)document->trees)[i].marks = TEXT("");
    return true;
}

static bool complete_document(Replaying *at, Document *document)
{
    if (!statement_step(&at->rows) || !is_valid_utf8(document->text))
        return false;
    document->name = column_text(&at->rows, 0);
    int64_t cut = column_integer(&at->rows, 1);
    document->by_line = cut == CUT_BY_LINES;
    if (at->of_format_1)
        format_1_find_parts(document, column_text(&at->rows, 2), &at->arena);
    if (cut == CUT_BY_TREES || own_models_any(at->replay->lacking))
        return find_trees(at, document);
    document->trees = NULL;
    document->tree_count = 0;
    return true;
}

static bool replay_blocks(Replaying *at, const CorpusHandler *handler,
                          const JitaiObserver *observer, JitaiError **error)
{
    Database *base = at->replay->base;
    uint64_t total = (uint64_t)database_integer(base, "SELECT count(*) FROM documents");
    g_auto(Statement) blocks = statement_prepare(base, "SELECT data FROM blocks");
    for (bool sound = true; sound && statement_step(&blocks); arena_reset(&at->arena)) {
        StoredTexts texts;
        sound = read_block(at, column_text(&blocks, 0), &texts);
        for (uint32_t i = 0; sound && i < texts.count; i++) {
            sound = complete_document(at, &texts.documents[i]);
            if (sound && !handler->document(handler->user_data, &texts.documents[i], error))
                return false;
            at->next += sound;
        }
        if (!observer_progress(observer, "upgrading", at->next, total, error))
            return false;
    }
    if (at->next != total)
        database_fail_damaged(base);
    return database_check(base, error);
}

bool replay_read(void *replay, const CorpusHandler *handler, const JitaiObserver *observer,
                 JitaiError **error)
{
    Replaying at = {replay};
    Database *base = at.replay->base;
    at.of_format_1 = store_format(base) == 1;
    at.rows = statement_prepare(
        base, "SELECT coalesce(label, name || suffix), cut, text_column FROM documents "
              "CROSS JOIN sources ON sources.id = source ORDER BY documents.id");
    if (!at.of_format_1)
        at.kept = statement_prepare(base, "SELECT data FROM kept_trees WHERE document = ?");
    bool read = replay_blocks(&at, handler, observer, error);
    statement_clear(&at.rows);
    statement_clear(&at.kept);
    arena_free(&at.arena);
    return read;
}
