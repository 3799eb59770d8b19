/* Finds the lines of a printed page that stand under each other, and puts them in reading order. */
#include "input/pdf/printed.h"
#include "input/table/prose.h"

/* In heights of a line. */
static const double WIDEST_LEADING = 4.5; /* double spacing, in a font with no room of its own */
static const double DEEPEST_INDENT = 4;

enum {
    NEIGHBOURS = 64, /* lines that are looked at, in order from the top */
    COLUMN_LINES = 4,
    NO_LINE = -1,
};

typedef struct {
    int above;
    int below;
    int followers; /* lines right under it */
    /* Of the stack that it heads. */
    int size;
    bool has_prose;
} StackLink;

static int compare_tops(const void *left, const void *right)
{
    const PrintedBox *a = &((const PrintedLine *)left)->box;
    const PrintedBox *b = &((const PrintedLine *)right)->box;
    return a->top != b->top ? (a->top > b->top) - (a->top < b->top)
                            : (a->left > b->left) - (a->left < b->left);
}

static int find_above(const PrintedLine *lines, int index)
{
    const PrintedLine *line = &lines[index];
    for (int i = index - 1; i >= MAX(0, index - NEIGHBOURS); i--) {
        if (line->box.top - lines[i].box.top > WIDEST_LEADING * printed_height(line))
            break;
        if (printed_share_column(line, &lines[i]))
            return i;
    }
    return NO_LINE;
}

/* A line over two columns belongs to neither. */
static void link_lines(const PrintedLine *lines, int count, StackLink *links)
{
    for (int i = 0; i < count; i++) {
        links[i] = (StackLink){find_above(lines, i), NO_LINE};
        if (links[i].above != NO_LINE)
            links[links[i].above].followers++;
    }
    for (int i = count - 1; i >= 0; i--) {
        StackLink *link = &links[i];
        const StackLink *below = link->below == NO_LINE ? &(StackLink){0} : &links[link->below];
        link->size = below->size + 1;
        link->has_prose = below->has_prose || is_prose(lines[i].text);
        int above = link->above;
        if (above != NO_LINE && links[above].followers == 1 &&
            printed_share_font(&lines[i], &lines[above]) &&
            fabs(lines[i].box.left - lines[above].box.left) <
                DEEPEST_INDENT * printed_height(&lines[i]))
            links[above].below = i;
        else
            link->above = NO_LINE;
    }
}

static bool stands_beside_prose(const PrintedLine *lines, int count, int index)
{
    const PrintedLine *line = &lines[index];
    for (int i = MAX(0, index - NEIGHBOURS); i < MIN(count, index + NEIGHBOURS); i++) {
        if (lines[i].box.top < line->box.bottom && line->box.top < lines[i].box.bottom &&
            !printed_share_column(line, &lines[i]) && is_prose(lines[i].text))
            return true;
    }
    return false;
}

static bool is_aside(const PrintedLine *lines, int count, const StackLink *links, int head)
{
    for (int i = head; !links[head].has_prose && i != NO_LINE; i = links[i].below) {
        if (stands_beside_prose(lines, count, i))
            return true;
    }
    return false;
}

/* Where a second column of prose begins; past the page if there is none. */
static double find_second_column(const PrintedLine *lines, int count, const StackLink *links)
{
    double first_end = INFINITY;
    double second = INFINITY;
    for (int i = 0; i < count; i++) {
        if (links[i].size >= COLUMN_LINES && links[i].has_prose && lines[i].box.right < first_end &&
            links[i].above == NO_LINE)
            first_end = lines[i].box.right;
    }
    for (int i = 0; i < count; i++) {
        if (links[i].has_prose && lines[i].box.left > first_end)
            second = fmin(second, lines[i].box.left);
    }
    return second;
}

static void stack_page(PrintedLine *lines, int count)
{
    qsort(lines, (size_t)count, sizeof *lines, compare_tops);
    g_autofree StackLink *links = g_new(StackLink, count);
    link_lines(lines, count, links);
    double second_column = find_second_column(lines, count, links);
    g_autofree PrintedLine *unordered = g_memdup2(lines, (size_t)count * sizeof *lines);
    for (int column = 0; column < 2; column++) {
        for (int head = 0; head < count; head++) {
            if (links[head].above != NO_LINE ||
                (unordered[head].box.left >= second_column) != column)
                continue;
            bool aside = is_aside(unordered, count, links, head);
            for (int i = head; i != NO_LINE; i = links[i].below, lines++) {
                *lines = unordered[i];
                lines->stack = (uint32_t)head;
                lines->aside = aside;
            }
        }
    }
}

static int compare_asides(const void *left, const void *right)
{
    return ((const PrintedLine *)left)->aside - ((const PrintedLine *)right)->aside;
}

void printed_stack(GArray *lines)
{
    for (guint begin = 0, end; begin < lines->len; begin = end) {
        end = printed_page_end(lines, begin);
        stack_page(&g_array_index(lines, PrintedLine, begin), (int)(end - begin));
    }
    /* The labels go last, so that a sentence can run from one page to the next. */
    g_array_sort(lines, compare_asides);
}
