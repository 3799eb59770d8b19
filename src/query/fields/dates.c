/* Reads dates and amounts as Japanese offices write them. */
#include "query/fields/dates.h"

#include <math.h>

enum {
    EARLIEST_YEAR = 1868,
    LATEST_YEAR = 2199,
    LONGEST_DATE = 256, /* bytes; a longer cell is prose */
    /* Excel counts days from 1899-12-30, which is this day in GLib's count. */
    EXCEL_EPOCH = 693594,
    EARLIEST_EXCEL_DAY = 18264, /* 1950-01-01 */
    LATEST_EXCEL_DAY = 73050,   /* 2099-12-31 */
};

/* Each name comes before its abbreviations. */
static const struct {
    const char *names[3];
    int year_zero;
} eras[] = {
    {{"令和", "令", "r"}, 2018}, {{"平成", "平", "h"}, 1988}, {{"昭和", "昭", "s"}, 1925},
    {{"大正", "大", "t"}, 1911}, {{"明治", "明", "m"}, 1867},
};

static const char *const month_names[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                          "jul", "aug", "sep", "oct", "nov", "dec"};

typedef struct {
    long value;
    int digits; /* 0 if there was no number */
} Number;

static bool skip(const char **at, const char *word)
{
    bool found = g_str_has_prefix(*at, word);
    *at += found ? strlen(word) : 0;
    return found;
}

static int digit_at(const char *at)
{
    static const char kanji[] = "〇一二三四五六七八九";
    for (size_t digit = 0; digit < 10 && *at & 0x80; digit++) {
        if (!strncmp(at, kanji + 3 * digit, 3))
            return (int)digit;
    }
    return g_ascii_digit_value(*at);
}

/* 29, 二九, 二十九, or the 元 of an era's first year. */
static Number take_number(const char **at)
{
    Number number = {0};
    long tens = 0;
    while (skip(at, " "))
        continue;
    if (skip(at, "元"))
        return (Number){1, 1};
    for (int digit; number.digits < 15; number.digits++) {
        if ((digit = digit_at(*at)) >= 0) {
            number.value = number.value * 10 + digit;
            *at = g_utf8_next_char(*at);
        } else if (skip(at, "十")) {
            tens = 10 * MAX(number.value, 1);
            number.value = 0;
        } else {
            break;
        }
    }
    number.value += tens;
    while (skip(at, " "))
        continue;
    return number;
}

static bool skip_separator(const char **at)
{
    return skip(at, "/") || skip(at, "-") || skip(at, ".") || skip(at, "・") || skip(at, "−") ||
           skip(at, "‐") || skip(at, "ー");
}

static CalendarDate date_of(long year, long month, long day)
{
    bool valid = year >= EARLIEST_YEAR && year <= LATEST_YEAR && month >= 0 && month <= 12;
    return valid ? (CalendarDate){(int)year, (int)month, month && day <= 31 ? (int)day : 0}
                 : (CalendarDate){0};
}

/* What follows a year: 年1月5日, /1/5, (平成29)年1月. */
static CalendarDate with_month(long year, const char *at)
{
    for (int part = 0; part < 2; part++) {
        if (*at == '(' && strchr(at, ')'))
            at = strchr(at, ')') + 1;
        if (!part && skip(&at, "年"))
            continue;
        if (!part && !skip_separator(&at) && digit_at(at) < 0)
            return date_of(year, 0, 0);
    }
    long month = take_number(&at).value;
    return date_of(year, month,
                   skip(&at, "月") || skip_separator(&at) ? take_number(&at).value : 0);
}

static CalendarDate of_excel_day(long day)
{
    if (day < EARLIEST_EXCEL_DAY || day > LATEST_EXCEL_DAY)
        return (CalendarDate){0};
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)(day + EXCEL_EPOCH));
    return date_of(g_date_get_year(&date), g_date_get_month(&date), g_date_get_day(&date));
}

static CalendarDate read_era(const char *at)
{
    for (size_t era = 0; era < G_N_ELEMENTS(eras); era++) {
        for (size_t i = 0; i < G_N_ELEMENTS(eras[era].names); i++) {
            const char *rest = at;
            if (!skip(&rest, eras[era].names[i]))
                continue;
            skip(&rest, ".");
            Number year = take_number(&rest);
            if (year.digits == 6) /* H290105 */
                return date_of(eras[era].year_zero + year.value / 10000, year.value / 100 % 100,
                               year.value % 100);
            if (year.value >= 1 && year.value <= 99)
                return with_month(eras[era].year_zero + year.value, rest);
        }
    }
    return (CalendarDate){0};
}

