/* Makes lines of the glyphs of a printed page, which may be written across or down. */
#include "base/characters.h"
#include "base/hash.h"
#include "base/map.h"
#include "input/pdf/printed.h"

/* Gaps, in widths of a kanji. */
static const double SLACK = 0.45; /* of a justified line, or around a number: no space */
static const double GUTTER = 1.8; /* surely between columns */

/* Fonts often map a kanji to the radical that looks the same: ⼈ for 人, ⻑ for 長. */
static gunichar plain_character(gunichar character)
{
    static const gunichar RADICALS[] = U"⺠民⻁虎⻄西⻑長⻘青⻝食⻣骨⻤鬼⻨麦⻩黄⻫斉⻭歯⻯竜⻲亀";
    if (character < U'⺀' || character > U'⿕')
        return character;
    for (const gunichar *pair = RADICALS; *pair; pair += 2) {
        if (*pair == character)
            return pair[1];
    }
    g_unichar_fully_decompose(character, TRUE, &character, 1);
    return character;
}

static double width_of(const Glyph *glyph)
{
    return glyph->box.right - glyph->box.left;
}

static uint64_t corner_key(double left, double top)
{
    return hash_join(printed_point(left), printed_point(top));
}

/* Japanese is set solid along its lines, and with room between them. */
static bool is_vertical(const GArray *glyphs)
{
    const Glyph *first = (const Glyph *)glyphs->data;
    g_auto(Map) corners = MAP_OF(bool);
    for (guint i = 0; i < glyphs->len; i++) {
        if (char_is_japanese(first[i].character))
            map_insert(&corners, corner_key(first[i].box.left, first[i].box.top), NULL);
    }
    long across = 0;
    long down = 0;
    for (guint i = 0; i < glyphs->len; i++) {
        PrintedBox box = first[i].box;
        if (!char_is_japanese(first[i].character))
            continue;
        across += map_find(&corners, corner_key(box.right, box.top)) != NULL;
        down += map_find(&corners, corner_key(box.left, box.top + width_of(&first[i]))) != NULL;
    }
    return down > 2 * across;
}

static int compare_middles(const void *left, const void *right)
{
    const PrintedBox *a = &((const Glyph *)left)->box;
    const PrintedBox *b = &((const Glyph *)right)->box;
    return (a->top + a->bottom > b->top + b->bottom) - (a->top + a->bottom < b->top + b->bottom);
}

static int compare_lefts(const void *left, const void *right)
{
    const PrintedBox *a = &((const Glyph *)left)->box;
    const PrintedBox *b = &((const Glyph *)right)->box;
    return (a->left + a->right > b->left + b->right) - (a->left + a->right < b->left + b->right);
}

/* Poppler's boxes are too tall there, and letters that share one glyph get no width but the last.
 */
static GArray *turn_glyphs(const GArray *glyphs)
{
    GArray *turned = g_array_new(FALSE, FALSE, sizeof(Glyph));
    const Glyph *all = (const Glyph *)glyphs->data;
    for (guint i = 0, sharing = 0; i < glyphs->len; i++) {
        bool shares = width_of(&all[i]) < 1 && i + 1 < glyphs->len;
        PrintedBox box = all[i + shares].box;
        double size = fmin(box.right - box.left, box.bottom - box.top);
        double start = box.top + sharing * size;
        if (all[i].character > ' ')
            g_array_append_val(
                turned, ((Glyph){all[i].character, {start, -box.right, start + size, -box.left}}));
        sharing = shares && all[i].character > ' ' ? sharing + 1 : 0;
    }
    return turned;
}

/* Latin letters lie on their sides, and so are thicker than the line. */
static void even_row(Glyph *row, guint count)
{
    PrintedBox model = row[count / 2].box;
    for (guint i = 0; i < count; i++)
        model = char_is_hiragana(row[i].character) ? row[i].box : model;
    for (guint i = 0; i < count; i++) {
        row[i].box.top = model.top;
        row[i].box.bottom = model.bottom;
    }
    qsort(row, count, sizeof *row, compare_lefts);
}

