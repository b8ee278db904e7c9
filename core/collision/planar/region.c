// A cut breaks each ring that it crosses into the chains that survive. Each chain's end is then joined to the next start
// along the cut (Weiler and Atherton, 1977).
#include "core/collision/planar/region.h"

#include <stdlib.h>

#include "core/base/elementary.h"

enum { MOST_NUDGES = 16, DISC_SIDES = 32 };

void region_free(Region *region) {
    ARRAY_FREE(&region->points);
    ARRAY_FREE(&region->ends);
}

static bool add_points(Region *region, const Vec2 *points, int32_t count) {
    if (!ARRAY_RESERVE(&region->points, (int64_t)region->points.count + count))
        return false;
    for (int32_t i = 0; i < count; i++)
        ARRAY_PUSH_RESERVED(&region->points, points[i]);
    return true;
}

static bool end_ring(Region *region) {
    return ARRAY_PUSH(&region->ends, region->points.count);
}

bool region_add_ring(Region *region, const Vec2 *points, int32_t count) {
    return add_points(region, points, count) && end_ring(region);
}

static Vec2 on_circle(Vec2 center, float radius, double angle) {
    SineCosine turn = exact_sincos(angle);
    return vec2_add_scaled(center, vec2((float)turn.cosine, (float)turn.sine), radius);
}

bool region_add_shape(Region *region, const Shape *shape, Pose2 pose) {
    Vec2 rim[DISC_SIDES + 2];
    int32_t count = 0, start = region->points.count;
    for (; shape->kind == SHAPE_RECT && count < 4; count++)
        rim[count] = vec2(count % 3 ? shape->half_size.x : -shape->half_size.x,
                          count / 2 ? shape->half_size.y : -shape->half_size.y);
    float half_height = shape->kind == SHAPE_CAPSULE_2D ? shape->half_height : 0;
    for (int32_t end = 0; end < 2 && (shape->kind == SHAPE_CIRCLE || shape->kind == SHAPE_CAPSULE_2D); end++)
        for (int32_t i = 0; i < DISC_SIDES / 2 + (half_height > OUTLINE_WELD_DISTANCE); i++)
            rim[count++] = on_circle(vec2(0, end ? -half_height : half_height), shape->radius,
                                     PI_DOUBLE * (end + 2.0 * i / DISC_SIDES));
    bool is_polygon = shape->kind == SHAPE_POLYGON;
    if (!region_add_ring(region, is_polygon ? shape->outline->points : rim, is_polygon ? shape->outline->count : count))
        return false;
    for (int32_t i = start; i < region->points.count; i++)
        region->points.items[i] = pose2_apply(pose, region->points.items[i]);
    return true;
}

bool region_holds(const Region *region, Vec2 point) {
    bool is_inside = false;
    for (int32_t ring = 0, count; ring < region->ends.count; ring++) {
        const Vec2 *points = region_ring(region, ring, &count);
        for (int32_t i = 0, before = count - 1; i < count; before = i++)
            if ((points[i].y > point.y) != (points[before].y > point.y))
                is_inside ^= (vec2_orientation(points[before], points[i], point) > 0) == (points[i].y > point.y);
    }
    return is_inside;
}

// A disc, or if its radius is 0, all that has dot(normal, point) > offset.
typedef struct {
    Vec2 normal;
    float offset;
    Vec2 center;
    float radius;
} Cutter;

// Positive in what is cut away.
static float depth_of(const Cutter *cutter, Vec2 point) {
    return cutter->radius > 0 ? cutter->radius - vec2_distance(point, cutter->center)
                              : vec2_dot(cutter->normal, point) - cutter->offset;
}

// It grows along the cut's edge, going with what is kept on the same side as a ring has it.
static double place_on_edge(const Cutter *cutter, Vec2 point) {
    return cutter->radius > 0 ? -exact_atan2((double)(point.y - cutter->center.y), (double)(point.x - cutter->center.x))
                              : (double)vec2_dot(vec2_along(cutter->normal), point);
}

static bool grazes(const Region *region, const Cutter *cutter, float nudge) {
    for (int32_t ring = 0, count; ring < region->ends.count; ring++) {
        const Vec2 *points = region_ring(region, ring, &count);
        for (int32_t i = 0, before = count - 1; i < count; before = i++)
            if (fabsf(depth_of(cutter, points[i])) < nudge ||
                (cutter->radius > 0 &&
                 fabsf(depth_of(cutter, vec2_nearest_on_segment(cutter->center, points[before], points[i]))) < nudge))
                return true;
    }
    return false;
}

static Cutter nudged(const Region *region, Cutter cutter, float nudge) {
    for (int32_t i = 0; i < MOST_NUDGES && grazes(region, &cutter, nudge); i++) {
        cutter.offset -= nudge;
        cutter.radius += cutter.radius > 0 ? nudge : 0;
    }
    return cutter;
}

