/* What every method shares: it turns records into ranked pairs as a series of steps. A step works
 * on each piece of a dataset alone, so the same steps run on threads, through a spill file, or on a
 * cluster. */
#pragma once

#include "base/error.h"
#include "base/shuffle.h"
#include "concepts/codebook.h"
#include "mining/lexicon.h"
#include "mining/pattern.h"
#include "mining/plain.h"
#include "mining/settings.h"
#include "records/block.h"

/* Each is a set of rows; a piece holds all the rows of its keys. */
typedef enum {
    DATASET_NONE,
    DATASET_BLOCKS,      /* keyed by the id of the first document */
    DATASET_EVENTS,      /* for their totals, by predicate or concept */
    DATASET_OCCURRENCES, /* by the two predicates or concepts */
    DATASET_PAIRS,       /* the result, in no order */
    DATASET_TABLE,       /* on a cluster, the result as lines of JSON */
    DATASET_POSTINGS,    /* for the index: the sentences that hold a term, by term */
    DATASET_TERMS,
    DATASET_COUNT,
} Dataset;

/* How often links tell of a concept, without near-copies. */
typedef struct {
    uint64_t name;       /* the key of the phrase that names it */
    uint32_t as_side[2]; /* as the first event, and as the second */
    uint32_t unguessed;  /* with a thing that is its own argument, or with none */
    /* Of a state without a thing, such as 墜落する, how often it is told so and otherwise. */
    uint32_t alone;
    uint32_t with_setting; /* 足場から墜落する */
    uint32_t with_subject; /* or object: 機体が墜落する */
} ConceptTotal;

/* The totals that steps share. A step's `absorb` never touches what its own `work` reads. */
typedef struct {
    Settings settings;
    const Lexicon *lexicon;
    Codebook *codebook;
    uint64_t total; /* for the paper's methods 2N, and for the default the sides of all tellings */
    Map weights;    /* for the paper's methods, an event's key to θ(e) */
    Map concepts;   /* for the default, a concept's key to its ConceptTotal */
    Map names;      /* an event with several wordings, to the commonest one's place in `named` */
    GString *named;
    Map patterns; /* to PatternTotal */
    Map trusted;  /* the seeds, and the pairs added to them, by their two predicates */
    Map quoted;   /* on a cluster, the documents that evidence needs */
    GString
        *collected; /* the results of the last step, for those that gather them; not shared out */
} Ranking;

/* The lexicon and the settings' lists must outlive it. */
Ranking *ranking_create(const Settings *settings, const Lexicon *lexicon);
void ranking_destroy(Ranking *ranking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranking, ranking_destroy)

void ranking_set_name(Ranking *ranking, uint64_t key, const Phrase *name);

/* Leaves `*name` as it is if the event has only one wording. */
void ranking_get_name(const Ranking *ranking, uint64_t key, Phrase *name);

typedef void BlockVisitor(void *context, uint32_t first_document, const Block *block);

/* One piece of a step's work. */
typedef struct {
    const Ranking *ranking;
    Text input;
    Arena *arena;
    GString *rows;       /* for the output dataset */
    GString *result;     /* for `absorb` */
    BlockVisitor *rider; /* may be NULL; it is shown each block that the step unpacks */
    void *rider_context;
} Task;

typedef struct {
    const char *stage; /* for progress */
    Dataset input;
    Dataset output;
    bool (*work)(const Task *task);                /* false if a block is damaged */
    void (*absorb)(Ranking *ranking, Text result); /* may be NULL; results come in any order */
    bool keeps_input;                              /* a later step reads it again */
} Step;

typedef struct {
    bool (*run)(void *context, const Step *step, Ranking *ranking, JitaiError **error);
    void *context;
    const JitaiObserver *observer;
} Runner;

static inline bool runner_run(const Runner *runner, const Step *step, Ranking *ranking,
                              JitaiError **error)
{
    return runner->run(runner->context, step, ranking, error);
}

/* An `absorb` that appends to `collected`. */
void ranking_collect(Ranking *ranking, Text result);
