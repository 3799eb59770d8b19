/* Loads a library when a file first needs it. Linking those for PDF and xls would slow every start.
 */
#include "input/bytes/late_library.h"

#include <dlfcn.h>
#include <string.h>

bool late_library_load(const char *library, const char *package, const char *const *names,
                       void *functions, const char *path, JitaiError **error)
{
    void *handle = dlopen(library, RTLD_LAZY);
    void *function = handle;
    for (size_t i = 0; function && names[i]; i++) {
        function = dlsym(handle, names[i]);
        memcpy((char *)functions + i * sizeof function, &function, sizeof function);
    }
    return function ||
           FAIL_AT(error, JITAI_ERROR_FILE, path, 0,
                   "needs a library (%s). On Debian or Ubuntu, install %s.", dlerror(), package);
}
