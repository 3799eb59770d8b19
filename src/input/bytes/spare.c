/* Keeps a result from replacing one of its inputs. */
#include <sys/stat.h>
#include <unistd.h>

#include "input/bytes/file.h"

bool file_spare(const char *input, const char *output, JitaiError **error)
{
    struct stat read, written;
    bool same = !stat(output, &written) && S_ISREG(written.st_mode) &&
                !(strcmp(input, "-") != 0 ? stat(input, &read) : fstat(STDIN_FILENO, &read)) &&
                read.st_dev == written.st_dev && read.st_ino == written.st_ino;
    return !same ||
           FAIL_AT(error, JITAI_ERROR_FILE, output, 0,
                   "this is an input, which the result would replace. Name another file with -o.");
}

bool files_spare(const char *const *inputs, const char *output, JitaiError **error)
{
    for (; inputs && *inputs; inputs++) {
        if (!file_spare(*inputs, output, error))
            return false;
    }
    return true;
}
