// Turns the rings round a picture's pixels into polygons, by dropping the corners that matter least (Douglas and Peucker).
#include "core/collision/planar/trace.h"

#include <assert.h>

#include "core/collision/planar/cracks.h"
#include "core/collision/planar/ramp.h"

// An island with less than this share of the largest one's area is a speck.
#define SPECK_SHARE 0.01
// Simplifying may change an outline's area by this share.
#define AREA_TOLERANCE 0.15
// A turn of over 30 degrees is a corner, and a side is long from this many pixels: no curve's stairs have both.
#define CORNER_COSINE 0.866f
#define LONG_SIDE 8.0f

// In pixels: how far cuts through holes keep from corners.
#define CUT_NUDGE 0.06f

// The way that a ring goes from a point, past the half stair with which a slope meets a corner.
// `step` is 1, or one less than the count to go back.
static Vec2 heading_from(const Vec2 *ring, int32_t count, int32_t at, int32_t step) {
    Vec2 way = vec2_sub(ring[(at + step) % count], ring[at]);
    return vec2_length(way) > 1.0f && vec2_length(way) < 1.25f ? vec2_sub(ring[(at + 2 * step) % count], ring[at])
                                                               : way;
}

// Whether the ring turns sharply here, at an end of a long straight side. Dropping such a point would tilt the side.
static bool ends_straight_side(const Vec2 *ring, int32_t count, int32_t at) {
    Vec2 before = heading_from(ring, count, at, count - 1), after = heading_from(ring, count, at, 1);
    if (-vec2_dot(before, after) > CORNER_COSINE * vec2_length(before) * vec2_length(after))
        return false;
    for (int32_t step = 1; step < count; step += count - 2) {
        Vec2 next = ring[(at + step) % count];
        for (int32_t i = (at + step) % count; i != at && vec2_orientation(ring[at], next, ring[i]) == 0;
             i = (i + step) % count)
            if (vec2_distance(ring[at], ring[i]) >= LONG_SIDE)
                return true;
    }
    return false;
}

// The point between two others of a ring that is farthest from the line joining them, if it is beyond the tolerance, or
// else one that ends a straight side.
static int32_t worst_between(const Vec2 *ring, int32_t count, int32_t from, int32_t to, float tolerance) {
    int32_t worst = 0;
    for (int32_t i = from + 1; i < to; i++) {
        float distance = vec2_distance(ring[i], vec2_nearest_on_segment(ring[i], ring[from], ring[to % count]));
        if (distance > tolerance) {
            tolerance = distance;
            worst = i;
        }
    }
    for (int32_t i = from + 1; i < to && !worst && tolerance < 1; i++)
        worst = ends_straight_side(ring, count, i) ? i : 0;
    return worst;
}

// Appends the points that are kept.
static bool simplify(const Vec2 *ring, int32_t count, float tolerance, Region *tracing) {
    assert(count >= 3);
    IntArray pending = {0};
    bool has_room = ARRAY_RESERVE(&pending, count) && ARRAY_RESERVE(&tracing->points, tracing->points.count + count);
    if (has_room)
        ARRAY_PUSH_RESERVED(&pending, count);
    for (int32_t from = 0; pending.count;) {
        int32_t worst = worst_between(ring, count, from, pending.items[pending.count - 1], tolerance);
        if (worst) {
            ARRAY_PUSH_RESERVED(&pending, worst);
        } else {
            ARRAY_PUSH_RESERVED(&tracing->points, ring[from]);
            from = pending.items[--pending.count];
        }
    }
    ARRAY_FREE(&pending);
    return has_room;
}

// Most of a pixel's tolerance smooths stairs away, but may pinch a thin part; a ragged outline may need more.
static OutlineError add_outline(const Vec2 *ring, int32_t count, Region *tracing) {
    static const float tolerances[] = {0.7f, 0.5f, 0, 2, 4, 8};
    int32_t start = tracing->points.count;
    double area = vec2_ring_area(ring, count);
    for (int32_t i = 0; i < COUNT_OF(tolerances); i++) {
        tracing->points.count = start;
        if (!simplify(ring, count, tolerances[i], tracing))
            return OUTLINE_NO_MEMORY;
        const Vec2 *points = tracing->points.items + start;
        if (fabs(vec2_ring_area(points, tracing->points.count - start) - area) > AREA_TOLERANCE * fabs(area))
            continue;
        Shape polygon;
        OutlineError error = outline_make_polygon(&polygon, points, tracing->points.count - start).error;
        if (error == OUTLINE_NO_MEMORY)
            return error;
        if (!error) {
            shape_release(&polygon);
            return ARRAY_PUSH(&tracing->ends, tracing->points.count) ? OUTLINE_OK : OUTLINE_NO_MEMORY;
        }
    }
    return OUTLINE_TOO_MANY_POINTS;
}

// Andrew's monotone chain, down the right ends of the rows and then up their left ends.
static void wrap_side(Silhouette silhouette, bool is_right, Region *hull) {
    assert(hull->points.items);
    int32_t base = hull->points.count;
    for (int32_t step = 0; step < silhouette.height; step++) {
        int32_t y = is_right ? step : silhouette.height - 1 - step, x = is_right ? silhouette.width - 1 : 0;
        while (pixel_at(silhouette, x, y) && !*pixel_at(silhouette, x, y))
            x += is_right ? -1 : 1;
        for (int32_t corner = 0; corner < 2 && pixel_at(silhouette, x, y); corner++) {
            Vec2 point = {(float)(x + is_right), (float)(y + (is_right ? corner : 1 - corner))};
            const Vec2 *points = hull->points.items;
            int32_t *count = &hull->points.count;
            while (*count >= base + 2 && vec2_orientation(points[*count - 2], points[*count - 1], point) <= 0)
                --*count;
            ARRAY_PUSH_RESERVED(&hull->points, point);
        }
    }
}

