/* Seals the pages of a knowledge base, and checks them as they are read. */
#include "store/file/seal.h"

#include <unistd.h>

#include "base/hash.h"

enum {
    SEAL_BYTES = sizeof(uint64_t),
    /* In SQLite's header. Every writer renews the change counter and its copy. */
    HEADER_BYTES = 100,
    PAGE_SIZE_AT = 16,
    RESERVED_BYTES_AT = 20,
    COUNTER_AT = 24,
    COUNTER_COPY_AT = 92,
    LARGEST_PAGE = 1 << 16,
};

static const char MARK[4] = {'S', 'E', 'A', 'L'};

void seal_reserve(Database *database)
{
    sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_RESERVE_BYTES, &(int){SEAL_BYTES});
}

static int page_size_of(const guchar *header)
{
    return header[PAGE_SIZE_AT] << 8 | header[PAGE_SIZE_AT + 1] << 16;
}

/* The offset is part of it, so that a page in the wrong place is noticed too. */
static uint64_t seal_of(const guchar *page, int size, int64_t offset)
{
    return GUINT64_TO_LE(XXH3_64bits_withSeed(page, (size_t)size - SEAL_BYTES, (uint64_t)offset));
}

bool seal_file(int descriptor)
{
    g_autofree guchar *page = g_malloc(LARGEST_PAGE);
    if (pread(descriptor, page, HEADER_BYTES, 0) != HEADER_BYTES)
        return false;
    if (page[RESERVED_BYTES_AT] < SEAL_BYTES)
        return true;
    int size = page_size_of(page);
    if (pwrite(descriptor, MARK, sizeof MARK, COUNTER_AT) != sizeof MARK ||
        pwrite(descriptor, MARK, sizeof MARK, COUNTER_COPY_AT) != sizeof MARK)
        return false;
    ssize_t got;
    for (off_t offset = 0; (got = pread(descriptor, page, size, offset)) == size; offset += size) {
        uint64_t seal = seal_of(page, size, offset);
        if (pwrite(descriptor, &seal, SEAL_BYTES, offset + size - SEAL_BYTES) != SEAL_BYTES)
            return false;
    }
    return !got;
}

/* It stands in for one open file's methods. A VFS of our own would be global state. */
struct SealWatch {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *plain;
    int page_size;
    bool unsealed;
    guchar page[];
};

static bool was_written_since(const guchar *header)
{
    return memcmp(header + COUNTER_AT, MARK, sizeof MARK) != 0 &&
           memcmp(header + COUNTER_COPY_AT, MARK, sizeof MARK) != 0;
}

/* SQLite reads the change counter at the start of each transaction, so a later writer is seen. */
static int read_sealed(sqlite3_file *file, void *out, int size, sqlite3_int64 offset)
{
    SealWatch *watch = (SealWatch *)file->pMethods;
    int code = watch->plain->xRead(file, out, size, offset);
    if (watch->unsealed || code != SQLITE_OK)
        return code == SQLITE_IOERR_SHORT_READ && !watch->unsealed ? SQLITE_CORRUPT : code;
    const guchar *page = out;
    if (size != watch->page_size) {
        page = watch->page;
        size = watch->page_size;
        offset -= offset % size;
        if (watch->plain->xRead(file, watch->page, size, offset) != SQLITE_OK)
            return SQLITE_CORRUPT;
    }
    uint64_t seal = seal_of(page, size, offset);
    if (!memcmp(page + size - SEAL_BYTES, &seal, SEAL_BYTES))
        return SQLITE_OK;
    watch->unsealed = !offset && was_written_since(page);
    return watch->unsealed ? SQLITE_OK : SQLITE_CORRUPT;
}

/* The first page gets a good seal with its new counter, which tells our writes from another tool's.
 */
static int write_sealed(sqlite3_file *file, const void *data, int size, sqlite3_int64 offset)
{
    SealWatch *watch = (SealWatch *)file->pMethods;
    if (watch->unsealed || size != watch->page_size)
        return watch->plain->xWrite(file, data, size, offset);
    uint64_t seal = seal_of(data, size, offset);
    memcpy(watch->page, data, (size_t)size);
    memcpy(watch->page + size - SEAL_BYTES, &seal, SEAL_BYTES);
    return watch->plain->xWrite(file, watch->page, size, offset);
}

void seal_watch(Database *database)
{
    database_execute(database, "PRAGMA mmap_size = 0");
    sqlite3_file *file = NULL;
    sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    guchar header[HEADER_BYTES];
    if (database->error || file->pMethods->xRead(file, header, sizeof header, 0) != SQLITE_OK ||
        (was_written_since(header) && header[RESERVED_BYTES_AT] < SEAL_BYTES))
        return;
    int page_size = (int)database_integer(database, "PRAGMA page_size");
    if (database->error)
        return;
    SealWatch *watch = database->watch = g_malloc(sizeof *watch + (size_t)page_size);
    *watch = (SealWatch){*file->pMethods, file->pMethods, page_size};
    watch->methods.xRead = read_sealed;
    watch->methods.xWrite = write_sealed;
    file->pMethods = &watch->methods;
    sqlite3_db_release_memory(database->handle);
}
