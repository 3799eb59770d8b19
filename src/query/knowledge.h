/* An open knowledge base, and the way back from it to documents and sentences.
 *
 * Functions of this stage that take no `error` leave a failure in the database and give what they
 * have, so a question runs between knowledge_begin and knowledge_end, which reports it. */
#pragma once

#include "answer/datum.h"
#include "concepts/stories.h"
#include "jitai.h"
#include "mining/lexicon.h"
#include "mining/place.h"
#include "store/store.h"
#include "store/term.h"

typedef struct {
    const StoredTerm *terms;
    uint32_t count;
} TermSheet;

struct JitaiKnowledge {
    Database *database;
    Arena arena;
    Settings settings;
    uint32_t document_count; /* every id is below it */
    bool has_records;        /* false for a cluster's base: no blocks, cells or terms */
    Lexicon *lexicon;        /* NULL until an event has been typed */
    Stories *stories;        /* these two are NULL until query/stories.h reads them */
    Codebook *codebook;
    JitaiAnalyzer *analyzer; /* its own, if it was given none */
    GPtrArray *codings;      /* the latest first; NULL if there is none */
    struct Subject *subject; /* the latest that was typed, or NULL */
    uint64_t subject_key;
    uint32_t *incidents; /* for each document, 0 or a number that its near-copies share */

    GHashTable *statements;
    uint64_t *seen; /* a bit for each document, all clear between calls */
    struct {
        Arena arena;
        Block block;
        uint32_t first_document;
    } latest;
    struct {
        Arena arena;
        Map sheets; /* by their last id, each a TermSheet */
    } terms;
    struct {
        Arena arena;
        Map documents; /* by id, each a Text */
        Map patterns;
    } names;
};

JitaiKnowledge *knowledge_open(const char *path, JitaiError **error);
void knowledge_close(JitaiKnowledge *knowledge);

void knowledge_begin(JitaiKnowledge *knowledge);
bool knowledge_end(JitaiKnowledge *knowledge, JitaiError **error);

static inline bool knowledge_failed(const JitaiKnowledge *knowledge)
{
    return knowledge->database->error != NULL;
}

/* The handle's own statement for `sql`, a string literal; it lasts until knowledge_end. */
Statement *knowledge_statement(JitaiKnowledge *knowledge, const char *sql);

typedef void RowReader(const Statement *row, Arena *arena, void *item);

/* An array in `arena` of the rows that `select` gives, each made into an item of `size` bytes. */
void *rows_read(Statement *select, size_t size, RowReader *read, Arena *arena, uint32_t *count);

static inline Text column_copy(const Statement *row, int column, Arena *arena)
{
    return arena_copy(arena, column_text(row, column));
}

/* Fails, naming `purpose` ("--where"), if the base keeps no records. */
bool knowledge_need_records(const JitaiKnowledge *knowledge, const char *purpose,
                            JitaiError **error);

/* With trees and events; it lasts until the next call that reads records. NULL on failure.
 * Going through documents in order unpacks each block once. */
const DocumentRecord *knowledge_document(JitaiKnowledge *knowledge, uint32_t document);

const SentenceRecord *knowledge_sentence(JitaiKnowledge *knowledge, uint32_t document,
                                         uint32_t sentence);

/* An event of a record as mining saw it; without the user's synonyms until `lexicon` is read.
 * False if it is one to ignore. */
bool knowledge_phrase(const JitaiKnowledge *knowledge, const EventList *events, uint32_t event,
                      Phrase *phrase);

/* knowledge_document for a place's document, once it is known to have those sentences and events.
 */
const DocumentRecord *knowledge_place(JitaiKnowledge *knowledge, Place place);

/* What evidence cites: reports.csv:12. */
Text knowledge_name(JitaiKnowledge *knowledge, uint32_t document, Arena *arena);

/* Its file, sheet and row, even if evidence cites it by an id; empty if that is not known. */
Text knowledge_source(JitaiKnowledge *knowledge, uint32_t document, Arena *arena);

Text knowledge_pattern_name(JitaiKnowledge *knowledge, uint32_t pattern, Arena *arena);
