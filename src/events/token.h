/* Morphemes as the event rules see them: without punctuation, and with each na-adjective cut into
 * a stem and a copula, so that 不良により and 大雨により read alike. */
#pragma once

#include "events/conjugate.h"
#include "events/spelling.h"
#include "syntax/sentence.h"
#include "text/word_classes.h"

typedef enum {
    TOKEN_NOUN,
    TOKEN_NA_STEM, /* 静か, (具体)的 */
    TOKEN_NUMBER,
    TOKEN_COUNTER,
    TOKEN_PREFIX,
    TOKEN_SUFFIX, /* of a noun */
    TOKEN_SYMBOL,
    TOKEN_ADVERB,
    TOKEN_ADNOMINAL,
    TOKEN_VERB,
    TOKEN_ADJECTIVE,
    TOKEN_COPULA,
    TOKEN_AUXILIARY,
    TOKEN_PARTICLE,
    TOKEN_OTHER,       /* conjunctions, interjections, the end of the sentence */
    TOKEN_PUNCTUATION, /* makes no token */
} TokenKind;

/* Inflected forms, as bits so that a rule can name several. */
typedef enum {
    FORM_NONE = 1 << 0, /* a particle */
    FORM_NOUN = 1 << 1,
    FORM_VERBAL_NOUN = 1 << 2, /* one that serves as a verb without する */
    FORM_STEM = 1 << 3,        /* 高 */
    FORM_IRREALIS = 1 << 4,    /* 書か */
    FORM_CONTINUATIVE = 1 << 5,
    FORM_TE = 1 << 6,
    FORM_CHA = 1 << 7, /* 書いちゃ */
    FORM_PLAIN = 1 << 8,
    FORM_PAST = 1 << 9,
    FORM_BA = 1 << 10,
    FORM_TARA = 1 << 11,
    FORM_TARI = 1 << 12,
    FORM_VOLITIONAL = 1 << 13,
    FORM_CONJECTURAL = 1 << 14, /* だろう */
    FORM_IMPERATIVE = 1 << 15,
} Form;

/* The particles that tell, before a bunsetsu is read, what its dependents make of it. */
typedef enum {
    MARK_GA = 1 << 0,
    MARK_WO = 1 << 1,
    MARK_NI = 1 << 2, /* also へ */
    MARK_OBLIQUE = 1 << 3,
    MARK_TOPIC = 1 << 4,
    MARK_NO = 1 << 5,
    MARK_CLAUSE = 1 << 6,    /* 倒れて, 倒れ */
    MARK_PREDICATE = 1 << 7, /* the bunsetsu itself seems to hold one */
    MARK_SUBJECT = MARK_GA | MARK_TOPIC,
    MARK_CASE = MARK_GA | MARK_WO | MARK_NI | MARK_OBLIQUE,
} Mark;

/* The tables of idioms. */
typedef enum {
    IDIOMS_AUXILIARY, /* the last word of these is written as a lemma and matches in any form */
    IDIOMS_CONNECTIVE,
    IDIOMS_PARTICLE,
    IDIOMS_CAUSE,
    IDIOMS_ADVERBIAL,
    IDIOMS_OPENER,
    IDIOMS_COUNT,
} IdiomKind;

/* Where a word leads in one table's trie: the numbers of prefixes, or 0. */
typedef struct {
    bool known;
    uint16_t surface;
    uint16_t lemma;
} IdiomReach;

/* What a dictionary entry means to the rules. */
typedef struct Lexeme {
    const Entry *entry;
    TokenKind kind;
    Form form;
    Conjugation conjugation;
    WordTraits traits;
    Mark mark;
    WordTraits noun_traits; /* where it ends a noun: those of 動き, not of 動く */
    WordTraits verb_traits; /* of a noun with する after it */
    bool printable;         /* its surface is in normal width and is its own key */
    bool uninflected;       /* its surface is known to be its lemma */
    bool is_stem;           /* of the verb `lemma`, whether it is tagged as a verb or as a noun */
    const struct Lexeme *copula; /* the rest of a na-adjective */
    IdiomReach *reaches; /* a cache, by IdiomKind; NULL for an unknown word, whose surface varies */
    Word lemma;          /* empty for an unknown word */
    Text noun_key;       /* of its surface, as a noun */
    Text compound_key;   /* the same beside another word: 売 for the 売り of 売り上げ */
} Lexeme;

typedef struct {
    Text surface;
    const Lexeme *lexeme;
    uint32_t morpheme;
    uint32_t bunsetsu;
    bool pause;  /* a comma, a full stop or the end follows */
    bool quoted; /* a closing bracket follows */
    bool stop;   /* a statement ends with it, though the sentence goes on */
    bool joined; /* it goes on with the word before, though the parser cut them apart */
} Token;

typedef struct {
    WordClasses classes;
    SpellingTable spellings;
    GPtrArray *lexemes; /* by Entry.id */
    Arena arena;
} Vocabulary;

void vocabulary_init(Vocabulary *vocabulary);
void vocabulary_free(Vocabulary *vocabulary);

static inline WordTraits word_traits(const Vocabulary *vocabulary, Word word)
{
    return word_classes_find(&vocabulary->classes, word.text, word.key);
}

/* The last token is a blank one of TOKEN_OTHER, in the bunsetsu after the last. */
Token *tokens_read(Vocabulary *vocabulary, const Sentence *sentence, Arena *arena);

/* The token as a part of a noun, alone or in a compound; still in the tagger's width. */
Word token_as_noun(const Token *token, bool in_compound);

static inline Plain token_as_predicate(const Token *token)
{
    const Lexeme *lexeme = token->lexeme;
    return (Plain){lexeme->lemma.text.size ? lexeme->lemma : word_of(token->surface),
                   lexeme->conjugation};
}

static inline bool token_is(const Token *token, Text surface)
{
    return text_equal(token->surface, surface);
}

static inline bool token_has(const Token *token, WordTraits traits)
{
    return token->lexeme->traits & traits;
}

static inline TokenKind token_kind(const Token *token)
{
    return token->lexeme->kind;
}

/* Whether a statement or the sentence ends with it. */
static inline bool token_is_last(const Token *token)
{
    return token->stop || !token[1].surface.size;
}

/* Whether a bunsetsu or the sentence ends just before `token`, which is not the first. */
static inline bool token_starts_bunsetsu(const Token *token)
{
    return token->bunsetsu != token[-1].bunsetsu && !token->joined;
}

/* Whether the token goes on from the one before, in its bunsetsu and with no pause. */
static inline bool token_continues(const Token *token)
{
    return !token_starts_bunsetsu(token) && !token[-1].pause;
}

/* The first token from `token` on that starts a bunsetsu. */
static inline const Token *bunsetsu_end(const Token *token)
{
    while (!token_starts_bunsetsu(token))
        token++;
    return token;
}
