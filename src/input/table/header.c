/* Finds a table's header among its first rows, below any titles. */
#include "input/table/header.h"

#include "base/characters.h"
#include "base/hash.h"
#include "base/map.h"
#include "input/table/prose.h"

enum {
    LONGEST_NAME_BYTES = 1000,
    RARE_PATTERN = 4, /* at most one cell in so many has it */
    MOST_REMARKS = 2,
};

typedef struct {
    int numbers; /* twice its cells that are numbers, less those that are not */
    int prose;   /* its cells that are prose, less those that are not */
    uint32_t filled;
} ColumnLook;

typedef struct {
    TableRows sample;
    ColumnLook *columns;
    Map patterns;       /* how many cells have each pattern_of */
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

/* A number-like cell without its digits, in its column: 1月 and 12月 are alike, 2023 and 7 are not.
 */
static uint64_t pattern_of(const TableCell *cell)
{
    uint64_t year = parse_integer(cell->text, 0);
    uint64_t pattern = hash_join(cell->column, year >= 1900 && year < 2100);
    for (size_t at = 0; at < cell->text.size;) {
        gunichar character = char_take(cell->text, &at);
        if (!char_is_digit(character) && !char_in(character, U".,-"))
            pattern = hash_join(pattern, character);
    }
    return pattern;
}

static RowShape measure(TableRows sample, uint32_t column_count)
{
    RowShape shape = {sample, g_new0(ColumnLook, column_count + 1), MAP_OF(uint32_t)};
    size_t wide_rows = 0;
    for (const TableRow *row = sample.rows; row < sample.rows + sample.count; row++) {
        wide_rows += row->count > 1;
        for (const TableCell *cell = row->cells; cell < row->cells + row->count; cell++) {
            ColumnLook *column = &shape.columns[cell->column];
            bool number = is_number_like(cell->text);
            column->numbers += number ? 2 : -1;
            column->prose += is_prose(cell->text) ? 1 : -1;
            column->filled++;
            if (number)
                ++*(uint32_t *)map_insert(&shape.patterns, pattern_of(cell), NULL);
        }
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

/* How a row's cells compare with their columns. */
typedef struct {
    uint32_t values; /* numbers like the others in their columns; not 2023年 over counts */
    uint32_t words_over_numbers;
    bool word_over_prose;
    bool sentences;
    bool prose; /* a sentence that is too long, or too much alone, for a name */
    bool question;
    bool placeholder; /* after the first cell */
} RowLook;

static RowLook look_at(const RowShape *shape, const TableRow *row)
{
    RowLook look = {0};
    for (const TableCell *cell = row->cells; cell < row->cells + row->count; cell++) {
        const ColumnLook *column = &shape->columns[cell->column];
        if (column->numbers > 0 && is_number_like(cell->text)) {
            uint32_t alike = *(const uint32_t *)map_find(&shape->patterns, pattern_of(cell));
            look.values += alike > 1 && RARE_PATTERN * alike > column->filled;
            continue;
        }
        bool question = is_question(cell->text);
        bool sentence = is_prose(cell->text) && !question;
        look.question |= question;
        look.sentences |= sentence;
        look.placeholder |= cell > row->cells && is_placeholder(cell->text);
        look.prose |= sentence && (row->count < 3 || text_ends_with(cell->text, TEXT("。")) ||
                                   cell->text.size > sizeof "景気の現状に対する判断の理由等");
        look.words_over_numbers += column->numbers > 0 && !sentence;
        look.word_over_prose |= column->prose > 0 && !sentence;
    }
    return look;
}

/* Whether it names columns. Words over a column of numbers show that even if some are prose; and
 * with a word over the prose too, even if some are numbers: 番号, 状況, 1, 2, 3. */
static bool is_names(const RowShape *shape, const TableRow *row)
{
    RowLook look = look_at(shape, row);
    if (row->count < shape->narrowest || look.placeholder)
        return false;
    if (look.values)
        return look.words_over_numbers && look.word_over_prose && !look.sentences;
    return !look.prose || look.words_over_numbers;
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

/* Qualtrics writes one under the row of questions. */
static bool is_import_ids(const RowShape *shape, size_t index)
{
    return index < shape->sample.count &&
           text_starts_with(shape->sample.rows[index].cells[0].text, TEXT("{\"ImportId\":"));
}

/* Whether a row under the header names the columns again: a survey's questions, or units. */
static bool is_remarks(const RowShape *shape, const TableRow *row)
{
    RowLook look = look_at(shape, row);
    bool repeats = false; /* 不明, 不明 */
    for (uint32_t i = 1; i < row->count; i++)
        repeats |= text_equal(row->cells[i].text, row->cells[i - 1].text);
    return !look.values && !look.placeholder && !repeats && !look.sentences &&
           look.words_over_numbers + look.question >= 2;
}

static size_t count_remarks(const RowShape *shape, size_t first)
{
    size_t end = first;
    while (end < MIN(shape->sample.count, first + MOST_REMARKS) &&
           (is_import_ids(shape, end) || is_import_ids(shape, end + 1) ||
            is_remarks(shape, &shape->sample.rows[end])))
        end++;
    return end - first;
}

TableHeader header_find(TableRows sample, uint32_t column_count, const char *wanted)
{
    RowShape shape = measure(sample, column_count);
    g_autofree char *key = wanted && !column_position(wanted) ? name_key(text_of(wanted)) : NULL;
    size_t found = find_names(&shape, key);
    TableHeader header = {0};
    if (found != SIZE_MAX) {
        const TableRow *row = &sample.rows[found];
        if (found && stands_over(&shape, row - 1, row))
            header = (TableHeader){found - 1, 2};
        else
            header = (TableHeader){
                found, 1U + (found + 1 < sample.count && stands_over(&shape, row, row + 1))};
    }
    header.remarks = header.count ? count_remarks(&shape, header.first + header.count) : 0;
    g_free(shape.columns);
    map_free(&shape.patterns);
    return header;
}
