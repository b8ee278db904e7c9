// A chain of blocks, of which only the newest has room.
#include "core/basic/arena.h"

#include "core/base/memory.h"

enum { BLOCK_SIZE = 32 * 1024 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
} ArenaBlock;

void *arena_allocate(Arena *arena, size_t size) {
    size = (size / sizeof(void *) + (size == 0 || size % sizeof(void *) != 0)) * sizeof(void *);
    if (size > arena->room) {
        size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        ArenaBlock *block = memory_allocate(sizeof *block + room);
        if (!block)
            return NULL;
        block->older = arena->newest;
        *arena = (Arena){block, (char *)(block + 1), room};
    }
    void *piece = arena->next;
    arena->next += size;
    arena->room -= size;
    return piece;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *older = arena->newest->older;
        memory_free(arena->newest);
        arena->newest = older;
    }
    *arena = (Arena){0};
}
