/* Memory that is handed out in pieces and taken back all at once. */
#include "base/arena.h"

#include "base/prefetch.h"

/* Clang comes without this header unless its sanitizers are installed. */
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

enum {
    FIRST_CHUNK_SIZE = 8 << 10,
    LARGEST_CHUNK_SIZE = 8 << 20,
    LARGEST_KEPT_SIZE = 24 << 20,
    ALIGNMENT = 8,
};

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
    char data[];
};

static void start_chunk(Arena *arena, ArenaChunk *chunk)
{
    *arena = (Arena){chunk, chunk->data, chunk->size};
    ASAN_POISON_MEMORY_REGION(chunk->data, chunk->size);
}

static void grow(Arena *arena, size_t needed)
{
    size_t usual =
        arena->chunk ? MIN(arena->chunk->size * 2, LARGEST_CHUNK_SIZE) : FIRST_CHUNK_SIZE;
    size_t size = MAX(usual, needed);
    ArenaChunk *chunk = g_malloc(sizeof *chunk + size);
    chunk->previous = arena->chunk;
    chunk->size = size;
    start_chunk(arena, chunk);
}

void *arena_alloc(Arena *arena, size_t size)
{
    size_t padded = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (padded > arena->left || !arena->chunk)
        grow(arena, padded);
    void *piece = arena->next;
    arena->next += padded;
    arena->left -= padded;
    ASAN_UNPOISON_MEMORY_REGION(piece, size);
    return piece;
}

void *arena_alloc0(Arena *arena, size_t size)
{
    return memset(arena_alloc(arena, size), 0, size);
}

void *arena_alloc_line(Arena *arena, size_t size)
{
    if (size + CACHE_LINE > arena->left)
        grow(arena, size + CACHE_LINE);
    arena_alloc(arena, -(uintptr_t)arena->next % CACHE_LINE);
    return arena_alloc(arena, size);
}

Text arena_join(Arena *arena, Text first, Text second)
{
    size_t size = first.size + second.size;
    char *data = arena_alloc(arena, size + 1);
    if (first.size)
        memcpy(data, first.data, first.size);
    if (second.size)
        memcpy(data + first.size, second.data, second.size);
    data[size] = '\0';
    return (Text){data, size};
}

Text arena_copy(Arena *arena, Text text)
{
    return arena_join(arena, text, (Text){0});
}

void arena_take_over(Arena *arena, Arena *other)
{
    if (!other->chunk)
        return;
    ArenaChunk *oldest = other->chunk;
    while (oldest->previous)
        oldest = oldest->previous;
    oldest->previous = arena->chunk;
    *arena = *other;
    *other = (Arena){0};
}

static void free_chunks(ArenaChunk *chunk)
{
    while (chunk) {
        ArenaChunk *previous = chunk->previous;
        g_free(chunk);
        chunk = previous;
    }
}

/* Several chunks give way to one as large as all, so that the next round faults no pages in. */
void arena_reset(Arena *arena)
{
    if (!arena->chunk)
        return;
    if (!arena->chunk->previous) {
        start_chunk(arena, arena->chunk);
        return;
    }
    size_t size = 0;
    for (const ArenaChunk *chunk = arena->chunk; chunk; chunk = chunk->previous)
        size += chunk->size;
    arena_free(arena);
    grow(arena, MIN(size, LARGEST_KEPT_SIZE));
}

void arena_free(Arena *arena)
{
    free_chunks(arena->chunk);
    *arena = (Arena){0};
}
