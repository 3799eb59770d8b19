/* Cuts clauses into forks, and keeps the labelled ones as rules. */
#pragma once

#include "base/bytes.h"
#include "base/intern.h"
#include "events/event.h"
#include "roles/network.h"
#include "syntax/sentence.h"

/* A predicate, its innermost argument, and one other unless there is none. */
typedef struct {
    Text words[SLOT_COUNT];
    Text functions[SLOT_COUNT];
    bool lone; /* the optional slot is empty */
} Fork;

/* The index of the argument that stands nearest before the predicate. */
uint32_t innermost_argument(const Event *event);

/* The fork whose optional part is `argument`; the innermost argument gives a lone one. */
Fork fork_of(const Sentence *sentence, const EventList *events, const Event *event,
             uint32_t argument);

typedef struct {
    Interner words;
    Interner functions;
    GArray *rules;        /* of Rule; once sealed, ordered by function words */
    WordNetwork *network; /* NULL until sealed */
} RuleSet;

RuleSet *rule_set_create(void);
void rule_set_destroy(RuleSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RuleSet, rule_set_destroy)

void rule_set_add(RuleSet *set, const Fork *fork, uint32_t required_role, uint32_t optional_role);

/* Makes the set ready for use; no rule may be added afterward. */
void rule_set_seal(RuleSet *set);

/* The rules whose function words are the fork's. */
const Rule *applicable_rules(const RuleSet *set, const Fork *fork, uint32_t *count);

void rule_set_write(const RuleSet *set, GString *out);

/* A text that will be printed, so the reader fails unless it is UTF-8. */
Text read_word(ByteReader *reader);

/* The set is sealed, unless the reader fails. */
RuleSet *rule_set_read(ByteReader *reader, uint32_t role_count);
