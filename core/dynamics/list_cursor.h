// Reading a body's linked lists by place. A cursor remembers the last item read, for reading in turn either way, and
// milestones along the list serve for reading out of order.
#pragma once

#include <stdint.h>

typedef struct World World;

// A zeroed one knows nothing.
typedef struct {
    int32_t item, place;     // unless the place is 0
    int32_t milestone_count; // how many of this list's entries in World.milestones are right, from its start
} ListCursor;

typedef enum { LIST_OF_SHAPES, LIST_OF_JOINTS } ListKind;

typedef struct {
    ListKind kind;
    int32_t body;
    int32_t first, last, count;
    int32_t (*neighbour)(const World *world, int32_t item, int32_t direction); // the next for 1, the previous for -1
} LinkedList;

// The place counts from 0, and must be in the list.
int32_t cursor_seek(World *world, ListCursor *cursor, const LinkedList *list, int32_t place);
// For an item that leaves the list. The cursor survives if that is the item just read. Adding at the end needs no call.
void cursor_step_back(ListCursor *cursor, int32_t leaving, int32_t previous);
