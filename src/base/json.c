/* Appends JSON values to a buffer. */
#include "base/json.h"

#include <math.h>

#include "base/print.h"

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
        size_t size =
            bytes[i] == '"' || bytes[i] == '\\' ? 1 : control_size(text_slice(text, i, text.size));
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
