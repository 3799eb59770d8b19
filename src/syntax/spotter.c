/* Walks the trie from every character at once, so that the waits for memory overlap. Masks stand
 * for branches, since a wrong guess would throw away the loads that are under way. */
#include "syntax/spotter.h"

#include "base/characters.h"
#include "base/prefetch.h"

static inline void step(const TrieUnit *units, const guchar *bytes, TrieWalker *walker,
                        bool *inside)
{
    TrieUnit child = units[walker->base + bytes[walker->at++] + 1];
    *inside &= child.check == walker->base;
    walker->base = (uint32_t)child.base & -(uint32_t)*inside;
}

/* Moves each walker on by a character, and keeps those that are still in the trie. A walker never
 * stops amid one, which rules out the few entries that do: こと and two bytes. */
static size_t advance(const TrieUnit *units, Text text, TrieWalker *walkers, size_t count)
{
    const guchar *bytes = (const guchar *)text.data;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        TrieWalker walker = walkers[i];
        bool inside = true;
        size_t size = char_size(text.data[walker.at]);
        if (size == 3) { /* kana and kanji, unrolled */
            for (int k = 0; k < 3; k++)
                step(units, bytes, &walker, &inside);
        } else {
            while (size--)
                step(units, bytes, &walker, &inside);
        }
        prefetch_line(units + walker.base);
        prefetch_line(units + walker.base + bytes[MIN(walker.at, text.size - 1)] + 1);
        walkers[kept] = walker;
        kept += inside;
    }
    return kept;
}

/* Notes the walkers that have reached the end of a spelling, and keeps those with text left. */
static size_t note_spellings(Spotter *spotter, const TrieHeader *trie, size_t size, size_t count,
                             uint32_t *total)
{
    const TrieUnit *units = trie_units(trie);
    const TrieToken *tokens = trie_tokens(trie);
    uint32_t next = *total;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        TrieWalker walker = spotter->walkers[i];
        TrieUnit leaf = units[walker.base];
        uint32_t found = -(uint32_t)(leaf.check == walker.base);
        uint32_t *longest = &spotter->longest[walker.begin];
        spotter->found[next] = (Spotting){leaf.base, walker.at, *longest};
        *longest = (next & found) | (*longest & ~found);
        next -= found;
        prefetch_line(tokens + (trie_first_token(leaf.base) & found));
        spotter->walkers[kept] = walker;
        kept += walker.at < size;
    }
    *total = next;
    return kept;
}

void spotter_search(Spotter *spotter, const TrieHeader *trie, Text text)
{
    g_assert(text.size <= SPOTTED_BYTES);
    const TrieUnit *units = trie_units(trie);
    size_t count = 0;
    for (uint16_t at = 0; at < text.size; at += char_size(text.data[at])) {
        spotter->walkers[count++] = (TrieWalker){(uint32_t)units[0].base, at, at};
        spotter->longest[at] = 0;
    }
    for (uint32_t total = 1; count;) {
        if (total + count > spotter->capacity) {
            spotter->capacity = 2 * (total + count);
            spotter->found = g_renew(Spotting, spotter->found, spotter->capacity);
        }
        count = advance(units, text, spotter->walkers, count);
        count = note_spellings(spotter, trie, text.size, count, &total);
    }
}

void spotter_free(Spotter *spotter)
{
    g_free(spotter->found);
}
