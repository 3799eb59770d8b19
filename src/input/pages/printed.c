/* Puts the lines of printed pages together into paragraphs, by where they stand. */
#include "input/pages/printed.h"

#include <math.h>

#include "base/characters.h"
#include "base/hash.h"
#include "base/map.h"
#include "input/table/prose.h"
#include "text/wrap.h"

/* In heights of a line, which is about the width of a kanji. */
static const double RAGGEDNESS = 2.5; /* what may not start a line takes its word down with it */
static const double INDENT = 0.5;
static const double WIDEST_LEADING = 3;
/* Ratios. */
static const double OTHER_FONT = 1.25;
static const double RUBY_FONT = 0.65;
static const double PARAGRAPH_SPACING = 1.2;

static double height_of(const PrintedLine *line)
{
    return line->box.bottom - line->box.top;
}

/* Its words without their digits, at its height on the page. */
static uint64_t furniture_key(const PrintedLine *line)
{
    uint64_t key = (uint64_t)(int64_t)line->box.top;
    for (size_t at = 0; at < line->text.size;) {
        gunichar character = char_take(line->text, &at);
        key = char_is_digit(character) ? key : hash_join(key, character);
    }
    return key;
}

/* Counts the pages on which each line stands at the very top or bottom. */
static void count_furniture(const PrintedLine *lines, size_t count, Map *pages, bool *outermost)
{
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        double top = INFINITY;
        double bottom = -INFINITY;
        for (; end < count && lines[end].page == lines[begin].page; end++) {
            top = fmin(top, lines[end].box.bottom);
            bottom = fmax(bottom, lines[end].box.top);
        }
        for (size_t i = begin; i < end; i++) {
            outermost[i] = lines[i].box.top < top || lines[i].box.bottom > bottom;
            if (outermost[i])
                ++*(uint32_t *)map_insert(pages, furniture_key(&lines[i]), NULL);
        }
    }
}

static bool is_page_number(Text text)
{
    for (size_t at = 0; at < text.size;) {
        gunichar character = char_narrow(char_take(text, &at));
        if (!char_is_digit(character) && !char_in(character, U" -‐–—―−/()"))
            return false;
    }
    return true;
}

static bool is_ruby(const PrintedLine *line, const PrintedLine *neighbour)
{
    for (size_t at = 0; at < line->text.size;) {
        gunichar character = char_take(line->text, &at);
        if (!char_is_kana(character) && !char_is_blank(character))
            return false;
    }
    return height_of(line) < RUBY_FONT * height_of(neighbour);
}

static void drop_furniture(GArray *array)
{
    PrintedLine *lines = (PrintedLine *)array->data;
    guint count = array->len;
    g_auto(Map) pages = MAP_OF(uint32_t);
    g_autofree bool *outermost = g_new(bool, count + 1);
    count_furniture(lines, count, &pages, outermost);
    guint kept = 0;
    for (guint i = 0; i < count; i++) {
        const PrintedLine *line = &lines[i];
        uint32_t repeats = outermost[i] ? *(uint32_t *)map_find(&pages, furniture_key(line)) : 0;
        bool running = repeats > 1 && 3 * repeats > lines[count - 1].page &&
                       !line_ends_in_stop(line->text) && !(is_prose(line->text) && repeats < 3);
        bool ruby =
            (kept && is_ruby(line, &lines[kept - 1])) || (i + 1 < count && is_ruby(line, line + 1));
        if (!running && !ruby && !(repeats && is_page_number(line->text)))
            lines[kept++] = *line;
    }
    g_array_set_size(array, kept);
}

static bool share_font(const PrintedLine *a, const PrintedLine *b)
{
    return fmax(height_of(a), height_of(b)) < OTHER_FONT * fmin(height_of(a), height_of(b));
}

static bool lies_below(const PrintedLine *line, const PrintedLine *next)
{
    double drop = next->box.top - line->box.top;
    return next->page == line->page && drop > INDENT * height_of(line) &&
           drop < WIDEST_LEADING * height_of(line) && next->box.left < line->box.right &&
           next->box.right > line->box.left;
}

/* Lines in one font that stand in a column, or in one cell of a table. */
typedef struct {
    double left, right;
    double leading;    /* the least drop from a line to the next */
    size_t full_lines; /* that reach the margin in mid-sentence */
    bool marks_starts; /* its paragraphs are indented or spaced */
} TextBlock;

static bool is_full(const TextBlock *block, const PrintedLine *line)
{
    return line->box.right > block->right - RAGGEDNESS * height_of(line);
}

static bool is_spaced(const TextBlock *block, const PrintedLine *line, const PrintedLine *next)
{
    return next->page == line->page &&
           next->box.top - line->box.top > PARAGRAPH_SPACING * block->leading;
}

static bool is_indented(const TextBlock *block, const PrintedLine *line)
{
    return line->box.left > block->left + INDENT * height_of(line) ||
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
        marked += !full && (is_spaced(&block, line, line + 1) || is_indented(&block, line + 1));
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

/* The next page goes on in the same column. */
static bool same_block(const PrintedLine *line, const PrintedLine *next)
{
    bool turns_page = next->page != line->page && next->box.left < line->box.right &&
                      next->box.right > line->box.left;
    return share_font(line, next) && (turns_page || lies_below(line, next));
}

void printed_find_paragraphs(GArray *array)
{
    drop_furniture(array);
    PrintedLine *lines = (PrintedLine *)array->data;
    bool runs_over = false; /* the last block stopped at its margin, in mid-sentence */
    for (size_t begin = 0, end = 0; begin < array->len; begin = end) {
        for (end++; end < array->len && same_block(&lines[end - 1], &lines[end]);)
            end++;
        TextBlock block = measure_block(lines + begin, end - begin);
        bool of_notes = holds_notes(&block, lines + begin, end - begin);
        lines[begin].opens = !runs_over || !share_font(&lines[begin - 1], &lines[begin]);
        for (size_t i = begin + 1; i < end; i++)
            lines[i].opens = !goes_on(&block, &lines[i - 1], &lines[i], of_notes);
        const PrintedLine *last = &lines[end - 1];
        runs_over = !of_notes && block.full_lines > 1 && is_full(&block, last) &&
                    !line_ends_in_stop(last->text);
    }
}
