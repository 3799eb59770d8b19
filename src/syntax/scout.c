/* Walks MeCab's trie ahead of MeCab. */
#include "syntax/scout.h"

#include "base/prefetch.h"
#include "syntax/trie_layout.h"

enum {
    MOST_WALKERS = 512,
    CHARACTER_BYTES = 3, /* of kana and kanji */
    DEEPEST = 6 * CHARACTER_BYTES,
};

struct Scout {
    GMappedFile *file;
    const TrieUnit *units;
    const TrieToken *tokens;
};

typedef struct {
    uint32_t base;
    uint32_t at; /* the next byte */
} Walker;

Scout *scout_open(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const TrieHeader *header = file ? (const TrieHeader *)g_mapped_file_get_contents(file) : NULL;
    if (!header || !trie_is_known(header, g_mapped_file_get_length(file)))
        return NULL;
    Scout *scout = g_new(Scout, 1);
    *scout = (Scout){g_steal_pointer(&file), trie_units(header), trie_tokens(header)};
    return scout;
}

void scout_close(Scout *scout)
{
    if (!scout)
        return;
    g_mapped_file_unref(scout->file);
    g_free(scout);
}

static void fetch_tokens(const Scout *scout, const Walker *walkers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        TrieUnit leaf = scout->units[walkers[i].base];
        uint32_t mask = -(uint32_t)(leaf.check == walkers[i].base);
        prefetch_line(scout->tokens + (trie_first_token(leaf.base) & mask));
    }
}

/* Moves each walker on by a byte, and keeps those that are still in the trie and the text. Masks
 * stand for branches, since a wrong guess would throw away the loads that are under way. */
static size_t advance(const Scout *scout, Text text, Walker *walkers, size_t count)
{
    const uint8_t *bytes = (const uint8_t *)text.data;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Walker walker = walkers[i];
        TrieUnit child = scout->units[walker.base + bytes[walker.at] + 1];
        bool goes_on = (child.check == walker.base) & (walker.at + 1 < text.size);
        walker = (Walker){(uint32_t)child.base & -(uint32_t)goes_on, walker.at + goes_on};
        prefetch_line(scout->units + walker.base);
        prefetch_line(scout->units + walker.base + bytes[walker.at] + 1);
        walkers[kept] = walker;
        kept += goes_on;
    }
    return kept;
}

void scout_ahead(const Scout *scout, Text text)
{
    if (!scout)
        return;
    Walker walkers[MOST_WALKERS];
    size_t count = 0;
    for (uint32_t at = 0; at < text.size && count < MOST_WALKERS; at++) {
        walkers[count] = (Walker){(uint32_t)scout->units[0].base, at};
        count += starts_character(text.data[at]);
    }
    for (unsigned depth = 1; count && depth <= DEEPEST; depth++) {
        count = advance(scout, text, walkers, count);
        if (depth % CHARACTER_BYTES == 0)
            fetch_tokens(scout, walkers, count);
    }
}
