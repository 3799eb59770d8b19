/* A borrowed run of UTF-8 bytes, with no NUL promised at its end. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t size;
} Text;

/* A string literal as a table's cell, and as a value. */
#define TEXT_CELL(literal)                                                                         \
    {                                                                                              \
        "" literal, sizeof(literal) - 1                                                            \
    }
#define TEXT(literal) ((Text)TEXT_CELL(literal))

/* The arguments for printf's "%.*s". */
#define TEXT_ARGS(text) (int)(text).size, ((text).size ? (text).data : "")

static inline Text text_of(const char *string)
{
    return (Text){string, string ? strlen(string) : 0};
}

static inline Text text_of_buffer(const GString *buffer)
{
    return (Text){buffer->str, buffer->len};
}

static inline Text text_slice(Text text, size_t begin, size_t end)
{
    return end > begin ? (Text){text.data + begin, end - begin} : TEXT("");
}

static inline bool text_starts_with(Text text, Text start)
{
    if (text.size < start.size)
        return false;
    if (!start.size || text.data == start.data)
        return true;
    /* Most words that differ do so in their last byte, which spares the call. */
    size_t last = start.size - 1;
    return text.data[last] == start.data[last] && !memcmp(text.data, start.data, last);
}

static inline bool text_ends_with(Text text, Text end)
{
    return text.size >= end.size &&
           text_starts_with(text_slice(text, text.size - end.size, text.size), end);
}

static inline Text text_without_end(Text text, Text end)
{
    return text_ends_with(text, end) ? text_slice(text, 0, text.size - end.size) : text;
}

static inline bool text_equal(Text a, Text b)
{
    return a.size == b.size && text_starts_with(a, b);
}

/* Where `part` first stands in the text, or NULL. In Japanese a character's last byte is its
 * rarest, and looking for that is several times as fast as memmem. */
static inline const char *text_find(Text text, Text part)
{
    if (!part.size)
        return ""; /* it stands in any text, at no particular place */
    size_t last = part.size - 1;
    for (size_t at = last; at < text.size; at++) {
        const char *found = memchr(text.data + at, part.data[last], text.size - at);
        if (!found)
            break;
        if (!last || (found[-1] == part.data[last - 1] && !memcmp(found - last, part.data, last)))
            return found - last;
        at = (size_t)(found - text.data);
    }
    return NULL;
}

/* Orders by code point. */
static inline int text_compare(Text a, Text b)
{
    size_t shared = MIN(a.size, b.size);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

static inline void text_append(GString *buffer, Text text)
{
    if (buffer->len + text.size >= buffer->allocated_len) {
        g_string_append_len(buffer, text.data, (gssize)text.size);
    } else if (text.size) {
        memcpy(buffer->str + buffer->len, text.data, text.size);
        buffer->len += text.size;
        buffer->str[buffer->len] = '\0';
    }
}

/* False for the later bytes of a character in UTF-8. */
static inline bool starts_character(char byte)
{
    return (byte & 0xc0) != 0x80;
}

/* Turns offsets in bytes into code points, quickly when each is near the last. */
typedef struct {
    Text text;
    size_t offset;
    size_t count;
} CodePoints;

static inline uint32_t code_points_before(CodePoints *counter, size_t offset)
{
    size_t between = 0;
    for (size_t at = MIN(offset, counter->offset); at < MAX(offset, counter->offset); at++)
        between += starts_character(counter->text.data[at]);
    counter->count = offset < counter->offset ? counter->count - between : counter->count + between;
    counter->offset = offset;
    return (uint32_t)counter->count;
}
