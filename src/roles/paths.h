/* The best paths from one word through the network: scw. A search goes only as far as it is asked
 * to, and always knows how much it may still have missed. */
#pragma once

#include <stdbool.h>

#include "roles/network.h"

typedef struct {
    /* For each word, the worth of the best path found so far. It is scw once it reaches `bound`. */
    double *worth;
    double bound; /* no path that is still to be found is worth more */
    GArray *levels;
    uint32_t word_count;
} PathSearch;

/* It starts with the word's own arcs. */
PathSearch *path_search_create(const WordNetwork *network, ArcFinder *finder, uint32_t word);
void path_search_destroy(PathSearch *search);

/* Lowers `bound`, in the end to 0. */
void path_search_deepen(PathSearch *search, ArcFinder *finder);

/* The words, as uint32_t, along the best path found to `word`, both ends included. */
GArray *path_search_trace(const PathSearch *search, uint32_t word);
