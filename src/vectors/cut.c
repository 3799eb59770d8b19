/* Finds the cheapest way through a text's words, where a rarer word costs more. */
#include "vectors/cut.h"

#include "base/characters.h"
#include "vectors/table.h"

/* In the units of word_rarity. */
enum {
    WORD_COST = 20,
    KANA_COST = 25,      /* of a word in hiragana, which may be grammar that looks like it */
    DENIAL_COST = 80,    /* on top, if it ends as a denial does: しない is seldom 竹刀 */
    FRAGMENT_COST = 110, /* of one or two katakana inside a longer run */
    UNKNOWN_COST = 260,
    UNKNOWN_CHARACTER_COST = 12,
    UNREACHED = INT32_MAX / 2,
};

/* By the form before and the form after. A text starts as if after a particle. */
static const int JOIN_COSTS[FORM_COUNT][FORM_COUNT] = {
    [FORM_STEM] = {150, 150, 60, 0},
    [FORM_WHOLE] = {0, 0, 0, 5},
    [FORM_PARTICLE] = {0, 0, 30, 30},
    [FORM_ENDING] = {10, 10, 25, 10},
};

typedef enum {
    SCRIPT_OTHER,
    SCRIPT_HIRAGANA,
    SCRIPT_KATAKANA,
    SCRIPT_LATIN,
    SCRIPT_DIGIT
} Script;

typedef struct {
    int cost;
    uint32_t entry;
    uint8_t begin;
    uint8_t form_before;
} CutStep;

typedef struct {
    uint32_t length;
    gunichar characters[PIECE_LIMIT];
    Script scripts[PIECE_LIMIT];
    size_t offsets[PIECE_LIMIT + 1];
    CutStep steps[PIECE_LIMIT + 1][FORM_COUNT]; /* the best way to end there with that form */
} Lattice;

static Script script_of(gunichar character)
{
    if (char_is_hiragana(character))
        return SCRIPT_HIRAGANA;
    if (char_is_katakana(character))
        return SCRIPT_KATAKANA;
    if (char_is_latin(character))
        return SCRIPT_LATIN;
    return char_is_digit(character) ? SCRIPT_DIGIT : SCRIPT_OTHER;
}

static void lattice_init(Lattice *lattice, Text text)
{
    size_t at = start_of_last(text, PIECE_LIMIT);
    uint32_t length = 0;
    for (; at < text.size && length < PIECE_LIMIT; length++) {
        lattice->offsets[length] = at;
        gunichar character = char_take(text, &at);
        lattice->characters[length] =
            char_is_latin(character) ? char_narrow(character) | 0x20 : character;
        lattice->scripts[length] = script_of(lattice->characters[length]);
    }
    lattice->length = length;
    lattice->offsets[length] = at;
    for (uint32_t end = 0; end <= length; end++) {
        for (PieceForm form = 0; form < FORM_COUNT; form++)
            lattice->steps[end][form].cost = !end && form == FORM_PARTICLE ? 0 : UNREACHED;
    }
}

static void offer(Lattice *lattice, uint32_t begin, uint32_t end, uint32_t entry, int cost)
{
    PieceForm form = entry & ENTRY_FORM_MASK;
    CutStep *step = &lattice->steps[end][form];
    for (PieceForm before = 0; before < FORM_COUNT; before++) {
        int total = lattice->steps[begin][before].cost + JOIN_COSTS[before][form] + cost;
        if (total < step->cost)
            *step = (CutStep){total, entry, (uint8_t)begin, (uint8_t)before};
    }
}

/* Whether a cut before character `at` would fall within a run of `script`. */
static bool cuts_run(const Lattice *lattice, uint32_t at, Script script)
{
    return at && at < lattice->length && lattice->scripts[at - 1] == script &&
           lattice->scripts[at] == script;
}

static int kana_cost(const Lattice *lattice, uint32_t begin, uint32_t end)
{
    const gunichar *characters = lattice->characters;
    bool after_word = begin && lattice->scripts[begin - 1] != SCRIPT_HIRAGANA;
    bool denies = end - begin > 2 && characters[end - 2] == U'な' && characters[end - 1] == U'い';
    int cost =
        after_word && char_in(characters[begin], U"がをにのでとはも") ? 3 * KANA_COST : KANA_COST;
    return denies ? cost + DENIAL_COST : cost;
}

