/* Takes page numbers, running heads and ruby out of printed pages. */
#include "base/characters.h"
#include "base/hash.h"
#include "base/map.h"
#include "input/pdf/printed.h"
#include "input/table/prose.h"
#include "text/wrap.h"

static const double RUBY_FONT = 0.65; /* of the font beside it */

/* Its words without their digits, at its height on the page. */
static uint64_t furniture_key(const PrintedLine *line)
{
    uint64_t key = printed_point(line->box.top);
    for (size_t at = 0; at < line->text.size;) {
        gunichar character = char_take(line->text, &at);
        key = char_is_digit(character) ? key : hash_join(key, character);
    }
    return key;
}

/* Counts the pages on which each line stands at the very top or bottom. */
static void count_furniture(const GArray *array, Map *pages, bool *outermost)
{
    const PrintedLine *lines = (const PrintedLine *)array->data;
    for (guint begin = 0, end; begin < array->len; begin = end) {
        end = printed_page_end(array, begin);
        double top = INFINITY;
        double bottom = -INFINITY;
        for (guint i = begin; i < end; i++) {
            top = fmin(top, lines[i].box.bottom);
            bottom = fmax(bottom, lines[i].box.top);
        }
        for (guint i = begin; i < end; i++) {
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
    return printed_height(line) < RUBY_FONT * printed_height(neighbour);
}

void printed_drop_furniture(GArray *array)
{
    PrintedLine *lines = (PrintedLine *)array->data;
    guint count = array->len;
    g_auto(Map) pages = MAP_OF(uint32_t);
    g_autofree bool *outermost = g_new(bool, count + 1);
    count_furniture(array, &pages, outermost);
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
