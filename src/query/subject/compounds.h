/* Which compound nouns hold which words, so that 枠組足場 and 足場板 count as 足場. */
#pragma once

#include "query/document_set.h"
#include "query/subject/terms.h"

/* Whether the bytes before and after `at` are both katakana, or both Latin letters. */
bool compound_run_continues(Text compound, size_t at);

/* Whether `word`, a slice of `compound`, may be a word of it. Cutting a run of katakana must leave
 * enough for another word: ワイヤー|ロープ, but not ス|ロープ. */
bool compound_may_hold(Text compound, Text word);

/* A noun and its compounds. */
typedef struct {
    const StoredTerm *term;
    Text *postings;   /* of each member, starting with those that are present */
    uint32_t present; /* members that are in the documents being described */
    uint32_t count;
} Family;

/* The families of those nouns that are in `documents`, and in two documents of the corpus. */
Family *compounds_gather(const GArray *nouns, const DocumentSet *documents, Arena *arena,
                         uint32_t *count);
