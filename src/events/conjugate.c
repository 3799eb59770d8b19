/* The conjugation tables. */
#include "events/conjugate.h"

#include "events/spelling.h"

enum {
    KANA = 3, /* bytes */
};

typedef enum {
    ROW_A,
    ROW_I,
    ROW_U,
    ROW_E,
} KanaRow;

static const char *const GODAN_ROWS[] = {"わいうえ", "かきくけ", "がぎぐげ", "さしすせ", "たちつて",
                                         "なにぬね", "ばびぶべ", "まみむめ", "らりるれ"};

/* What takes the place of a word's ending; a godan verb's last kana moves to `row` first. */
typedef struct {
    const char *suffix;
    KanaRow row;
} Change;

static const Change CHANGES[CONJUGATION_COUNT][STEP_COUNT] = {
    [CONJUGATION_GODAN] = {[STEP_NEGATE] = {"ない", ROW_A},
                           [STEP_PASSIVE] = {"れる", ROW_A},
                           [STEP_CAUSE] = {"せる", ROW_A},
                           [STEP_SHORT_CAUSE] = {"す", ROW_A},
                           [STEP_POTENTIAL] = {"る", ROW_E},
                           [STEP_NEARLY] = {"そうになる", ROW_I},
                           [STEP_JOIN] = {"", ROW_I}},
    [CONJUGATION_ICHIDAN] = {[STEP_NEGATE] = {"ない"},
                             [STEP_PASSIVE] = {"られる"},
                             [STEP_CAUSE] = {"させる"},
                             [STEP_SHORT_CAUSE] = {"さす"},
                             [STEP_POTENTIAL] = {"られる"},
                             [STEP_NEARLY] = {"そうになる"},
                             [STEP_JOIN] = {""}},
    [CONJUGATION_SURU] = {[STEP_NEGATE] = {"しない"},
                          [STEP_PASSIVE] = {"される"},
                          [STEP_CAUSE] = {"させる"},
                          [STEP_SHORT_CAUSE] = {"さす"},
                          [STEP_POTENTIAL] = {"できる"},
                          [STEP_NEARLY] = {"しそうになる"},
                          [STEP_JOIN] = {"し"}},
    [CONJUGATION_KURU] = {[STEP_NEGATE] = {"こない"},
                          [STEP_PASSIVE] = {"こられる"},
                          [STEP_CAUSE] = {"こさせる"},
                          [STEP_SHORT_CAUSE] = {"こさす"},
                          [STEP_POTENTIAL] = {"こられる"},
                          [STEP_NEARLY] = {"きそうになる"},
                          [STEP_JOIN] = {"き"}},
    [CONJUGATION_ADJECTIVE] = {[STEP_NEGATE] = {"くない"},
                               [STEP_BECOME] = {"くなる"},
                               [STEP_MAKE] = {"くする"},
                               [STEP_JOIN] = {""}},
    [CONJUGATION_COPULA] = {[STEP_NEGATE] = {"ではない"},
                            [STEP_BECOME] = {"になる"},
                            [STEP_TURN] = {"となる"},
                            [STEP_MAKE] = {"にする"},
                            [STEP_JOIN] = {""}},
};

static const Conjugation RESULTS[STEP_COUNT] = {
    [STEP_NEGATE] = CONJUGATION_ADJECTIVE,  [STEP_PASSIVE] = CONJUGATION_ICHIDAN,
    [STEP_CAUSE] = CONJUGATION_ICHIDAN,     [STEP_SHORT_CAUSE] = CONJUGATION_GODAN,
    [STEP_POTENTIAL] = CONJUGATION_ICHIDAN, [STEP_BECOME] = CONJUGATION_GODAN,
    [STEP_TURN] = CONJUGATION_GODAN,        [STEP_MAKE] = CONJUGATION_SURU,
    [STEP_NEARLY] = CONJUGATION_GODAN,
};

static Text without_kana(Text text, size_t count)
{
    return text_slice(text, 0, text.size - MIN(text.size, count * KANA));
}

/* Moves the last kana to another row of its column: 書く to 書か. */
static Text change_row(Text text, KanaRow from, KanaRow to, Arena *arena)
{
    for (size_t i = 0; i < G_N_ELEMENTS(GODAN_ROWS); i++) {
        if (text_ends_with(text, (Text){GODAN_ROWS[i] + (size_t)from * KANA, KANA}))
            return arena_join(arena, without_kana(text, 1),
                              (Text){GODAN_ROWS[i] + (size_t)to * KANA, KANA});
    }
    return text;
}

