#include "core/collision/query/sphere_cast.h"

#include "core/collision/shapes/precise.h"

// A sphere sunk in by less than this share of its radius is still held by the surface, so that rounding or a slowly
// rising floor does not drop it through.
#define HELD_OVERLAP 0.125
// Motion that closes on a surface by less than this share of its length is along it.
#define GRAZING 1e-6

typedef struct {
    Precise motion; // from the origin, which everything else is measured from
    double radius;
    SphereCastHit *nearest;
} Mover;

static Precise offset_between(Vec3 from, Vec3 to) {
    return precise_sub(precise(to), precise(from));
}

static Mover mover_of(const SphereCast *cast, SphereCastHit *nearest) {
    return (Mover){precise(cast->displacement), (double)cast->radius, nearest};
}

// Sooner, or as soon and deeper.
static bool cast_hit_precedes(SphereCastHit hit, SphereCastHit other) {
    return hit.fraction < other.fraction || (hit.fraction == other.fraction && hit.overlap > other.overlap);
}

// `away` points from the surface to the sphere, and may have any length.
static bool offer(const Mover *mover, double fraction, double overlap, Precise away) {
    Precise normal = precise_scale(away, 1 / precise_length(away));
    if (!(precise_dot(normal, mover->motion) < -GRAZING * precise_length(mover->motion)) || !(fraction <= 1) ||
        !(overlap <= HELD_OVERLAP * mover->radius))
        return false;
    SphereCastHit hit = {(float)fraction, (float)overlap, precise_round(normal)};
    if (!cast_hit_precedes(hit, *mover->nearest))
        return false;
    *mover->nearest = hit;
    return true;
}

// When a point that starts at `offset`, outside a ball about zero, enters it; 2 if it never does.
static double time_to_enter(Precise offset, Precise motion, double radius) {
    double closing = -precise_dot(offset, motion), outside = precise_dot(offset, offset) - radius * radius;
    double discriminant = closing * closing - precise_dot(motion, motion) * outside;
    return closing > 0 && outside >= 0 && discriminant >= 0 ? outside / (closing + sqrt(discriminant)) : 2;
}

static bool cast_ball(const Mover *mover, Precise center, double radius) {
    Precise offset = precise_scale(center, -1);
    double distance = precise_length(offset);
    if (distance <= radius)
        return offer(mover, 0, radius - distance, offset);
    double time = time_to_enter(offset, mover->motion, radius);
    return offer(mover, time, 0, precise_add_scaled(offset, mover->motion, time));
}

bool sphere_cast_sphere(const SphereCast *cast, Vec3 center, float radius, SphereCastHit *nearest) {
    Mover mover = mover_of(cast, nearest);
    return cast_ball(&mover, offset_between(cast->origin, center), mover.radius + (double)radius);
}

bool sphere_cast_plane(const SphereCast *cast, Vec3 point, Vec3 unit_normal, SphereCastHit *nearest) {
    Mover mover = mover_of(cast, nearest);
    Precise normal = precise(unit_normal);
    double gap = precise_dot(normal, offset_between(point, cast->origin)) - mover.radius;
    return gap <= 0 ? offer(&mover, 0, -gap, normal)
                    : offer(&mover, gap / -precise_dot(normal, mover.motion), 0, normal);
}

static Precise edge_from(const Precise corners[3], int32_t i) {
    return precise_add_scaled(corners[(i + 1) % 3], corners[i], -1);
}

// The slack closes the cracks that rounding would leave between neighbours.
static bool is_over_face(const Precise corners[3], Precise normal, Precise point) {
    for (int32_t i = 0; i < 3; i++) {
        Precise edge = edge_from(corners, i);
        if (precise_dot(precise_cross(edge, precise_add_scaled(point, corners[i], -1)), normal) <
            -1e-9 * precise_dot(edge, edge))
            return false;
    }
    return true;
}

// The point of the three edges that is nearest to zero.
static Precise nearest_on_edges(const Precise corners[3]) {
    Precise nearest = corners[0];
    for (int32_t i = 0; i < 3; i++) {
        Precise edge = edge_from(corners, i);
        double along = -precise_dot(corners[i], edge) / precise_dot(edge, edge);
        Precise point = precise_add_scaled(corners[i], edge, along < 0 ? 0 : along > 1 ? 1 : along);
        nearest = precise_dot(point, point) < precise_dot(nearest, nearest) ? point : nearest;
    }
    return nearest;
}

static bool cast_edge(const Mover *mover, Precise start, Precise edge) {
    double squared = precise_dot(edge, edge), first = -precise_dot(start, edge) / squared,
           rate = precise_dot(mover->motion, edge) / squared;
    Precise offset = precise_scale(precise_add_scaled(start, edge, first), -1),
            across = precise_add_scaled(mover->motion, edge, -rate);
    double time = time_to_enter(offset, across, mover->radius), along = first + rate * time;
    return along >= 0 && along <= 1 && offer(mover, time, 0, precise_add_scaled(offset, across, time));
}

static bool cast_rim(const Mover *mover, const Precise corners[3]) {
    Precise nearest = nearest_on_edges(corners);
    if (precise_dot(nearest, nearest) <= mover->radius * mover->radius)
        return cast_ball(mover, nearest, mover->radius);
    bool hits = false;
    for (int32_t i = 0; i < 3; i++) {
        hits |= cast_edge(mover, corners[i], edge_from(corners, i));
        hits |= cast_ball(mover, corners[i], mover->radius);
    }
    return hits;
}

bool sphere_cast_triangle(const SphereCast *cast, const Vec3 corners[3], SphereCastHit *nearest) {
    Mover mover = mover_of(cast, nearest);
    const Precise at[3] = {offset_between(cast->origin, corners[0]), offset_between(cast->origin, corners[1]),
                           offset_between(cast->origin, corners[2])};
    Precise normal = precise_cross(edge_from(at, 0), edge_from(at, 1));
    if (!(precise_dot(normal, mover.motion) < 0))
        return false;
    normal = precise_scale(normal, 1 / precise_length(normal));
    double height = -precise_dot(normal, at[0]), gap = height - mover.radius;
    double time = gap > 0 ? gap / -precise_dot(normal, mover.motion) : 0;
    if (height < -mover.radius || (float)(time < 2 ? time : 2) > nearest->fraction)
        return false;
    if (is_over_face(at, normal, precise_scale(mover.motion, time)))
        return offer(&mover, time, gap > 0 ? 0 : -gap, normal);
    return mover.radius > 0 && cast_rim(&mover, at);
}
