/* Groups concepts whose meanings are alike into the rows of a table. */
#pragma once

#include "base/arena.h"
#include "concepts/judge.h"

typedef struct {
    Gist gist;
    Stance stance;
    uint32_t attribute;
    Meaning *meaning;     /* NULL in a table of outcomes, which needs none */
    Meaning *context;     /* the sum of what pulls at it; NULL if nothing does */
    const Meaning *alone; /* its meaning before its company drew it, or NULL */
    float weight;         /* about how many reports have it as their main cause */
    uint32_t cluster;
    bool leads; /* its cluster must be named after it */
} Clustered;

/* Numbers the clusters from 0 and returns their count. `concepts` are heaviest first, in an order
 * that depends on nothing but them. The mean likeness within a cluster is about `least`
 * or more, and opposites never share one. */
uint32_t cluster_concepts(Clustered *const *concepts, uint32_t count, float least);

/* The likeness at which to part the rows of a table of causes. Where wordings have near neighbours,
 * as in a large table or a field that the judge knows well, it can tell finer rows apart. */
float fitting_likeness(Clustered *const *concepts, uint32_t count);

/* As cluster_concepts, with each meaning first drawn toward those near it in this table, so that a
 * rare wording is judged by its company. */
uint32_t cluster_in_company(Clustered *const *concepts, uint32_t count, float least);
