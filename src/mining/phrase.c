/* An event as mining sees it. */
#include "mining/phrase.h"

#include "base/hash.h"

static uint64_t item_key(uint64_t noun_key, Text particle)
{
    return hash_join(noun_key, hash_text(particle));
}

void item_set_noun(Item *item, Text noun, uint64_t noun_key)
{
    item->noun = noun;
    item->noun_key = noun_key;
    item->key = item_key(noun_key, item->particle);
}

static bool is_item(const Argument *argument, const Noun *noun, NounStyle style)
{
    if (argument->circumstance || !argument->particle.size ||
        argument->attachment == ATTACHMENT_LISTED)
        return false;
    if (style == NOUNS_GENERAL)
        return noun->general.text.size && noun->kind != NOUN_EMPTY;
    return noun->word.text.size &&
           (argument->attachment == ATTACHMENT_DIRECT || argument->attachment == ATTACHMENT_TOPIC);
}

static int find_item(const Phrase *phrase, uint64_t key)
{
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        if (phrase->items[i].key == key)
            return (int)i;
    }
    return -1;
}

/* The place for a new item, or NULL. In a full phrase, the furthest from the predicate gives way.
 */
static Item *add_item(Phrase *phrase, uint64_t key, bool in_front)
{
    if (find_item(phrase, key) >= 0 || (in_front && phrase->item_count == MOST_ITEMS))
        return NULL;
    if (phrase->item_count == MOST_ITEMS)
        memmove(phrase->items, phrase->items + 1, --phrase->item_count * sizeof(Item));
    if (in_front)
        memmove(phrase->items + 1, phrase->items, phrase->item_count * sizeof(Item));
    phrase->item_count++;
    return &phrase->items[in_front ? 0 : phrase->item_count - 1];
}

void phrase_of(const EventList *events, uint32_t event, NounStyle style, Phrase *phrase)
{
    const Event *source = &events->events[event];
    phrase->form = source->form.text;
    phrase->form_key = hash_text(source->form.key);
    phrase->item_count = 0;
    for (uint32_t i = 0; i < source->argument_count; i++) {
        const Argument *argument = &source->arguments[i];
        const Noun *noun = &events->nouns[argument->bunsetsu];
        if (!is_item(argument, noun, style))
            continue;
        Word word = style == NOUNS_GENERAL ? noun->general : noun->word;
        uint64_t noun_key = hash_text(word.key);
        uint64_t key = item_key(noun_key, argument->particle);
        /* 壁に当たった板 reads 板が壁に当たる. */
        Item *item = add_item(phrase, key, argument->attachment == ATTACHMENT_RELATIVE);
        if (item)
            *item = (Item){word.text, argument->particle, argument->role,       noun_key,
                           key,       noun->kind,         argument->attachment, argument->bunsetsu};
    }
}

uint64_t phrase_key(const Phrase *phrase, Subset subset)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        if (subset >> i & 1)
            sum += phrase->items[i].key;
    }
    return subset ? hash_join(phrase->form_key, sum) : phrase->form_key;
}

void phrase_print(const Phrase *phrase, Subset subset, GString *out)
{
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        if (subset >> i & 1) {
            text_append(out, phrase->items[i].noun);
            text_append(out, phrase->items[i].particle);
        }
    }
    text_append(out, phrase->form);
}

Phrase phrase_select(const Phrase *phrase, Subset subset)
{
    Phrase part = {phrase->form, phrase->form_key};
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        if (subset >> i & 1)
            part.items[part.item_count++] = phrase->items[i];
    }
    return part;
}

bool phrase_includes(const Phrase *whole, const Phrase *part, Subset *subset)
{
    if (whole->form_key != part->form_key)
        return false;
    Subset found = 0;
    for (uint32_t i = 0; i < part->item_count; i++) {
        int at = find_item(whole, part->items[i].key);
        if (at < 0)
            return false;
        found |= 1U << at;
    }
    if (subset)
        *subset = found;
    return true;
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
        bytes_put_number(out, item->need);
        write_word(out, item->noun, item->noun_key);
    }
}

void phrase_read(ByteReader *in, Phrase *phrase)
{
    phrase->form_key = read_word(in, &phrase->form);
    phrase->item_count = bytes_get_below(in, MOST_ITEMS + 1);
    for (Item *item = phrase->items; item < phrase->items + phrase->item_count; item++) {
        *item = (Item){.particle = bytes_get_text(in)};
        item->role = bytes_get_text(in);
        item->need = bytes_get_below(in, NEED_COUNT);
        Text noun;
        uint64_t noun_key = read_word(in, &noun);
        item_set_noun(item, noun, noun_key);
    }
}
