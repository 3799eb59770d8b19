/* Reads the text back from a block that any version of jitai wrote. */
#pragma once

#include "base/bytes.h"
#include "input/document.h"

enum {
    LARGEST_BLOCK = 1 << 29,
};

/* Each has only its text and parts. They live in an arena. */
typedef struct {
    Document *documents;
    uint32_t count;
} StoredTexts;

/* These return false if the data is damaged. */
bool block_decompress(Text data, Arena *arena, Text *plain);
bool stored_texts_read(Text plain, Arena *arena, StoredTexts *texts);

/* The parts of the next document, whose text is given. */
const Part *parts_read(ByteReader *in, Text text, Arena *arena, uint32_t *count);
