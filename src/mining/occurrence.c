/* Two events at one place of the corpus. */
#include "mining/occurrence.h"

#include "base/hash.h"
#include "mining/walk.h"

enum {
    MOST_PARTICIPANTS = 64, /* of an event's arguments, those that are looked at */
};

uint64_t occurrence_key(const Phrase *first, const Phrase *second)
{
    return hash_join(first->form_key, second->form_key);
}

Participant find_participant(const SentenceRecord *const sentences[2], const Event *const events[2])
{
    Participant found = {0};
    for (uint32_t i = 0; i < MIN(events[0]->argument_count, MOST_PARTICIPANTS); i++) {
        const Argument *first = &events[0]->arguments[i];
        const Noun *noun = &sentences[0]->events.nouns[first->bunsetsu];
        if (first->circumstance || !noun->word.text.size || noun->kind == NOUN_EMPTY)
            continue;
        for (uint32_t k = 0; k < MIN(events[1]->argument_count, MOST_PARTICIPANTS); k++) {
            const Argument *second = &events[1]->arguments[k];
            const Noun *other = &sentences[1]->events.nouns[second->bunsetsu];
            if (noun != other && (found.word.size || !text_equal(noun->word.key, other->word.key)))
                continue;
            found = (Participant){{first->role, second->role},
                                  noun->general.text.size ? noun->general.text : noun->word.text};
            if (noun == other)
                return found;
        }
    }
    return found;
}

void occurrence_locate(Occurrence *occurrence, const DocumentRecord *document)
{
    const uint32_t *sentences = occurrence->place.sentences;
    Text first = document->sentences[MIN(sentences[0], sentences[1])].sentence.text;
    Text last = document->sentences[MAX(sentences[0], sentences[1])].sentence.text;
    occurrence->begin = (uint32_t)(first.data - document->text.data);
    occurrence->length = (uint32_t)((size_t)(last.data - first.data) + last.size);
    occurrence->name = hash_text(document->name);
}

void occurrence_write(GString *out, const Occurrence *occurrence)
{
    const Participant *participant = &occurrence->participant;
    bytes_put_hash(out, occurrence->pattern);
    bytes_put_number(out, occurrence->length);
    bytes_put_text(out, participant->word);
    for (int side = 0; side < 2; side++) {
        phrase_write(out, &occurrence->events[side]);
        bytes_put_text(out, participant->roles[side]);
    }
    bytes_put_hash(out, occurrence->name);
    bytes_put_number(out, occurrence->begin);
    place_write(out, occurrence->place);
}

void occurrence_read(ByteReader *in, Occurrence *occurrence)
{
    Participant *participant = &occurrence->participant;
    occurrence->pattern = bytes_get_hash(in);
    occurrence->length = bytes_get_below(in, UINT32_MAX);
    participant->word = bytes_get_text(in);
    for (int side = 0; side < 2; side++) {
        phrase_read(in, &occurrence->events[side]);
        participant->roles[side] = bytes_get_text(in);
    }
    occurrence->name = bytes_get_hash(in);
    occurrence->begin = bytes_get_below(in, UINT32_MAX);
    place_read(in, &occurrence->place);
}

Occurrence *read_occurrences(const Group *group, Arena *arena)
{
    group_sort(group);
    Occurrence *occurrences = ARENA_NEW(arena, Occurrence, group->count);
    for (uint32_t i = 0; i < group->count; i++)
        occurrence_read(&(ByteReader){group->payloads[i]}, &occurrences[i]);
    return occurrences;
}
