/* Finds what forms and logs put before a sentence. */
#include "text/label.h"

#include "text/aside.h"
#include "text/brackets.h"

enum {
    LONGEST_LABEL = 12, /* characters */
};

/* Many a word starts like a particle (はしご, のぼる), but seldom with no more kana after it. */
bool starts_with_particle(Text text, size_t at)
{
    static const char *const LONGER[] = {"から",     "より",   "まで", "には", "では",
                                         "との",     "での",   "への", "にて", "によ",
                                         "について", "という", "など", "です"};
    Text rest = text_slice(text, at, text.size);
    for (size_t i = 0; i < G_N_ELEMENTS(LONGER); i++) {
        if (text_starts_with(rest, text_of(LONGER[i])))
            return true;
    }
    gunichar first = char_take(text, &at);
    return char_in(first, U"をが、，") ||
           (char_in(first, U"はのにでともへや") && !char_is_hiragana(char_at(text, at)));
}

size_t bracketed_label_end(Text text, size_t at)
{
    gunichar opener = char_narrow(char_take(text, &at));
    if (!char_in(opener, U"【〔[<〈"))
        return 0;
    gunichar closer = opener == '<' ? '>' : bracket_closer(opener);
    for (int length = 0; length <= LONGEST_LABEL; length++) {
        gunichar character = char_narrow(char_take(text, &at));
        if (character == closer)
            return starts_with_particle(text, at) ? 0 : at;
        if (!character || char_in(character, U"。、\n"))
            break;
    }
    return 0;
}

/* 原因：, 事故の状況:, Q1: */
static size_t colon_label_end(Text text, size_t at)
{
    gunichar previous = 0;
    for (int length = 0; length <= LONGEST_LABEL; length++) {
        bool found;
        if (finding_end(text, at, &found))
            break;
        gunichar character = char_narrow(char_take(text, &at));
        gunichar next = char_narrow(char_at(text, at));
        if (character == ':')
            return previous && next != '/' && !(char_is_digit(previous) && char_is_digit(next)) ? at
                                                                                                : 0;
        if (char_is_hiragana(character)
                ? !char_in(character, U"のおご")
                : !char_is_japanese(character) && !char_is_alphanumeric(character) &&
                      !char_in(character, U"・ "))
            break;
        previous = character;
    }
    return 0;
}

bool follows_stamp(Text text, size_t space)
{
    size_t begin = space;
    int joints = 0; /* 3日 alone is rather a length of time */
    for (int length = 0; begin && length <= LONGEST_LABEL; length++) {
        gunichar character = char_narrow(char_before(text, begin));
        if (!char_is_digit(character) && !char_in(character, U":/年月日時分頃"))
            break;
        joints += !char_is_digit(character) && char_is_digit(char_at(text, begin));
        begin = char_start(text, begin - 1);
    }
    return joints && char_is_digit(char_at(text, begin)) &&
           !starts_with_particle(text, skip_blanks(text, space));
}

size_t skip_labels(Text text, size_t at)
{
    for (;;) {
        size_t begin = skip_blanks(text, at);
        size_t end = bracketed_label_end(text, begin);
        end = end ? end : colon_label_end(text, begin);
        gunichar next = end ? char_at(text, skip_blanks(text, end)) : 0;
        if (!next || char_in(next, U"。．."))
            return at;
        at = end;
    }
}
