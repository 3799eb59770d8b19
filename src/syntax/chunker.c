/* Finds where bunsetsu start. */
#include "syntax/chunker.h"

#include "base/characters.h"
#include "base/prefetch.h"
#include "syntax/bunsetsu.h"
#include "syntax/mend.h"
#include "syntax/stop.h"

enum {
    MOST_STEMS = 2, /* of a compound verb */
};

static bool is_function_word(const Entry *entry)
{
    return entry->pos == POS_PARTICLE || entry->pos == POS_COPULA || entry->pos == POS_AUXILIARY;
}

static bool is_either(const Morpheme *morpheme, Text one, Text other)
{
    return text_equal(morpheme->lemma, one) || text_equal(morpheme->lemma, other);
}

/* が and を end a bunsetsu after a noun of full meaning: 在庫が｜ない, but 見たことがない. */
static bool ends_argument(const Morpheme *particle)
{
    const Entry *noun = particle[-1].entry;
    return particle->entry->pos == POS_PARTICLE &&
           (text_equal(particle->surface, TEXT("が")) ||
            text_equal(particle->surface, TEXT("を"))) &&
           noun->pos == POS_NOUN && noun->subpos != SUBPOS_FORMAL_NOUN &&
           !text_equal(noun->lemma, TEXT("事")) && !text_equal(noun->lemma, TEXT("訳"));
}

static bool is_verb_stem(const Morpheme *word)
{
    return word->entry->pos == POS_VERB && text_equal(word->entry->inflection, TEXT("基本連用形"));
}

/* It is the short ones that start most compounds: 吊り金具, 乗り上げる. */
static bool is_long_stem(const Morpheme *verb)
{
    return verb->entry->reading.size > sizeof "つり" - 1;
}

/* The dictionary names the transitive partner of a verb that takes no object. */
static bool follows_its_subject_or_goal(const Morpheme *verb)
{
    return is_either(verb - 1, TEXT("に"), TEXT("が")) &&
           text_find(verb->entry->semantics, TEXT("自他動詞:他"));
}

/* 約4m and 墜落した go on with no stem, as 吊り荷 and 積み込み作業 do. */
static bool starts_measure_or_deed(const Sentence *sentence, const Morpheme *word)
{
    if (word + 1 == sentence->morphemes + sentence->morpheme_count)
        return false;
    if (word->entry->pos == POS_PREFIX)
        return word[1].entry->subpos == SUBPOS_NUMERAL;
    return word->entry->subpos == SUBPOS_VERBAL_NOUN && word->surface.size > sizeof "倒" - 1 &&
           text_equal(word[1].lemma, TEXT("する")) && !text_equal(word->lemma, TEXT("作業"));
}

/* Stems right after their argument are no part of a noun: 梯子が倒れ｜墜落した, 板を踏み抜き｜約4m,
 * 操作を誤り｜電柱に. */
static bool starts_next_clause(const Sentence *sentence, const Morpheme *word)
{
    const Morpheme *verb = word;
    while (verb - sentence->morphemes > 2 && word - verb < MOST_STEMS && is_verb_stem(verb - 1))
        verb--;
    if (verb == word || verb[-1].entry->pos != POS_PARTICLE ||
        is_either(verb - 1, TEXT("の"), TEXT("や")))
        return false;
    if (starts_measure_or_deed(sentence, word))
        return true;
    if (word->entry->pos != POS_NOUN)
        return false;
    bool whole = word->surface.size > sizeof "物" - 1;
    if (whole && verb + 1 == word && follows_its_subject_or_goal(verb))
        return true;
    if (whole && !word->entry->verb && verb[-2].entry->inflection.size &&
        text_equal(verb[-1].surface, TEXT("と")))
        return true; /* 来ないと思い込み｜重機を */
    if (!ends_argument(verb - 1))
        return false;
    if (word->entry->subpos == SUBPOS_VERBAL_NOUN)
        return verb + 1 == word || !text_equal(word->lemma, TEXT("作業"));
    return char_is_katakana(char_at(word->surface, 0)) ||
           (whole && text_equal(verb[-1].surface, TEXT("を")) &&
            (verb + 1 < word || is_long_stem(verb)));
}

/* A long verb that takes no object starts no compound, but for one of aspect: 水がたまり｜錆びた.
 */
static bool starts_next_verb(const Morpheme *word)
{
    const Morpheme *verb = word - 1;
    gunichar first = char_at(word->surface, 0);
    return word->entry->pos == POS_VERB && is_verb_stem(verb) && is_long_stem(verb) &&
           text_ends_with(verb->surface, TEXT("り")) && follows_its_subject_or_goal(verb) &&
           (char_is_kanji(first) ? !char_in(first, U"始出続終過切込合得掛直損返果落上下")
                                 : word->lemma.size > sizeof "はじめる" - 1 || first == U'つ');
}

