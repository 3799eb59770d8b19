/* A finished pair, and its form as a row. */
#include "mining/pair.h"

#include "base/hash.h"

const char *relation_name(Relation relation)
{
    static const char *const names[RELATION_COUNT] = {
        "", "precedence", "cause", "purpose", "entailment", "presupposition",
    };
    return names[relation];
}

void pair_write(GString *rows, uint64_t key, const Pair *pair)
{
    size_t begin = row_begin(rows, key);
    PLAIN_WRITE(rows, pair->score);
    bytes_put_number(rows, pair->relation);
    bytes_put_number(rows, pair->count);
    bytes_put_number(rows, pair->documents);
    bytes_put_text(rows, pair->places);
    PLAIN_WRITE(rows, pair->excerpts);
    bytes_put_number(rows, pair->variant_count);
    for (uint32_t i = 0; i < pair->variant_count; i++) {
        phrase_write(rows, &pair->variants[i].events[0]);
        phrase_write(rows, &pair->variants[i].events[1]);
        bytes_put_number(rows, pair->variants[i].count);
    }
    bytes_put_number(rows, pair->pattern_count);
    for (uint32_t i = 0; i < pair->pattern_count; i++) {
        bytes_put_hash(rows, pair->patterns[i].pattern);
        bytes_put_number(rows, pair->patterns[i].count);
    }
    bytes_put_number(rows, pair->shared_count);
    for (uint32_t i = 0; i < pair->shared_count; i++) {
        bytes_put_text(rows, pair->shared[i].roles[0]);
        bytes_put_text(rows, pair->shared[i].roles[1]);
        bytes_put_text(rows, pair->shared[i].word);
        bytes_put_number(rows, pair->shared[i].count);
    }
    row_end(rows, begin);
}

Pair pair_read(Text payload, Arena *arena)
{
    ByteReader in = {payload};
    Pair pair;
    PLAIN_READ(&in, pair.score);
    pair.relation = bytes_get_below(&in, RELATION_COUNT);
    pair.count = bytes_get_below(&in, UINT32_MAX);
    pair.documents = bytes_get_below(&in, UINT32_MAX);
    pair.places = bytes_get_text(&in);
    PLAIN_READ(&in, pair.excerpts);
    pair.variant_count = bytes_get_count(&in);
    pair.variant_count = MAX(pair.variant_count, 1);
    pair.variants = ARENA_NEW(arena, Variant, pair.variant_count);
    for (uint32_t i = 0; i < pair.variant_count; i++) {
        phrase_read(&in, &pair.variants[i].events[0]);
        phrase_read(&in, &pair.variants[i].events[1]);
        pair.variants[i].count = bytes_get_below(&in, UINT32_MAX);
    }
    pair.pattern_count = bytes_get_below(&in, MOST_PATTERNS + 1);
    for (uint32_t i = 0; i < pair.pattern_count; i++) {
        pair.patterns[i].pattern = bytes_get_hash(&in);
        pair.patterns[i].count = bytes_get_number(&in);
    }
    pair.shared_count = bytes_get_below(&in, MOST_SHARED_ROLES + 1);
    for (uint32_t i = 0; i < pair.shared_count; i++) {
        pair.shared[i].roles[0] = bytes_get_text(&in);
        pair.shared[i].roles[1] = bytes_get_text(&in);
        pair.shared[i].word = bytes_get_text(&in);
        pair.shared[i].count = bytes_get_below(&in, UINT32_MAX);
    }
    return pair;
}

uint64_t pair_key(const Pair *pair)
{
    return hash_join(phrase_whole_key(pair_event(pair, 0)), phrase_whole_key(pair_event(pair, 1)));
}

void pair_write_order(GString *out, const Pair *pair)
{
    /* Positive doubles order as their bits do. */
    uint64_t bits;
    memcpy(&bits, &pair->score, sizeof bits);
    uint64_t descending[] = {GUINT64_TO_BE(~bits), GUINT64_TO_BE(~(uint64_t)pair->count)};
    PLAIN_WRITE(out, descending);
    for (int side = 0; side < 2; side++) {
        phrase_print(pair_event(pair, side), phrase_all_items(pair_event(pair, side)), out);
        g_string_append_c(out, '\0');
    }
    bytes_put_hash(out, pair_key(pair)); /* for homographs */
}
