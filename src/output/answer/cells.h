/* What people read for a cell. Results are safe lines, and live in the arena. */
#pragma once

#include "answer/answer.h"

enum {
    DETAIL_INDENT = 4,
};

/* `largest` is the column's greatest number, which a bar needs. */
Text cell_shown(const AnswerColumn *column, const Datum *cell, double largest, Arena *arena);

/* The quote and its source, cut around its marks to two lines of `width`, unless that is 0. */
Text quote_shown(const Quote *quote, unsigned width, Arena *arena);
