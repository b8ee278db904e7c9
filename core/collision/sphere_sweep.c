#include "core/collision/sphere_sweep.h"

// A sphere sunk in by less than this share of its radius is still held by the surface, so that rounding or a slowly
// rising floor does not drop it through.
#define HELD_OVERLAP 0.125
// Motion that closes on a surface by less than this share of its length is along it.
#define GRAZING 1e-6

typedef struct {
    double x, y, z;
} Wide;

typedef struct {
    Wide motion; // from the origin, which everything else is measured from
    double radius;
    SweepHit *nearest;
} Mover;

static Wide wide_between(Vec3 from, Vec3 to) {
    return (Wide){(double)to.x - (double)from.x, (double)to.y - (double)from.y, (double)to.z - (double)from.z};
}

static Wide add_scaled(Wide a, Wide b, double factor) {
    return (Wide){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static Wide scaled(Wide a, double factor) {
    return (Wide){a.x * factor, a.y * factor, a.z * factor};
}

static double dot(Wide a, Wide b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Wide cross(Wide a, Wide b) {
    return (Wide){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Mover mover_of(const SphereSweep *sweep, SweepHit *nearest) {
    return (Mover){wide_between(VEC3_ZERO, sweep->displacement), (double)sweep->radius, nearest};
}

// Sooner, or as soon and deeper.
static bool sweep_hit_precedes(SweepHit hit, SweepHit other) {
    return hit.fraction < other.fraction || (hit.fraction == other.fraction && hit.overlap > other.overlap);
}

// `away` points from the surface to the sphere, and may have any length.
static bool offer(const Mover *mover, double fraction, double overlap, Wide away) {
    Wide normal = scaled(away, 1 / sqrt(dot(away, away)));
    if (!(dot(normal, mover->motion) < -GRAZING * sqrt(dot(mover->motion, mover->motion))) || !(fraction <= 1) ||
        !(overlap <= HELD_OVERLAP * mover->radius))
        return false;
    SweepHit hit = {(float)fraction, (float)overlap, {(float)normal.x, (float)normal.y, (float)normal.z}};
    if (!sweep_hit_precedes(hit, *mover->nearest))
        return false;
    *mover->nearest = hit;
    return true;
}

// When a point that starts at `offset`, outside a ball about zero, enters it; 2 if it never does.
static double time_to_enter(Wide offset, Wide motion, double radius) {
    double closing = -dot(offset, motion), outside = dot(offset, offset) - radius * radius;
    double discriminant = closing * closing - dot(motion, motion) * outside;
    return closing > 0 && outside >= 0 && discriminant >= 0 ? outside / (closing + sqrt(discriminant)) : 2;
}

static bool sweep_ball(const Mover *mover, Wide center, double radius) {
    Wide offset = scaled(center, -1);
    double distance = sqrt(dot(offset, offset));
    if (distance <= radius)
        return offer(mover, 0, radius - distance, offset);
    double time = time_to_enter(offset, mover->motion, radius);
    return offer(mover, time, 0, add_scaled(offset, mover->motion, time));
}

bool sphere_sweep_sphere(const SphereSweep *sweep, Vec3 center, float radius, SweepHit *nearest) {
    Mover mover = mover_of(sweep, nearest);
    return sweep_ball(&mover, wide_between(sweep->origin, center), mover.radius + (double)radius);
}

bool sphere_sweep_plane(const SphereSweep *sweep, Vec3 point, Vec3 unit_normal, SweepHit *nearest) {
    Mover mover = mover_of(sweep, nearest);
    Wide normal = wide_between(VEC3_ZERO, unit_normal);
    double gap = dot(normal, wide_between(point, sweep->origin)) - mover.radius;
    return gap <= 0 ? offer(&mover, 0, -gap, normal) : offer(&mover, gap / -dot(normal, mover.motion), 0, normal);
}

static Wide edge_from(const Wide corners[3], int32_t i) {
    return add_scaled(corners[(i + 1) % 3], corners[i], -1);
}

// The slack closes the cracks that rounding would leave between neighbours.
static bool is_over_face(const Wide corners[3], Wide normal, Wide point) {
    for (int32_t i = 0; i < 3; i++) {
        Wide edge = edge_from(corners, i);
        if (dot(cross(edge, add_scaled(point, corners[i], -1)), normal) < -1e-9 * dot(edge, edge))
            return false;
    }
    return true;
}

// The point of the three edges that is nearest to zero.
static Wide nearest_on_edges(const Wide corners[3]) {
    Wide nearest = corners[0];
    for (int32_t i = 0; i < 3; i++) {
        Wide edge = edge_from(corners, i);
        double along = -dot(corners[i], edge) / dot(edge, edge);
        Wide point = add_scaled(corners[i], edge, along < 0 ? 0 : along > 1 ? 1 : along);
        nearest = dot(point, point) < dot(nearest, nearest) ? point : nearest;
    }
    return nearest;
}

static bool sweep_edge(const Mover *mover, Wide start, Wide edge) {
    double squared = dot(edge, edge), first = -dot(start, edge) / squared, rate = dot(mover->motion, edge) / squared;
    Wide offset = scaled(add_scaled(start, edge, first), -1), across = add_scaled(mover->motion, edge, -rate);
    double time = time_to_enter(offset, across, mover->radius), along = first + rate * time;
    return along >= 0 && along <= 1 && offer(mover, time, 0, add_scaled(offset, across, time));
}

static bool sweep_rim(const Mover *mover, const Wide corners[3]) {
    Wide nearest = nearest_on_edges(corners);
    if (dot(nearest, nearest) <= mover->radius * mover->radius)
        return sweep_ball(mover, nearest, mover->radius);
    bool hits = false;
    for (int32_t i = 0; i < 3; i++) {
        hits |= sweep_edge(mover, corners[i], edge_from(corners, i));
        hits |= sweep_ball(mover, corners[i], mover->radius);
    }
    return hits;
}

bool sphere_sweep_triangle(const SphereSweep *sweep, const Vec3 corners[3], SweepHit *nearest) {
    Mover mover = mover_of(sweep, nearest);
    const Wide at[3] = {wide_between(sweep->origin, corners[0]), wide_between(sweep->origin, corners[1]),
                        wide_between(sweep->origin, corners[2])};
    Wide normal = cross(edge_from(at, 0), edge_from(at, 1));
    if (!(dot(normal, mover.motion) < 0))
        return false;
    normal = scaled(normal, 1 / sqrt(dot(normal, normal)));
    double height = -dot(normal, at[0]), gap = height - mover.radius;
    double time = gap > 0 ? gap / -dot(normal, mover.motion) : 0;
    if (height < -mover.radius || (float)(time < 2 ? time : 2) > nearest->fraction)
        return false;
    if (is_over_face(at, normal, scaled(mover.motion, time)))
        return offer(&mover, time, gap > 0 ? 0 : -gap, normal);
    return mover.radius > 0 && sweep_rim(&mover, at);
}
