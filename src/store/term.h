/* A term is a predicate, a noun, or a predicate with one argument, with the sentences that hold it.
 * Events count only where they are reported to have happened. */
#pragma once

#include "base/arena.h"
#include "base/bytes.h"
#include "events/event.h"

typedef enum {
    TERM_FORM,   /* 墜落する */
    TERM_PHRASE, /* 足場から墜落する */
    TERM_NOUN,   /* 足場 */
    TERM_KIND_COUNT,
} TermKind;

enum {
    TERM_NEGATED = 1,
    TERM_VAGUE = 2, /* a light or framing predicate, which says little alone */
    /* Most phrases are rare, and would double the table. Those in fewer documents are left out,
     * to be looked for in the records. */
    FEWEST_PHRASE_DOCUMENTS = 3,
};

/* Terms of a kind are neighbours in the table. */
static inline int64_t term_id(TermKind kind, uint64_t key)
{
    return (int64_t)((uint64_t)kind << 61 | key >> 3);
}

static inline TermKind term_kind(int64_t id)
{
    return (TermKind)((uint64_t)id >> 61);
}

/* An id keeps all of a key but its last three bits. */
static inline uint64_t term_least_key(int64_t id)
{
    return (uint64_t)id << 3;
}

/* A sentence of a document, as a number that sorts in the order of the corpus. */
typedef uint64_t Posting;

static inline Posting posting_of(uint32_t document, uint32_t sentence)
{
    return (uint64_t)document << 32 | sentence;
}

static inline uint32_t posting_document(Posting posting)
{
    return (uint32_t)(posting >> 32);
}

static inline uint32_t posting_sentence(Posting posting)
{
    return (uint32_t)posting;
}

/* A list is ascending and starts from 0. Each number is the step in documents times four, plus the
 * sentence, or within a document the step in sentences; from 3 on, the rest of that follows. */
static inline void posting_write(GString *out, Posting previous, Posting posting)
{
    uint64_t step = posting_document(posting) - posting_document(previous);
    uint32_t sentence = posting_sentence(step ? posting : posting - previous);
    bytes_put_number(out, step << 2 | MIN(sentence, 3));
    if (sentence >= 3)
        bytes_put_number(out, sentence - 3);
}

/* Numbers of one byte and of two alternate at random, so those are read without a branch. */
static inline uint64_t posting_code(ByteReader *in)
{
    const uint8_t *at = (const uint8_t *)in->rest.data;
    if (in->rest.size < 2 || (at[0] & at[1]) >= 0x80)
        return bytes_get_number(in);
    uint64_t is_long = at[0] >> 7;
    in->rest = (Text){in->rest.data + 1 + is_long, in->rest.size - 1 - is_long};
    return (at[0] & 0x7fU) | ((uint64_t)at[1] << 7 & -is_long);
}

/* Moves `*posting` on to the next; false at the end. */
static inline bool posting_read(ByteReader *in, Posting *posting)
{
    if (!in->rest.size)
        return false;
    uint64_t code = posting_code(in);
    uint64_t sentence = code % 4 == 3 ? 3 + bytes_get_number(in) : code % 4;
    uint32_t step = (uint32_t)(code >> 2);
    *posting = posting_of(posting_document(*posting) + step,
                          (posting_sentence(*posting) & -(uint32_t)!step) + (uint32_t)sentence);
    return !in->failed;
}

/* Sorts an array of Posting and drops its repeats. */
void postings_settle(GArray *postings);

typedef struct {
    int64_t id;
    Text text; /* the commonest spelling */
    uint32_t documents;
    uint32_t flags;
    int64_t form; /* of a phrase, its predicate's id */
    Text postings;
} StoredTerm;

/* A row of the table `terms` is a sheet: some hundred terms of one kind in the order of their ids.
 * Their texts and their entries are two zstd frames, so that a search for text opens only one. */

/* Appends the term's text, and then its entry. */
void term_write(GString *out, const StoredTerm *term);

/* Unpacks either frame into `arena`. False if it is damaged. */
bool sheet_unpack(Text frame, Arena *arena, Text *plain);

/* Appends the StoredTerms whose text holds `part`, which may be empty. They borrow both unpacked
 * frames. False if those are damaged. */
bool sheet_read(TermKind kind, Text texts, Text entries, Text part, GArray *terms);
