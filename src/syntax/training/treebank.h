/* Goes through the trees of several files, for training and for evaluation. */
#pragma once

#include "input/trees/reader.h"

typedef struct {
    bool (*visit)(void *context, const TreeSentence *sentence, JitaiError **error);
    void *context;
    const JitaiObserver *observer; /* hears of broken trees: published treebanks have a few */
} TreeVisitor;

/* `paths` ends with NULL, or is NULL. A file that holds no tree is an error. */
bool visit_treebanks(const char *const *paths, TreeVisitor visitor, JitaiError **error);
