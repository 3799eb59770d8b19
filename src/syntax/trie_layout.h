/* How MeCab's sys.dic is laid out: a header, a trie of spellings, their tokens, and the feature
 * strings. It follows MeCab's dictionary.cpp and darts.h, in the machine's byte order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TRIE_VERSION = 102,
    TRIE_COUNT_BITS = 8,
    TRIE_LABELS = 257, /* 0 ends a spelling; a byte is itself plus one */
};

typedef struct {
    uint32_t magic, version, type, word_count, left_ids, right_ids;
    uint32_t trie_bytes, token_bytes, feature_bytes, unused;
    char charset[32];
} TrieHeader;

/* A state of the trie is named by a base. Its child with a label is the unit at base + label, whose
 * check is that base. In a leaf, ~base is the place of a spelling's first token, then their count.
 */
typedef struct {
    int32_t base;
    uint32_t check;
} TrieUnit;

typedef struct {
    uint16_t left_id, right_id, pos_id;
    int16_t cost;
    uint32_t feature, compound;
} TrieToken;

static inline size_t trie_file_size(const TrieHeader *header)
{
    return sizeof *header + header->trie_bytes + header->token_bytes + header->feature_bytes;
}

static inline bool trie_is_known(const TrieHeader *header, size_t file_size)
{
    return file_size > sizeof *header && header->version == TRIE_VERSION &&
           file_size == trie_file_size(header);
}

static inline const TrieUnit *trie_units(const TrieHeader *header)
{
    return (const TrieUnit *)(header + 1);
}

static inline const TrieToken *trie_tokens(const TrieHeader *header)
{
    return (const TrieToken *)(trie_units(header) + header->trie_bytes / sizeof(TrieUnit));
}

static inline uint32_t trie_first_token(int32_t leaf)
{
    return ~(uint32_t)leaf >> TRIE_COUNT_BITS;
}
