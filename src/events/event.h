/* What a sentence says happens: each predicate with its arguments and its tie to the next.
 * Knowledge bases store these enums by number, so new members go just before the count. */
#pragma once

#include <stdint.h>

#include "base/text.h"

typedef struct {
    Text text; /* spelled as written, in normal width */
    Text key;  /* the same for every spelling (つまずく, 躓く); never printed */
} Word;

typedef enum {
    NOUN_COMMON,
    NOUN_PERSON,       /* 作業員, 田中さん */
    NOUN_ORGANIZATION, /* 警察 */
    NOUN_PLACE,        /* 屋根, 東京 */
    NOUN_TIME,         /* 昨日, 3月10日 */
    NOUN_QUANTITY,     /* 5m, 3人 */
    NOUN_EMPTY,        /* says nothing out of its context: これ, こと, もの, 中, 方 */
    NOUN_KIND_COUNT,
} NounKind;

/* The noun that a bunsetsu holds; `word.text` is empty where it holds none. */
typedef struct {
    Word word; /* the whole compound: 東京地裁, 2tトラック */
    /* How a mined event prints it, without names, numbers and dates: 地裁, トラック. A noun that
     * leans on its modifier takes it along: 脚立の上. Empty when nothing general is left. */
    Word general;
    NounKind kind;
    uint32_t head;   /* its main morpheme */
    uint64_t traits; /* its WordTraits; a base does not keep these */
} Noun;

typedef enum {
    ATTACHMENT_DIRECT,   /* it depends on the predicate, with its case shown or none */
    ATTACHMENT_TOPIC,    /* は or も hides its case */
    ATTACHMENT_RELATIVE, /* the noun that the clause modifies */
    ATTACHMENT_SHARED,   /* the subject of another clause in the chain */
    ATTACHMENT_FUSED, /* the form holds it already (点検を行う, 下敷きになる), so it is a
                         circumstance */
    ATTACHMENT_LISTED, /* it is listed with the next argument, and has its case: 骨折や(出血を) */
    ATTACHMENT_COUNT,
} Attachment;

typedef struct {
    uint32_t bunsetsu;
    Text particle; /* what it would take beside the event's form: が, を, によって; may be empty */
    Text marker; /* its particles as written: は, には, において */
    Attachment attachment;
    bool circumstance; /* time, quantity or circumstance: never part of a mined event's text */
    Text role;         /* the deep case; empty until roles are assigned */
} Argument;

typedef enum {
    EVENT_VERB,
    EVENT_ADJECTIVE,
    EVENT_COPULA, /* 故障だ */
    EVENT_NOUN, /* a cause written as a noun, its modifier an argument with の: ポンプの不良により
                 */
    EVENT_KIND_COUNT,
} EventKind;

typedef enum {
    VOICE_ACTIVE,
    VOICE_PASSIVE,
    VOICE_CAUSATIVE,
    VOICE_CAUSATIVE_PASSIVE,
    VOICE_POTENTIAL,
    VOICE_COUNT,
} Voice;

typedef enum {
    MODALITY_FACT,
    MODALITY_HEARSAY,    /* そうだ, という */
    MODALITY_GUESS,      /* だろう, かもしれない, とみられる, 見込みだ */
    MODALITY_CONDITION,  /* ば, なら, 場合 */
    MODALITY_INTENTION,  /* よう, つもりだ, ようとする, ために */
    MODALITY_WISH,       /* たい, てほしい */
    MODALITY_OBLIGATION, /* なければならない, べきだ */
    MODALITY_REQUEST,    /* てください, the imperative */
    MODALITY_QUESTION,
    MODALITY_COUNT,
} Modality;

