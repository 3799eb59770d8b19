/* Words a side of a story as a phrase, without its names, numbers and adverbs. */
#pragma once

#include "mining/phrase.h"
#include "records/block.h"

/* NULL for a side that is only a noun. */
const Event *side_event(const DocumentRecord *document, const Side *side);

/* Its items are the arguments in the side's span, and its thing from wherever that stands.
 * Returns whether the thing is no argument of its event, so that its particle is a guess. */
bool phrase_of_side(const DocumentRecord *document, const Side *side, Phrase *phrase);

/* With only the items that its concept rests on, and of those the thing only if `with_thing`. */
Phrase phrase_core(const Phrase *phrase, bool with_thing);

/* Whether its thing only says where or with what: 足場から(墜落する). */
bool phrase_has_oblique_thing(const Phrase *phrase);
