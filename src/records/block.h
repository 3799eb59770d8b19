/* Analysed documents in the compact form that a knowledge base keeps. A block needs nothing outside
 * itself, so blocks can be made on any thread or machine and joined by copying. */
#pragma once

#include "base/arena.h"
#include "links/story.h"
#include "syntax/sentence.h"
#include "text/part.h"

/* A sentence read back: no morphemes, no `predicate` or `transitive` on events, no `marker` on
 * arguments and no `head` on nouns. */
typedef struct {
    Sentence sentence;
    EventList events;
} SentenceRecord;

typedef struct {
    Text name;
    Text text;
    const SentenceRecord *sentences;
    uint32_t sentence_count;
    const Part *parts; /* in order; none only in a row without text */
    uint32_t part_count;
    Story story;
} DocumentRecord;

static inline const Part *sentence_part(const DocumentRecord *document, uint32_t sentence)
{
    const char *begin = document->sentences[sentence].sentence.text.data;
    return part_at(document->parts, document->part_count, (size_t)(begin - document->text.data));
}

typedef struct {
    const DocumentRecord *documents;
    uint32_t count;
    struct BlockReader *reader;
} Block;

typedef struct BlockWriter BlockWriter;

BlockWriter *block_writer_create(void);
void block_writer_destroy(BlockWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlockWriter, block_writer_destroy)

/* `text` must last until the document's sentences, which are slices of it, have been added. */
void block_writer_add_document(BlockWriter *writer, Text name, Text text, const Part *parts,
                               uint32_t part_count);
void block_writer_add_sentence(BlockWriter *writer, const Sentence *sentence,
                               const EventList *events);

/* Ends the document, after its sentences. */
void block_writer_add_story(BlockWriter *writer, const Story *story);

/* Adds the whole of a document that was read back. */
void block_writer_add_record(BlockWriter *writer, const DocumentRecord *document);

/* Appends the finished block to `out`. */
void block_writer_finish(BlockWriter *writer, GString *out);

/* False if the data is damaged. The block lives in `arena`. */
bool block_read(Text data, Arena *arena, Block *block);

/* The same in two steps, for a reader who needs few documents. The first takes data that is already
 * decompressed, which the block borrows, and the second readies the first `count` documents. */
bool block_open(Text plain, Arena *arena, Block *block);
bool block_unpack(Block *block, uint32_t count);