// Where a side enters the cutter, and where it leaves, if it does. It returns how many of those there are.
static int32_t find_crossings(const Cutter *cutter, Vec2 from, Vec2 to, Vec2 crossings[2]) {
    float first = depth_of(cutter, from), second = depth_of(cutter, to);
    bool differs = (first > 0) != (second > 0);
    if (cutter->radius == 0) {
        if (differs)
            crossings[0] = vec2_lerp(from, to, first / (first - second));
        return differs;
    }
    if (!differs && (first > 0 || depth_of(cutter, vec2_nearest_on_segment(cutter->center, from, to)) <= 0))
        return 0;
    double x = (double)to.x - from.x, y = (double)to.y - from.y, squared = x * x + y * y;
    double foot = (((double)cutter->center.x - from.x) * x + ((double)cutter->center.y - from.y) * y) / squared;
    double aside = vec2_orientation(from, to, cutter->center),
           reach = (double)cutter->radius * cutter->radius * squared - aside * aside;
    double half = reach > 0 ? sqrt(reach) / squared : 0;
    int32_t count = 0;
    for (int32_t leaves = 0; leaves < 2; leaves++)
        if (!((leaves ? second : first) > 0))
            crossings[count++] = vec2_lerp(from, to, clamp_float((float)(leaves ? foot + half : foot - half), 0, 1));
    return count;
}

// Adds a ring's chains to `chains`, or all of it to `whole` if the cutter misses it.
static bool break_ring(const Cutter *cutter, const Vec2 *points, int32_t count, Region *chains, Region *whole) {
    Vec2 crossings[2];
    int32_t first = 0, found = 0;
    while (first < count &&
           ((found = find_crossings(cutter, points[first], points[(first + 1) % count], crossings)) == 0 ||
            depth_of(cutter, points[(first + 1) % count]) > 0))
        first++;
    if (first == count)
        return count == 0 || depth_of(cutter, points[0]) > 0 || region_add_ring(whole, points, count);
    // That side leaves the cutter, so the first chain starts on it.
    bool has_room = ARRAY_PUSH(&chains->points, crossings[found - 1]);
    for (int32_t i = 1; has_room && i <= count; i++) {
        Vec2 from = points[(first + i) % count], to = points[(first + i + 1) % count];
        bool is_kept = !(depth_of(cutter, from) > 0);
        found = find_crossings(cutter, from, to, crossings);
        has_room = !is_kept || ARRAY_PUSH(&chains->points, from);
        for (int32_t k = 0; has_room && k < found && (is_kept || i < count); k++, is_kept = !is_kept)
            has_room = ARRAY_PUSH(&chains->points, crossings[k]) && (!is_kept || end_ring(chains));
    }
    return has_room;
}

typedef struct {
    double place;
    int32_t item;
} Ranked;

static int compare_ranked(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    return a->place < b->place ? -1 : a->place > b->place ? 1 : a->item - b->item;
}

// The points between two places on a disc's edge.
static bool add_arc(Region *region, const Cutter *cutter, double from, double to) {
    double sweep = to >= from ? to - from : to - from + 2 * PI_DOUBLE;
    int32_t steps = cutter->radius > 0 ? (int32_t)(sweep * (DISC_SIDES / (2 * PI_DOUBLE))) + 1 : 0;
    for (int32_t i = 1; i < steps; i++)
        if (!ARRAY_PUSH(&region->points, on_circle(cutter->center, cutter->radius, -(from + sweep * i / steps))))
            return false;
    return true;
}

// `ranks` has room for three times the chains.
static bool join_chains(const Cutter *cutter, const Region *chains, Ranked *ranks, Region *result) {
    int32_t count = chains->ends.count, length;
    Ranked *starts = ranks, *ends = ranks + count, *nexts = ranks + 2 * count;
    for (int32_t i = 0; i < count; i++) {
        const Vec2 *points = region_ring(chains, i, &length);
        starts[i] = (Ranked){place_on_edge(cutter, points[0]), i};
        ends[i] = (Ranked){place_on_edge(cutter, points[length - 1]), i};
    }
    qsort(starts, (size_t)count, sizeof *starts, compare_ranked);
    qsort(ends, (size_t)count, sizeof *ends, compare_ranked);
    int32_t shift = cutter->radius > 0 && starts[0].place < ends[0].place;
    for (int32_t i = 0; i < count; i++)
        nexts[ends[i].item] = starts[(i + shift) % count];
    for (int32_t first = 0; first < count; first++) {
        if (nexts[first].item < 0)
            continue;
        for (int32_t chain = first; nexts[chain].item >= 0;) {
            Ranked next = nexts[chain];
            const Vec2 *points = region_ring(chains, chain, &length);
            if (!add_points(result, points, length) ||
                !add_arc(result, cutter, place_on_edge(cutter, points[length - 1]), next.place))
                return false;
            nexts[chain].item = -1;
            chain = next.item;
        }
        if (!end_ring(result))
            return false;
    }
    return true;
}

