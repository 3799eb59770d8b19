/* Reads compound nouns: the word, what is general in it, and its kind. */
#pragma once

#include "events/reading.h"

/* The tokens from `first` to before `end` as one word, in normal width. */
Word noun_compound(const Token *first, const Token *end, Arena *arena);

/* Where the compound goes on without names, numbers and dates: at 地裁 in 東京地裁. `end` if
 * nothing that is a word of its own follows them. */
const Token *noun_general_start(const Token *first, const Token *end);

/* The unit's noun without what it leans on: 不良, where `Noun.general` is ポンプの不良. */
Word noun_alone(const Reading *reading, const Unit *unit);

/* Of a compound's last word: whether it names a thing or a creature, and whether a place. */
bool noun_is_concrete(const Token *word);
bool noun_is_place(const Token *word);

/* Whether it is a person, an organisation, a country or an animal. */
bool noun_is_animate(const Reading *reading, const Unit *unit);

/* Whether it is that or a vehicle. */
bool noun_is_actor(const Reading *reading, const Unit *unit);

/* Whether particles of that strength make an event of the noun. */
bool noun_is_cause(const Unit *unit, Cause cause);

/* Fills in `nouns`. */
void nouns_read(Reading *reading);
