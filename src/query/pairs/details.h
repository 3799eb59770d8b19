/* What stands behind a pair: its sentences, wordings, shared participants and patterns.
 * Each list lives in `arena`, commonest first. Only evidence follows a narrowed pair's places. */
#pragma once

#include "query/pairs/pairs.h"

typedef struct {
    uint32_t events[2];
    Text texts[2];
    uint32_t count;
} StoredVariant;

typedef struct {
    Text roles[2];
    Text word;
    uint32_t count;
} StoredParticipant;

typedef struct {
    Text name;
    uint32_t count;
    uint32_t id;
} PatternUse;

/* The clearest place in each of the pair's first `most` documents. */
Place *pair_clearest_places(const StoredPair *pair, uint32_t most, Arena *arena, uint32_t *count);

/* The few sentences that are kept beside the pair, the clearest first. They have no marks. */
Quote *pair_stored_quotes(JitaiKnowledge *knowledge, const StoredPair *pair, uint32_t most,
                          Arena *arena, uint32_t *count);

/* The event with its arguments and their roles. */
Phrase pair_event_phrase(JitaiKnowledge *knowledge, const PairEvent *event, Arena *arena);

StoredVariant *pair_variants(JitaiKnowledge *knowledge, const StoredPair *pair, Arena *arena,
                             uint32_t *count);
StoredParticipant *pair_participants(JitaiKnowledge *knowledge, const StoredPair *pair,
                                     Arena *arena, uint32_t *count);
PatternUse *pair_patterns(JitaiKnowledge *knowledge, const StoredPair *pair, Arena *arena,
                          uint32_t *count);
