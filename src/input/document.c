/* A document as every reader hands it on: a row's text, with its other columns. */
#include "input/document.h"

Document document_copy(const Document *document, Arena *arena)
{
    Document copy = *document;
    copy.name = arena_copy(arena, document->name);
    copy.text = arena_copy(arena, document->text);
    Field *fields = ARENA_NEW(arena, Field, document->field_count);
    for (uint32_t i = 0; i < document->field_count; i++) {
        fields[i].name = arena_copy(arena, document->fields[i].name);
        fields[i].value = arena_copy(arena, document->fields[i].value);
    }
    copy.fields = fields;
    Part *parts = ARENA_NEW(arena, Part, document->part_count);
    for (uint32_t i = 0; i < document->part_count; i++) {
        parts[i] = document->parts[i];
        parts[i].column = arena_copy(arena, parts[i].column);
    }
    copy.parts = parts;
    if (!document->trees)
        return copy;
    GivenTree *trees = ARENA_NEW(arena, GivenTree, document->tree_count);
    for (uint32_t i = 0; i < document->tree_count; i++) {
        trees[i] = document->trees[i];
        if (trees[i].text.size)
            trees[i].text.data = copy.text.data + (trees[i].text.data - document->text.data);
        trees[i].marks = arena_copy(arena, trees[i].marks);
        size_t size = trees[i].bunsetsu_count * sizeof(GivenBunsetsu);
        if (size)
            trees[i].bunsetsu = memcpy(arena_alloc(arena, size), trees[i].bunsetsu, size);
    }
    copy.trees = trees;
    return copy;
}
