/* Where the dictionary's 代表表記 joins too much or too little. */
#include "events/spelling.h"

#include "base/hash.h"
#include "text/language.h"

static void add_spellings(SpellingTable *table, Text words, bool one_word)
{
    Text key = TEXT("");
    while (words.size) {
        Text word = text_cut(&words, ' ');
        if (!one_word || !key.size)
            key = word;
        *(Text *)map_insert(&table->keys, hash_text(word), NULL) = key;
    }
}

void spelling_table_init(SpellingTable *table)
{
    table->keys = MAP_OF(Text);
    Text line;
    for (Text file = builtin_homophones(); language_take_line(&file, &line);)
        add_spellings(table, line, false);
    for (Text file = builtin_spellings(); language_take_line(&file, &line);)
        add_spellings(table, line, true);
}

void spelling_table_free(SpellingTable *table)
{
    map_free(&table->keys);
}

static bool is_script(const char *character, GUnicodeScript script)
{
    return g_unichar_get_script(g_utf8_get_char(character)) == script;
}

/* A noun of up to three kana has too many homophones to trust the tagger with: はし, きかい. */
static bool is_short_kana(Text word)
{
    if (word.size > sizeof "きかい" - 1)
        return false;
    for (const char *at = word.data; at < word.data + word.size; at = g_utf8_next_char(at)) {
        if (is_script(at, G_UNICODE_SCRIPT_HAN))
            return false;
    }
    return true;
}

Text spelling_key(const SpellingTable *table, Text lemma, Text canonical, bool inflects)
{
    const Text *listed = map_find(&table->keys, hash_text(lemma));
    if (listed)
        return *listed;
    if (!canonical.size || (!inflects && is_short_kana(lemma)))
        return lemma;
    Text key = text_cut(&canonical, '/');
    listed = map_find(&table->keys, hash_text(key));
    return listed ? *listed : key;
}

Text spelling_without_long_vowel(Text text)
{
    return text.size >= sizeof "センサー" - 1 ? text_without_end(text, TEXT("ー")) : text;
}

/* It drops each lone kana after a kanji. */
Text spelling_without_okurigana(Text text, Arena *arena)
{
    char *bare = arena_alloc(arena, text.size);
    size_t size = 0;
    bool after_kanji = false;
    for (const char *at = text.data, *end = at + text.size; at < end;) {
        const char *next = g_utf8_next_char(at);
        if (!after_kanji || !is_script(at, G_UNICODE_SCRIPT_HIRAGANA) ||
            (next < end && is_script(next, G_UNICODE_SCRIPT_HIRAGANA))) {
            memcpy(bare + size, at, (size_t)(next - at));
            size += (size_t)(next - at);
        }
        after_kanji = is_script(at, G_UNICODE_SCRIPT_HAN);
        at = next;
    }
    return (Text){bare, size};
}

Text spelling_without_inner_kana(Text verb, Arena *arena)
{
    const size_t kanji = sizeof "巻" - 1;
    if (verb.size < 4 * kanji || !is_script(verb.data, G_UNICODE_SCRIPT_HAN))
        return verb;
    const char *kana = g_utf8_next_char(verb.data);
    const char *rest = g_utf8_next_char(kana);
    if (!is_script(kana, G_UNICODE_SCRIPT_HIRAGANA) || !is_script(rest, G_UNICODE_SCRIPT_HAN))
        return verb;
    return arena_join(arena, text_slice(verb, 0, (size_t)(kana - verb.data)),
                      text_slice(verb, (size_t)(rest - verb.data), verb.size));
}