/* An adjective makes no compound with あり or with another: 広くあり｜よかった, すごく｜よい. */
static bool starts_own_adjective(const Morpheme *word)
{
    const Entry *before = word[-1].entry;
    return (word->entry->pos == POS_ADJECTIVE || is_either(word, TEXT("よい"), TEXT("いい"))) &&
           !is_either(word, TEXT("ない"), TEXT("無い")) &&
           text_equal(before->inflection, TEXT("基本連用形")) &&
           (before->pos == POS_ADJECTIVE || text_equal(before->lemma, TEXT("ある")));
}

/* A writer who saves commas runs on after 走行中 or 来ている為. */
static bool ends_connective(const Morpheme *word)
{
    const Entry *next = word[1].entry;
    if (word->entry->subpos == SUBPOS_ADVERBIAL_NOUN)
        return word[-1].entry->inflection.size && is_content_word(next) &&
               next->pos != POS_SUFFIX &&
               (is_either(word, TEXT("ため"), TEXT("為")) ||
                is_either(word, TEXT("際"), TEXT("よう")));
    return word->entry->subpos == SUBPOS_NOUN_SUFFIX &&
           word[-1].entry->subpos == SUBPOS_VERBAL_NOUN && next->pos == POS_NOUN &&
           word[1].surface.size > sizeof "中" - 1 && is_either(word, TEXT("中"), TEXT("後"));
}

/* The tagger took it for a verb, as the 併 of 併走 and the 振れ of 振れ止め. */
static bool is_half_of_word(const Entry *entry)
{
    return entry->verb || text_equal(entry->semantics, TEXT(NOTE_BOUND_KANJI));
}

/* What draws out or trails off the word before it: 疲れたー, やるのッ, どうにも…. */
static bool is_trailing_mark(const Morpheme *morpheme)
{
    if (!morpheme->entry->unknown && morpheme->entry->pos != POS_SPECIAL)
        return false;
    return g_utf8_strchr("ー〜～…・！？♪ぁぃぅぇぉっゃゅょァィゥェォッ", -1,
                         g_utf8_get_char(morpheme->surface.data));
}

/* ことがある, ことはない and こともできる help the predicate before them. */
static bool starts_koto_phrase(const Morpheme *koto)
{
    return koto[-1].entry->inflection.size && koto[-1].entry->pos != POS_ADJECTIVE &&
           koto[1].entry->pos == POS_PARTICLE && is_either(koto, TEXT("こと"), TEXT("事")) &&
           (is_either(koto + 1, TEXT("が"), TEXT("は")) || text_equal(koto[1].lemma, TEXT("も"))) &&
           (is_either(koto + 2, TEXT("ある"), TEXT("有る")) ||
            is_either(koto + 2, TEXT("ない"), TEXT("無い")) ||
            is_either(koto + 2, TEXT("できる"), TEXT("出来る")));
}

/* The している that reports a claim has a subject of its own: 破損したと｜している. */
static bool reports_claim(const Morpheme *verb)
{
    Text inflection = verb[-2].entry->inflection;
    return text_equal(verb->surface, TEXT("して")) && text_equal(verb[-1].surface, TEXT("と")) &&
           is_either(verb + 1, TEXT("いる"), TEXT("おる")) &&
           (text_ends_with(inflection, TEXT("基本形")) || text_ends_with(inflection, TEXT("タ形")));
}

