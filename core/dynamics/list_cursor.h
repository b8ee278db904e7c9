// Where a linked list was last read by place, so that reading it in turn, either way, does not walk it again each time.
#pragma once

#include <stdint.h>
#include <stdlib.h>

typedef struct {
    int32_t item, place; // at place 0 it says nothing, so a zeroed one will do
} ListCursor;

// The cursor or an end of the list, whichever is nearest to `place`.
static inline ListCursor cursor_nearest(ListCursor cursor, int32_t first, int32_t last, int32_t count, int32_t place) {
    ListCursor end = count - 1 - place < place ? (ListCursor){last, count - 1} : (ListCursor){first, 0};
    return cursor.place > 0 && abs(cursor.place - place) < abs(end.place - place) ? cursor : end;
}

// For an item that leaves the list. The cursor survives if that is the item just read.
static inline void cursor_step_back(ListCursor *cursor, int32_t leaving, int32_t previous) {
    *cursor =
        cursor->place > 0 && cursor->item == leaving ? (ListCursor){previous, cursor->place - 1} : (ListCursor){0};
}
