/* Writes JSON that can stand inside a script element. */
#include "output/report_data.h"

#include <math.h>
#include <yajl_gen.h>

#include "output/answer/terminal.h"

/* Without "<", nothing in the data can end its script element or open a comment there. */
static void append_escaped(void *out, const char *json, size_t size)
{
    for (const char *sign; (sign = memchr(json, '<', size)); json = sign + 1) {
        text_append(out, (Text){json, (size_t)(sign - json)});
        text_append(out, TEXT("\\u003c"));
        size -= (size_t)(sign + 1 - json);
    }
    text_append(out, (Text){json, size});
}

Data *data_create(GString *out)
{
    Data *data = yajl_gen_alloc(NULL);
    yajl_gen_config(data, yajl_gen_print_callback, append_escaped, out);
    return data;
}

void data_destroy(Data *data)
{
    yajl_gen_free(data);
}

static void write_key(Data *data, const char *key)
{
    if (key)
        yajl_gen_string(data, (const unsigned char *)key, strlen(key));
}

void data_open_object(Data *data, const char *key)
{
    write_key(data, key);
    yajl_gen_map_open(data);
}

void data_open_list(Data *data, const char *key)
{
    write_key(data, key);
    yajl_gen_array_open(data);
}

void data_text(Data *data, const char *key, Text text)
{
    g_auto(Arena) arena = {0};
    text = text.size ? valid_text(text, &arena) : TEXT("");
    write_key(data, key);
    yajl_gen_string(data, (const unsigned char *)text.data, text.size);
}

void data_integer(Data *data, const char *key, long long value)
{
    write_key(data, key);
    yajl_gen_integer(data, value);
}

/* yajl_gen_double would follow the locale's decimal point. */
void data_real(Data *data, const char *key, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.6g", isfinite(value) ? value : 0);
    write_key(data, key);
    yajl_gen_number(data, digits, strlen(digits));
}

void data_boolean(Data *data, const char *key, bool value)
{
    write_key(data, key);
    yajl_gen_bool(data, value);
}

void data_close_object(Data *data)
{
    yajl_gen_map_close(data);
}

void data_close_list(Data *data)
{
    yajl_gen_array_close(data);
}
