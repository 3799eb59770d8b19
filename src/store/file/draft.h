/* A knowledge base in the making. It is written beside its path and then renamed, so the path
 * always holds a whole base, and readers of the old one go on undisturbed. */
#pragma once

#include <sys/stat.h>

#include "store/file/lock.h"
#include "store/file/user_objects.h"

/* What becomes of a file that is there already. */
typedef enum {
    DRAFT_NEW,     /* it is refused */
    DRAFT_REPLACE, /* it is overwritten */
    DRAFT_REVISE,  /* it is a base, whose user's own tables and views are kept */
} DraftKind;

typedef struct {
    Database *database; /* with the schema's empty tables */
    DraftKind kind;
    char *path; /* with links followed */
    char *folder;
    char *partial;
    int descriptor; /* of the partial file, which only its owner can read */
    mode_t mode;    /* that it gets at the end */
    WriteLock lock;
    struct stat revised; /* the old base at the start */
    UserObjects *user_objects;
    const JitaiObserver *observer;
} DraftFile;

DraftFile *draft_begin(const char *path, DraftKind kind, const JitaiObserver *observer,
                       JitaiError **error);

/* Lets nobody read the new base who can't read the file at `path`. */
void draft_restrict(DraftFile *draft, const char *path);

/* Puts the base in place. */
bool draft_commit(DraftFile *draft, JitaiError **error);

/* Removes what was not committed. */
void draft_destroy(DraftFile *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DraftFile, draft_destroy)
