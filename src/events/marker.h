/* Reads the particles after a noun, compound ones too, and phrases that are adverbs by now. */
#pragma once

#include "events/idiom.h"

typedef enum {
    MARKER_BARE,
    MARKER_CASE,
    MARKER_TOPIC,     /* は, も, だけ: the case is hidden */
    MARKER_ADNOMINAL, /* の, に関する */
    MARKER_AND,       /* や */
} MarkerKind;

/* How surely the particles make a cause of their noun. */
typedef enum {
    CAUSE_NEVER,
    CAUSE_IF_PHENOMENON, /* で */
    CAUSE_IF_EVENT,      /* により */
    CAUSE_OR_PURPOSE,    /* のため */
    CAUSE_ALWAYS,        /* のせいで */
} Cause;

typedef struct {
    MarkerKind kind;
    Text particle; /* in its usual spelling */
    Text written;
    Cause cause;
    const Token *cause_end; /* past the words that make it one, which may reach beyond `end` */
    bool denied;            /* the cause is: のせいではない */
    bool aside;       /* it frames the clause instead of taking part: によると, に比べて */
    const Token *end; /* past its last token */
} Marker;

typedef struct {
    IdiomTable particles;
    IdiomTable causes;
    IdiomTable adverbials;
    IdiomTable openers;
} MarkerTables;

void marker_tables_init(MarkerTables *tables);
void marker_tables_free(MarkerTables *tables);

/* `token` is the first after the noun; `marks` has, for each bunsetsu, those of its dependents. */
Marker marker_read(const MarkerTables *tables, const Token *token, const unsigned *marks,
                   Arena *arena);

/* The end of the verb-like adverb that starts at `token` (引き続き, 誤って), or NULL. */
const Token *marker_find_adverbial(const MarkerTables *tables, const Token *token,
                                   const unsigned *marks);

/* How a sentence that starts at `token` ties to the one before. */
Connective marker_find_opener(const MarkerTables *tables, const Token *token);
