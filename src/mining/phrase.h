/* An event as mining sees it: a predicate and the few arguments that may be part of its text. */
#pragma once

#include "base/bytes.h"
#include "events/event.h"

enum {
    MOST_ITEMS = 4, /* the arguments nearest the predicate; the cap on Apriori's subsets */
};

/* How much an argument matters to what a side of a link says. */
typedef enum {
    NEED_NONE,
    NEED_STATE, /* the state holds it: バランスを(崩す) */
    NEED_THING,
    NEED_COUNT,
} Need;

/* An argument, as an item of Apriori. */
typedef struct {
    Text noun;
    Text particle;
    Text role;
    uint64_t noun_key;
    uint64_t key; /* of noun and particle */
    NounKind kind;
    Attachment attachment;
    uint32_t bunsetsu;
    Need need;
} Item;

typedef struct {
    Text form;
    uint64_t form_key;
    Item items[MOST_ITEMS]; /* in the order of the text */
    uint32_t item_count;
} Phrase;

/* A choice among a phrase's items, a bit for each. */
typedef unsigned Subset;

typedef enum {
    NOUNS_AS_WRITTEN, /* the paper's: the nouns that depend on the predicate, as written */
    NOUNS_GENERAL,    /* without names and numbers; with shared subjects and modified nouns */
} NounStyle;

/* The phrase borrows the event's strings. */
void phrase_of(const EventList *events, uint32_t event, NounStyle style, Phrase *phrase);

void item_set_noun(Item *item, Text noun, uint64_t noun_key);

static inline Subset phrase_all_items(const Phrase *phrase)
{
    return (1U << phrase->item_count) - 1;
}

/* The identity of the event made of these items, whatever their order and spelling.
 * With no item it is `form_key`. */
uint64_t phrase_key(const Phrase *phrase, Subset subset);

static inline uint64_t phrase_whole_key(const Phrase *phrase)
{
    return phrase_key(phrase, phrase_all_items(phrase));
}

/* Appends the event's text: バランスを崩す. */
void phrase_print(const Phrase *phrase, Subset subset, GString *out);

Phrase phrase_select(const Phrase *phrase, Subset subset);

/* Whether `whole` has the predicate and every argument of `part`; if so, `*subset` (which may be
 * NULL) says which of its items those are. */
bool phrase_includes(const Phrase *whole, const Phrase *part, Subset *subset);

/* The form in which a phrase travels between the steps of a ranking. An item keeps neither its kind
 * nor its place in the sentence. */
void phrase_write(GString *out, const Phrase *phrase);
void phrase_read(ByteReader *in, Phrase *phrase);
