/* Printed pages have only characters and places. These steps, in order, make paragraphs of them. */
#pragma once

#include <math.h>
#include <stdint.h>

#include "base/arena.h"

/* In points. A line's is turned so that it runs to the right and the next one lies below. */
typedef struct {
    double left, top, right, bottom;
} PrintedBox;

typedef struct {
    gunichar character;
    PrintedBox box;
} Glyph;

typedef struct {
    Text text;
    PrintedBox box;
    uint32_t page;  /* from 1 */
    uint32_t stack; /* lines that stand under each other, in a column or a cell, share it */
    bool aside;     /* a label or a number in a table, beside the prose */
    bool opens;     /* a paragraph */
} PrintedLine;

/* Adds the lines of a page, whose glyphs come row by row with a '\n' after each. Returns whether
 * it is written vertically. */
bool printed_add_lines(GArray *lines, GArray *glyphs, uint32_t page, Arena *arena);

/* Takes out page numbers, running heads and ruby. */
void printed_drop_furniture(GArray *array);

/* Sets `stack` and `aside`, and puts the lines in reading order. */
void printed_stack(GArray *lines);

/* Sets `opens`. */
void printed_find_paragraphs(GArray *array);

static inline double printed_height(const PrintedLine *line)
{
    return line->box.bottom - line->box.top;
}

static inline bool printed_share_font(const PrintedLine *a, const PrintedLine *b)
{
    return 4 * fmax(printed_height(a), printed_height(b)) <
           5 * fmin(printed_height(a), printed_height(b));
}

static inline bool printed_share_column(const PrintedLine *a, const PrintedLine *b)
{
    return a->box.left < b->box.right && b->box.left < a->box.right;
}

/* Where the page that begins at `begin` ends. */
static inline guint printed_page_end(const GArray *lines, guint begin)
{
    guint end = begin;
    while (end < lines->len && g_array_index(lines, PrintedLine, end).page ==
                                   g_array_index(lines, PrintedLine, begin).page)
        end++;
    return end;
}

/* A coordinate to the nearest point, as a key. */
static inline uint64_t printed_point(double coordinate)
{
    return (uint64_t)llround(coordinate);
}
