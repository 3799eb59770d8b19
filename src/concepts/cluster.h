/* Groups concepts whose meanings are alike into the rows of a table. */
#pragma once

#include "base/arena.h"
#include "concepts/judge.h"

typedef struct {
    Gist gist;
    Meaning *meaning; /* NULL in a table of outcomes, which needs none */
    float weight;     /* about how many reports have it as their main cause */
    uint32_t cluster;
    bool leads; /* its cluster must be named after it */
} Clustered;

/* Numbers the clusters from 0 and returns their count. `concepts` are heaviest first, in an order
 * that depends on nothing but them. The mean likeness within a cluster is about `least`
 * or more, and opposites never share one. */
uint32_t cluster_concepts(Clustered *const *concepts, uint32_t count, float least);

/* The same, with each meaning first drawn toward those near it in this table, so that a rare
 * wording is judged by its company. */
uint32_t cluster_in_company(Clustered *const *concepts, uint32_t count, float least);
