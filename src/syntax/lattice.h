/* Finds the cheapest way to cut a text into the words of a MeCab dictionary. It gives MeCab's own
 * result, ties included. */
#pragma once

#include "syntax/spotter.h"

/* What must hold where a byte of the text starts. */
typedef enum {
    BOUND_FREE,
    BOUND_CUT,  /* a word starts */
    BOUND_NOUN, /* a common noun starts, which runs up to the next bound */
} Bound;

typedef struct {
    const TrieToken *token;
    uint16_t begin;
    uint16_t end;
    bool unknown; /* the token is one of unk.dic */
} PathWord;

/* It lasts until the lattice's next search. */
typedef struct {
    const PathWord *words;
    uint32_t count;
    int32_t cost;
} BestPath;

typedef struct Lattice Lattice;

Lattice *lattice_create(const WordIndex *index);
void lattice_destroy(Lattice *lattice);

/* `text` has SPOTTED_BYTES at most. `bounds` has a Bound for each byte, or is NULL. */
BestPath lattice_search(Lattice *lattice, Text text, const uint8_t *bounds);