/* The ず of 少しずつ and 2個ずつ denies nothing, unlike that of 気付かずつまずく. */
static bool starts_zutsu(const Lattice *lattice, uint32_t at)
{
    const gunichar *characters = lattice->characters;
    return characters[at] == U'ず' && at && at + 1 < lattice->length &&
           characters[at + 1] == U'つ' &&
           (!char_is_hiragana(characters[at - 1]) || char_in(characters[at - 1], U"しつ"));
}

static int spelling_cost(const Lattice *lattice, uint32_t begin, uint32_t end, WordEntry word)
{
    Script script = lattice->scripts[begin];
    bool partial = cuts_run(lattice, begin, script) || cuts_run(lattice, end, script);
    if (end == begin + 1 && starts_zutsu(lattice, begin))
        return 2 * UNKNOWN_COST;
    if (script == SCRIPT_HIRAGANA && word.kind != WORD_GRAMMAR)
        return kana_cost(lattice, begin, end);
    if (script == SCRIPT_KATAKANA && partial && end - begin <= 2)
        return FRAGMENT_COST;
    return script == SCRIPT_LATIN && partial ? UNKNOWN_COST : 0;
}

static void offer_words(Lattice *lattice, const VectorTable *table, uint32_t begin)
{
    uint32_t node = 0;
    for (uint32_t end = begin + 1; end <= lattice->length; end++) {
        node = trie_child(table, node, lattice->characters[end - 1]);
        if (!node)
            break;
        uint32_t entry = table->entries[node];
        if (!entry)
            continue;
        WordEntry word = table->words[entry >> ENTRY_WORD_SHIFT];
        offer(lattice, begin, end, entry,
              WORD_COST + word.rarity + spelling_cost(lattice, begin, end, word));
    }
}

/* An unknown word is one character, or else goes to the end of its run. */
static void offer_unknown(Lattice *lattice, uint32_t begin)
{
    Script script = lattice->scripts[begin];
    uint32_t end = begin + 1;
    while (script > SCRIPT_HIRAGANA && cuts_run(lattice, end, script))
        end++;
    offer(lattice, begin, end, FORM_WHOLE,
          UNKNOWN_COST + UNKNOWN_CHARACTER_COST * (int)(end - begin));
}

static bool is_reached(const Lattice *lattice, uint32_t at)
{
    for (PieceForm form = 0; form < FORM_COUNT; form++) {
        if (lattice->steps[at][form].cost < UNREACHED)
            return true;
    }
    return false;
}

static PieceForm last_form(const Lattice *lattice)
{
    const CutStep *steps = lattice->steps[lattice->length];
    PieceForm best = FORM_WHOLE;
    for (PieceForm form = 0; form < FORM_COUNT; form++) {
        if (steps[form].cost + JOIN_COSTS[form][FORM_PARTICLE] <
            steps[best].cost + JOIN_COSTS[best][FORM_PARTICLE])
            best = form;
    }
    return best;
}

uint32_t cut_words(Text text, Piece pieces[PIECE_LIMIT])
{
    VectorTable table = vector_table();
    Lattice lattice;
    lattice_init(&lattice, text);
    for (uint32_t begin = 0; begin < lattice.length; begin++) {
        if (!is_reached(&lattice, begin))
            continue;
        offer_words(&lattice, &table, begin);
        offer_unknown(&lattice, begin);
    }
    uint32_t first = PIECE_LIMIT;
    PieceForm form = last_form(&lattice);
    for (uint32_t end = lattice.length; end;) {
        CutStep step = lattice.steps[end][form];
        pieces[--first] =
            (Piece){text_slice(text, lattice.offsets[step.begin], lattice.offsets[end]),
                    step.entry >> ENTRY_WORD_SHIFT, form, step.entry & ENTRY_POTENTIAL};
        end = step.begin;
        form = step.form_before;
    }
    memmove(pieces, pieces + first, (PIECE_LIMIT - first) * sizeof *pieces);
    return PIECE_LIMIT - first;
}
