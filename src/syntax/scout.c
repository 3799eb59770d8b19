/* Walks MeCab's trie ahead of MeCab. */
#include "syntax/scout.h"

#include "base/prefetch.h"

enum {
    SMALLEST_PAGE = 4096,
    CHARACTER_BYTES = 3, /* of kana and kanji */
    DEEPEST = 6 * CHARACTER_BYTES,
};

typedef struct {
    uint32_t base;
    uint32_t at; /* the next byte */
} Walker;

/* MeCab maps the file, and its `charset` points into the header. A mapping of our own would count
 * twice towards the process's memory, and leave MeCab's page table entries cold. */
Scout scout_of(const mecab_dictionary_info_t *dictionary)
{
    const size_t offset = offsetof(TrieHeader, charset);
    if ((uintptr_t)dictionary->charset % SMALLEST_PAGE != offset)
        return (Scout){0};
    const TrieHeader *header = (const TrieHeader *)(dictionary->charset - offset);
    if (header->version != TRIE_VERSION || header->word_count != dictionary->size)
        return (Scout){0};
    return (Scout){trie_units(header), trie_tokens(header)};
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
    if (!scout->units)
        return;
    Walker walkers[SCOUTED_BYTES];
    size_t count = 0;
    for (uint32_t at = 0; at < MIN(text.size, SCOUTED_BYTES); at++) {
        walkers[count] = (Walker){(uint32_t)scout->units[0].base, at};
        count += starts_character(text.data[at]);
    }
    for (unsigned depth = 1; count && depth <= DEEPEST; depth++) {
        count = advance(scout, text, walkers, count);
        if (depth % CHARACTER_BYTES == 0)
            fetch_tokens(scout, walkers, count);
    }
}
