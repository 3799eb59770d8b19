/* Two events at one place of the corpus, in the form that travels between a ranking's steps. */
#pragma once

#include "base/shuffle.h"
#include "mining/phrase.h"
#include "mining/place.h"
#include "records/block.h"

/* Someone or something that takes part in both events. */
typedef struct {
    Text roles[2];
    Text word; /* empty if there is none */
} Participant;

typedef struct {
    uint64_t pattern;
    uint32_t begin; /* of its sentences, in bytes of the document's text */
    uint32_t length;
    Phrase events[2];
    Participant participant;
    uint64_t
        name; /* a hash of its document's; it orders copies, so that the files' order doesn't */
    Place place;
} Occurrence;

/* Equal for the same two predicates. */
uint64_t occurrence_key(const Phrase *first, const Phrase *second);

/* The same bunsetsu, or else the same noun, among the arguments of both events. */
Participant find_participant(const SentenceRecord *const sentences[2],
                             const Event *const events[2]);

/* Sets `begin`, `length` and `name` from the sentences of its place. */
void occurrence_locate(Occurrence *occurrence, const DocumentRecord *document);

void occurrence_write(GString *out, const Occurrence *occurrence);
void occurrence_read(ByteReader *in, Occurrence *occurrence);

/* The pattern of what occurrence_write wrote. */
static inline uint64_t occurrence_pattern(Text written)
{
    return bytes_get_hash(&(ByteReader){written});
}

/* Sorts and reads a group whose rows are occurrences. */
Occurrence *read_occurrences(const Group *group, Arena *arena);
