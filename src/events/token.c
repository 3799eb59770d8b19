/* Works out what each dictionary entry means to the rules, once, and makes the tokens. */
#include "events/token.h"

#include "base/characters.h"
#include "base/prefetch.h"
#include "syntax/mend.h"
#include "syntax/stop.h"
#include "text/normalize.h"

/* The first row that the name of an inflection contains decides. */
static const struct {
    const char *name;
    Form form;
} FORMS[] = {
    {"語幹", FORM_STEM},         {"未然", FORM_IRREALIS},    {"テ形", FORM_TE},
    {"ジャ形", FORM_TE},         {"チャ形", FORM_CHA},       {"タリ形", FORM_TARI},
    {"連用", FORM_CONTINUATIVE}, {"タ系条件", FORM_TARA},    {"条件", FORM_BA},
    {"意志", FORM_VOLITIONAL},   {"推量", FORM_CONJECTURAL}, {"命令", FORM_IMPERATIVE},
    {"タ形", FORM_PAST},         {"特殊連体", FORM_NONE},    {"形", FORM_PLAIN},
};

static const struct {
    const char *particle;
    Mark mark;
} MARKS[] = {
    {"が", MARK_GA},      {"を", MARK_WO},        {"に", MARK_NI},        {"へ", MARK_NI},
    {"で", MARK_OBLIQUE}, {"から", MARK_OBLIQUE}, {"にて", MARK_OBLIQUE}, {"は", MARK_TOPIC},
    {"も", MARK_TOPIC},   {"の", MARK_NO},
};

/* What the dictionary's last field says. 自他動詞 names the partner, not the verb itself. */
static const struct {
    const char *note;
    WordTraits traits;
} NOTES[] = {
    {"自他動詞:自", TRAIT_TRANSITIVE}, {"自他動詞:他", TRAIT_INTRANSITIVE},
    {"人名末尾", TRAIT_TITLE},         {"補文ト", TRAIT_QUOTING},
    {NOTE_BOUND_KANJI, TRAIT_BOUND},
};

static bool contains(Text text, const char *part)
{
    return text.size && text_find(text, text_of(part));
}

static TokenKind suffix_kind(const Entry *entry)
{
    switch (entry->subpos) {
    case SUBPOS_COUNTER_SUFFIX:
        return TOKEN_COUNTER;
    case SUBPOS_VERB_SUFFIX:
        return TOKEN_VERB;
    case SUBPOS_NOUN_ADJECTIVE_SUFFIX:
    case SUBPOS_PREDICATE_ADJECTIVE_SUFFIX:
        return TOKEN_ADJECTIVE;
    default:
        return TOKEN_SUFFIX;
    }
}

static TokenKind kind_of_entry(const Entry *entry)
{
    static const TokenKind kinds[POS_COUNT] = {
        [POS_VERB] = TOKEN_VERB,           [POS_ADJECTIVE] = TOKEN_ADJECTIVE,
        [POS_COPULA] = TOKEN_COPULA,       [POS_AUXILIARY] = TOKEN_AUXILIARY,
        [POS_ADVERB] = TOKEN_ADVERB,       [POS_PARTICLE] = TOKEN_PARTICLE,
        [POS_CONJUNCTION] = TOKEN_OTHER,   [POS_ADNOMINAL] = TOKEN_ADNOMINAL,
        [POS_INTERJECTION] = TOKEN_OTHER,  [POS_PREFIX] = TOKEN_PREFIX,
        [POS_NOUN] = TOKEN_NOUN,           [POS_DEMONSTRATIVE] = TOKEN_NOUN,
        [POS_SPECIAL] = TOKEN_PUNCTUATION,
    };
    switch (entry->subpos) {
    case SUBPOS_SYMBOL:
        return TOKEN_SYMBOL;
    case SUBPOS_NUMERAL:
        return TOKEN_NUMBER;
    case SUBPOS_ADNOMINAL_DEMONSTRATIVE:
        return TOKEN_ADNOMINAL;
    case SUBPOS_ADVERB_DEMONSTRATIVE:
        return TOKEN_ADVERB;
    default:
        if (entry->unknown && entry->pos != POS_SPECIAL)
            return TOKEN_NOUN;
        if (contains(entry->conjugation, "タル")) /* 朦朧と */
            return TOKEN_ADVERB;
        return entry->pos == POS_SUFFIX ? suffix_kind(entry) : kinds[entry->pos];
    }
}

static Form form_of(const Entry *entry)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        if (contains(entry->inflection, FORMS[i].name))
            return FORMS[i].form;
    }
    return FORM_NONE;
}

