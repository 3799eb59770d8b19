/* Reads a base's sheets of stories and its codebook. */
#include "query/stories.h"

Stories *knowledge_stories(JitaiKnowledge *knowledge)
{
    if (knowledge->stories)
        return knowledge->stories;
    g_autoptr(Stories) stories = stories_create();
    Statement *select =
        knowledge_statement(knowledge, "SELECT first_document, data FROM story_sheets ORDER BY 1");
    uint32_t documents = 0;
    while (statement_step(select)) {
        if (column_integer(select, 0) != documents ||
            !stories_add_sheet(stories, column_text(select, 1), &documents) ||
            documents > knowledge->document_count)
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
