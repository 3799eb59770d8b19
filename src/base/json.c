/* Appends JSON values to a buffer. */
#include "base/json.h"

#include <math.h>

#include "base/print.h"

/* The size of the character at `at` if it must be escaped, else 0. Beyond JSON's own demands these
 * are U+0085, U+2028 and U+2029, at which Python's splitlines breaks a line. */
static inline size_t escaped_size(const guchar *at, const guchar *end)
{
    if (*at < 0x20 || *at == '"' || *at == '\\')
        return 1;
    if (*at == 0xC2)
        return end - at >= 2 && at[1] == 0x85 ? 2 : 0;
    if (*at == 0xE2)
        return end - at >= 3 && at[1] == 0x80 && (at[2] | 1) == 0xA9 ? 3 : 0;
    return 0;
}

static void append_escape(GString *out, gunichar character)
{
    if (character == '"' || character == '\\')
        g_string_append_printf(out, "\\%c", (char)character);
    else if (character == '\n')
        text_append(out, TEXT("\\n"));
    else if (character == '\t')
        text_append(out, TEXT("\\t"));
    else
        g_string_append_printf(out, "\\u%04x", character);
}

void json_append_string(GString *out, Text text)
{
    const guchar *bytes = (const guchar *)text.data;
    size_t copied = 0;
    g_string_append_c(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        /* Kana, kanji and full-width forms take three bytes, and need no escape. */
        if (bytes[i] >= 0xE3) {
            i += 2;
            continue;
        }
        size_t size = escaped_size(bytes + i, bytes + text.size);
        if (size) {
            text_append(out, text_slice(text, copied, i));
            append_escape(out, g_utf8_get_char(text.data + i));
            copied = i + size;
        }
    }
    text_append(out, text_slice(text, copied, text.size));
    g_string_append_c(out, '"');
}

static void start_value(GString *out, const char *name)
{
    if (out->len && !strchr("{[\n", out->str[out->len - 1]))
        text_append(out, TEXT(", "));
    if (name) {
        json_append_string(out, text_of(name));
        text_append(out, TEXT(": "));
    }
}

void json_open_object(GString *out, const char *name)
{
    start_value(out, name);
    g_string_append_c(out, '{');
}

void json_close_object(GString *out)
{
    g_string_append_c(out, '}');
}

void json_open_list(GString *out, const char *name)
{
    start_value(out, name);
    g_string_append_c(out, '[');
}

void json_close_list(GString *out)
{
    g_string_append_c(out, ']');
}

void json_text(GString *out, const char *name, Text text)
{
    g_auto(Arena) arena = {0};
    start_value(out, name);
    json_append_string(out, valid_text(text, &arena));
}

void json_text_or_null(GString *out, const char *name, Text text)
{
    if (text.size)
        json_text(out, name, text);
    else
        json_null(out, name);
}

void json_integer(GString *out, const char *name, int64_t number)
{
    start_value(out, name);
    append_integer(out, number);
}

void json_real(GString *out, const char *name, double number)
{
    start_value(out, name);
    append_real(out, number);
}

void json_rounded(GString *out, const char *name, double number, int decimals)
{
    double scale = pow(10, decimals);
    json_real(out, name, round(number * scale) / scale);
}

void json_boolean(GString *out, const char *name, bool value)
{
    start_value(out, name);
    text_append(out, value ? TEXT("true") : TEXT("false"));
}

void json_null(GString *out, const char *name)
{
    start_value(out, name);
    text_append(out, TEXT("null"));
}
