/* Keeps the documents that a caller adds one by one, on disk once there are many. */
#pragma once

#include "input/reading.h"

typedef struct AddedDocuments AddedDocuments;

AddedDocuments *added_create(void);
void added_destroy(AddedDocuments *added);

typedef struct {
    const char *name; /* NULL cites it by its number */
    const JitaiPart *parts;
    size_t part_count;
    const JitaiField *fields;
    size_t field_count;
} AddedRow;

bool added_append(AddedDocuments *added, AddedRow row, JitaiError **error);

uint64_t added_size(const AddedDocuments *added);

/* Reads them all as one source. */
bool added_read(const AddedDocuments *added, CorpusReading *reading, JitaiError **error);
