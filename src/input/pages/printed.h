/* Puts the lines of printed pages together into paragraphs, by where they stand. */
#pragma once

#include <stdint.h>

#include "base/text.h"

/* In points, turned so that a line runs to the right and the next one lies below. */
typedef struct {
    double left, top, right, bottom;
} LineBox;

typedef struct {
    Text text;
    LineBox box;
    uint32_t page; /* from 1 */
    bool opens;    /* a paragraph */
} PrintedLine;

/* Takes out page numbers, running heads and ruby, and sets `opens`. The lines are in reading order.
 */
void printed_find_paragraphs(GArray *lines);
