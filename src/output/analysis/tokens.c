/* The pieces of a sentence as written, for the formats that give each a line. */
#include "output/analysis/tokens.h"

#include "text/normalize.h"

static const char *find(Text text, Text part)
{
    return part.size ? text_find(text, part) : NULL;
}

WrittenMorpheme written_morpheme(const Sentence *sentence, uint32_t index)
{
    const Morpheme *morpheme = &sentence->morphemes[index];
    size_t end = index + 1 < sentence->morpheme_count ? morpheme[1].begin : sentence->text.size;
    Text written = text_slice(sentence->text, morpheme->begin, end);
    Text word = morpheme->surface;
    if (written.size == word.size || written.size * 3 == word.size)
        return (WrittenMorpheme){.word = written};
    g_auto(Arena) arena = {0};
    const char *found = find(written, word);
    if (!found) {
        word = narrow_text(word, &arena);
        found = find(written, word);
    }
    if (!found)
        return (WrittenMorpheme){.word = written};
    size_t begin = (size_t)(found - written.data);
    return (WrittenMorpheme){text_slice(written, 0, begin),
                             {found, word.size},
                             text_slice(written, begin + word.size, written.size)};
}

static bool is_awkward_character(const char *at)
{
    if ((guchar)*at > 0xe2) /* kana, kanji and all beyond */
        return false;
    gunichar character = g_utf8_get_char(at);
    return g_unichar_iscntrl(character) || g_unichar_isspace(character);
}

bool is_awkward(Text text)
{
    for (const char *at = text.data; at < text.data + text.size; at = g_utf8_next_char(at)) {
        if (is_awkward_character(at))
            return true;
    }
    return false;
}

void append_harmless(GString *out, Text text, const char *substitute)
{
    for (const char *at = text.data; at < text.data + text.size; at = g_utf8_next_char(at)) {
        Text character = {at, (size_t)(g_utf8_next_char(at) - at)};
        text_append(out, is_awkward_character(at) ? text_of(substitute) : character);
    }
}

void append_percent_encoded(GString *out, Text text)
{
    for (const char *at = text.data; at < text.data + text.size; at = g_utf8_next_char(at)) {
        bool escaped =
            is_awkward_character(at) || strchr("%,\"|=", *at) || g_utf8_get_char(at) == 0x3000;
        for (const char *byte = at; byte < g_utf8_next_char(at); byte++) {
            if (escaped)
                g_string_append_printf(out, "%%%02X", (guchar)*byte);
            else
                g_string_append_c(out, *byte);
        }
    }
}
