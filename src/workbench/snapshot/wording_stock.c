/* Which words the chosen documents use. */
#include "workbench/snapshot/wording_stock.h"

#include "base/characters.h"
#include "base/hash.h"

typedef enum {
    SCRIPT_OTHER,
    SCRIPT_KANJI,
    SCRIPT_KATAKANA,
    SCRIPT_ALPHANUMERIC,
} WordScript;

static WordScript script_of(gunichar character)
{
    if (char_is_kanji(character))
        return SCRIPT_KANJI;
    if (char_is_katakana(character))
        return SCRIPT_KATAKANA;
    return char_is_alphanumeric(character) ? SCRIPT_ALPHANUMERIC : SCRIPT_OTHER;
}

/* The latest characters of a word; 0 stands before its start. */
typedef struct {
    gunichar last[3];
    WordScript script;
} Window;

/* Whether the character starts a new run. */
static bool window_push(Window *window, gunichar character)
{
    WordScript script = script_of(character);
    bool starts = script != window->script;
    Window before = starts ? (Window){0} : *window;
    *window = (Window){{before.last[1], before.last[2], char_narrow(character)}, script};
    return starts;
}

static uint64_t triple_key(gunichar first, gunichar second, gunichar third)
{
    return hash_join((uint64_t)first << 32 | second, third);
}

/* A name may start anywhere within a word of the text. */
void wording_stock_add(WordingStock *stock, Text text)
{
    g_autofree char *valid = g_utf8_make_valid(text.size ? text.data : "", (gssize)text.size);
    g_autofree char *normal = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    Window window = {0};
    for (const char *at = normal; *at; at = g_utf8_next_char(at)) {
        window_push(&window, g_utf8_get_char(at));
        if (window.script == SCRIPT_OTHER)
            continue;
        const gunichar *last = window.last;
        map_insert(&stock->triples, triple_key(last[0], last[1], last[2]), NULL);
        map_insert(&stock->triples, triple_key(0, last[1], last[2]), NULL);
        map_insert(&stock->triples, triple_key(0, 0, last[2]), NULL);
    }
}

WordingStock wording_stock_read(JitaiKnowledge *knowledge, const DocumentSet *documents)
{
    WordingStock stock = {MAP_OF(bool)};
    wording_stock_add(&stock, knowledge->settings.lists[LIST_CODEBOOK]);
    wording_stock_add(&stock, knowledge->settings.lists[LIST_SYNONYMS]);
    FOR_EACH_DOCUMENT (document, documents) {
        const DocumentRecord *record = knowledge_document(knowledge, document);
        if (!record)
            break;
        wording_stock_add(&stock, record->text);
        /* A side may be spelled otherwise than its sentence, or join words that stood apart. */
        for (uint32_t i = 0; i < record->story.side_count; i++)
            wording_stock_add(&stock, record->story.sides[i].text);
    }
    return stock;
}

void wording_stock_clear(WordingStock *stock)
{
    map_free(&stock->triples);
}

void wording_stock_find_strangers(const WordingStock *stock, Text text, GArray *ranges)
{
    Window window = {0};
    ByteRange word = {0};
    bool strange = false;
    for (size_t at = 0; at < text.size;) {
        uint32_t begin = (uint32_t)at;
        if (window_push(&window, char_take(text, &at))) {
            g_array_append_vals(ranges, &word, strange);
            word.begin = begin;
            strange = false;
        }
        word.end = (uint32_t)at;
        const gunichar *last = window.last;
        strange |= window.script != SCRIPT_OTHER &&
                   !map_find(&stock->triples, triple_key(last[0], last[1], last[2]));
    }
    g_array_append_vals(ranges, &word, strange);
}