/* How a clause is tied to the one that governs it. */
typedef enum {
    CONNECTIVE_END,          /* it ends the sentence, or a statement within it */
    CONNECTIVE_CONTINUATIVE, /* 連用形, 落下、 */
    CONNECTIVE_TE,           /* て, ずに, ないで */
    CONNECTIVE_WHILE,        /* ながら, つつ, まま */
    CONNECTIVE_DURING,       /* 中, 途中, 間に, うちに */
    CONNECTIVE_WHEN,         /* 際, 時 */
    CONNECTIVE_THEREUPON,    /* ところ, たら with a past result, 瞬間, 途端 */
    CONNECTIVE_AFTER,        /* 後, てから, 上で */
    CONNECTIVE_BEFORE,       /* 前に, までに */
    CONNECTIVE_BECAUSE,  /* ため, ので, から, ことにより, せいで, 結果, 弾みで */
    CONNECTIVE_PURPOSE,  /* ために, ように, べく, (買い)に */
    CONNECTIVE_TRYING,   /* ようとして, ようとしたところ */
    CONNECTIVE_WHENEVER, /* と, たびに */
    CONNECTIVE_IF,       /* ば, たら, なら, 場合 */
    CONNECTIVE_ALTHOUGH, /* が, けれど, ものの, のに, ても */
    CONNECTIVE_LIST,     /* し, たり, とともに, ほか, 一方 */
    CONNECTIVE_QUOTE,    /* と (言う), という */
    CONNECTIVE_RELATIVE, /* it modifies a noun */
    CONNECTIVE_COMPLEMENT, /* のを, ことが, か: the clause is an argument */
    CONNECTIVE_MANNER,     /* 大きく (減る) */
    CONNECTIVE_OTHER,      /* also a cause that is denied, whose text is ではない */
    CONNECTIVE_COUNT,
} Connective;

typedef struct {
    uint32_t bunsetsu; /* at most one event to a bunsetsu */
    EventKind kind;
    Word form;      /* plain non-past with voice and polarity: 逮捕されない */
    Word predicate; /* without them: 逮捕する */
    Voice voice;
    bool negated;
    bool past;
    bool continuous; /* ている, 中 */
    bool transitive; /* in this voice it takes an object, shown or not */
    bool light; /* means little without an argument: する, なる, ある, 受ける, 発生する */
    bool framing; /* reports or weighs an event rather than being one: 言う, 思う, 発表する */
    /* These serve the wording of links, and a base does not keep them. */
    bool personal; /* only a person is its subject: 気付く, 作業する */
    bool moves;    /* its を marks a road: 走行する */
    bool chore;    /* 作業する */
    bool meets;    /* its thing takes に: つまずく */
    bool explains; /* 原因だ, 要因となる */
    Modality modality;
    Connective connective;
    Text connective_text; /* the connective's words in one spelling: ため, ところ, 連用形 */
    int32_t governor;     /* the event that its clause attaches to, or -1 */
    Argument *arguments;  /* in the order of the text */
    uint32_t argument_count;
} Event;

typedef struct {
    Event *events; /* in the order of the text */
    uint32_t count;
    const Noun *nouns; /* one for each bunsetsu */
    Connective opener; /* the tie to the sentence before (そのため, その後, しかし), else END */
} EventList;

/* Not wished for, asked for, planned or supposed. 墜落したとみられる counts. */
static inline bool event_is_reported(const Event *event)
{
    return event->modality == MODALITY_FACT || event->modality == MODALITY_HEARSAY ||
           (event->modality == MODALITY_GUESS && event->past);
}

/* The event of a bunsetsu, or NULL. */
static inline const Event *event_at(const EventList *events, uint32_t bunsetsu)
{
    const Event *event = events->events;
    for (uint32_t count = events->count; count > 1; count -= count / 2)
        event += event[count / 2].bunsetsu <= bunsetsu ? count / 2 : 0;
    return events->count && event->bunsetsu == bunsetsu ? event : NULL;
}

/* Lower-case English names, as the output prints them. */
const char *voice_name(Voice voice);
const char *modality_name(Modality modality);
const char *connective_name(Connective connective);
