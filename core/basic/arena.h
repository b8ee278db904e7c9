// Memory that is handed out in small pieces and given back all at once. A zeroed arena is empty.
#pragma once

#include <stddef.h>

typedef struct {
    struct ArenaBlock *newest;
    char *next;
    size_t room;
} Arena;

// Zeroed and aligned for a pointer, or NULL.
void *arena_allocate(Arena *arena, size_t size);
void arena_free(Arena *arena);
