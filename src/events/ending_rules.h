/* The rows of the tables of auxiliaries and connectives. */
#pragma once

#include "events/ending.h"

enum {
    /* The tagger cannot tell the two stems of an ichidan verb apart. */
    AFTER_STEM = FORM_STEM | FORM_IRREALIS | FORM_CONTINUATIVE,
    AFTER_FINITE = FORM_PLAIN | FORM_PAST,
    AFTER_CLAUSE = AFTER_FINITE | FORM_CONJECTURAL,
    AFTER_ANY = 0xffff & ~(FORM_NOUN | FORM_VERBAL_NOUN),
};

typedef enum {
    ANYWHERE,
    IF_ATTACHED, /* in the bunsetsu of the word before, for it is also a full verb */
    IF_LAST,     /* at the end of the sentence, or of a statement */
    IF_LAST_AFTER_VERB,
    IF_NEGATED,
    IF_ADJECTIVE, /* after a word that inflects as one */
} Condition;

typedef struct {
    const char *words;
    unsigned after;
    FormStep step;
    Modality modality;
    unsigned flags;
    Condition condition;
    Form form; /* that it leaves, where its last word does not tell */
} AuxiliaryRule;

typedef struct {
    const char *words;
    unsigned after;
    Connective connective;
    const char *connective_text;
    Modality modality;
    unsigned flags;
    const char *particle;
} ConnectiveRule;