// False if the picture is no slope tile.
static bool add_ramp(Silhouette silhouette, Region *tracing, OutlineError *error) {
    Vec2 points[RAMP_MAX_POINTS];
    int32_t count = ramp_find(silhouette, points);
    *error = count ? add_outline(points, count, tracing) : OUTLINE_OK;
    return count > 0;
}

OutlineError trace_hull(Silhouette silhouette, Region *tracing) {
    OutlineError error;
    if (add_ramp(silhouette, tracing, &error))
        return error;
    Region hull = {0};
    if (!ARRAY_RESERVE(&hull.points, 4 * silhouette.height))
        return OUTLINE_NO_MEMORY;
    wrap_side(silhouette, true, &hull);
    wrap_side(silhouette, false, &hull);
    error = add_outline(hull.points.items, hull.points.count, tracing);
    region_free(&hull);
    return error;
}

// Whether the side from this corner to the next is one pixel long, and the outline then goes on as it did before.
static bool is_stair(const Vec2 *ring, int32_t count, int32_t corner) {
    Vec2 before = ring[(corner + count - 1) % count], from = ring[corner % count];
    Vec2 to = ring[(corner + 1) % count], after = ring[(corner + 2) % count];
    return vec2_distance(from, to) == 1 && vec2_dot(vec2_sub(from, before), vec2_sub(after, to)) > 0;
}

// A slope or a curve passes through the middles of its stairs. Simplifying would keep some of their corners as notches.
static OutlineError add_island(const Vec2 *ring, int32_t count, Region *tracing) {
    ARRAY(Vec2) smooth = {0};
    if (!ARRAY_RESERVE(&smooth, count))
        return OUTLINE_NO_MEMORY;
    for (int32_t i = 0; i < count; i++) {
        if (is_stair(ring, count, i))
            ARRAY_PUSH_RESERVED(&smooth, vec2_scale(vec2_add(ring[i], ring[(i + 1) % count]), 0.5f));
        else if (!is_stair(ring, count, i + count - 1))
            ARRAY_PUSH_RESERVED(&smooth, ring[i]);
    }
    OutlineError error = add_outline(smooth.items, smooth.count, tracing);
    ARRAY_FREE(&smooth);
    return error;
}

// A ring that reaches round a hole is no speck, however thin it is.
static bool holds_a_hole(const Region *rings, const Vec2 *ring, int32_t count, const IntArray *holes) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t i = 0; i < count; i++)
        bounds = bounds_include(bounds, vec2_to_vec3(ring[i]));
    for (int32_t i = 0, size; bounds_size(bounds).x * bounds_size(bounds).y > LEAST_HOLE_AREA && i < holes->count;
         i++) {
        Vec3 corner = vec2_to_vec3(*region_ring(rings, holes->items[i], &size));
        if (bounds_overlap(bounds, (Bounds){corner, corner}))
            return true;
    }
    return false;
}

// Leaves out the slivers of the cuts.
static OutlineError keep_polygons(const Region *opened, Region *tracing) {
    for (int32_t ring = 0, count; ring < opened->ends.count; ring++) {
        const Vec2 *points = region_ring(opened, ring, &count);
        Shape polygon;
        if (vec2_ring_area(points, count) < 1)
            continue;
        OutlineError error = outline_make_polygon(&polygon, points, count).error;
        if (error)
            return error;
        shape_release(&polygon);
        if (!region_add_ring(tracing, points, count))
            return OUTLINE_NO_MEMORY;
    }
    return OUTLINE_OK;
}

static OutlineError add_rings(const Region *rings, const IntArray *holes, double largest, bool keeps_stairs,
                              Region *tracing) {
    Region all = {0};
    OutlineError error = OUTLINE_OK;
    for (int32_t i = 0, count; i < rings->ends.count && !error; i++) {
        const Vec2 *ring = region_ring(rings, i, &count);
        double area = vec2_ring_area(ring, count);
        if (area > 0 && area < SPECK_SHARE * largest && !holds_a_hole(rings, ring, count, holes))
            continue;
        if (!keeps_stairs)
            error = add_island(ring, count, holes->count > 0 ? &all : tracing);
        else if (!region_add_ring(&all, ring, count))
            error = OUTLINE_NO_MEMORY;
    }
    if (!error && holes->count > 0)
        error = region_open_holes(&all, CUT_NUDGE) ? keep_polygons(&all, tracing) : OUTLINE_NO_MEMORY;
    region_free(&all);
    return error;
}

OutlineError trace_islands(Silhouette silhouette, Region *tracing) {
    OutlineError error;
    if (add_ramp(silhouette, tracing, &error))
        return error;
    Region rings = {0};
    IntArray holes = {0};
    bool has_room = cracks_find_rings(silhouette, &rings);
    double largest = 0;
    for (int32_t i = 0, count; has_room && i < rings.ends.count; i++) {
        const Vec2 *ring = region_ring(&rings, i, &count);
        double area = vec2_ring_area(ring, count);
        largest = area > largest ? area : largest;
        has_room = area > 0 || ARRAY_PUSH(&holes, i);
    }
    error = has_room ? add_rings(&rings, &holes, largest, false, tracing) : OUTLINE_NO_MEMORY;
    // Smoothing may have made the two sides of a thin wall cross.
    if (error && error != OUTLINE_NO_MEMORY && holes.count > 0) {
        tracing->points.count = tracing->ends.count = 0;
        error = add_rings(&rings, &holes, largest, true, tracing);
    }
    region_free(&rings);
    ARRAY_FREE(&holes);
    return error;
}
