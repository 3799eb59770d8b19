/* Finds the two words that stand for a bunsetsu. */
#pragma once

#include "syntax/sentence.h"

/* Suffixes that make nouns count as content: 作業員, ３メートル. */
static inline bool is_content_word(const Entry *entry)
{
    switch (entry->pos) {
    case POS_SPECIAL:
    case POS_COPULA:
    case POS_AUXILIARY:
    case POS_PARTICLE:
        return false;
    case POS_SUFFIX:
        return entry->subpos == SUBPOS_NOUN_SUFFIX || entry->subpos == SUBPOS_COUNTER_SUFFIX;
    default:
        return true;
    }
}

static inline BunsetsuWords find_bunsetsu_words(const Morpheme *morphemes, const Bunsetsu *bunsetsu)
{
    BunsetsuWords words = {bunsetsu->first, bunsetsu->first};
    bool inflected = false; /* what follows an inflected word only helps it: して｜しまう, の */
    for (uint32_t i = bunsetsu->first; i < bunsetsu->first + bunsetsu->count; i++) {
        const Entry *entry = morphemes[i].entry;
        bool helps = i > bunsetsu->first &&
                     (entry->subpos == SUBPOS_FORMAL_NOUN
                          ? inflected
                          : entry->pos == POS_VERB && (text_equal(entry->lemma, TEXT("する")) ||
                                                       text_equal(entry->lemma, TEXT("できる"))));
        if (is_content_word(entry) && !helps)
            words.content = i;
        if (entry->pos != POS_SPECIAL)
            words.ending = i;
        inflected |= entry->inflection.size > 0;
    }
    return words;
}

/* Whether it is a predicate by its form: a verb, an adjective, or a noun with する or だ. */
static inline bool bunsetsu_is_inflected(const Morpheme *morphemes, const Bunsetsu *bunsetsu)
{
    uint32_t end = bunsetsu->first + bunsetsu->count;
    for (uint32_t i = bunsetsu->words.content; i < end; i++) {
        if (morphemes[i].entry->inflection.size)
            return true;
    }
    return false;
}
