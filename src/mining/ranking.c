/* The totals that the steps of a ranking share. */
#include "mining/ranking.h"

Ranking *ranking_create(const Settings *settings, const Lexicon *lexicon)
{
    Ranking *ranking = g_new(Ranking, 1);
    *ranking = (Ranking){
        .settings = *settings,
        .lexicon = lexicon,
        .codebook = codebook_read((CodebookFile){settings->lists[LIST_CODEBOOK]},
                                  (CodebookFile){settings->lists[LIST_SYNONYMS]},
                                  (CodebookFile){settings->lists[LIST_IGNORE]}, NULL),
        .weights = MAP_OF(uint64_t),
        .concepts = MAP_OF(ConceptTotal),
        .names = MAP_OF(uint64_t),
        .named = g_string_new(NULL),
        .patterns = MAP_OF(PatternTotal),
        .trusted = MAP_OF(bool),
        .quoted = MAP_OF(bool),
        .collected = g_string_new(NULL),
    };
    return ranking;
}

void ranking_destroy(Ranking *ranking)
{
    if (!ranking)
        return;
    map_free(&ranking->weights);
    map_free(&ranking->concepts);
    map_free(&ranking->names);
    g_string_free(ranking->named, TRUE);
    codebook_free(ranking->codebook);
    map_free(&ranking->patterns);
    map_free(&ranking->trusted);
    map_free(&ranking->quoted);
    g_string_free(ranking->collected, TRUE);
    g_free(ranking);
}

void ranking_collect(Ranking *ranking, Text result)
{
    text_append(ranking->collected, result);
}

void ranking_set_name(Ranking *ranking, uint64_t key, const Phrase *name)
{
    *(uint64_t *)map_insert(&ranking->names, key, NULL) = ranking->named->len;
    phrase_write(ranking->named, name);
}

void ranking_get_name(const Ranking *ranking, uint64_t key, Phrase *name)
{
    const uint64_t *offset = map_find(&ranking->names, key);
    Text all = text_of_buffer(ranking->named);
    if (offset)
        phrase_read(&(ByteReader){text_slice(all, *offset, all.size)}, name);
}