static Conjugation conjugation_of(const Entry *entry)
{
    Text type = entry->conjugation;
    if (contains(type, "子音") || contains(type, "ます"))
        return CONJUGATION_GODAN;
    if (contains(type, "サ変"))
        return CONJUGATION_SURU;
    if (contains(type, "カ変"))
        return CONJUGATION_KURU;
    if (contains(type, "イ形容詞"))
        return CONJUGATION_ADJECTIVE;
    return text_ends_with(entry->lemma, TEXT("だ")) ? CONJUGATION_COPULA : CONJUGATION_ICHIDAN;
}

static WordTraits dictionary_traits(const Entry *entry)
{
    static const WordTraits by_subpos[SUBPOS_COUNT] = {
        [SUBPOS_VERBAL_NOUN] = TRAIT_VERBAL,     [SUBPOS_PROPER_NOUN] = TRAIT_NAME,
        [SUBPOS_PLACE_NAME] = TRAIT_NAME,        [SUBPOS_PERSON_NAME] = TRAIT_NAME,
        [SUBPOS_ORGANIZATION_NAME] = TRAIT_NAME, [SUBPOS_FORMAL_NOUN] = TRAIT_EMPTY,
        [SUBPOS_TEMPORAL_NOUN] = TRAIT_TIME,     [SUBPOS_NOUN_DEMONSTRATIVE] = TRAIT_EMPTY,
    };
    WordTraits traits = entry->unknown ? 0 : by_subpos[entry->subpos];
    for (size_t i = 0; i < G_N_ELEMENTS(NOTES); i++) {
        if (contains(entry->semantics, NOTES[i].note))
            traits |= NOTES[i].traits;
    }
    /* 割れる and 見える are listed as potentials too, but are verbs in their own right. */
    if (contains(entry->semantics, "可能動詞") && !contains(entry->semantics, "自他動詞") &&
        conjugation_of(entry) == CONJUGATION_ICHIDAN)
        traits |= TRAIT_POTENTIAL;
    return traits;
}

/* The tagger reads 生じた as a form of 生ずる, and ございます as a verb of its own. */
static Text modernize(Text lemma, const Entry *entry, Arena *arena)
{
    if (text_equal(entry->lemma, TEXT("ございます")) ||
        text_equal(entry->lemma, TEXT("御座います")))
        return TEXT("ある");
    if (contains(entry->conjugation, "ザ変"))
        return arena_join(arena, text_without_end(lemma, TEXT("ずる")), TEXT("じる"));
    return lemma;
}

static Word lemma_of(Vocabulary *vocabulary, const Entry *entry)
{
    Text key = spelling_key(&vocabulary->spellings, entry->lemma, entry->canonical,
                            entry->inflection.size);
    if (entry->pos == POS_VERB)
        key = spelling_without_inner_kana(key, &vocabulary->arena);
    return (Word){modernize(entry->lemma, entry, &vocabulary->arena),
                  modernize(key, entry, &vocabulary->arena)};
}

static bool names_affliction(const Vocabulary *vocabulary, Text noun)
{
    size_t at = noun.size;
    for (int length = 1; at && length <= 2; length++) {
        at = char_start(noun, at - 1);
        if (word_traits(vocabulary, word_of(text_slice(noun, at, noun.size))) & TRAIT_AFFLICTION)
            return true;
    }
    return false;
}

static void read_as_noun(Vocabulary *vocabulary, Lexeme *lexeme, Text surface)
{
    Arena *arena = &vocabulary->arena;
    bool inflects =
        lexeme->is_stem || lexeme->kind == TOKEN_VERB || lexeme->kind == TOKEN_ADJECTIVE;
    Text key =
        spelling_without_long_vowel(inflects ? arena_copy(arena, surface) : lexeme->lemma.key);
    lexeme->noun_key = lexeme->compound_key = key;
    lexeme->noun_traits = inflects ? word_traits(vocabulary, word_of(surface)) : lexeme->traits;
    if (lexeme->kind != TOKEN_VERB && names_affliction(vocabulary, surface))
        lexeme->noun_traits |= TRAIT_PHENOMENON;
    if (lexeme->kind <= TOKEN_NA_STEM) {
        Word verb = word_join((Word){surface, key}, word_of(TEXT("する")), arena);
        lexeme->verb_traits = word_traits(vocabulary, verb);
    }
    if (lexeme->kind == TOKEN_VERB || lexeme->kind == TOKEN_NOUN) {
        lexeme->compound_key = spelling_without_okurigana(key, arena);
        /* Alone, 動き is not 動. */
        if (lexeme->compound_key.size > sizeof "動" - 1)
            lexeme->noun_key = lexeme->compound_key;
    }
}

