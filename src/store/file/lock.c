/* Lets one run at a time write a knowledge base. */
#include "store/file/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool fail_to_write(const char *name, JitaiError **error)
{
    return FAIL_AT(error, JITAI_ERROR_FILE, name, 0, "can't write here: %s.",
                   translate_errno(errno));
}

/* A killed run leaves its file behind unlocked, and the next run takes it over. */
bool write_lock_take(WriteLock *lock, const char *path, const char *name, JitaiError **error)
{
    g_autofree char *lock_path = g_strconcat(path, ".jitai-lock", NULL);
    int file = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (file < 0)
        return fail_to_write(name, error);
    bool locked = !flock(file, LOCK_EX | LOCK_NB);
    if (!locked && errno != EWOULDBLOCK)
        fail_to_write(name, error);
    /* The writer before may have removed the file between our opening and locking it. */
    struct stat held, named;
    if (!locked || fstat(file, &held) || stat(lock_path, &named) || held.st_ino != named.st_ino) {
        close(file);
        return FAIL_AT(error, JITAI_ERROR_STORE, name, 0,
                       "another run is writing this knowledge base. Try again when it has ended.");
    }
    *lock = (WriteLock){g_steal_pointer(&lock_path), file, held.st_mode & 0666};
    return true;
}

void write_lock_release(WriteLock *lock)
{
    if (!lock->path)
        return;
    unlink(lock->path);
    close(lock->descriptor);
    g_clear_pointer(&lock->path, g_free);
}
