/* Fuzzes the making of paragraphs from the glyphs of a PDF. Each glyph takes five bytes. */
#include "input/pdf/printed.h"
#include "fuzz.h"
#include "input/bytes/encoding.h"

FUZZ(bytes)
{
    static const gunichar CHARACTERS[] = U"\f\n 　転倒をたがあア・、。(）1.A-⻑⼈";
    g_auto(Arena) arena = {0};
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(PrintedLine));
    g_autoptr(GArray) glyphs = g_array_new(FALSE, FALSE, sizeof(Glyph));
    uint32_t page = 0;
    for (size_t i = 0; i + 5 <= bytes.size; i += 5) {
        const guchar *at = (const guchar *)bytes.data + i;
        Glyph glyph = {CHARACTERS[at[0] % (G_N_ELEMENTS(CHARACTERS) - 1)],
                       {at[1], at[2], at[1] + at[3] % 16, at[2] + at[4] % 16}};
        g_array_append_val(glyphs, glyph);
        if (glyph.character == '\f') {
            printed_add_lines(lines, glyphs, ++page, &arena);
            g_array_set_size(glyphs, 0);
        }
    }
    printed_drop_furniture(lines);
    guint count = lines->len;
    printed_stack(lines);
    printed_find_paragraphs(lines);
    g_assert_true(lines->len == count);
    for (guint i = 0; i < count; i++) {
        const PrintedLine *line = &g_array_index(lines, PrintedLine, i);
        g_assert_true(line->text.size && is_valid_utf8(line->text) && (i || line->opens));
    }
}
