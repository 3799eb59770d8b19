/* Tells a cell of Japanese prose from a label, a number or a placeholder. */
#include "input/table/prose.h"

#include "base/characters.h"

enum {
    SHORTEST_PROSE_BYTES = sizeof "転倒した" - 1,
    LONGEST_NUMBER_BYTES = 48,
};

bool has_japanese(Text text)
{
    for (size_t at = 0; at < text.size;) {
        if (char_is_japanese(char_take(text, &at)))
            return true;
    }
    return false;
}

bool is_prose(Text cell)
{
    if (cell.size < SHORTEST_PROSE_BYTES)
        return false;
    gunichar previous = 0;
    for (size_t at = 0; at < cell.size;) {
        gunichar character = char_take(cell, &at);
        bool after_word = char_is_japanese(previous) || char_is_alphanumeric(previous);
        bool particle = character == U'を' ||
                        (char_in(character, U"がにではもへ") && !char_is_hiragana(previous));
        bool stop = char_in(character, U"。｡") ||
                    (char_is_hiragana(previous) && char_in(char_narrow(character), U".!?"));
        if ((particle && after_word && at < cell.size) || (stop && char_is_japanese(previous)))
            return true;
        previous = character;
    }
    return char_in(previous, U"ただるす") || text_ends_with(cell, TEXT("ない"));
}

bool is_placeholder(Text cell)
{
    if (text_equal(cell, TEXT("N/A")) || text_equal(cell, TEXT("#N/A")))
        return true;
    for (size_t at = 0; at < cell.size;) {
        gunichar character = char_take(cell, &at);
        if (!char_in(char_narrow(character), U"-‐−–—―─ーｰ*/…・") && !char_is_blank(character))
            return false;
    }
    return true;
}

bool is_number_like(Text cell)
{
    if (cell.size > LONGEST_NUMBER_BYTES)
        return false;
    size_t digits = 0;
    size_t characters = 0;
    for (size_t at = 0; at < cell.size; characters++)
        digits += char_is_digit(char_take(cell, &at));
    return 2 * digits >= characters && (digits >= 3 || char_is_digit(char_at(cell, 0)));
}
