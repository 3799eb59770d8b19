/* Tells whether a word is a predicate, where its own form leaves that open. */
#pragma once

#include "events/reading.h"

/* 看板が落下、 is a clause; 点検、修理の費用 is a list. */
bool bare_noun_is_clause(const Reading *reading, const Unit *unit);

/* The tagger cannot tell the で of 原因は故障で from that of 工場で. */
bool has_copula(const Reading *reading, const Unit *unit);

/* 売上が大きく減る has one event; 被害が大きく、 and 字が小さく読めない and 出血なく have their
 * own. */
bool is_manner(const Reading *reading, const Unit *unit);
