/* Puts the lines of printed pages together into paragraphs, by where they stand. */
#include "base/characters.h"
#include "input/pdf/printed.h"
#include "input/table/prose.h"
#include "text/wrap.h"

/* In heights of a line, which is about the width of a kanji. */
static const double RAGGEDNESS = 2.5; /* what may not start a line takes its word down with it */
static const double INDENT = 0.5;
/* Of the least drop from a line to the next. */
static const double PARAGRAPH_SPACING = 1.2;

/* Lines in one font that stand in a column, or in one cell of a table. */
typedef struct {
    double left, right;
    double leading;    /* the least drop from a line to the next */
    size_t full_lines; /* that reach the margin in mid-sentence */
    bool marks_starts; /* its paragraphs are indented or spaced, or each has a page */
} TextBlock;

static bool is_full(const TextBlock *block, const PrintedLine *line)
{
    return line->box.right > block->right - RAGGEDNESS * printed_height(line);
}

static bool is_spaced(const TextBlock *block, const PrintedLine *line, const PrintedLine *next)
{
    if (line->aside != next->aside)
        return false;
    return next->page == line->page &&
           next->box.top - line->box.top > PARAGRAPH_SPACING * block->leading;
}

static bool is_indented(const TextBlock *block, const PrintedLine *line)
{
    return line->box.left > block->left + INDENT * printed_height(line) ||
           char_at(line->text, 0) == U'　';
}

static TextBlock measure_block(const PrintedLine *lines, size_t count)
{
    TextBlock block = {INFINITY, -INFINITY, INFINITY};
    for (size_t i = 0; i < count; i++) {
        block.left = fmin(block.left, lines[i].box.left);
        block.right = fmax(block.right, lines[i].box.right);
        if (i && lines[i].page == lines[i - 1].page)
            block.leading = fmin(block.leading, lines[i].box.top - lines[i - 1].box.top);
    }
    size_t ends = 0;
    size_t marked = 0;
    for (const PrintedLine *line = lines; line + 1 < lines + count; line++) {
        bool full = is_full(&block, line);
        block.full_lines += full && !line_ends_in_stop(line->text);
        ends += !full;
        marked += !full && (line[1].page != line->page || is_spaced(&block, line, line + 1) ||
                            is_indented(&block, line + 1));
    }
    block.marks_starts = 2 * marked > ends;
    return block;
}

/* The longest of a list of notes or labels reaches the margin too, so the words have a say. */
static bool looks_unfinished(Text line)
{
    return is_prose(line) && !line_ends_like_sentence(line);
}

static bool goes_on(const TextBlock *block, const PrintedLine *line, const PrintedLine *next,
                    bool of_notes)
{
    if (is_full(block, line) && line_parts_word(line->text, next->text))
        return true;
    if (!is_full(block, line) || line_opens_item(next->text))
        return false;
    if (line_ends_in_stop(line->text))
        return block->marks_starts && block->full_lines && next->page == line->page &&
               !is_spaced(block, line, next) && !is_indented(block, next);
    return line_must_go_on(line->text, next->text) ||
           (!is_spaced(block, line, next) && (!of_notes || looks_unfinished(line->text)));
}

/* Whether the short lines, which surely end paragraphs, mostly do without 。. */
static bool holds_notes(const TextBlock *block, const PrintedLine *lines, size_t count)
{
    size_t stopped = 0;
    size_t unstopped = 0;
    for (size_t i = 0; i < count; i++) {
        if (line_ends_in_stop(lines[i].text))
            stopped++;
        else if (!is_full(block, &lines[i]) || i + 1 == count)
            unstopped++;
    }
    return unstopped > stopped;
}

/* The next page may go on in the same column. */
static bool same_block(const PrintedLine *line, const PrintedLine *next)
{
    return next->page == line->page
               ? next->stack == line->stack
               : printed_share_font(line, next) && printed_share_column(line, next);
}

void printed_find_paragraphs(GArray *array)
{
    PrintedLine *lines = (PrintedLine *)array->data;
    bool runs_over = false; /* the last block stopped at its margin, in mid-sentence */
    for (size_t begin = 0, end = 0; begin < array->len; begin = end) {
        for (end++; end < array->len && same_block(&lines[end - 1], &lines[end]);)
            end++;
        TextBlock block = measure_block(lines + begin, end - begin);
        bool of_notes = holds_notes(&block, lines + begin, end - begin);
        lines[begin].opens = !runs_over || lines[begin].aside ||
                             !printed_share_font(&lines[begin - 1], &lines[begin]);
        for (size_t i = begin + 1; i < end; i++)
            lines[i].opens = !goes_on(&block, &lines[i - 1], &lines[i], of_notes);
        const PrintedLine *last = &lines[end - 1];
        runs_over = !of_notes && block.full_lines > 1 && is_full(&block, last) &&
                    !line_ends_in_stop(last->text);
    }
}
