/* Guesses what each column of a table is for. The user confirms it, so names may count. */
#include "preview/guess.h"

#include "base/characters.h"
#include "base/cut.h"
#include "base/hash.h"
#include "input/table/column_roles.h"
#include "input/table/prose.h"
#include "query/fields/dates.h"

enum {
    /* Beside a text that is so many times as long, a column is a title or a remark. */
    MINOR_RATIO = 4,
    MOST_OUTCOMES = 60,
    TICK_REPEATS = 8,
    SERIAL_DAY_DIGITS = 5,
};

/* Words in the names of columns, the surest first. */
static const char DATE_WORDS[] = "発生 日時 年月 日 date time 年";
static const char ID_WORDS[] = "レコード番号 管理番号 番号 id no # 連番 通番 項番";
static const char OUTCOME_WORDS[] = "の型 outcome 結果 現象 不具合 事象 事故 災害 被害 満足 評価 "
                                    "判断 種別 種類 分類 区分 result type category";

typedef struct {
    size_t filled;
    size_t distinct;
    size_t runs; /* of one value in rows that follow each other */
    size_t with_digits;
    size_t numbers;
    size_t dates;
    size_t serial_days; /* dates that may as well be plain numbers */
    Text last;
} CellCounts;

static void count_cell(CellCounts *counts, Text cell, bool unseen)
{
    counts->filled++;
    counts->distinct += unseen;
    counts->runs += !text_equal(cell, counts->last);
    counts->last = cell;
    bool digit = false;
    for (size_t at = 0; at < cell.size && !digit;)
        digit = char_is_digit(char_take(cell, &at));
    counts->with_digits += digit;
    counts->numbers += is_number_like(cell);
    bool date = date_read(cell, &(DateOrder){DATE_MONTH_FIRST}).month;
    counts->dates += date;
    counts->serial_days += date && cell.size == SERIAL_DAY_DIGITS;
}

static CellCounts *count_cells(const TableColumns *columns, TableRows body)
{
    CellCounts *counts = g_new0(CellCounts, columns->all->len + 1);
    g_auto(Map) seen = MAP_OF(bool);
    for (const TableRow *row = body.rows; row < body.rows + body.count; row++) {
        for (const TableCell *cell = row->cells; cell < row->cells + row->count; cell++) {
            if (column_at(columns, cell->column)->holds_prose || is_placeholder(cell->text))
                continue;
            bool unseen;
            map_insert(&seen, hash_join(hash_text(cell->text), cell->column), &unseen);
            count_cell(&counts[cell->column], trim_blanks(cell->text), unseen);
        }
    }
    return counts;
}

/* 0 if the name has none of the words, and otherwise higher for a surer one. */
static int rank_name(const TableColumn *column, const char *list)
{
    g_autofree char *key = name_key(column->name);
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    int rank = (int)g_strv_length(words);
    for (char **word = words; *word && !strstr(key, *word); word++)
        rank--;
    return rank;
}

/* These give 0 for a column that can't have the use. */
typedef int (*RankColumn)(const TableColumn *column, const CellCounts *counts, size_t rows);

static int rank_date(const TableColumn *column, const CellCounts *counts, size_t rows)
{
    int named = rank_name(column, DATE_WORDS);
    size_t dates = counts->dates - (named ? 0 : counts->serial_days);
    bool fits = 5 * dates >= 4 * counts->filled && 2 * dates >= rows;
    return fits && (named || !rank_name(column, ID_WORDS)) ? 1 + named : 0;
}

/* The rows of a record's subtable share its id. */
static int rank_id(const TableColumn *column, const CellCounts *counts, size_t rows)
{
    bool fits = counts->with_digits == rows && counts->distinct == counts->runs &&
                4 * counts->distinct > rows;
    return fits ? rank_name(column, ID_WORDS) : 0;
}

static int rank_outcome(const TableColumn *column, const CellCounts *counts, size_t rows)
{
    bool fits = counts->distinct > 1 && counts->distinct <= MOST_OUTCOMES &&
                2 * counts->filled >= rows && 2 * counts->numbers < counts->filled;
    return fits && !role_by_name(column->name) ? rank_name(column, OUTCOME_WORDS) : 0;
}

static void guess_fields(const TableColumns *columns, TableRows body, const char **uses)
{
    static const struct {
        const char *use;
        RankColumn rank;
    } FIELDS[] = {{"date", rank_date}, {"id", rank_id}, {"outcome", rank_outcome}};
    g_autofree CellCounts *counts = count_cells(columns, body);
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++) {
        int highest = 0;
        uint32_t best = 0;
        for (uint32_t k = 0; k < columns->all->len; k++) {
            int rank = uses[k] ? 0 : FIELDS[i].rank(column_at(columns, k), &counts[k], body.count);
            best = rank > highest ? k : best;
            highest = MAX(highest, rank);
        }
        if (highest)
            uses[best] = FIELDS[i].use;
    }
}

/* Several ticked answers in a cell: the cells differ, but what stands between commas recurs. */
static bool holds_ticks(TableRows body, uint32_t column)
{
    g_auto(Map) seen = MAP_OF(bool);
    size_t pieces = 0, filled = 0;
    for (const TableRow *row = body.rows; row < body.rows + body.count; row++) {
        Text rest = row_text(row, column);
        for (filled += rest.size > 0; rest.size; pieces++)
            map_insert(&seen, hash_text(trim_blanks(text_cut(&rest, ','))), NULL);
    }
    return 2 * pieces >= 3 * filled && pieces >= TICK_REPEATS * (size_t)seen.count;
}

static void guess_prose(const TableColumns *columns, TableRows body, const char **uses)
{
    static const char *const ROLES[PART_ROLE_COUNT] = {"text", "cause", "measure"};
    size_t longest_text = 0;
    uint32_t prose_count = 0;
    for (uint32_t i = 0; i < columns->all->len; i++) {
        const TableColumn *column = column_at(columns, i);
        prose_count += column->holds_prose;
        if (column->holds_prose && role_by_name(column->name) == PART_TEXT && !holds_ticks(body, i))
            longest_text = MAX(longest_text, column->prose_bytes);
        if (name_matches(column->name, "text"))
            longest_text = SIZE_MAX;
    }
    for (uint32_t i = 0; i < columns->all->len; i++) {
        const TableColumn *column = column_at(columns, i);
        PartRole role = prose_count > 1 ? role_by_name(column->name) : PART_TEXT;
        bool minor = role == PART_TEXT && MINOR_RATIO * column->prose_bytes < longest_text;
        minor |= column->holds_prose && prose_count > 1 && holds_ticks(body, i);
        if ((column->holds_prose && !minor) || name_matches(column->name, "text"))
            uses[i] = ROLES[role];
    }
}

const char **guess_uses(const TableColumns *columns, TableRows body)
{
    const char **uses = g_new0(const char *, columns->all->len + 1);
    guess_prose(columns, body, uses);
    guess_fields(columns, body, uses);
    return uses;
}
