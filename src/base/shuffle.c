/* Brings together the rows that share a key, spilling to disk past a memory limit. */
#include "base/shuffle.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/map.h"

enum {
    HEADER_SIZE = sizeof(uint64_t) + sizeof(uint32_t),
    PAGE_BYTES = 16 << 10,
};

size_t row_begin(GString *rows, uint64_t key)
{
    char header[HEADER_SIZE] = {0};
    memcpy(header, &key, sizeof key);
    text_append(rows, (Text){header, sizeof header});
    return rows->len;
}

void row_end(GString *rows, size_t begin)
{
    uint32_t size = (uint32_t)(rows->len - begin);
    memcpy(rows->str + begin - sizeof size, &size, sizeof size);
}

bool row_next(Text *rows, Row *row)
{
    uint32_t size;
    if (rows->size < HEADER_SIZE)
        return false;
    memcpy(&row->key, rows->data, sizeof row->key);
    memcpy(&size, rows->data + sizeof row->key, sizeof size);
    if (size > rows->size - HEADER_SIZE)
        return false;
    row->payload = (Text){rows->data + HEADER_SIZE, size};
    row->whole = (Text){rows->data, HEADER_SIZE + (size_t)size};
    *rows = text_slice(*rows, row->whole.size, rows->size);
    return true;
}

Group *rows_group(Text rows, Arena *arena, uint32_t *count)
{
    g_auto(Map) map = MAP_OF(uint32_t); /* a key to its count of rows, then to its group */
    Row row;
    for (Text rest = rows; row_next(&rest, &row);)
        ++*(uint32_t *)map_insert(&map, row.key, NULL);
    Group *groups = ARENA_NEW(arena, Group, map.count);
    for (uint32_t i = 0; i < map.count; i++) {
        uint32_t *number = map_value_at(&map, i);
        groups[i] = (Group){map_key_at(&map, i), ARENA_NEW(arena, Text, *number), 0};
        *number = i;
    }
    for (Text rest = rows; row_next(&rest, &row);) {
        Group *group = &groups[*(uint32_t *)map_find(&map, row.key)];
        group->payloads[group->count++] = row.payload;
    }
    *count = map.count;
    return groups;
}

/* A partition is a list of full pages, each in memory or on disk, and the one being filled. */
typedef struct {
    char *data; /* NULL if it is on disk */
    off_t offset;
} SpillPage;

typedef struct {
    GArray *pages;
    char *filling;
    size_t filled;
} Partition;

struct Shuffle {
    Partition *partitions;
    uint32_t partition_count;
    Arena arena;         /* for the pages */
    uint64_t pages_left; /* that memory may still hold */
    char *folder;
    int file;
    off_t file_size;
};

Shuffle *shuffle_create(uint32_t partition_count, uint64_t memory, const char *folder)
{
    Shuffle *shuffle = g_new0(Shuffle, 1);
    shuffle->partitions = g_new0(Partition, partition_count);
    shuffle->partition_count = partition_count;
    for (uint32_t i = 0; i < partition_count; i++)
        shuffle->partitions[i].pages = g_array_new(FALSE, FALSE, sizeof(SpillPage));
    shuffle->pages_left = memory / PAGE_BYTES - MIN(memory / PAGE_BYTES, partition_count);
    shuffle->folder = g_strdup(folder);
    shuffle->file = -1;
    return shuffle;
}

void shuffle_destroy(Shuffle *shuffle)
{
    if (!shuffle)
        return;
    for (uint32_t i = 0; i < shuffle->partition_count; i++)
        g_array_unref(shuffle->partitions[i].pages);
    arena_free(&shuffle->arena);
    if (shuffle->file >= 0)
        close(shuffle->file);
    g_free(shuffle->partitions);
    g_free(shuffle->folder);
    g_free(shuffle);
}

static bool fail_on_disk(const Shuffle *shuffle, JitaiError **error)
{
    return FAIL_AT(error, JITAI_ERROR_FILE, shuffle->folder, 0,
                   "can't use a temporary file here: %s. Free some space, or raise --memory.",
                   translate_errno(errno));
}

static bool spill(Shuffle *shuffle, const char *data, JitaiError **error)
{
    if (shuffle->file < 0) {
        g_autofree char *path = g_build_filename(shuffle->folder, ".jitai-XXXXXX", NULL);
        shuffle->file = g_mkstemp(path);
        if (shuffle->file < 0 || g_unlink(path))
            return fail_on_disk(shuffle, error);
    }
    errno = ENOSPC; /* what a short write means */
    if (write(shuffle->file, data, PAGE_BYTES) != PAGE_BYTES)
        return fail_on_disk(shuffle, error);
    shuffle->file_size += PAGE_BYTES;
    return true;
}

static bool close_page(Shuffle *shuffle, Partition *partition, JitaiError **error)
{
    SpillPage page = {NULL, shuffle->file_size};
    if (shuffle->pages_left) {
        shuffle->pages_left--;
        page.data = g_steal_pointer(&partition->filling);
    } else if (!spill(shuffle, partition->filling, error)) {
        return false;
    }
    g_array_append_val(partition->pages, page);
    partition->filled = 0;
    return true;
}

bool shuffle_add(Shuffle *shuffle, Text rows, JitaiError **error)
{
    for (Row row; row_next(&rows, &row);) {
        Partition *partition =
            &shuffle->partitions[row_partition(row.key, shuffle->partition_count)];
        while (row.whole.size) {
            if (!partition->filling)
                partition->filling = arena_alloc(&shuffle->arena, PAGE_BYTES);
            size_t size = MIN(row.whole.size, PAGE_BYTES - partition->filled);
            memcpy(partition->filling + partition->filled, row.whole.data, size);
            partition->filled += size;
            row.whole = text_slice(row.whole, size, row.whole.size);
            if (partition->filled == PAGE_BYTES && !close_page(shuffle, partition, error))
                return false;
        }
    }
    return true;
}

bool shuffle_load(const Shuffle *shuffle, uint32_t partition, GString *out, JitaiError **error)
{
    const Partition *source = &shuffle->partitions[partition];
    size_t start = out->len;
    g_string_set_size(out, start + (size_t)source->pages->len * PAGE_BYTES + source->filled);
    char *at = out->str + start;
    for (guint i = 0; i < source->pages->len; i++, at += PAGE_BYTES) {
        SpillPage page = g_array_index(source->pages, SpillPage, i);
        if (page.data)
            memcpy(at, page.data, PAGE_BYTES);
        else if (pread(shuffle->file, at, PAGE_BYTES, page.offset) != PAGE_BYTES)
            return fail_on_disk(shuffle, error);
    }
    if (source->filled)
        memcpy(at, source->filling, source->filled);
    return true;
}
