/* Pairs brackets and quotation marks. */
#pragma once

#include "base/characters.h"

enum {
    /* A bracket left open for longer, about 300 characters, counts as an ordinary character. */
    BRACKET_BYTES = 900,
    BRACKET_DEPTH = 8,
};

/* The narrow form of what closes `opener`; 0 if it opens nothing. */
static inline gunichar bracket_closer(gunichar opener)
{
    switch (char_narrow(opener)) {
    case '(':
        return ')';
    case '[':
        return ']';
    case U'「':
    case U'『':
    case U'【':
    case U'〔':
    case U'〈':
    case U'《':
    case U'｢':
    case U'“':
        return opener + 1;
    default:
        return 0;
    }
}

static inline bool is_closing_bracket(gunichar character)
{
    return char_in(char_narrow(character), U")]」』】〕〉》｣”");
}

/* The offset after the bracket that closes the one at `open`, in either width; 0 if none does. */
static inline size_t bracket_end(Text text, size_t open)
{
    size_t at = open;
    gunichar opener = char_narrow(char_take(text, &at));
    gunichar closer = bracket_closer(opener);
    size_t limit = MIN(text.size, open + BRACKET_BYTES);
    for (int depth = 1; at < limit && depth <= BRACKET_DEPTH;) {
        gunichar character = char_narrow(char_take(text, &at));
        depth += (character == opener) - (character == closer);
        if (!depth)
            return at;
    }
    return 0;
}
