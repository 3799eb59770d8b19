/* The stretch of a document that the link model reads at once, as one row of nodes. */
#pragma once

#include "base/hash.h"
#include "events/event.h"
#include "neural/sequence.h"
#include "syntax/sentence.h"

enum {
    NO_NODE = -1,
};

typedef struct {
    const Sentence *sentence;
    const EventList *events;
    uint32_t index;  /* among the document's sentences */
    uint32_t offset; /* in bytes of the document's text */
} SceneSentence;

/* A bunsetsu, with the later ones that only carry its ending: 切れた|ため, 緩い|ものが|ある. */
typedef struct {
    SceneSentence in;
    uint32_t bunsetsu;
    uint32_t last_bunsetsu;
    const Event *event; /* NULL for most nouns */
    const Event *outer; /* the event whose ending closes the node: its own, or its frame's */
    const Noun *noun;   /* NULL where it holds none */
    const Morpheme *first;
    const Morpheme *content; /* its last content word */
    const Morpheme *end;
    uint64_t word;            /* the hash of its content word, whatever the spelling */
    uint64_t tail;            /* of the words after that, without marks */
    uint64_t noun_key;        /* the hash of its noun's key */
    bool pause;               /* it ends in a comma or a space */
    int32_t opener;           /* the first node of its sentence */
    int32_t statement;        /* the first of its statement, which a stop may start later */
    int32_t head;             /* always a later node of its sentence, or NO_NODE */
    int32_t governor;         /* the nearest node above it that has an event */
    const Argument *argument; /* what it is to its head's event, or NULL */
    uint64_t own_bits;        /* a bit for each of its bunsetsu, modulo 64 */
    uint64_t argument_bits;   /* the same for the arguments of its events */
    bool has_subject;         /* its event has a が, apart from its form */
    bool has_object;          /* or a を */
    uint32_t events_before;   /* in the scene */
    uint32_t pauses_before;
} SceneNode;

typedef struct {
    SceneNode *nodes; /* room for LONGEST_SEQUENCE */
    uint32_t count;
} Scene;

/* Appends the sentence's bunsetsu from `first` on, as many as fit. Returns the first that is left.
 */
uint32_t scene_add(Scene *scene, SceneSentence in, uint32_t first);

/* The node that holds a bunsetsu of the same sentence as `near`, or NO_NODE if the scene lacks it.
 */
int32_t scene_find(const Scene *scene, int32_t near, uint32_t bunsetsu);

/* The first argument of the node's event that is in the bunsetsu of `noun`, or NULL. */
const Argument *node_argument(const SceneNode *node, const SceneNode *noun);

/* Whether a noun is the side itself, one of its arguments, or under it with no clause between. */
bool node_is_own(const Scene *scene, int32_t side, int32_t noun);

/* A subject or an object. */
static inline bool argument_is_core(const Argument *argument)
{
    return text_equal(argument->particle, TEXT("が")) || text_equal(argument->particle, TEXT("を"));
}

/* Its head's form holds it already: the 点検を of 点検を行う. */
static inline bool node_is_fused(const SceneNode *node)
{
    return node->argument && node->argument->attachment == ATTACHMENT_FUSED;
}

static inline const Entry *node_noun_entry(const SceneNode *node)
{
    return node->in.sentence->morphemes[node->noun->head].entry;
}

/* 同車 stands for a vehicle that was named before. */
static inline bool node_is_same_vehicle(const SceneNode *node)
{
    return text_equal(node->noun->word.text, TEXT("同車")) ||
           text_equal(node->noun->word.text, TEXT("同車両"));
}

/* Of a node with no event: a noun, or an adjective's stem that names a trouble, as 不備 does. */
bool node_is_nominal(const SceneNode *node);

/* The subject of a word that the rules of events take for no predicate, or NO_NODE: the 1階が of
 * 1階が売店で、 and the 差が of 差が大きく. */
int32_t node_stated_subject(const Scene *scene, int32_t index);

/* The 採算が of 採算が悪化する, which is only a part of what its verb tells. */
bool node_is_mere_subject(const Scene *scene, int32_t index);

/* A noun that the rules read as a verb, but that reads better as written: 居眠り運転, 丸見え. */
bool node_stays_noun(const SceneNode *node);

/* Whether that is its last word before any pause. */
static inline bool node_ends_in(const SceneNode *node, Text word)
{
    return node->end - node->first > node->pause &&
           text_equal(node->end[-1 - node->pause].surface, word);
}

/* 配管の */
static inline bool node_is_owner(const SceneNode *node)
{
    return node->noun && node->head != NO_NODE && text_equal(node->end[-1].surface, TEXT("の"));
}

/* 外す, 外した, 急な and 配管の, as they stand before a noun. */
static inline bool node_ends_adnominally(const SceneNode *node)
{
    Text inflection = node->end[-1].entry->inflection;
    return text_equal(inflection, TEXT("基本形")) || text_equal(inflection, TEXT("タ形")) ||
           text_ends_with(inflection, TEXT("連体形")) ||
           text_equal(node->end[-1].surface, TEXT("の"));
}

static inline Modality node_modality(const SceneNode *node)
{
    return node->event ? node->event->modality : MODALITY_FACT;
}

static inline const Bunsetsu *node_bunsetsu(const SceneNode *node)
{
    return &node->in.sentence->bunsetsu[node->bunsetsu];
}

static inline uint64_t hash_lemma(const Morpheme *word)
{
    return word->entry->unknown ? hash_text(word->lemma) : word->entry->lemma_hash;
}

/* The same for every spelling. */
static inline uint64_t hash_word(const Morpheme *word)
{
    return word->entry->unknown ? hash_text(word->lemma) : word->entry->word_hash;
}
