/* Looks up words and their vectors. */
#include "vectors/vectors.h"

#include "base/characters.h"
#include "vectors/table.h"

WordId word_find(Text spelling)
{
    VectorTable table = vector_table();
    uint32_t node = 0;
    for (size_t at = 0; at < spelling.size;) {
        node = trie_child(&table, node, char_take(spelling, &at));
        if (!node)
            break;
    }
    return table.entries[node] >> ENTRY_WORD_SHIFT;
}

const int8_t *word_row(WordId word)
{
    VectorTable table = vector_table();
    return table.rows[table.words[word].row];
}

WordKind word_kind(WordId word)
{
    return vector_table().words[word].kind;
}

unsigned word_rarity(WordId word)
{
    return vector_table().words[word].rarity;
}

const int8_t *word_vector(Text spelling)
{
    WordId word = word_find(spelling);
    return word ? word_row(word) : NULL;
}

const int8_t *head_vector(Text compound)
{
    for (size_t at = 0; at < compound.size; char_take(compound, &at)) {
        const int8_t *vector = word_vector(text_slice(compound, at, compound.size));
        if (vector)
            return vector;
    }
    return NULL;
}
