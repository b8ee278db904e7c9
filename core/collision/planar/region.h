// Areas of the plane as rings of points, and cutting them by lines and discs. Rings never cross. One of positive area is an
// island, and one of negative area is a hole in an island. Each function is false without memory.
#pragma once

#include "core/collision/planar/outline.h"

// Ring i has the points from ends[i - 1], or 0, up to ends[i].
typedef struct {
    ARRAY(Vec2) points;
    IntArray ends;
} Region;

static inline const Vec2 *region_ring(const Region *region, int32_t ring, int32_t *count) {
    int32_t start = ring > 0 ? region->ends.items[ring - 1] : 0;
    *count = region->ends.items[ring] - start;
    return region->points.items + start;
}

void region_free(Region *region);
bool region_add_ring(Region *region, const Vec2 *points, int32_t count);
// Adds the outline of a shape that has area. Round ones become polygons.
bool region_add_shape(Region *region, const Shape *shape, Pose2 pose);
bool region_holds(const Region *region, Vec2 point);

// Cuts that would graze a corner or a side are moved by up to a few times `nudge`, so that no ring touches itself.
// Keeps what has dot(normal, point) < offset.
bool region_clip(Region *region, Vec2 normal, float offset, float nudge);
// Moves what is beyond such a line to the empty region `beyond`.
bool region_split(Region *region, Vec2 normal, float offset, float nudge, Region *beyond);
// `is_changed` says whether the disc met it.
bool region_subtract_disc(Region *region, Vec2 center, float radius, float nudge, bool *is_changed);
// Cuts through its holes, which leaves only islands.
bool region_open_holes(Region *region, float nudge);
