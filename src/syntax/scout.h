/* Brings into the processor's cache the parts of the dictionary that MeCab is about to read.
 *
 * MeCab looks up the words at one position after another, and waits for memory at most steps. The
 * scout walks from all positions abreast, so that its waits overlap. It changes no result. */
#pragma once

#include "base/text.h"

typedef struct Scout Scout;

/* NULL if the file is not laid out as expected. */
Scout *scout_open(const char *path);
void scout_close(Scout *scout);

/* `scout` may be NULL. */
void scout_ahead(const Scout *scout, Text text);
