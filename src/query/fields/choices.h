/* Takes apart the cells of a question that allows several answers: 温泉, 食事, 買い物. */
#pragma once

#include "query/fields/cells.h"

typedef struct {
    const Text *items;
    uint32_t count;
} ChoiceList;

/* The answers in each value, or NULL if the column has one answer in a cell. */
const ChoiceList *cells_choices(const FieldCells *cells, Arena *arena);
