/* One mention of an event in the corpus. */
#include "mining/mention.h"

#include "base/hash.h"

Slot slot_of(Text particle)
{
    if (text_equal(particle, TEXT("が")))
        return SLOT_GA;
    if (text_equal(particle, TEXT("を")))
        return SLOT_WO;
    return text_equal(particle, TEXT("に")) ? SLOT_NI : SLOT_OTHER;
}

static Traits traits_of(const Event *event, const Noun *nouns)
{
    Traits traits = {event->kind,    event->voice, event->connective, 0,
                     event->negated, event->light, event->continuous};
    for (uint32_t i = 0; i < event->argument_count; i++) {
        const Argument *argument = &event->arguments[i];
        Noun noun = nouns[argument->bunsetsu];
        traits.counted |= noun.kind == NOUN_QUANTITY ||
                          (noun.word.text.size && g_ascii_isdigit(noun.word.text.data[0]) &&
                           noun.kind != NOUN_TIME);
        if (!argument->circumstance && argument->particle.size &&
            argument->attachment != ATTACHMENT_SHARED)
            traits.slots |= 1U << slot_of(argument->particle);
    }
    return traits;
}

static void note_dependent_clauses(const EventList *events, Mention *mentions)
{
    for (const Event *event = events->events; event < events->events + events->count; event++) {
        if (event->governor < 0)
            continue;
        if (event->connective == CONNECTIVE_QUOTE || event->connective == CONNECTIVE_COMPLEMENT)
            mentions[event->governor].traits.slots |= 1U << SLOT_CLAUSE;
        if (event->connective == CONNECTIVE_MANNER)
            mentions[event->governor].traits.slots |= 1U << SLOT_MANNER;
        if (event->connective == CONNECTIVE_BECAUSE)
            mentions[event->governor].traits.caused = true;
        if (event->connective >= CONNECTIVE_CONTINUATIVE && event->connective <= CONNECTIVE_AFTER)
            mentions[event->governor].traits.follows = true;
    }
}

static void mark_items(const SentenceRecord *record, const Event *event, Phrase *phrase)
{
    for (Item *item = phrase->items; item < phrase->items + phrase->item_count; item++) {
        uint32_t at = item->bunsetsu;
        const Noun *noun = &record->events.nouns[at];
        if (at && record->sentence.bunsetsu[at - 1].head == (int32_t)at &&
            noun->general.text.size <= noun->word.text.size)
            item->marks |= MARK_MODIFIED;
        if (noun->general.text.size < noun->word.text.size)
            item->marks |= MARK_SHORTENED;
        if (at + 1 != event->bunsetsu)
            item->marks |= MARK_DISTANT;
    }
}

static uint64_t noun_bits(const SentenceRecord *record)
{
    uint64_t bits = 0;
    for (uint32_t i = 0; i < record->sentence.bunsetsu_count; i++) {
        Text noun = record->events.nouns[i].general.key;
        if (noun.size)
            bits |= (uint64_t)1 << hash_text(noun) % 64;
    }
    return bits;
}

SentenceMentions sentence_mentions(const SentenceRecord *record, const Lexicon *lexicon,
                                   Arena *arena)
{
    const EventList *events = &record->events;
    SentenceMentions result = {record, ARENA_NEW(arena, Mention, events->count),
                               ARENA_NEW(arena, bool, events->count)};
    for (uint32_t i = 0; i < events->count; i++) {
        const Event *event = &events->events[i];
        Phrase *phrase = &result.mentions[i].phrase;
        bool left_out =
            lexicon->wording == WORDING_LITERAL ? event->kind == EVENT_NOUN : event->framing;
        result.usable[i] = lexicon_phrase(lexicon, events, i, phrase) && !left_out;
        mark_items(record, event, phrase);
        result.mentions[i].traits = traits_of(event, events->nouns);
        result.fingerprint =
            hash_join(result.fingerprint, phrase_key(phrase, phrase_all_items(phrase)));
    }
    note_dependent_clauses(events, result.mentions);
    result.nouns = noun_bits(record);
    return result;
}

/* A key is sent only where it is not the hash of the spelling. */
static void write_word(GString *out, Text text, uint64_t key)
{
    bool own_key = key != hash_text(text);
    bytes_put_number(out, text.size * 2 + own_key);
    text_append(out, text);
    if (own_key)
        bytes_put_hash(out, key);
}

static uint64_t read_word(ByteReader *in, Text *text)
{
    uint64_t code = bytes_get_number(in);
    *text = bytes_take(in, code / 2);
    return code % 2 ? bytes_get_hash(in) : hash_text(*text);
}

void phrase_write(GString *out, const Phrase *phrase)
{
    write_word(out, phrase->form, phrase->form_key);
    bytes_put_number(out, phrase->item_count);
    for (const Item *item = phrase->items; item < phrase->items + phrase->item_count; item++) {
        bytes_put_text(out, item->particle);
        bytes_put_text(out, item->role);
        bytes_put_number(out, (item->kind * ATTACHMENT_COUNT + item->attachment) * MARK_LIMIT +
                                  item->marks);
        write_word(out, item->noun, item->noun_key);
    }
}

void phrase_read(ByteReader *in, Phrase *phrase)
{
    phrase->form_key = read_word(in, &phrase->form);
    phrase->item_count = bytes_get_below(in, MOST_ITEMS + 1);
    for (Item *item = phrase->items; item < phrase->items + phrase->item_count; item++) {
        item->particle = bytes_get_text(in);
        item->role = bytes_get_text(in);
        uint32_t code =
            bytes_get_below(in, (uint64_t)NOUN_KIND_COUNT * ATTACHMENT_COUNT * MARK_LIMIT);
        item->kind = code / MARK_LIMIT / ATTACHMENT_COUNT;
        item->attachment = code / MARK_LIMIT % ATTACHMENT_COUNT;
        item->marks = code % MARK_LIMIT;
        Text noun;
        uint64_t noun_key = read_word(in, &noun);
        item_set_noun(item, noun, noun_key);
    }
}

void mention_write(GString *out, const Mention *mention)
{
    PLAIN_WRITE(out, mention->traits);
    phrase_write(out, &mention->phrase);
}

void mention_read(ByteReader *in, Mention *mention)
{
    PLAIN_READ(in, mention->traits);
    phrase_read(in, &mention->phrase);
}
