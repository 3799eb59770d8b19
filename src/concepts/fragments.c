/* Finds a wording's pairs of words, and its letters. */
#include "concepts/fragments.h"

#include "base/characters.h"
#include "base/hash.h"

typedef enum {
    FRAGMENT_STATE,
    FRAGMENT_COMPOUND,
    FRAGMENT_LETTERS,
} FragmentKind;

static uint32_t key_of(FragmentKind kind, uint64_t first, uint64_t second)
{
    return (uint32_t)hash_join(hash_join(first, second), kind);
}

/* Each word with the head's state, and with the next word. A sum over words alone would leave
 * トイレが遠い and トイレが狭い as near as トイレが狭い and トイレが小さい. */
static uint32_t *add_pairs(const Gist *gist, uint32_t *keys)
{
    GistWord head = gist_head(gist);
    uint64_t state = head.family ? family_as_told(head) : hash_join(head.term, head.denied);
    for (uint32_t place = !head.denied; place < MIN(gist->count, WORDS_READ); place++) {
        TermId term = gist_word(gist, place).term;
        *keys++ = key_of(FRAGMENT_STATE, term, state);
        if (place > 1)
            *keys++ = key_of(FRAGMENT_COMPOUND, term, gist_word(gist, place - 1).term);
    }
    return keys;
}

/* Each kanji, and each two katakana or Latin letters in a row. They tell something of a word that
 * no label holds, and keep what a gist has boiled away. */
static uint32_t *add_letters(Text text, uint32_t *keys)
{
    size_t at = start_of_last(text, LETTERS_READ);
    gunichar before = 0;
    for (uint32_t count = 0; at < text.size && count < LETTERS_READ; count++) {
        gunichar letter = char_take(text, &at);
        if (letter == U'ー')
            continue;
        letter = char_is_latin(letter) ? char_narrow(letter) | 0x20 : letter;
        bool spells = char_is_katakana(letter) || char_is_latin(letter);
        if (char_is_kanji(letter) || (spells && before))
            *keys++ = key_of(FRAGMENT_LETTERS, letter, spells ? before : 0);
        before = spells ? letter : 0;
    }
    return keys;
}

uint32_t wording_fragments(const Gist *gist, Text text, uint32_t keys[MOST_FRAGMENTS])
{
    return (uint32_t)(add_letters(text, add_pairs(gist, keys)) - keys);
}
