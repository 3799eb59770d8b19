/* Reads the characters of valid UTF-8, and tells the scripts of Japanese apart. */
#pragma once

#include <stdint.h>

#include "base/text.h"

/* The bytes of the character that starts with `lead`. A guessed branch lets a loop over Japanese
 * run ahead of the bytes that it reads. */
static inline size_t char_size(char lead)
{
    if (__builtin_expect_with_probability((lead & 0xf0) == 0xe0, true, 0.999))
        return 3;
    return (size_t)g_utf8_skip[(guchar)lead];
}

/* The character at `*at`, which moves past it; 0 at the end. */
static inline gunichar char_take(Text text, size_t *at)
{
    if (*at >= text.size)
        return 0;
    const guchar *bytes = (const guchar *)text.data + *at;
    size_t size = char_size(text.data[*at]);
    if (size > text.size - *at) {
        *at = text.size;
        return 0;
    }
    *at += size;
    if (size == 3)
        return (bytes[0] & 0x0fU) << 12 | (bytes[1] & 0x3fU) << 6 | (bytes[2] & 0x3fU);
    return size == 1 ? bytes[0] : g_utf8_get_char((const char *)bytes);
}

static inline gunichar char_at(Text text, size_t at)
{
    return char_take(text, &at);
}

/* The start of the character that holds the byte at `at`. */
static inline size_t char_start(Text text, size_t at)
{
    while (at && at < text.size && !starts_character(text.data[at]))
        at--;
    return at;
}

/* Where the last `count` characters start, or 0 if there are no more than that. */
static inline size_t start_of_last(Text text, size_t count)
{
    size_t at = text.size;
    while (at && count)
        count -= starts_character(text.data[--at]);
    return at;
}

static inline gunichar char_before(Text text, size_t at)
{
    return at ? char_at(text, char_start(text, at - 1)) : 0;
}

/* `set` is a literal such as U"、。". */
static inline bool char_in(gunichar character, const gunichar *set)
{
    while (*set && *set != character)
        set++;
    return *set;
}

static inline bool char_is_hiragana(gunichar character)
{
    return character >= U'ぁ' && character <= U'ゟ';
}

static inline bool char_is_katakana(gunichar character)
{
    return character >= U'ァ' && character <= U'ー' && character != U'・';
}

static inline bool char_is_kana(gunichar character)
{
    return (character >= U'ぁ' && character <= U'ヿ' && character != U'・') ||
           (character >= U'ｦ' && character <= U'ﾟ');
}

static inline bool char_is_kanji(gunichar character)
{
    return (character >= 0x3400 && character <= 0x9fff) || character == U'々' ||
           (character >= 0xf900 && character <= 0xfaff) ||
           (character >= 0x20000 && character <= 0x3ffff);
}

static inline bool char_is_japanese(gunichar character)
{
    return char_is_kana(character) || char_is_kanji(character);
}

enum {
    FULL_WIDTH_SHIFT = U'！' - '!',
};

/* Ａ gives A; any other character is left as it is. */
static inline gunichar char_narrow(gunichar character)
{
    return character >= U'！' && character <= U'～' ? character - FULL_WIDTH_SHIFT : character;
}

/* In either width. */
static inline bool char_is_digit(gunichar character)
{
    return char_narrow(character) - '0' < 10;
}

static inline bool char_is_latin(gunichar character)
{
    return (char_narrow(character) | 0x20) - 'a' < 26;
}

static inline bool char_is_alphanumeric(gunichar character)
{
    return char_is_digit(character) || char_is_latin(character);
}

/* Spaces, line ends and a stray BOM. */
static inline bool char_is_blank(gunichar character)
{
    if (character <= ' ')
        return character == ' ' || (character >= '\t' && character <= '\r');
    return character == U'　' ||
           (character < U'　' ? g_unichar_isspace(character) : character == 0xfeff);
}

static inline size_t skip_blanks(Text text, size_t at)
{
    for (size_t next = at; at < text.size && char_is_blank(char_take(text, &next));)
        at = next;
    return at;
}

static inline Text trim_end(Text text)
{
    while (char_is_blank(char_before(text, text.size)))
        text.size = char_start(text, text.size - 1);
    return text;
}

static inline Text trim_blanks(Text text)
{
    return trim_end(text_slice(text, skip_blanks(text, 0), text.size));
}

static inline bool is_blank(Text text)
{
    return skip_blanks(text, 0) == text.size;
}

static inline size_t count_lines(Text text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '\n';
    return count;
}

/* At most 18 ASCII digits; `fallback` for anything else. */
static inline uint64_t parse_integer(Text digits, uint64_t fallback)
{
    uint64_t number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (!g_ascii_isdigit(digits.data[i]) || i == 18)
            return fallback;
        number = 10 * number + (uint64_t)(digits.data[i] - '0');
    }
    return digits.size ? number : fallback;
}

/* Marks that open an item of a list. */
static inline bool char_is_bullet(gunichar character)
{
    return char_in(character, U"・･•●○◎■□◆◇▲△▼▽★☆※*＊") || (character >= U'①' && character <= U'⑳');
}
