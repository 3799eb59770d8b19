/* How Excel writes the values of cells: dates as numbers, which only their formats tell. */
#include "input/sheets/excel.h"

#include <math.h>

#include "base/characters.h"
#include "base/cut.h"

enum {
    DAY_SECONDS = 24 * 60 * 60,
    LAST_DAY = 2957003,  /* in the year 9999, from either start */
    FALSE_LEAP_DAY = 60, /* Excel counts a 29 February 1900 */
    YEAR_DAYS = 366,     /* a time of day that is later than this has a date in it */
    SIGNIFICANT_DIGITS = 15,
};

/* ECMA-376, part 1, 18.8.30, with the formats that it lists for Japanese. */
Shown excel_builtin_format(uint64_t id)
{
    if (id == 46)
        return SHOWN_AS_DURATION;
    if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47)
        return SHOWN_AS_TIME;
    bool date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return date ? SHOWN_AS_DATE : SHOWN_AS_NUMBER;
}

/* A format's own letters, in lower case, without its literals, colours and locales. [h] gives H. */
static GString *format_letters(Text code)
{
    GString *letters = g_string_new("");
    while (code.size) {
        char letter = g_ascii_tolower(code.data[0]);
        code = text_slice(code, 1, code.size);
        if (letter == '"') {
            text_cut(&code, '"');
        } else if (letter == '[') {
            Text inside = text_cut(&code, ']');
            if (inside.size && inside.size <= 2 && char_in((guchar)inside.data[0], U"hmsHMS"))
                g_string_append_c(letters, 'H');
        } else if (letter == '\\' || letter == '_' || letter == '*') {
            code = text_slice(code, MIN(1, code.size), code.size);
        } else {
            g_string_append_c(letters, letter);
        }
    }
    return letters;
}

Shown excel_custom_format(Text code)
{
    g_autoptr(GString) kept = format_letters(code);
    const char *letters = kept->str;
    if (strchr(letters, 'H'))
        return SHOWN_AS_DURATION;
    /* ggge is the year of an era, but not in 0.0E+00, General, or G/標準. aaa is the weekday. */
    bool plain = strpbrk(letters, "0#") || strstr(letters, "general") || strstr(letters, "g/");
    if (strpbrk(letters, "yd") || strstr(letters, "aaa") || (!plain && strpbrk(letters, "ge")))
        return SHOWN_AS_DATE;
    if (strpbrk(letters, "hs"))
        return SHOWN_AS_TIME;
    return strchr(letters, 'm') ? SHOWN_AS_DATE : SHOWN_AS_NUMBER;
}

static void append_time(GString *value, long long seconds)
{
    g_string_append_printf(value, "%02lld:%02lld:%02lld", seconds / 3600, seconds / 60 % 60,
                           seconds % 60);
}

static void show_date(GString *value, long long seconds, bool from_1904)
{
    guint days = (guint)(seconds / DAY_SECONDS);
    GDate date;
    g_date_clear(&date, 1);
    if (from_1904)
        g_date_set_dmy(&date, 1, G_DATE_JANUARY, 1904);
    else
        g_date_set_dmy(&date, days < FALSE_LEAP_DAY ? 31 : 30, G_DATE_DECEMBER, 1899);
    g_date_add_days(&date, days);
    g_string_printf(value, "%04d-%02d-%02d", g_date_get_year(&date), g_date_get_month(&date),
                    g_date_get_day(&date));
    if (seconds % DAY_SECONDS) {
        g_string_append_c(value, 'T');
        append_time(value, seconds % DAY_SECONDS);
    }
}

void excel_show_number(GString *value, Shown shown, bool from_1904)
{
    if (!value->len || (shown == SHOWN_AS_NUMBER && value->len <= SIGNIFICANT_DIGITS))
        return;
    char *end;
    double number = g_ascii_strtod(value->str, &end);
    if (*end)
        return;
    if (shown == SHOWN_AS_NUMBER || !(number >= 0 && number < LAST_DAY)) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        if (strchr(value->str, '.'))
            g_string_assign(value, g_ascii_formatd(digits, sizeof digits, "%.15g", number));
        return;
    }
    long long seconds = llround(number * DAY_SECONDS);
    bool dated = shown == SHOWN_AS_DATE ? seconds >= DAY_SECONDS || from_1904
                                        : shown == SHOWN_AS_TIME && number > YEAR_DAYS;
    if (dated) {
        show_date(value, seconds, from_1904);
    } else {
        g_string_truncate(value, 0);
        append_time(value, seconds);
    }
}
