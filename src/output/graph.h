/* Pairs as a directed graph of events, in DOT or GraphML. */
#pragma once

#include "output/output.h"
#include "query/pairs/pairs.h"

typedef struct Graph Graph;

Graph *graph_open(Output *output);
void graph_add(Graph *graph, const StoredPair *pair);
void graph_close(Graph *graph);
