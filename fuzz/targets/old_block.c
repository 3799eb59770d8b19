/* Fuzzes the readers that an upgrade relies on: blocks of any version, and kept trees. */
#include "fuzz.h"
#include "records/kept_trees.h"
#include "store/upgrade/format_1.h"

static void check_trees(Text kept, Document document, Arena *arena)
{
    if (!kept_trees_read(kept, arena, &document))
        return;
    for (uint32_t i = 0; i < document.tree_count; i++) {
        const GivenTree *tree = &document.trees[i];
        uint32_t count = tree->bunsetsu_count;
        g_assert_true(tree->bunsetsu[count - 1].begin < tree->text.size);
        EventList events = {.nouns = ARENA_NEW0(arena, Noun, count)};
        marks_restore(tree->marks, &(Sentence){.bunsetsu_count = count}, &events, arena);
    }
}

FUZZ(bytes)
{
    g_auto(Arena) arena = {0};
    StoredTexts texts;
    stored_texts_read(bytes, &arena, &texts);
    check_trees(bytes, (Document){.text = TEXT("足を滑らせて転倒した。腰を打った。")}, &arena);
    if (!format_1_read_block(bytes, MARK_ROLES | MARK_NOUNS, &arena, &texts))
        return;
    for (Document *at = texts.documents; at < texts.documents + texts.count; at++) {
        g_autoptr(GString) kept = g_string_new(NULL);
        for (uint32_t i = 0; i < at->tree_count; i++)
            kept_trees_add_given(kept, at->text, &at->trees[i]);
        check_trees(text_of_buffer(kept), *at, &arena);
        format_1_find_parts(at, TEXT("状況+原因"), &arena);
    }
}
