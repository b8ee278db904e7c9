// What a world remembers of its wheels' entities. See wheel_entities.h.
#pragma once

#include "core/base/key_map.h"
#include "core/base/rotation.h"

typedef struct {
    int32_t wheel, entity; // handles, either of which may be stale
    Pose offset;           // of the entity, in the wheel's space
} WheelLink;

typedef struct {
    ARRAY(WheelLink) links;
    KeyMap places; // from either handle of a link to its place plus 1
} WheelLinks;

static inline void wheel_links_free(WheelLinks *links) {
    ARRAY_FREE(&links->links);
    key_map_free(&links->places);
}