// Adds what is left of the region to `result`.
static bool cut(const Region *region, const Cutter *cutter, Region *result, bool *is_crossed) {
    Region chains = {0};
    bool has_room = true;
    for (int32_t ring = 0, count; has_room && ring < region->ends.count; ring++) {
        const Vec2 *points = region_ring(region, ring, &count);
        has_room = break_ring(cutter, points, count, &chains, result);
    }
    *is_crossed = chains.ends.count > 0;
    if (has_room && *is_crossed) {
        Ranked *ranks = memory_allocate_items(3 * (size_t)chains.ends.count, sizeof *ranks);
        has_room = ranks && join_chains(cutter, &chains, ranks, result);
        memory_free(ranks);
    }
    region_free(&chains);
    return has_room;
}

static bool replace(Region *region, Region result, bool worked) {
    region_free(worked ? region : &result);
    if (worked)
        *region = result;
    return worked;
}

bool region_split(Region *region, Vec2 normal, float offset, float nudge, Region *beyond) {
    Cutter cutter = nudged(region, (Cutter){.normal = normal, .offset = offset}, nudge);
    Cutter other = {.normal = vec2_negate(normal), .offset = -cutter.offset};
    Region result = {0};
    bool is_crossed;
    bool worked = cut(region, &cutter, &result, &is_crossed) && (!beyond || cut(region, &other, beyond, &is_crossed));
    return replace(region, result, worked);
}

bool region_clip(Region *region, Vec2 normal, float offset, float nudge) {
    return region_split(region, normal, offset, nudge, NULL);
}

bool region_subtract_disc(Region *region, Vec2 center, float radius, float nudge, bool *is_changed) {
    Cutter cutter = nudged(region, (Cutter){.center = center, .radius = radius}, nudge);
    Region result = {0};
    bool is_crossed, worked = cut(region, &cutter, &result, &is_crossed);
    bool is_within = worked && !is_crossed && region_holds(region, on_circle(center, cutter.radius, 0));
    for (int32_t i = 0; is_within && worked && i < DISC_SIDES; i++)
        worked = ARRAY_PUSH(&result.points, on_circle(center, cutter.radius, -2 * PI_DOUBLE * i / DISC_SIDES));
    worked = worked && (!is_within || end_ring(&result));
    *is_changed = is_crossed || is_within || result.ends.count != region->ends.count;
    return replace(region, result, worked);
}

// The middle along X of the middlemost hole that is wide enough to cut through. False if there is none.
static bool find_hole(const Region *region, float nudge, Ranked *holes, float *x) {
    int32_t hole_count = 0;
    for (int32_t ring = 0, count; ring < region->ends.count; ring++) {
        const Vec2 *points = region_ring(region, ring, &count);
        float low = FLT_MAX, high = -FLT_MAX;
        for (int32_t i = 0; i < count; i++) {
            low = min_float(low, points[i].x);
            high = max_float(high, points[i].x);
        }
        if (vec2_ring_area(points, count) < 0 && high - low > 2 * nudge)
            holes[hole_count++] = (Ranked){(double)(low + high) / 2, ring};
    }
    qsort(holes, (size_t)hole_count, sizeof *holes, compare_ranked);
    *x = (float)holes[hole_count / 2].place;
    return hole_count > 0;
}

// Each cut halves the holes, so the depth runs out only for those that a nudge makes it miss. They are left filled.
static bool add_opened(Region *region, float nudge, int32_t depth, Region *result) {
    Ranked *holes = memory_allocate_items((size_t)region->ends.count + 1, sizeof *holes);
    if (!holes)
        return false;
    float x;
    bool has_hole = depth > 0 && find_hole(region, nudge, holes, &x), has_room = true;
    memory_free(holes);
    if (has_hole) {
        Region beyond = {0};
        has_room = region_split(region, vec2(1, 0), x, nudge, &beyond) &&
                   add_opened(region, nudge, depth - 1, result) && add_opened(&beyond, nudge, depth - 1, result);
        region_free(&beyond);
        return has_room;
    }
    for (int32_t ring = 0, count; has_room && ring < region->ends.count; ring++) {
        const Vec2 *points = region_ring(region, ring, &count);
        has_room = vec2_ring_area(points, count) <= 0 || region_add_ring(result, points, count);
    }
    return has_room;
}

bool region_open_holes(Region *region, float nudge) {
    enum { MOST_HALVINGS = 16 };
    Region result = {0};
    bool worked = add_opened(region, nudge, MOST_HALVINGS, &result);
    return replace(region, result, worked);
}
