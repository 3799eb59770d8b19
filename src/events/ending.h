/* Reads what follows a predicate's stem: its auxiliaries, then the connective. */
#pragma once

#include "events/idiom.h"

enum {
    MOST_STEPS = 6,
};

typedef enum {
    ENDING_CONTINUOUS = 1 << 0,
    ENDING_TRYING = 1 << 1,   /* ようとする */
    ENDING_FAVOUR = 1 << 2,   /* てもらう: the doer has に */
    ENDING_PREPARED = 1 << 3, /* てある: the object has が */
    ENDING_CONTENT = 1 << 4, /* という, ための: the noun after it has no place in the clause */
    ENDING_PAST = 1 << 5,
    ENDING_DENIAL = 1 << 6, /* のではない, which may deny the cause instead of the event */
} EndingFlag;

typedef struct {
    FormStep steps[MOST_STEPS];
    const Token *joined[MOST_STEPS]; /* the second half, for STEP_JOIN */
    uint32_t step_count;
    Modality modality;
    unsigned flags;
    Form form; /* of its last word before the connective */
    Connective connective;
    Text connective_text;
    Text particle;      /* with which the clause is an argument: と, を */
    const Token *end;   /* past the connective */
    const Token *host;  /* the formal noun that holds the connective (ため, 際), or NULL */
    const Token *final; /* past the auxiliaries */
} Ending;

typedef struct {
    IdiomTable auxiliaries;
    IdiomTable connectives;
} EndingTables;

void ending_tables_init(EndingTables *tables);
void ending_tables_free(EndingTables *tables);

/* `token` is the first after a stem in `form`. */
void ending_read(const EndingTables *tables, const Token *token, Form form, Ending *ending);

/* Two negations cancel. `joined` is the second half for STEP_JOIN, or else NULL. */
void ending_add_step(Ending *ending, FormStep step, const Token *joined);
void ending_remove_step(Ending *ending, uint32_t index);

/* Whether a copula, or an auxiliary that implies one, starts at `token`: ではない, らしい. */
bool ending_follows_noun(const EndingTables *tables, const Token *token);
