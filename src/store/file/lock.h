/* Lets one run at a time write a knowledge base. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

/* A file of its own beside the base: on NFS and SMB, flock would clash with SQLite's locks. */
typedef struct {
    char *path; /* NULL unless it is held */
    int descriptor;
    mode_t usual_mode; /* that a new file gets in that folder */
} WriteLock;

/* `name` is what messages call the base. */
bool write_lock_take(WriteLock *lock, const char *path, const char *name, JitaiError **error);
void write_lock_release(WriteLock *lock);

/* Fails with errno as the reason. */
bool fail_to_write(const char *name, JitaiError **error);
