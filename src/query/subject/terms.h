/* Reads the index of predicates, phrases and nouns. */
#pragma once

#include "query/knowledge.h"
#include "store/term.h"

/* The term lasts until knowledge_end. False if the corpus has none. */
bool term_fetch(JitaiKnowledge *knowledge, int64_t id, StoredTerm *term);

/* The term lasts for the call, which must not read terms itself. */
typedef void TermVisitor(void *context, const StoredTerm *term);

/* Those of a kind whose text holds `part`, which may be empty. */
void terms_each(JitaiKnowledge *knowledge, TermKind kind, Text part, TermVisitor *visit,
                void *context);

/* An array of every StoredTerm of a kind, with their strings in `arena`. */
GArray *terms_all(JitaiKnowledge *knowledge, TermKind kind, Arena *arena);

/* Appends to an array of Posting. */
void term_add_postings(const StoredTerm *term, GArray *postings);

typedef struct {
    Text text;
    uint32_t documents;
} CountedText;

/* Sorts an array of CountedText, commonest first. */
void counted_texts_sort(GArray *spellings);

/* Up to `most` wordings of the corpus that look like `typed`, the likeliest first. */
CountedText *terms_near(JitaiKnowledge *knowledge, Text typed, uint32_t most, Arena *arena,
                        uint32_t *count);