/* Turns a page of vertical writing, whose lines follow each other to the left, and finds its rows.
 */
static void turn(GArray *glyphs)
{
    g_autoptr(GArray) turned = turn_glyphs(glyphs);
    g_array_sort(turned, compare_middles);
    g_array_set_size(glyphs, 0);
    Glyph *all = (Glyph *)turned->data;
    for (guint begin = 0, end = 1; begin < turned->len; begin = end++) {
        while (end < turned->len &&
               all[end].box.top + all[end].box.bottom < 2 * all[begin].box.bottom)
            end++;
        even_row(all + begin, end - begin);
        g_array_append_vals(glyphs, all + begin, end - begin);
        g_array_append_vals(glyphs, &(Glyph){'\n'}, 1);
    }
}

typedef struct {
    GArray *lines;
    Arena *arena;
    GString *text;
    PrintedLine line;
} LineMaker;

static void end_line(LineMaker *maker)
{
    maker->line.text = arena_copy(maker->arena, trim_end(text_of_buffer(maker->text)));
    if (maker->line.text.size)
        g_array_append_val(maker->lines, maker->line);
    g_string_truncate(maker->text, 0);
}

static void add_glyph(LineMaker *maker, const Glyph *glyph)
{
    PrintedBox box = maker->text->len ? maker->line.box : glyph->box;
    maker->line.box =
        (PrintedBox){fmin(box.left, glyph->box.left), fmin(box.top, glyph->box.top),
                     fmax(box.right, glyph->box.right), fmax(box.bottom, glyph->box.bottom)};
    g_string_append_unichar(maker->text, plain_character(glyph->character));
}

/* The room before a glyph, in widths of a kanji; 0 between Latin words, which keep their space. */
static double gap_before(const Glyph *glyph, const Glyph *previous)
{
    if (!previous)
        return INFINITY;
    double gap = glyph->box.left - previous->box.right;
    if (glyph->character >= U'　' || previous->character >= U'　')
        return gap / fmax(1, fmax(width_of(glyph), width_of(previous)));
    return gap > GUTTER * (glyph->box.bottom - glyph->box.top) ? INFINITY : 0;
}

/* How many lines, or pieces of them, start at each place across the page. */
static Map count_starts(const GArray *glyphs)
{
    Map starts = MAP_OF(uint32_t);
    const Glyph *previous = NULL;
    for (guint i = 0; i < glyphs->len; i++) {
        const Glyph *glyph = &g_array_index(glyphs, Glyph, i);
        if (glyph->character > ' ' && gap_before(glyph, previous) > SLACK)
            ++*(uint32_t *)map_insert(&starts, printed_point(glyph->box.left), NULL);
        if (glyph->character != ' ')
            previous = glyph->character == '\n' ? NULL : glyph;
    }
    return starts;
}

/* Poppler runs a row across columns and cells. A narrow gap parts those if other rows have it too.
 */
bool printed_add_lines(GArray *lines, GArray *glyphs, uint32_t page, Arena *arena)
{
    bool vertical = is_vertical(glyphs);
    if (vertical)
        turn(glyphs);
    g_auto(Map) starts = count_starts(glyphs);
    g_autoptr(GString) text = g_string_new("");
    LineMaker maker = {lines, arena, text, {.page = page}};
    const Glyph *previous = NULL;
    for (guint i = 0; i < glyphs->len; i++) {
        const Glyph *glyph = &g_array_index(glyphs, Glyph, i);
        if (glyph->character <= ' ') {
            previous = glyph->character == '\n' ? NULL : previous;
            continue;
        }
        double gap = gap_before(glyph, previous);
        const uint32_t *alike =
            gap > SLACK ? map_find(&starts, printed_point(glyph->box.left)) : NULL;
        bool latin = previous && previous->character < U'　' && glyph->character < U'　';
        if (gap > GUTTER || (alike && *alike > 2))
            end_line(&maker);
        else if (previous != glyph - 1 && (latin || gap > SLACK))
            g_string_append_c(text, ' ');
        add_glyph(&maker, glyph);
        previous = glyph;
    }
    end_line(&maker);
    return vertical;
}