static Mark mark_of(const Lexeme *lexeme, Text surface)
{
    if (lexeme->kind == TOKEN_VERB && lexeme->form & (FORM_CONTINUATIVE | FORM_TE))
        return MARK_CLAUSE;
    if (lexeme->kind != TOKEN_PARTICLE && lexeme->kind != TOKEN_COPULA)
        return 0;
    for (size_t i = 0; i < G_N_ELEMENTS(MARKS); i++) {
        if (text_equal(surface, text_of(MARKS[i].particle)))
            return MARKS[i].mark;
    }
    return 0;
}

static void split_na_adjective(Lexeme *stem, Text surface, Arena *arena)
{
    stem->lemma = (Word){text_without_end(stem->lemma.text, TEXT("だ")),
                         text_without_end(stem->lemma.key, TEXT("だ"))};
    stem->kind = TOKEN_NA_STEM;
    if (surface.size > stem->lemma.text.size) {
        Lexeme *copula = ARENA_NEW(arena, Lexeme, 1);
        *copula = (Lexeme){stem->entry, TOKEN_COPULA, stem->form, CONJUGATION_COPULA};
        copula->lemma = word_of(TEXT("だ"));
        copula->mark = mark_of(copula, text_slice(surface, stem->lemma.text.size, surface.size));
        stem->copula = copula;
    }
    stem->form = FORM_NONE;
}

static Lexeme *decode(Vocabulary *vocabulary, const Morpheme *morpheme)
{
    const Entry *entry = morpheme->entry;
    Arena *arena = &vocabulary->arena;
    Lexeme *lexeme = ARENA_NEW(arena, Lexeme, 1);
    *lexeme = (Lexeme){entry, kind_of_entry(entry), form_of(entry)};
    if (entry->unknown)
        return lexeme;
    lexeme->reaches = ARENA_NEW0(arena, IdiomReach, IDIOMS_COUNT);
    const Entry *word = entry->verb ? entry->verb : entry;
    lexeme->lemma = lemma_of(vocabulary, word);
    lexeme->conjugation = conjugation_of(word);
    lexeme->is_stem = entry->verb || (entry->pos == POS_VERB && lexeme->form == FORM_CONTINUATIVE);
    if (lexeme->kind == TOKEN_ADJECTIVE && lexeme->conjugation == CONJUGATION_COPULA &&
        entry->subpos != SUBPOS_PREDICATE_ADJECTIVE_SUFFIX)
        split_na_adjective(lexeme, morpheme->surface, arena);
    lexeme->traits = traits_merge(dictionary_traits(word), word_traits(vocabulary, lexeme->lemma));
    if (lexeme->traits & TRAIT_QUALITY)
        lexeme->kind = TOKEN_NA_STEM;
    lexeme->mark = mark_of(lexeme, morpheme->surface);
    read_as_noun(vocabulary, lexeme, morpheme->surface);
    if (entry->verb)
        lexeme->traits = lexeme->noun_traits | (lexeme->traits & TRAITS_OF_VALENCY);
    lexeme->uninflected = text_equal(lexeme->lemma.text, morpheme->surface);
    lexeme->printable = text_equal(narrow_text(morpheme->surface, arena), morpheme->surface) &&
                        text_equal(lexeme->compound_key, morpheme->surface) &&
                        text_equal(lexeme->noun_key, morpheme->surface);
    return lexeme;
}

static const Lexeme *find_lexeme(Vocabulary *vocabulary, const Morpheme *morpheme)
{
    GPtrArray *lexemes = vocabulary->lexemes;
    uint32_t id = morpheme->entry->id;
    if (id >= lexemes->len)
        g_ptr_array_set_size(lexemes, (int)id + 1);
    if (!lexemes->pdata[id])
        lexemes->pdata[id] = decode(vocabulary, morpheme);
    return lexemes->pdata[id];
}

void vocabulary_init(Vocabulary *vocabulary)
{
    *vocabulary = (Vocabulary){.lexemes = g_ptr_array_new()};
    word_classes_init(&vocabulary->classes);
    spelling_table_init(&vocabulary->spellings);
}

void vocabulary_free(Vocabulary *vocabulary)
{
    word_classes_free(&vocabulary->classes);
    spelling_table_free(&vocabulary->spellings);
    g_ptr_array_unref(vocabulary->lexemes);
    arena_free(&vocabulary->arena);
}

