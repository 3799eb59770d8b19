/* Files with no name, in $TMPDIR. */
#include "input/bytes/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    BLOCK_BYTES = 64 << 10,
};

int temporary_file(JitaiError **error)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "jitai-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (descriptor < 0)
        error_set(error, JITAI_ERROR_FILE, g_get_tmp_dir(), 0,
                  "can't make a temporary file: %s. Set TMPDIR to another folder.",
                  translate_errno(errno));
    else
        unlink(path);
    return descriptor;
}

bool temporary_write(int descriptor, Text bytes, JitaiError **error)
{
    while (bytes.size) {
        ssize_t written = write(descriptor, bytes.data, bytes.size);
        if (written < 0 && errno != EINTR)
            return FAIL_AT(error, JITAI_ERROR_FILE, g_get_tmp_dir(), 0,
                           "can't write a temporary file: %s. Set TMPDIR to a folder with room.",
                           translate_errno(errno));
        bytes = text_slice(bytes, (size_t)MAX(written, 0), bytes.size);
    }
    return true;
}

int temporary_copy(int pipe, const char *name, JitaiError **error)
{
    int copy = temporary_file(error);
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    for (ssize_t size; copy >= 0 && (size = read(pipe, block, BLOCK_BYTES));) {
        if (size < 0 && errno == EINTR)
            continue;
        if (size < 0)
            error_set(error, JITAI_ERROR_FILE, name, 0, "can't be read: %s.",
                      translate_errno(errno));
        if (size < 0 || !temporary_write(copy, (Text){block, (size_t)size}, error)) {
            close(copy);
            return -1;
        }
    }
    return copy;
}
