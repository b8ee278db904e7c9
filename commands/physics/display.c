#include "commands/physics/display.h"

#include <string.h>

#include "core/base/handle.h"

// Freed owners' entries are kept until there are this many, since a snapshot may bring the owners back.
enum { SPARE_ENTRY_LIMIT = 4096 };

// Where the owner's entry is, or would go.
static int32_t entry_index(const Looks *looks, int32_t owner) {
    int32_t low = 0, high = looks->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (looks->items[middle].owner < owner)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Look looks_get(const Looks *looks, int32_t owner) {
    int32_t index = entry_index(looks, owner);
    return index < looks->count && looks->items[index].owner == owner
               ? looks->items[index]
               : (Look){.owner = owner, .scale_x = 1, .scale_y = 1, .alpha = 1};
}

static void drop_freed(Looks *looks) {
    int32_t kept = 0;
    for (int32_t i = 0; i < looks->count; i++)
        if (handle_find(looks->items[i].owner).object)
            looks->items[kept++] = looks->items[i];
    looks->count = kept;
}

bool looks_set(Looks *looks, Look look, int32_t live_count) {
    if (looks->count > 2 * live_count + SPARE_ENTRY_LIMIT)
        drop_freed(looks);
    int32_t index = entry_index(looks, look.owner);
    if (index == looks->count || looks->items[index].owner != look.owner) {
        if (!ARRAY_RESERVE(looks, looks->count + 1))
            return false;
        memmove(&looks->items[index + 1], &looks->items[index], (size_t)(looks->count++ - index) * sizeof look);
    }
    looks->items[index] = look;
    return true;
}
