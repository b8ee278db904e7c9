#include <string.h>

#include "core/dynamics/soft/layout.h"

enum { MASK_COLOURS = 64 };

// The lowest colour that none of the points has. A hub that has used up the first 64 goes on counting from there.
static int32_t take_colour(Colouring *colouring, const int32_t *points, int32_t arity) {
    uint64_t taken = 0;
    for (int32_t i = 0; i < arity && points[i] != NO_ID; i++)
        taken |= colouring->taken.items[points[i]];
    if (taken != UINT64_MAX) {
        for (int32_t i = 0; i < arity && points[i] != NO_ID; i++)
            colouring->taken.items[points[i]] |= ~taken & (taken + 1);
        return __builtin_ctzll(~taken);
    }
    int32_t overflow = 0;
    for (int32_t i = 0; i < arity && points[i] != NO_ID; i++)
        overflow = max_int(overflow, colouring->overflow.items[points[i]]);
    for (int32_t i = 0; i < arity && points[i] != NO_ID; i++)
        colouring->overflow.items[points[i]] = overflow + 1;
    return MASK_COLOURS + overflow;
}

bool colouring_run(Colouring *colouring, const void *constraints, size_t stride, int32_t count, int32_t arity,
                   int32_t point_count) {
    colouring->order.count = 0;
    if (count == 0)
        return true;
    if (!ARRAY_RESIZE(&colouring->taken, point_count) || !ARRAY_RESIZE(&colouring->overflow, point_count) ||
        !ARRAY_RESIZE(&colouring->colours, count) || !ARRAY_RESIZE(&colouring->starts, count))
        return false;
    memset(colouring->taken.items, 0, (size_t)point_count * sizeof(uint64_t));
    memset(colouring->overflow.items, 0, (size_t)point_count * sizeof(int32_t));
    int32_t *starts = colouring->starts.items, colour_count = 0, total = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t colour = take_colour(colouring, (const void *)((const char *)constraints + (size_t)i * stride), arity);
        while (colour_count <= colour)
            starts[colour_count++] = 0;
        starts[colouring->colours.items[i] = colour]++;
    }
    for (int32_t colour = 0; colour < colour_count; colour++) {
        int32_t size = (starts[colour] + SOFT_GROUP - 1) / SOFT_GROUP * SOFT_GROUP;
        starts[colour] = total;
        total += size;
    }
    if (!ARRAY_RESIZE(&colouring->order, total))
        return false;
    for (int32_t i = 0; i < total; i++)
        colouring->order.items[i] = NO_ID;
    for (int32_t i = 0; i < count; i++)
        colouring->order.items[starts[colouring->colours.items[i]]++] = i;
    return true;
}

void colouring_free(Colouring *colouring) {
    ARRAY_FREE(&colouring->order);
    ARRAY_FREE(&colouring->taken);
    ARRAY_FREE(&colouring->overflow);
    ARRAY_FREE(&colouring->colours);
    ARRAY_FREE(&colouring->starts);
}