/* 1/5/2017 is in January or in May, but 1/25/2017 and 25/1/2017 leave no doubt. */
static CalendarDate read_year_last(long first, const char *at, DateOrder *order)
{
    Number second = skip_separator(&at) ? take_number(&at) : (Number){0};
    Number year = skip_separator(&at) ? take_number(&at) : (Number){0};
    if (second.digits == 4)
        return date_of(second.value, first, 0);
    if (year.digits != 4 || first == second.value)
        return date_of(year.value, first, first);
    if (!*order)
        *order = first > 12          ? DATE_DAY_FIRST
                 : second.value > 12 ? DATE_MONTH_FIRST
                                     : DATE_ORDER_DOUBTFUL;
    if (*order == DATE_ORDER_DOUBTFUL)
        return date_of(year.value, 0, 0);
    return *order == DATE_DAY_FIRST ? date_of(year.value, second.value, first)
                                    : date_of(year.value, first, second.value);
}

/* 201701, and the same with a day and a time. */
static CalendarDate read_compact(Number number)
{
    long value = number.digits == 6 ? number.value * 100 : number.value;
    for (int extra = number.digits - 8; extra > 0; extra--)
        value /= 10;
    long month = value / 100 % 100;
    return month ? date_of(value / 10000, month, value % 100) : (CalendarDate){0};
}

/* Digits with nothing that marks them as a date must be all of the cell: the 19500 of
 * 走行距離19500 is no day, and the 2000 of 2000km no year. */
static CalendarDate read_western(const char **at, bool is_first, bool names_month, DateOrder *order)
{
    Number number = take_number(at);
    const char *rest = *at;
    bool is_alone = is_first && (!*rest || *rest == '(' || rest[-1] == ' ' || skip(&rest, "頃"));
    CalendarDate date = {0};
    switch (number.digits) {
    case 1:
    case 2:
        return read_year_last(number.value, *at, order);
    case 4:
        date = with_month(number.value, *at);
        return date.month || is_alone || names_month || skip(&rest, "年") ? date
                                                                          : (CalendarDate){0};
    case 5:
        return is_first && (!**at || **at == '.') ? of_excel_day(number.value) : date;
    case 6:
    case 8:
    case 12:
    case 14:
        return is_alone || (is_first && *rest == 't') ? read_compact(number) : date;
    default:
        return date;
    }
}

static int named_month(const char *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(month_names); i++) {
        if (strstr(text, month_names[i]))
            return (int)i + 1;
    }
    return 0;
}

/* In normal width and small letters, without the spaces around it; empty for prose. */
static char *plain_cell(Text text)
{
    if (!text.size || text.size > LONGEST_DATE || !g_utf8_validate_len(text.data, text.size, NULL))
        return g_strdup("");
    char *plain = g_ascii_strdown(text.data, (gssize)text.size);
    if (!g_str_is_ascii(plain)) {
        g_autofree char *narrow = g_utf8_normalize(plain, -1, G_NORMALIZE_NFKC);
        g_free(plain);
        plain = g_ascii_strdown(narrow, -1);
    }
    return g_strstrip(plain);
}

CalendarDate date_read(Text text, DateOrder *order)
{
    g_autofree char *plain = plain_cell(text);
    int named = strpbrk(plain, "acenu") ? named_month(plain) : 0;
    CalendarDate date = {0};
    long day = 0; /* of Jan 5, 2017 */
    for (const char *at = plain; *at && !date.year;) {
        if (digit_at(at) >= 0) {
            day = day ? day : strtol(at, NULL, 10);
            date = read_western(&at, at == plain, named, order);
        } else {
            /* The r of "mar 5" names no era. */
            if (at == plain || !g_ascii_isalpha(at[-1]))
                date = read_era(at);
            at = g_utf8_next_char(at);
        }
    }
    return date.year && !date.month ? date_of(date.year, named, day) : date;
}

int month_read(Text text)
{
    g_autofree char *plain = plain_cell(text);
    const char *at = plain;
    Number number = take_number(&at);
    if (!number.digits)
        return named_month(plain);
    bool ends = !*at || skip(&at, "月") || g_str_equal(at, ".0");
    return ends && number.value <= 12 ? (int)number.value : 0;
}

double number_read(Text text, bool *is_plain)
{
    static const struct {
        const char *name;
        double value;
    } units[] = {{"千", 1e3}, {"万", 1e4}, {"億", 1e8}};
    g_autofree char *plain = plain_cell(text);
    const char *at = plain;
    while (skip(&at, "約") || skip(&at, "¥") || skip(&at, "\\") || skip(&at, "$"))
        continue;
    bool negative = skip(&at, "-") || skip(&at, "−") || skip(&at, "▲") || skip(&at, "△");
    at += *at == '+';
    double number = g_ascii_isdigit(at[*at == '.']) ? 0 : NAN;
    g_autoptr(GString) digits = g_string_new(NULL);
    for (; g_ascii_isdigit(*at) || (*at == '.' && !strchr(digits->str, '.')) ||
           (*at == ',' && strspn(at + 1, "0123456789") == 3);
         at++) {
        if (*at != ',')
            g_string_append_c(digits, *at);
    }
    number += g_ascii_strtod(digits->str, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        number *= skip(&at, units[i].name) ? units[i].value : 1;
    if (is_plain)
        *is_plain = !*at;
    return negative ? -number : number;
}
