/* A row's cells of prose as one text, in which they stay apart. */
#include "input/parted_text.h"

#include "input/bytes/escapes.h"
#include "input/table/prose.h"

PartedText parted_text_create(void)
{
    return (PartedText){g_string_new(""), g_array_new(FALSE, FALSE, sizeof(Part))};
}

void parted_text_free(PartedText *text)
{
    g_string_free(text->text, TRUE);
    g_array_unref(text->parts);
}

void parted_text_clear(PartedText *text)
{
    g_string_truncate(text->text, 0);
    g_array_set_size(text->parts, 0);
}

void parted_text_add(PartedText *text, PartRole role, Text column, Text cell)
{
    if (is_placeholder(cell))
        return;
    if (text->text->len)
        text_append(text->text, TEXT("\n\n"));
    uint32_t begin = (uint32_t)text->text->len;
    append_without_leftovers(text->text, cell);
    Part part = {begin, (uint32_t)text->text->len, role, column};
    g_array_append_val(text->parts, part);
}

Document parted_text_document(const PartedText *text)
{
    return (Document){.text = text_of_buffer(text->text),
                      .parts = (const Part *)text->parts->data,
                      .part_count = text->parts->len};
}
