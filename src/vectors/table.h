/* The layout of models/vectors.model, which training/vectors/build.py writes. */
#pragma once

#include "base/model_file.h"
#include "vectors/vectors.h"

typedef struct {
    uint16_t row;
    uint8_t kind;
    uint8_t rarity;
} WordEntry;

/* The spellings are a trie with its root at 0. A node's children are in order of their characters,
 * and end where the next node's begin. */
typedef struct {
    const int8_t (*rows)[VECTOR_SIZE];
    const WordEntry *words;
    const uint32_t *children;
    const uint32_t *entries; /* the word that a node spells, then four bits of its form */
    const uint16_t *characters;
    const uint16_t *firsts; /* by character, the root's child or 0; it has too many to search */
} VectorTable;

enum {
    ENTRY_FORM_MASK = 3,
    ENTRY_POTENTIAL = 4,
    ENTRY_WORD_SHIFT = 4,
};

Text builtin_vectors(void);

static inline VectorTable vector_table(void)
{
    const uint32_t *sizes = (const uint32_t *)(builtin_vectors().data + MODEL_HEADER_SIZE);
    VectorTable table = {.rows = (const int8_t(*)[VECTOR_SIZE])(sizes + 16)};
    table.words = (const WordEntry *)(table.rows + sizes[0]);
    table.children = (const uint32_t *)(table.words + sizes[1]);
    table.entries = table.children + sizes[2] + 1;
    table.characters = (const uint16_t *)(table.entries + sizes[2]);
    table.firsts = table.characters + sizes[2];
    return table;
}

/* 0 if no spelling goes on with that character. */
static inline uint32_t trie_child(const VectorTable *table, uint32_t node, gunichar character)
{
    if (!node)
        return character <= UINT16_MAX ? table->firsts[character] : 0;
    uint32_t low = table->children[node];
    uint32_t count = table->children[node + 1] - low;
    if (!count)
        return 0;
    for (; count > 1; count -= count / 2)
        low += table->characters[low + count / 2] <= character ? count / 2 : 0;
    return table->characters[low] == character ? low : 0;
}
