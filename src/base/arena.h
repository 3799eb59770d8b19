/* Memory that is handed out in pieces and taken back all at once. All zeros is an empty arena. */
#pragma once

#include "base/text.h"

typedef struct ArenaChunk ArenaChunk;

typedef struct {
    ArenaChunk *chunk;
    char *next;
    size_t left;
} Arena;

/* Not zeroed; aligned to 8 bytes. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_alloc0(Arena *arena, size_t size);
/* Starts a cache line. */
void *arena_alloc_line(Arena *arena, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))
#define ARENA_NEW0(arena, Type, count) ((Type *)arena_alloc0(arena, sizeof(Type) * (size_t)(count)))

/* The copies are followed by a NUL. */
Text arena_copy(Arena *arena, Text text);
Text arena_join(Arena *arena, Text first, Text second);

/* Keeps what `other` has handed out for as long as its own, and leaves `other` empty. */
void arena_take_over(Arena *arena, Arena *other);

/* Takes everything back and keeps a chunk for reuse. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_free)
