/* Maps a dictionary's files, and checks that they belong together. */
#include "syntax/word_index.h"

enum {
    KNOWN,
    UNKNOWN,
    COSTS,
    CHARACTERS,
};

static const char *const NAMES[WORD_INDEX_FILES] = {"sys.dic", "unk.dic", "matrix.bin", "char.bin"};

TokenRange trie_find(const TrieHeader *trie, Text spelling)
{
    const TrieUnit *units = trie_units(trie);
    uint32_t base = (uint32_t)units[0].base;
    for (size_t at = 0; at < spelling.size; at++) {
        TrieUnit child = units[base + (guchar)spelling.data[at] + 1];
        if (child.check != base)
            return (TokenRange){0};
        base = (uint32_t)child.base;
    }
    TrieUnit leaf = units[base];
    if (leaf.check != base || leaf.base >= 0)
        return (TokenRange){0};
    return (TokenRange){trie_tokens(trie) + trie_first_token(leaf.base),
                        trie_token_count(leaf.base)};
}

static bool fits_costs(const TrieHeader *trie, size_t size, const CostMatrix *costs)
{
    return trie_is_known(trie, size) && trie->left_ids == costs->columns &&
           trie->right_ids == costs->rows;
}

static bool read_classes(WordIndex *index, const char *file, size_t size)
{
    uint32_t count = size >= sizeof count ? *(const uint32_t *)file : 0;
    const char *names = file + sizeof count;
    size_t names_size = (size_t)count * CLASS_NAME_BYTES;
    if (count > MOST_CLASSES ||
        size != sizeof count + names_size + RULED_CHARACTERS * sizeof(CharacterRule))
        return false;
    index->rules = (const CharacterRule *)(names + names_size);
    for (size_t i = 0; i < count; i++) {
        const char *name = names + i * CLASS_NAME_BYTES;
        index->unknown_tokens[i] =
            trie_find(index->unknown, (Text){name, strnlen(name, CLASS_NAME_BYTES)});
        if (!index->unknown_tokens[i].count)
            return false;
    }
    return count;
}

bool word_index_open(WordIndex *index, const char *folder)
{
    *index = (WordIndex){0};
    const char *data[WORD_INDEX_FILES];
    size_t sizes[WORD_INDEX_FILES];
    for (int i = 0; i < WORD_INDEX_FILES; i++) {
        g_autofree char *path = g_build_filename(folder, NAMES[i], NULL);
        index->files[i] = g_mapped_file_new(path, FALSE, NULL);
        data[i] = index->files[i] ? g_mapped_file_get_contents(index->files[i]) : NULL;
        if (!data[i])
            return false;
        sizes[i] = g_mapped_file_get_length(index->files[i]);
    }
    index->known = (const TrieHeader *)data[KNOWN];
    index->unknown = (const TrieHeader *)data[UNKNOWN];
    index->costs = (const CostMatrix *)data[COSTS];
    return cost_matrix_is_known(index->costs, sizes[COSTS]) &&
           fits_costs(index->known, sizes[KNOWN], index->costs) &&
           fits_costs(index->unknown, sizes[UNKNOWN], index->costs) &&
           read_classes(index, data[CHARACTERS], sizes[CHARACTERS]);
}

void word_index_close(WordIndex *index)
{
    for (int i = 0; i < WORD_INDEX_FILES; i++)
        g_clear_pointer(&index->files[i], g_mapped_file_unref);
}
