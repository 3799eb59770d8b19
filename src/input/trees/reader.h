/* Reads a file of trees sentence by sentence; shared by the formats and by the parser's trainer. */
#pragma once

#include "input/trees/trees.h"

/* Our own output marks a document's first token, and one whose spelling the format can't hold,
 * with these and a percent-encoded value. CaboCha's reader takes no comment lines, so there they
 * go in the last field of the features. */
#define CABOCHA_DOCUMENT_KEY "文書:"
#define CABOCHA_WRITTEN_KEY "原文:"
#define CONLLU_WRITTEN_KEY "Written="

typedef struct {
    GString *text;
    GArray *bunsetsu;  /* of GivenBunsetsu */
    GString *document; /* the name of its document, where the sentence gives one */
    bool opens_document;
    bool fragment; /* cut out of another sentence's parentheses, as the Kyoto corpora do */
    uint64_t line; /* its first */
} TreeSentence;

typedef struct TreeReader TreeReader;

/* With `skipped` NULL a bad sentence stops the reading; otherwise it is counted there. */
TreeReader *tree_reader_create(Stream *stream, TreeFormat format, uint64_t *skipped);
void tree_reader_destroy(TreeReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TreeReader, tree_reader_destroy)

/* The next sentence that has any text, valid until the next call. */
ReadStatus tree_reader_next(TreeReader *reader, const TreeSentence **sentence, JitaiError **error);

static inline GivenTree tree_of_sentence(const TreeSentence *sentence)
{
    return (GivenTree){text_of_buffer(sentence->text), (GivenBunsetsu *)sentence->bunsetsu->data,
                       sentence->bunsetsu->len};
}