static Text change(Text text, Conjugation conjugation, FormStep step, Arena *arena)
{
    if (step == STEP_NEGATE && text_ends_with(text, TEXT("ある")))
        return arena_join(arena, without_kana(text, 2), TEXT("ない"));
    if (step == STEP_NEGATE && text_equal(text, TEXT("有る")))
        return TEXT("無い");
    if (step == STEP_JOIN && (text_equal(text, TEXT("ない")) || text_equal(text, TEXT("無い"))))
        return arena_join(arena, without_kana(text, 1), TEXT("さ"));
    if (conjugation == CONJUGATION_ADJECTIVE && text_equal(text, TEXT("いい")))
        text = TEXT("よい");
    /* The kanji of 来る hides its irregular vowel. */
    if (conjugation == CONJUGATION_KURU && !text_ends_with(text, TEXT("くる")))
        conjugation = CONJUGATION_ICHIDAN;

    const Change *rule = &CHANGES[conjugation][step];
    bool two_kana = conjugation == CONJUGATION_SURU || conjugation == CONJUGATION_KURU;
    Text stem = conjugation == CONJUGATION_GODAN ? change_row(text, ROW_U, rule->row, arena)
                                                 : without_kana(text, two_kana ? 2 : 1);
    return arena_join(arena, stem, text_of(rule->suffix));
}

Plain conjugate(Plain plain, FormStep step, Arena *arena)
{
    if (!CHANGES[plain.conjugation][step].suffix)
        return plain;
    FormStep key_step = step == STEP_TURN ? STEP_BECOME : step;
    Word word = word_of(change(plain.word.text, plain.conjugation, step, arena));
    if (key_step != step || !text_equal(plain.word.key, plain.word.text))
        word.key = change(plain.word.key, plain.conjugation, key_step, arena);
    return (Plain){word, RESULTS[step]};
}

Plain conjugate_compound(Plain first, Plain second, Arena *arena)
{
    second.word = word_join(conjugate(first, STEP_JOIN, arena).word, second.word, arena);
    second.word.key = spelling_without_inner_kana(second.word.key, arena);
    return second;
}

Plain conjugate_from_potential(Plain potential, Arena *arena)
{
    Word word = {change_row(without_kana(potential.word.text, 1), ROW_E, ROW_U, arena),
                 change_row(without_kana(potential.word.key, 1), ROW_E, ROW_U, arena)};
    return (Plain){word, CONJUGATION_GODAN};
}

void conjugate_from_stem(Text stem, Plain *verb, Arena *arena)
{
    Text godan = change_row(stem, ROW_I, ROW_U, arena);
    if (!text_equal(godan, stem))
        *verb = (Plain){word_of(godan), CONJUGATION_GODAN};
    else if (!text_equal(change_row(stem, ROW_E, ROW_U, arena), stem))
        *verb = (Plain){word_of(arena_join(arena, stem, TEXT("る"))), CONJUGATION_ICHIDAN};
}

/* Neighbours in the sentence are already joined. */
static Text join(Text first, Text second, Arena *arena)
{
    if (!first.size || !second.size)
        return first.size ? first : second;
    if (first.data + first.size == second.data)
        return (Text){first.data, first.size + second.size};
    return arena_join(arena, first, second);
}

Text conjugate_not_yet(Text negative, Arena *arena)
{
    static const char *const TE_FORMS[][2] = {
        {"か", "いて"}, {"が", "いで"}, {"さ", "して"}, {"た", "って"},
        {"ら", "って"}, {"わ", "って"}, {"な", "んで"}, {"ば", "んで"},
        {"ま", "んで"}, {"こ", "きて"}, {"", "て"},
    };
    Text stem = text_without_end(negative, TEXT("ない"));
    if (stem.size == negative.size || text_ends_with(stem, TEXT("行わ")) ||
        text_ends_with(stem, TEXT("行か")) || !stem.size)
        return negative;
    size_t row = 0;
    while (!text_ends_with(stem, text_of(TE_FORMS[row][0])))
        row++;
    Text te = arena_join(arena, text_without_end(stem, text_of(TE_FORMS[row][0])),
                         text_of(TE_FORMS[row][1]));
    return arena_join(arena, te, TEXT("いない"));
}

Word word_join(Word first, Word second, Arena *arena)
{
    Word word = word_of(join(first.text, second.text, arena));
    if (!text_equal(first.text, first.key) || !text_equal(second.text, second.key))
        word.key = join(first.key, second.key, arena);
    return word;
}
