/* Every side that is told as having happened, with the word that it ends in. A typed event is then
 * compared with each such word once, and with few of the sides. */
#pragma once

#include "concepts/tale.h"

typedef struct {
    Spot spot;
    uint32_t ending; /* among the gists */
    uint32_t terms;  /* the term_bits of its text, or 0 until a search has needed them */
} EndedSide;

struct Endings {
    GArray *sides;    /* EndedSide, in order */
    GPtrArray *gists; /* one for each last word, and for 墜落事故 each last two */
};

/* They are made on first use, and belong to the stories. */
Endings *stories_endings(Stories *stories);
void endings_destroy(Endings *endings);

/* A gist has the first `count` words of another only if it has all their bits. */
uint32_t term_bits(const Gist *gist, uint32_t count);
