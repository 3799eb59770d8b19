/* Gives a predicate its stem: the plain form, before voice and polarity. */
#pragma once

#include "events/reading.h"

/* Whether the compound from `first` to before `end` takes する. */
bool is_verbal_noun(const Reading *reading, const Token *first, const Token *end);

/* The traits of the noun with する: none where that is no verb in common use. */
WordTraits verbal_noun_traits(const Reading *reading, const Token *noun);

/* Each sets the unit's stem, traits and kind of event. */
void stem_from_word(const Reading *reading, Unit *unit, const Token *word);
void stem_from_suru(const Reading *reading, Unit *unit, const Token *suru);
void stem_from_verbal_noun(const Reading *reading, Unit *unit, const Token *first,
                           const Token *end);
void stem_from_copula(const Reading *reading, Unit *unit, const Token *first, const Token *end);

/* Sets the stem and traits to those of a verb that conjugates alike. */
void stem_replace(const Reading *reading, Unit *unit, Text verb);

bool is_dekiru(Word word);

/* A noun in katakana that is not known to name a thing: エンスト, but not マスク. */
bool is_loanword(const Token *noun);
