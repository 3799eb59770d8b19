/* Finds a table's header among its first rows, below any titles. */
#include "input/table/header.h"

#include "base/characters.h"
#include "input/table/prose.h"

enum {
    LONGEST_NAME_BYTES = 1000,
};

typedef struct {
    TableRows sample;
    int *numbers;       /* for each column, its cells that are numbers less those that are not */
    uint32_t narrowest; /* a row with fewer cells is a title or a note */
} RowShape;

char *name_key(Text name)
{
    g_autoptr(GString) joined = g_string_new("");
    for (size_t at = 0; at < MIN(name.size, LONGEST_NAME_BYTES);) {
        gunichar character = char_take(name, &at);
        if (character && !char_is_blank(character))
            g_string_append_unichar(joined, character);
    }
    g_autofree char *normal = g_utf8_normalize(joined->str, -1, G_NORMALIZE_NFKC);
    return g_utf8_casefold(normal, -1);
}

bool name_matches(Text name, const char *key)
{
    g_autofree char *own = name_key(name);
    return *key && !strcmp(own, key);
}

uint64_t column_position(const char *wanted)
{
    if (g_ascii_isupper(wanted[0]) && !wanted[1])
        return (uint64_t)wanted[0] - 'A' + 1;
    g_autofree char *key = name_key(text_of(wanted));
    return parse_integer(text_of(key), 0);
}

static RowShape measure(TableRows sample, uint32_t column_count)
{
    RowShape shape = {sample, g_new0(int, column_count + 1)};
    size_t wide_rows = 0;
    for (const TableRow *row = sample.rows; row < sample.rows + sample.count; row++) {
        wide_rows += row->count > 1;
        for (const TableCell *cell = row->cells; cell < row->cells + row->count; cell++)
            shape.numbers[cell->column] += is_number_like(cell->text) ? 2 : -1;
    }
    shape.narrowest = 4 * wide_rows > sample.count ? 2 : 1;
    return shape;
}

/* A survey's columns are named by its questions. */
static bool is_question(Text cell)
{
    if (text_ends_with(cell, TEXT("。")))
        cell.size -= strlen("。");
    return text_ends_with(cell, TEXT("ください")) || text_ends_with(cell, TEXT("下さい")) ||
           text_ends_with(cell, TEXT("すか")) || text_ends_with(cell, TEXT("たか")) ||
           char_narrow(char_before(cell, cell.size)) == '?';
}

/* Whether it names columns. Words over a column of numbers show that even if some are prose. */
static bool is_names(const RowShape *shape, const TableRow *row)
{
    bool prose = false;
    bool over_numbers = false;
    bool named = false;
    for (const TableCell *cell = row->cells; cell < row->cells + row->count; cell++) {
        bool numeric = shape->numbers[cell->column] > 0;
        if (numeric && is_number_like(cell->text))
            return false;
        if (is_placeholder(cell->text) && named)
            return false;
        bool sentence = is_prose(cell->text) && !is_question(cell->text);
        named = true;
        prose |= sentence && (row->count < 3 || text_ends_with(cell->text, TEXT("。")) ||
                              cell->text.size > sizeof "景気の現状に対する判断の理由等");
        over_numbers |= numeric && !sentence;
    }
    return row->count >= shape->narrowest && (!prose || over_numbers);
}

/* Whether `upper` has merged cells, whose parts `lower` names. */
static bool stands_over(const RowShape *shape, const TableRow *upper, const TableRow *lower)
{
    if (lower->number != upper->number + 1 || upper->count < 2 || !is_names(shape, upper) ||
        !is_names(shape, lower))
        return false;
    bool fills_gap = false;
    bool leaves_gap = upper->cells[upper->count - 1].column >= upper->count;
    for (const TableCell *cell = lower->cells; cell < lower->cells + lower->count; cell++) {
        if (is_prose(cell->text) && !is_question(cell->text))
            return false;
        fills_gap |= cell->column > upper->cells[0].column && !row_text(upper, cell->column).size;
    }
    return fills_gap && (leaves_gap || lower->cells[0].column > upper->cells[0].column);
}

static bool holds_name(const TableRow *row, const char *key)
{
    for (const TableCell *cell = row->cells; cell < row->cells + row->count; cell++) {
        if (name_matches(cell->text, key))
            return true;
    }
    return false;
}

static bool holds_prose(const TableRow *row)
{
    for (const TableCell *cell = row->cells; cell < row->cells + row->count; cell++) {
        if (is_prose(cell->text))
            return true;
    }
    return false;
}

/* The widest row of names before the records begin; SIZE_MAX if there is none. */
static size_t find_names(const RowShape *shape, const char *key)
{
    const TableRow *rows = shape->sample.rows;
    size_t depth = MIN(shape->sample.count, DEEPEST_HEADER);
    for (size_t i = 0; key && i < depth; i++) {
        if (rows[i].count >= shape->narrowest && holds_name(&rows[i], key))
            return i;
    }
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < depth; i++) {
        if (!is_names(shape, &rows[i])) {
            bool widest = i + 1 == depth || rows[i + 1].count <= rows[i].count ||
                          !is_names(shape, &rows[i + 1]);
            if (rows[i].count >= shape->narrowest && holds_prose(&rows[i]) && widest)
                break;
        } else if (best == SIZE_MAX) {
            best = i;
        } else if (!holds_prose(&rows[i]) || rows[i].count > rows[best].count + 1) {
            bool set_apart = rows[i].number > rows[i - 1].number + 1;
            best = rows[i].count + set_apart > rows[best].count ? i : best;
        }
    }
    return best;
}

Header header_find(TableRows sample, uint32_t column_count, const char *wanted)
{
    RowShape shape = measure(sample, column_count);
    g_autofree char *key = wanted && !column_position(wanted) ? name_key(text_of(wanted)) : NULL;
    size_t found = find_names(&shape, key);
    Header header = {0};
    if (found != SIZE_MAX) {
        const TableRow *row = &sample.rows[found];
        if (found && stands_over(&shape, row - 1, row))
            header = (Header){found - 1, 2};
        else
            header = (Header){found,
                              1U + (found + 1 < sample.count && stands_over(&shape, row, row + 1))};
    }
    g_free(shape.numbers);
    return header;
}