/* A closing bracket undoes the full stop inside it: 「閉めた。」と. */
static void punctuate(Token *token, Subpos subpos)
{
    if (subpos == SUBPOS_CLOSE_BRACKET)
        token->quoted = true;
    if (subpos != SUBPOS_OPEN_BRACKET)
        token->pause = subpos != SUBPOS_CLOSE_BRACKET;
}

/* Whether a word goes on where the parser ended a bunsetsu: 曲がり|きれない, 増加|する. */
static bool is_cut_short(const Vocabulary *vocabulary, const Token *last, const Token *next,
                         Arena *arena)
{
    TokenKind kind = token_kind(last);
    if (last->pause)
        return false;
    if (token_kind(next) == TOKEN_VERB && char_is_hiragana(char_at(last->surface, 0)) &&
        (kind == TOKEN_NOUN || last->lexeme->is_stem) &&
        word_traits(vocabulary,
                    word_of(arena_join(arena, last->surface, next->lexeme->lemma.text))) &
            TRAITS_OF_VALENCY)
        return true; /* ずり|落ちる, むせ|込む */
    if (kind == TOKEN_VERB || (kind == TOKEN_ADJECTIVE && last->lexeme->form == FORM_STEM))
        return last->lexeme->form & (FORM_CONTINUATIVE | FORM_STEM) &&
               token_kind(next) >= TOKEN_VERB &&
               (token_has(next, TRAIT_ASPECT) || next->lexeme->entry->pos == POS_SUFFIX);
    if (token_kind(next) != TOKEN_VERB || !token_has(next, TRAIT_SURU))
        return kind == TOKEN_PREFIX;
    if (kind == TOKEN_ADVERB)
        return last->lexeme->form != FORM_NONE; /* 朦朧と */
    return (kind <= TOKEN_NA_STEM || kind == TOKEN_SUFFIX) &&
           !token_has(last, TRAIT_TIME | TRAIT_EMPTY);
}

Token *tokens_read(Vocabulary *vocabulary, const Sentence *sentence, Arena *arena)
{
    static const Entry no_entry = {0};
    static const Lexeme blank = {&no_entry, TOKEN_OTHER, FORM_NONE};
    Token *tokens = ARENA_NEW(arena, Token, 2 * (size_t)sentence->morpheme_count + 1);
    Token *next = tokens;
    /* In a loop of their own, the loads from memory overlap. */
    const Lexeme **lexemes = ARENA_NEW(arena, const Lexeme *, sentence->morpheme_count);
    for (uint32_t m = 0; m < sentence->morpheme_count; m++) {
        lexemes[m] = find_lexeme(vocabulary, &sentence->morphemes[m]);
        prefetch_bytes(lexemes[m], sizeof(Lexeme) + sizeof(IdiomReach) * IDIOMS_COUNT);
    }
    for (uint32_t b = 0; b < sentence->bunsetsu_count; b++) {
        const Bunsetsu *bunsetsu = &sentence->bunsetsu[b];
        if (next > tokens && follows_stop(sentence->morphemes, bunsetsu->first))
            next[-1].stop = next[-1].pause = true;
        for (uint32_t m = bunsetsu->first; m < bunsetsu->first + bunsetsu->count; m++) {
            Text surface = sentence->morphemes[m].surface;
            const Lexeme *lexeme = lexemes[m];
            if (lexeme->kind == TOKEN_PUNCTUATION) {
                if (next > tokens)
                    punctuate(next - 1, lexeme->entry->subpos);
            } else if (lexeme->copula) {
                size_t cut = MIN(lexeme->lemma.text.size, surface.size);
                *next++ = (Token){text_slice(surface, 0, cut), lexeme, m, b};
                *next++ = (Token){text_slice(surface, cut, surface.size), lexeme->copula, m, b};
            } else {
                *next++ = (Token){surface, lexeme, m, b};
            }
        }
    }
    if (next > tokens)
        next[-1].pause = true;
    *next = (Token){TEXT(""), &blank, .bunsetsu = sentence->bunsetsu_count, .pause = true};
    for (Token *token = tokens + 1; token < next; token++)
        token->joined = token->bunsetsu != token[-1].bunsetsu &&
                        is_cut_short(vocabulary, token - 1, token, arena);
    return tokens;
}

Word token_as_noun(const Token *token, bool in_compound)
{
    const Lexeme *lexeme = token->lexeme;
    if (!lexeme->noun_key.size)
        return (Word){token->surface, spelling_without_long_vowel(token->surface)};
    return (Word){token->surface, in_compound ? lexeme->compound_key : lexeme->noun_key};
}
