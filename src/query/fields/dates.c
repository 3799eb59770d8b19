/* Reads dates as Japanese offices write them. */
#include "query/fields/dates.h"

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
    for (size_t digit = 0; digit < 10; digit++) {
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

static Month month_of(long year, long month)
{
    bool valid = year >= EARLIEST_YEAR && year <= LATEST_YEAR && month >= 0 && month <= 12;
    return valid ? (Month){(int)year, (int)month} : (Month){0};
}

/* What follows a year: 年1月, /1/5, (平成29)年1月. */
static Month with_month(long year, const char *at)
{
    for (int part = 0; part < 2; part++) {
        if (*at == '(' && strchr(at, ')'))
            at = strchr(at, ')') + 1;
        if (!part && skip(&at, "年"))
            continue;
        if (!part && !skip_separator(&at) && digit_at(at) < 0)
            return month_of(year, 0);
    }
    return month_of(year, take_number(&at).value);
}

static Month of_excel_day(long day)
{
    if (day < EARLIEST_EXCEL_DAY || day > LATEST_EXCEL_DAY)
        return (Month){0};
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)(day + EXCEL_EPOCH));
    return (Month){g_date_get_year(&date), (int)g_date_get_month(&date)};
}

static Month read_era(const char *at)
{
    for (size_t era = 0; era < G_N_ELEMENTS(eras); era++) {
        for (size_t i = 0; i < G_N_ELEMENTS(eras[era].names); i++) {
            const char *rest = at;
            if (!skip(&rest, eras[era].names[i]))
                continue;
            skip(&rest, ".");
            Number year = take_number(&rest);
            if (year.digits == 6) /* H290105 */
                return month_of(eras[era].year_zero + year.value / 10000, year.value / 100 % 100);
            if (year.value >= 1 && year.value <= 99)
                return with_month(eras[era].year_zero + year.value, rest);
        }
    }
    return (Month){0};
}

/* 1/5/2017 is in January or in May, but 1/25/2017 and 25/1/2017 leave no doubt. */
static Month read_year_last(long first, const char *at)
{
    Number second = skip_separator(&at) ? take_number(&at) : (Number){0};
    Number year = skip_separator(&at) ? take_number(&at) : (Number){0};
    if (second.digits == 4)
        return month_of(second.value, first);
    bool clear = first == second.value || MAX(first, second.value) > 12;
    return month_of(year.value, clear ? MIN(first, second.value) : 0);
}

static Month read_western(const char **at)
{
    Number number = take_number(at);
    long value = number.value;
    switch (number.digits) {
    case 1:
    case 2:
        return read_year_last(value, *at);
    case 4:
        return with_month(value, *at);
    case 5:
        return !**at || **at == '.' ? of_excel_day(value) : (Month){0};
    case 6:
    case 8:
    case 12:
    case 14: /* 201701, and the same with a day and a time */
        for (int extra = number.digits - 6; extra > 0; extra--)
            value /= 10;
        return value % 100 ? month_of(value / 100, value % 100) : (Month){0};
    default:
        return (Month){0};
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

Month date_read(Text text)
{
    if (!text.size || text.size > LONGEST_DATE || !g_utf8_validate_len(text.data, text.size, NULL))
        return (Month){0};
    g_autofree char *narrow = g_utf8_normalize(text.data, (gssize)text.size, G_NORMALIZE_NFKC);
    g_autofree char *plain = g_ascii_strdown(narrow, -1);
    Month date = {0};
    for (const char *at = plain; *at && !date.year;) {
        if (digit_at(at) >= 0) {
            date = read_western(&at);
        } else {
            /* The r of "mar 5" names no era. */
            if (at == plain || !g_ascii_isalpha(at[-1]))
                date = read_era(at);
            at = g_utf8_next_char(at);
        }
    }
    if (date.year && !date.month)
        date.month = named_month(plain);
    return date;
}
