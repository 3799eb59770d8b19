/* Reads a base's sheets of stories and its codebook. */
#include "query/stories.h"

#include "base/hash.h"
#include "query/subject/subject.h"

enum {
    FEWEST_KEPT_SPOTS = 1000,
};

typedef struct {
    uint64_t key;
    Coding coding;
    Arena arena;
} KeptCoding;

Stories *knowledge_stories(JitaiKnowledge *knowledge)
{
    if (knowledge->stories)
        return knowledge->stories;
    g_autoptr(Stories) stories = stories_create(TEXT(""));
    Statement *select =
        knowledge_statement(knowledge, "SELECT first_document, data FROM story_sheets ORDER BY 1");
    while (statement_step(select)) {
        if (column_integer(select, 0) != stories_document_count(stories) ||
            !stories_add_sheet(stories, column_text(select, 1)) ||
            stories_document_count(stories) > knowledge->document_count)
            database_fail_damaged(knowledge->database);
    }
    return knowledge->stories = knowledge_failed(knowledge) ? NULL : g_steal_pointer(&stories);
}

static void name_moved_reports(JitaiKnowledge *knowledge, Codebook *codebook)
{
    Statement *select = knowledge_statement(knowledge, "SELECT id, name FROM document_names");
    while (statement_step(select))
        codebook_name_report(codebook, (uint32_t)column_integer(select, 0), column_text(select, 1));
}

bool knowledge_use_codebook(JitaiKnowledge *knowledge, CodebookFile file, JitaiError **error)
{
    const Text *lists = knowledge->settings.lists;
    Codebook *codebook = codebook_read(file, (CodebookFile){lists[LIST_SYNONYMS]},
                                       (CodebookFile){lists[LIST_IGNORE]}, error);
    if (!codebook)
        return false;
    if (codebook_moves_reports(codebook))
        name_moved_reports(knowledge, codebook);
    g_clear_pointer(&knowledge->codings, g_ptr_array_unref);
    g_clear_pointer(&knowledge->subject, subject_release);
    codebook_free(knowledge->codebook);
    knowledge->codebook = codebook;
    return true;
}

const Codebook *knowledge_codebook(JitaiKnowledge *knowledge)
{
    CodebookFile stored = {knowledge->settings.lists[LIST_CODEBOOK]};
    if (!knowledge->codebook)
        knowledge_use_codebook(knowledge, stored, NULL);
    return knowledge->codebook;
}

static uint64_t request_key(const JitaiKnowledge *knowledge, const CodingRequest *request)
{
    size_t words = request->within ? knowledge->document_count / 64 + 1 : 0;
    Text within = {(const char *)request->within, words * sizeof *request->within};
    Text spots = {(const char *)request->spots, request->spot_count * sizeof *request->spots};
    return hash_join(
        hash_join(request->topic * 2 + request->only_linked, hash_text(request->scope)),
        hash_join(hash_text(spots), hash_text(within)));
}

static void forget_coding(void *kept)
{
    arena_free(&((KeptCoding *)kept)->arena);
    g_free(kept);
}

Coding knowledge_coding(JitaiKnowledge *knowledge, const CodingRequest *request, Arena *arena)
{
    if (request->spot_count < FEWEST_KEPT_SPOTS)
        return coding_make(knowledge->stories, request, arena);
    if (!knowledge->codings)
        knowledge->codings = g_ptr_array_new_with_free_func(forget_coding);
    uint64_t key = request_key(knowledge, request);
    KeptCoding *kept = NULL;
    for (guint i = 0; i < knowledge->codings->len && !kept; i++) {
        if (((KeptCoding *)knowledge->codings->pdata[i])->key == key)
            kept = g_ptr_array_steal_index(knowledge->codings, i);
    }
    if (!kept) {
        kept = g_new0(KeptCoding, 1);
        kept->key = key;
        kept->coding = coding_make(knowledge->stories, request, &kept->arena);
    }
    g_ptr_array_insert(knowledge->codings, 0, kept);
    return kept->coding;
}
