/* How Excel writes the values of cells: dates as numbers, and control characters as _x000D_. */
#include "input/sheets/excel.h"

#include <math.h>

#include "base/cut.h"

enum {
    DAY_SECONDS = 24 * 60 * 60,
    LAST_DAY = 2957003,  /* in the year 9999, from either start */
    FALSE_LEAP_DAY = 60, /* Excel counts a 29 February 1900 */
    SIGNIFICANT_DIGITS = 15,
};

/* ECMA-376, part 1, 18.8.30, with the formats that it lists for Japanese. */
Shown excel_builtin_format(uint64_t id)
{
    if ((id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47))
        return SHOWN_AS_TIME;
    bool date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return date ? SHOWN_AS_DATE : SHOWN_AS_NUMBER;
}

Shown excel_custom_format(Text code)
{
    bool date = false;
    bool time = false;
    bool month = false;
    while (code.size) {
        char letter = g_ascii_tolower(code.data[0]);
        code = text_slice(code, 1, code.size);
        if (letter == '"' || letter == '[') {
            Text inside = text_cut(&code, letter == '"' ? '"' : ']');
            time |= letter == '[' && text_starts_with(inside, TEXT("h"));
        } else if (letter == '\\' || letter == '_' || letter == '*') {
            code = text_slice(code, MIN(1, code.size), code.size);
        }
        date |= letter == 'y' || letter == 'd';
        time |= letter == 'h' || letter == 's';
        month |= letter == 'm';
    }
    return date || (month && !time) ? SHOWN_AS_DATE : time ? SHOWN_AS_TIME : SHOWN_AS_NUMBER;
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
    if (shown == SHOWN_AS_DATE && (seconds >= DAY_SECONDS || from_1904)) {
        show_date(value, seconds, from_1904);
    } else {
        g_string_truncate(value, 0);
        append_time(value, seconds);
    }
}

/* The character that an escape at `at` stands for; -1 if there is none. */
static int escaped_character(const char *at)
{
    if (at[0] != '_' || at[1] != 'x')
        return -1;
    int character = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        character = 16 * character + g_ascii_xdigit_value(at[i]);
    }
    return at[6] == '_' && g_unichar_validate((gunichar)character) ? character : -1;
}

void excel_unescape(GString *value, size_t begin)
{
    if (!strstr(value->str + begin, "_x"))
        return;
    size_t size = begin;
    for (size_t at = begin; at < value->len;) {
        int character = escaped_character(value->str + at);
        if (character < 0) {
            value->str[size++] = value->str[at++];
            continue;
        }
        at += strlen("_x000D_");
        if (character != '\r' || value->str[at] != '\n')
            size += (size_t)g_unichar_to_utf8(character == '\r' ? '\n' : (gunichar)character,
                                              value->str + size);
    }
    g_string_truncate(value, size);
}
