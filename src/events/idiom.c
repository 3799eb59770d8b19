/* A trie of idioms, kept as a hash table of their prefixes. */
#include "events/idiom.h"

#include "base/cut.h"

enum {
    MOST_ROWS = 4, /* that list the same idiom */
};

typedef struct {
    uint64_t followers;      /* a bit for each character that may come next, to spare look-ups */
    uint8_t rows[MOST_ROWS]; /* the numbers, from 1, of those that list it as a whole idiom */
    uint16_t number;         /* its position in the map, plus one */
} Prefix;

/* FNV-1a, which gives the same hash wherever a text is cut. */
static uint64_t extend(uint64_t hash, Text text)
{
    for (size_t i = 0; i < text.size; i++)
        hash = (hash ^ (unsigned char)text.data[i]) * 0x100000001b3U;
    return hash;
}

/* A character's last byte tells kana apart best. */
static uint64_t follower_bit(Text text)
{
    return (uint64_t)1 << ((unsigned char)text.data[MIN(text.size, 3) - 1] % 64);
}

static uint64_t add_prefixes(IdiomTable *table, uint64_t hash, Text text)
{
    for (const char *at = text.data; at < text.data + text.size; at = g_utf8_next_char(at)) {
        Text character = {at, (size_t)(g_utf8_next_char(at) - at)};
        ((Prefix *)map_insert(&table->prefixes, hash, NULL))->followers |= follower_bit(character);
        hash = extend(hash, character);
    }
    return hash;
}

static void add_idiom(IdiomTable *table, uint64_t hash, Text rest, uint8_t row)
{
    hash = add_prefixes(table, hash, text_cut(&rest, '('));
    if (rest.size) {
        Text choices = text_cut(&rest, ')');
        if (text_ends_with(choices, TEXT("|")))
            add_idiom(table, hash, rest, row);
        while (choices.size)
            add_idiom(table, add_prefixes(table, hash, text_cut(&choices, '|')), rest, row);
        return;
    }
    Prefix *prefix = map_insert(&table->prefixes, hash, NULL);
    size_t count = 0;
    while (count < MOST_ROWS && prefix->rows[count])
        count++;
    g_assert(count < MOST_ROWS);
    prefix->rows[count] = row;
}

static const void *row_at(const IdiomTable *table, size_t number)
{
    return (const char *)table->rows + (number - 1) * table->row_size;
}

void idiom_table_init(IdiomTable *table, const void *rows, size_t count, size_t row_size,
                      IdiomKind kind)
{
    *table = (IdiomTable){rows, row_size, kind, MAP_OF(Prefix)};
    for (size_t number = 1; number <= count; number++) {
        for (Text words = text_of(*(const char *const *)row_at(table, number)); words.size;)
            add_idiom(table, 0, text_cut(&words, ' '), (uint8_t)number);
    }
    g_assert(count <= UINT8_MAX && table->prefixes.count < UINT16_MAX);
    for (uint32_t i = 0; i < table->prefixes.count; i++)
        ((Prefix *)map_value_at(&table->prefixes, i))->number = (uint16_t)(i + 1);
}

void idiom_table_free(IdiomTable *table)
{
    map_free(&table->prefixes);
}

/* The number of the prefix that `text` makes of the one in position `from`; 0 if none. */
static uint16_t follow(const IdiomTable *table, uint32_t from, Text text)
{
    const Map *prefixes = &table->prefixes;
    const Prefix *prefix = map_value_at(prefixes, from);
    if (!text.size || !(prefix->followers & follower_bit(text)))
        return 0;
    const Prefix *next = map_find(prefixes, extend(map_key_at(prefixes, from), text));
    return next ? next->number : 0;
}

static IdiomReach step(const IdiomTable *table, uint32_t from, const Token *token)
{
    Text lemma = token->lexeme->lemma.text;
    bool inflected = table->kind == IDIOMS_AUXILIARY && !token->lexeme->uninflected &&
                     !text_equal(lemma, token->surface);
    return (IdiomReach){true, follow(table, from, token->surface),
                        inflected ? follow(table, from, lemma) : 0};
}

/* The empty prefix came first, so it is at 0. */
static IdiomReach first_step(const IdiomTable *table, const Token *token)
{
    IdiomReach *cache = token->lexeme->reaches;
    if (!cache)
        return step(table, 0, token);
    if (!cache[table->kind].known)
        cache[table->kind] = step(table, 0, token);
    return cache[table->kind];
}

static void try_rows(const IdiomTable *table, uint16_t at, const Token *end, IdiomTest *test,
                     const void *context, IdiomMatch *best)
{
    const Prefix *prefix = at ? map_value_at(&table->prefixes, at - 1U) : NULL;
    for (size_t i = 0; prefix && i < MOST_ROWS && prefix->rows[i]; i++) {
        IdiomMatch match = {row_at(table, prefix->rows[i]), end};
        if (test(match, context)) {
            *best = match;
            return;
        }
    }
}

IdiomMatch idiom_match(const IdiomTable *table, const Token *token, IdiomTest *test,
                       const void *context)
{
    IdiomMatch best = {NULL, token};
    for (IdiomReach at = first_step(table, token);; at = step(table, at.surface - 1U, ++token)) {
        try_rows(table, at.lemma, token + 1, test, context, &best);
        try_rows(table, at.surface, token + 1, test, context, &best);
        if (!at.surface || token->pause)
            return best;
    }
}
