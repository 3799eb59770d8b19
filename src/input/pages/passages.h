/* Makes documents of the lines or paragraphs of a file: one of each, or one of them all. */
#pragma once

#include "input/reading.h"

typedef enum {
    UNIT_UNTOLD,
    UNIT_LINE,
    UNIT_PARAGRAPH,
    UNIT_FILE,
} DocumentUnit;

/* Fails unless --unit takes that name. */
bool unit_check(const char *name, JitaiError **error);

typedef struct {
    CorpusReading *reading;
    DocumentUnit unit; /* as the options have it, until a reader decides */
    GString *whole;
} Passages;

Passages passages_create(CorpusReading *reading);
void passages_free(Passages *passages);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Passages, passages_free)

/* It is cited by its page and its number, but not by one that is 0. */
bool passages_add(Passages *passages, Text text, uint64_t page, uint64_t number,
                  JitaiError **error);
bool passages_finish(Passages *passages, JitaiError **error);

/* Says which way a file was cut, where it could have been another. */
void passages_tell(const Passages *passages, const char *choice);
