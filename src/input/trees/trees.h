/* Reads treebanks and other parsers' output. */
#pragma once

#include "input/bytes/stream.h"
#include "input/corpus.h"

typedef enum {
    TREE_FORMAT_NONE,
    TREE_FORMAT_CABOCHA, /* also J.DepP, and GiNZA's imitation */
    TREE_FORMAT_KNP,
    TREE_FORMAT_CONLLU,
} TreeFormat;

/* Tells the format from the start of a file. */
TreeFormat tree_format_detect(Text start);

/* Hands each document, with its trees, to `handler->document`. With `skipped` NULL a bad sentence
 * stops the reading; otherwise it is counted there. */
bool trees_read(Stream *stream, TreeFormat format, const CorpusHandler *handler, uint64_t *skipped,
                JitaiError **error);
