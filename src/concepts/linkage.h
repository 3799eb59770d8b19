/* Agglomerative clustering by weighted average linkage. */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t count;
    float *likeness;   /* count × count: the mean over the members of two clusters */
    float *pulls;      /* 0 once a cluster is merged away or can join no other */
    uint32_t *parents; /* each starts as its own; one that is merged away gets an earlier one */
} Linkage;

/* Merges clusters until no two have a likeness of `least`. The diagonal must be below all else. */
void link_clusters(Linkage *linkage, float least);