Gap rule_on_gap(const Sentence *sentence, uint32_t index)
{
    const Morpheme *morpheme = &sentence->morphemes[index];
    const Entry *entry = morpheme->entry;
    const Entry *previous = morpheme[-1].entry;
    /* A bunsetsu starts with a word that was written at a place of its own: ㍿ becomes four. */
    if (morpheme->begin == morpheme[-1].begin || entry->subpos == SUBPOS_SPACE ||
        entry->subpos == SUBPOS_PERIOD || entry->subpos == SUBPOS_COMMA ||
        entry->subpos == SUBPOS_CLOSE_BRACKET || previous->subpos == SUBPOS_OPEN_BRACKET)
        return GAP_JOINED;
    if (follows_stop(sentence->morphemes, index))
        return GAP_PARTED;
    if (is_function_word(entry))
        return previous->pos == POS_SPECIAL ? GAP_OPEN : GAP_JOINED;
    if (entry->pos == POS_NOUN ? is_half_of_word(previous)
                               : text_equal(previous->semantics, TEXT(NOTE_RECUT)))
        return GAP_JOINED;
    if ((is_trailing_mark(morpheme) && previous->subpos != SUBPOS_SPACE) ||
        (index + 2 < sentence->morpheme_count && starts_koto_phrase(morpheme)) ||
        (index > 2 && starts_koto_phrase(morpheme - 2)))
        return GAP_JOINED;
    if (entry->pos == POS_NOUN && previous->pos == POS_NOUN &&
        is_either(morpheme, TEXT("なし"), TEXT("無し")))
        return GAP_JOINED; /* 合図なしで */
    if (entry->pos == POS_CONJUNCTION && previous->subpos == SUBPOS_COMMA && index > 1 &&
        morpheme[-2].entry->inflection.size)
        return GAP_PARTED; /* 従わず、｜かつ */
    if (entry->pos == POS_SPECIAL || entry->pos == POS_CONJUNCTION)
        return GAP_OPEN;
    if (previous->subpos == SUBPOS_COMMA && entry->subpos != SUBPOS_NUMERAL)
        return GAP_PARTED;
    if (starts_own_adjective(morpheme) || starts_next_clause(sentence, morpheme) ||
        (index > 1 && starts_next_verb(morpheme)) || (index > 1 && ends_connective(morpheme - 1)) ||
        (index > 1 && index + 1 < sentence->morpheme_count && reports_claim(morpheme)))
        return GAP_PARTED;
    return index > 1 && ends_argument(morpheme - 1) ? GAP_PARTED : GAP_OPEN;
}

/* The log-odds of a boundary amid the morphemes of `window`. */
VECTORISED static float score_gap(const Network *network, const int16_t *const *window)
{
    const float *scales = network->matrices[CHUNK_FEATURES].scales;
    const Matrix *output = &network->matrices[CHUNK_OUTPUT];
    float hidden[CHUNK_WIDTH];
    float weights[CHUNK_WIDTH];
    for (size_t k = 0; k < CHUNK_WIDTH; k++) {
        float sum = 0;
        for (size_t place = 0; place < CHUNK_WINDOW; place++)
            sum += (float)window[place][place * CHUNK_WIDTH + k] * scales[place * CHUNK_WIDTH + k];
        hidden[k] = sum > 0 ? sum : 0;
        weights[k] = (float)output->codes[k] * output->scales[k];
    }
    return dot_product(hidden, weights, CHUNK_WIDTH);
}

/* Each morpheme's vector, with those of the sentence's edges on both sides. */
static const int16_t **list_vectors(Profiles *profiles, const Sentence *sentence, Arena *arena)
{
    int16_t *edge = ARENA_NEW(arena, int16_t, CHUNK_ROW_WIDTH);
    matrix_sum_codes(&profiles->network->matrices[CHUNK_FEATURES], (uint16_t[]){ROW_EDGE}, 1, edge);
    size_t count = sentence->morpheme_count;
    const int16_t **vectors = ARENA_NEW(arena, const int16_t *, count + CHUNK_WINDOW);
    for (size_t i = 0; i < count + CHUNK_WINDOW; i++)
        vectors[i] = edge;
    for (size_t i = 0; i < count; i++)
        vectors[CHUNK_BEFORE + i] = placed(profiles, sentence->morphemes[i].entry, PLACE_CHUNKER);
    return vectors;
}

void chunk_sentence(Profiles *profiles, Arena *arena, Sentence *sentence)
{
    const int16_t **vectors = list_vectors(profiles, sentence, arena);
    Gap *gaps = ARENA_NEW(arena, Gap, sentence->morpheme_count);
    for (uint32_t i = 1; i < sentence->morpheme_count; i++) {
        gaps[i] = rule_on_gap(sentence, i);
        for (size_t place = 0; gaps[i] == GAP_OPEN && place < CHUNK_WINDOW; place++)
            prefetch_line(vectors[i + place] + place * CHUNK_WIDTH);
    }
    Bunsetsu *bunsetsu = ARENA_NEW(arena, Bunsetsu, sentence->morpheme_count);
    Bunsetsu *last = bunsetsu;
    *last = (Bunsetsu){0, 1, 0, (uint32_t)sentence->text.size, -1};
    for (uint32_t i = 1; i < sentence->morpheme_count; i++) {
        if (gaps[i] == GAP_OPEN ? score_gap(profiles->network, vectors + i) > 0
                                : gaps[i] == GAP_PARTED) {
            last[1] = (Bunsetsu){i, 0, sentence->morphemes[i].begin, last->end, -1};
            last->end = last[1].begin;
            last++;
        }
        last->count++;
    }
    for (Bunsetsu *each = bunsetsu; each <= last; each++)
        each->words = find_bunsetsu_words(sentence->morphemes, each);
    sentence->bunsetsu = bunsetsu;
    sentence->bunsetsu_count = (uint32_t)(last - bunsetsu) + 1;
}
