// Tracing follows the cracks between pixels, and then drops the corners that matter least (Douglas and Peucker).
#include "core/collision/planar/trace.h"

#include <assert.h>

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

// A hole of fewer pixels is a speck, and so are the smallest while there are more than so many.
enum { LEAST_HOLE_AREA = 25, MOST_HOLES = 1024 };

// What a pixel holds. A clear one is CLEAR until a flood reaches it: from the border, or through a hole.
enum { CLEAR = 0, SOLID = 1, OUTSIDE = 2, TRACED = 3, SPECK = 4, HOLE = 5 };

// The way that a ring goes from a point, past the half stair with which a slope meets a corner. `step` is 1, or one less than the count to go back.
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

static uint8_t *pixel_at(Silhouette silhouette, int32_t x, int32_t y) {
    bool is_within = x >= 0 && y >= 0 && x < silhouette.width && y < silhouette.height;
    return is_within ? &silhouette.solid[(size_t)y * (size_t)silhouette.width + (size_t)x] : NULL;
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

static bool reach_pixel(Silhouette silhouette, int32_t x, int32_t y, IntArray *pending) {
    uint8_t *pixel = pixel_at(silhouette, x, y);
    if (!pixel || *pixel != CLEAR)
        return true;
    *pixel = OUTSIDE;
    return ARRAY_PUSH(pending, y * silhouette.width + x);
}

// Floods in from the border, never diagonally, so that no island's outline touches itself.
static bool mark_outside(Silhouette silhouette) {
    IntArray pending = {0};
    bool ok = true;
    for (int32_t x = 0; x < silhouette.width && ok; x++)
        ok = reach_pixel(silhouette, x, 0, &pending) && reach_pixel(silhouette, x, silhouette.height - 1, &pending);
    for (int32_t y = 0; y < silhouette.height && ok; y++)
        ok = reach_pixel(silhouette, 0, y, &pending) && reach_pixel(silhouette, silhouette.width - 1, y, &pending);
    while (ok && pending.count) {
        int32_t index = pending.items[--pending.count], x = index % silhouette.width, y = index / silhouette.width;
        ok = reach_pixel(silhouette, x - 1, y, &pending) && reach_pixel(silhouette, x + 1, y, &pending) &&
             reach_pixel(silhouette, x, y - 1, &pending) && reach_pixel(silhouette, x, y + 1, &pending);
    }
    ARRAY_FREE(&pending);
    return ok;
}

static bool is_inside(Silhouette silhouette, int32_t x, int32_t y) {
    const uint8_t *pixel = pixel_at(silhouette, x, y);
    return pixel && *pixel != OUTSIDE && *pixel != HOLE;
}

// Gives a new value to a pixel and all the like ones that it reaches, never diagonally. `reached` lists them.
static bool flood(Silhouette silhouette, int32_t start, uint8_t value, IntArray *reached) {
    uint8_t old = silhouette.solid[start];
    silhouette.solid[start] = value;
    reached->count = 0;
    bool has_room = ARRAY_PUSH(reached, start);
    for (int32_t next = 0; has_room && next < reached->count; next++) {
        for (int32_t side = 0; has_room && side < 4; side++) {
            int32_t index = reached->items[next];
            uint8_t *pixel = pixel_at(silhouette, index % silhouette.width + (side == 0) - (side == 1),
                                      index / silhouette.width + (side == 2) - (side == 3));
            if (pixel && *pixel == old) {
                *pixel = value;
                has_room = ARRAY_PUSH(reached, (int32_t)(pixel - silhouette.solid));
            }
        }
    }
    return has_room;
}

// Fills a hole's pixel that meets open space only at a corner, where outlines would touch. Returns whether it did.
static bool fill_pinch(Silhouette silhouette, int32_t x, int32_t y) {
    for (int32_t corner = 0; corner < 4 && *pixel_at(silhouette, x, y) == HOLE; corner++) {
        int32_t across = x + (corner & 1 ? 1 : -1), down = y + (corner & 2 ? 1 : -1);
        if (!is_inside(silhouette, across, down) && is_inside(silhouette, across, y) &&
            is_inside(silhouette, x, down)) {
            *pixel_at(silhouette, x, y) = SOLID;
            return true;
        }
    }
    return false;
}

static bool fill_pinches(Silhouette silhouette, IntArray *pending) {
    while (pending->count > 0) {
        int32_t index = pending->items[--pending->count];
        if (!fill_pinch(silhouette, index % silhouette.width, index / silhouette.width))
            continue;
        // A hole never reaches the border, so it has all four neighbours.
        const int32_t neighbours[] = {index - 1, index + 1, index - silhouette.width, index + silhouette.width};
        for (int32_t i = 0; i < 4; i++)
            if (!ARRAY_PUSH(pending, neighbours[i]))
                return false;
    }
    return true;
}

static int32_t count_at_least(const IntArray *areas, int32_t least) {
    int32_t count = 0;
    for (int32_t i = 0; i < areas->count; i++)
        count += areas->items[i] >= least;
    return count;
}

static bool mark_holes(Silhouette silhouette) {
    IntArray reached = {0}, starts = {0}, areas = {0};
    bool has_room = true;
    for (int32_t i = 0; has_room && i < silhouette.width * silhouette.height; i++)
        if (silhouette.solid[i] == CLEAR)
            has_room =
                flood(silhouette, i, SPECK, &reached) &&
                (reached.count < LEAST_HOLE_AREA || (ARRAY_PUSH(&starts, i) && ARRAY_PUSH(&areas, reached.count)));
    int32_t least = LEAST_HOLE_AREA;
    while (count_at_least(&areas, least) > MOST_HOLES)
        least *= 2;
    for (int32_t i = 0; has_room && i < areas.count; i++)
        if (areas.items[i] >= least)
            has_room = flood(silhouette, starts.items[i], HOLE, &reached) && fill_pinches(silhouette, &reached);
    ARRAY_FREE(&reached);
    ARRAY_FREE(&starts);
    ARRAY_FREE(&areas);
    return has_room;
}

// Goes round an island or a hole from a pixel's corner, keeping what is solid on the right, and marks the pixels of its top sides.
static bool follow_cracks(Silhouette silhouette, int32_t start_x, int32_t start_y, Region *rings) {
    // For each heading: its step, and the pixel on its right from the corner where the step starts.
    static const int32_t steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const int32_t rights[4][2] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
    int32_t x = start_x, y = start_y, heading = 0;
    int32_t last_heading = !is_inside(silhouette, x - 1, y) ? 3 : is_inside(silhouette, x - 1, y - 1) ? 1 : 0;
    do {
        if (heading != last_heading && !ARRAY_PUSH(&rings->points, vec2((float)x, (float)y)))
            return false;
        if (heading == 0)
            *pixel_at(silhouette, x, y) = TRACED;
        x += steps[heading][0];
        y += steps[heading][1];
        last_heading = heading;
        int32_t left = (heading + 3) % 4;
        if (!is_inside(silhouette, x + rights[heading][0], y + rights[heading][1]))
            heading = (heading + 1) % 4;
        else if (is_inside(silhouette, x + rights[left][0], y + rights[left][1]))
            heading = left;
    } while (x != start_x || y != start_y);
    return ARRAY_PUSH(&rings->ends, rings->points.count);
}

static bool find_rings(Silhouette silhouette, Region *rings) {
    for (int32_t y = 0; y < silhouette.height; y++)
        for (int32_t x = 0; x < silhouette.width; x++)
            if (*pixel_at(silhouette, x, y) == SOLID && !is_inside(silhouette, x, y - 1) &&
                !follow_cracks(silhouette, x, y, rings))
                return false;
    return true;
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
    bool has_room = mark_outside(silhouette) && mark_holes(silhouette) && find_rings(silhouette, &rings);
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
