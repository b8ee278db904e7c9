// Times of impact, by bilateral advancement (Catto, "Continuous Collision", GDC 2013): find the axis between two
// pieces, find when the gap along that axis closes, move there, and look again. All is in the target's moving space.
#include "core/collision/contact/gap.h"
#include "core/collision/planar/planar.h"
#include "core/collision/query/query.h"
#include "core/collision/shapes/mesh.h"
#include "core/collision/shapes/pieces.h"
#include "core/collision/shapes/sieve.h"

enum { MAX_ADVANCES = 40, MAX_ROOT_STEPS = 30 };

// The most that the pair turns in one advance, in radians; a corner could swing in and out again during more.
#define TURN_LIMIT 0.4f

typedef struct {
    const Sweep *target_sweep, *mover_sweep;
    MatrixPose start, end; // the mover's at fraction 0 and at `end_fraction`
    float end_fraction;
    float window; // the fraction in which the pair turns by TURN_LIMIT
    Convex mover;
    Convex first, last; // the same at `start` and at `end`
    Vec3 first_center;
    Convex latest; // the same at `latest_fraction`, which follows the hit
    float latest_fraction;
    float bulge; // the most that a point of the target strays from a straight line, as the mover sees it
    Sieve sieve;
    Convex core; // the mover's centre alone, which stands in for it if `is_core`
    bool is_core;
    bool is_one_sided, is_found;
    float highest_step; // see shapes_look_ahead
    bool holds_sunk;    // a mover that starts deep in a piece may sink only a little farther
    bool stays_clear;   // of every triangle so far
    float clear_height; // above a triangle's plane at both ends, for that to be so in between
    CastHit hit;
} ImpactSearch;

static MatrixPose matrix_pose_at(const ImpactSearch *impact, float fraction) {
    return matrix_pose_between(sweep_pose(impact->target_sweep, fraction), sweep_pose(impact->mover_sweep, fraction));
}

static const Convex *mover_at(ImpactSearch *impact, float fraction) {
    impact->mover.place = fraction == 0                      ? impact->start
                          : fraction == impact->end_fraction ? impact->end
                                                             : matrix_pose_at(impact, fraction);
    if (!impact->is_core)
        return &impact->mover;
    impact->core.place.origin = convex_center(&impact->mover);
    return &impact->core;
}

static float gap_at(ImpactSearch *impact, const Convex *piece, Vec3 normal, float fraction) {
    return convex_gap_along(piece, mover_at(impact, fraction), normal);
}

// When the gap along a normal falls to `level`; `until` if it stays above.
static float find_crossing(ImpactSearch *impact, const Convex *piece, Gap gap, float from, float until, float level,
                           float tolerance) {
    Vec3 down = vec3_negate(gap.normal);
    // The far end of a long edge magnifies the rounding in the normal, and could seem to leave no room to advance.
    float surface = convex_reach(piece, gap.normal);
    float nearest = -convex_reach(mover_at(impact, from), down) - gap.separation;
    surface = surface > nearest + 0.25f * tolerance ? nearest : surface;
    float above = gap.separation - level, below = -convex_reach(mover_at(impact, until), down) - surface - level;
    if (below > -tolerance)
        return until;
    for (int32_t i = 0; i < MAX_ROOT_STEPS; i++) {
        float middle = from + (until - from) * (i % 2 == 0 ? above / (above - below) : 0.5f);
        float height = -convex_reach(mover_at(impact, middle), down) - surface - level;
        if (fabsf(height) < 0.5f * tolerance)
            return middle;
        *(height > 0 ? &from : &until) = middle;
        *(height > 0 ? &above : &below) = height;
    }
    return until;
}

static bool is_shallow(float now, float at_end, float size) {
    return now > -0.5f * size && at_end >= -0.5f * size &&
           at_end > min_float(now, 0) - min_float(0.25f * size, COLLISION_MARGIN);
}

static bool stays_shallow(ImpactSearch *impact, const Convex *piece, Vec3 normal, float fraction, float size) {
    float at_end = gap_at(impact, piece, normal, impact->end_fraction);
    return at_end >= -0.5f * size && is_shallow(gap_at(impact, piece, normal, fraction), at_end, size);
}

// Whether the rest of the sweep takes the mover hardly any deeper, along the normal or under one of the piece's faces.
static bool only_grazes(ImpactSearch *impact, const Convex *piece, Vec3 normal, float fraction, float size) {
    for (int32_t i = 0; i < convex_face_count(piece); i++)
        if (stays_shallow(impact, piece, convex_face(piece, i).normal, fraction, size) &&
            gap_at(impact, piece, convex_face(piece, i).normal, fraction) > -impact->highest_step)
            return true;
    return stays_shallow(impact, piece, normal, fraction, size);
}

// Most triangles near the path are passed by without the mover's ever sinking below their plane.
static uint32_t passed_triangles(ImpactSearch *impact, const TriangleQuad *quad, uint32_t lanes) {
    QuadVector front = triangle_quad_normals(quad), corner = quad->corners[0];
    QuadMask is_ahead = quad_vector_dot(quad_vector_sub(quad_vector_splat(impact->first_center), corner), front) >= 0;
    uint32_t passed = impact->is_one_sided ? quad_bits(~is_ahead) : 0;
    if (impact->window < impact->end_fraction) {
        impact->stays_clear = false;
        return passed;
    }
    QuadVector down = quad_vector_negate_where(is_ahead, front);
    Quad now = quad_vector_dot(quad_vector_sub(corner, quad_vector_splat(impact->first.place.origin)), down) -
               convex_quad_reach(&impact->first, &down);
    Quad at_end = quad_vector_dot(quad_vector_sub(corner, quad_vector_splat(impact->last.place.origin)), down) -
                  convex_quad_reach(&impact->last, &down);
    impact->stays_clear &= (lanes & (passed | ~quad_bits(quad_min(now, at_end) > impact->clear_height))) == 0;
    float size = impact->mover.inner_radius; // as is_shallow
    return passed | quad_bits((now > -0.5f * size) & (at_end >= -0.5f * size) &
                              (at_end > quad_min(now, quad_splat(0)) - min_float(0.25f * size, COLLISION_MARGIN)));
}

// The face of a hull that a point is highest above.
static Vec3 normal_towards(const Hull *hull, Vec3 point) {
    const HalfSpace *best = hull->planes;
    float highest = -FLT_MAX;
    for (const HalfSpace *plane = hull->planes; plane < hull->planes + hull->face_count; plane++) {
        float height = half_space_height(*plane, point);
        best = height > highest ? plane : best;
        highest = max_float(height, highest);
    }
    return best->normal;
}

// A triangle's own plane says little about a box that is far wider. But most stay outside one of its faces until the hit.
static bool stays_outside_face(ImpactSearch *impact, const Convex *triangle, float near) {
    Vec3 place = matrix_pose_unapply(&impact->first.place, convex_center(triangle));
    int32_t axis = vec3_greatest_axis(vec3_sub(vec3_abs(place), impact->first.half_size));
    Vec3 inward = vec3_scale(vec3(axis == 0, axis == 1, axis == 2), vec3_component(place, axis) > 0 ? -1 : 1);
    if (!(convex_gap_along(triangle, &impact->first, mat3_apply(impact->first.place.axes, inward)) >
          near + impact->bulge))
        return false;
    if (impact->latest_fraction != impact->hit.fraction) {
        impact->latest_fraction = impact->hit.fraction;
        impact->latest = *mover_at(impact, impact->hit.fraction);
    }
    return convex_gap_along(triangle, &impact->latest, mat3_apply(impact->latest.place.axes, inward)) >
           near + impact->bulge;
}

// Most pairs that are cast at each other miss, and an axis that is quick to find usually shows it. Pieces are `near` at
// that gap, and may then sink further.
static bool plainly_misses(ImpactSearch *impact, const Convex *piece, float near) {
    if (impact->window < impact->end_fraction)
        return false;
    if (piece->kind == CONVEX_HULL) {
        Vec3 normal = normal_towards(piece->hull, impact->first_center);
        return convex_gap_along(piece, &impact->first, normal) > near &&
               convex_gap_along(piece, &impact->last, normal) > near;
    }
    if (piece->kind == CONVEX_TRIANGLE && impact->first.kind == CONVEX_BOX)
        return stays_outside_face(impact, piece, near);
    if (piece->kind != CONVEX_BOX || impact->first.kind != CONVEX_BOX)
        return false;
    Gap gap = boxes_gap(piece, &impact->first);
    float size = impact->first.inner_radius, at_end = convex_gap_along(piece, &impact->last, gap.normal);
    return gap.separation > near ? at_end > near : gap.separation > -0.25f * size && at_end > -0.5f * size;
}

// Advances until the gap is down to `level`, and makes that the hit. A graze goes on, until it is half as deep as `size`.
static bool advance(ImpactSearch *impact, const Convex *piece, Gap gap, float level, float tolerance) {
    float fraction = 0, size = impact->mover.inner_radius;
    for (int32_t i = 0; i < MAX_ADVANCES; i++) {
        if (gap.separation <= level + tolerance) {
            if (level < 0 || impact->is_core || !only_grazes(impact, piece, gap.normal, fraction, size))
                break;
            level = -0.5f * size;
        }
        float until = min_float(fraction + impact->window, impact->hit.fraction);
        fraction = find_crossing(impact, piece, gap, fraction, until, level, tolerance);
        if (fraction >= impact->hit.fraction)
            return false;
        gap = gap_between(piece, mover_at(impact, fraction), gap.normal, FLT_MAX);
    }
    if (fraction > 0)
        impact->hit = (CastHit){fraction, gap.point, gap.normal, 0};
    return fraction > 0;
}

static bool sweep_core(ImpactSearch *impact, const Convex *piece) {
    float size = impact->mover.inner_radius;
    impact->is_core = true;
    Gap gap = gap_between(piece, mover_at(impact, 0), VEC3_ZERO, FLT_MAX);
    return gap.separation > 0 && advance(impact, piece, gap, min_float(0.5f * size, 0.9f * gap.separation),
                                         0.02f * min_float(size, gap.separation));
}

static bool sweep_piece(ImpactSearch *impact, const Convex *piece) {
    float size = impact->mover.inner_radius, slop = graze_depth(size), tolerance = 0.25f * slop;
    impact->is_core = false;
    if (plainly_misses(impact, piece, slop + tolerance))
        return false;
    Gap gap = gap_between(piece, mover_at(impact, 0), VEC3_ZERO, FLT_MAX);
    if (gap.separation > -0.25f * size)
        return advance(impact, piece, gap, gap.separation > slop + tolerance ? slop : -0.5f * size, tolerance);
    // A mover that is already deep may turn and slide, but its centre never reaches the surface. That alone would let a
    // needle swing its other end through a wall.
    bool sinks = impact->holds_sunk && advance(impact, piece, gap, gap.separation - 0.5f * size, tolerance);
    return sweep_core(impact, piece) || sinks;
}

static bool sweep_at_piece(void *context, const Convex *piece, int32_t index) {
    ImpactSearch *impact = context;
    if (sweep_piece(impact, piece)) {
        impact->hit.part = index;
        impact->is_found = true;
    }
    return true;
}

static bool sweep_at_triangles(void *context, const ListedTriangle *triangles, int32_t count) {
    ImpactSearch *impact = context;
    for (int32_t first = 0; first < count; first += 4) {
        TriangleQuad quad;
        QuadMask outside[3];
        triangle_quad_load(&quad, triangles + first, count - first);
        uint32_t bits = sieve_triangles(&impact->sieve, &quad, outside);
        for (bits &= bits != 0 ? ~passed_triangles(impact, &quad, bits) : 0; bits != 0; bits &= bits - 1) {
            const ListedTriangle *listed = &triangles[first + __builtin_ctz(bits)];
            Vec3 corners[3];
            listed_triangle_corners(listed, corners);
            Convex triangle = convex_of_triangle(corners);
            float before = impact->hit.fraction;
            sweep_at_piece(impact, &triangle, listed->index);
            if (impact->hit.fraction < before)
                sieve_stretch(&impact->sieve, impact->hit.fraction);
        }
    }
    return true;
}

// At least the angle that a sweep turns through.
static float turn_of(const Sweep *sweep) {
    return PI_FLOAT * vec3_length(quat_vector(quat_mul(sweep->to.rotation, quat_conjugate(sweep->from.rotation))));
}

// From a piece's centre to the farthest point that turning can move.
static float turning_reach(const Shape *mover, const Convex *piece, Bounds bounds, Vec3 center) {
    if (mover->kind == SHAPE_PARTS)
        return vec3_length(vec3_max(vec3_sub(bounds.max, center), vec3_sub(center, bounds.min)));
    return shape_extents(mover, matrix_pose_unapply(&piece->place, center)).outer - piece->rounding;
}

// The piece's centre keeps near a line, which turning bends by at most `bend`, and the piece turns about its centre.
static void sweep_along_path(ImpactSearch *impact, const Shape *target, const Shape *mover, float turn, float bend) {
    Vec3 from = impact->first_center;
    Vec3 path = vec3_scale(vec3_sub(convex_center(&impact->last), from), 1 / impact->end_fraction);
    Bounds box = convex_bounds(&impact->first);
    float reach = turning_reach(mover, &impact->first, box, from),
          margin = bend + (impact->stays_clear ? COLLISION_MARGIN : 2 * COLLISION_SLOP);
    Bounds ball = bounds_inflate((Bounds){from, from}, reach + impact->first.rounding);
    box = bounds_inflate(box, min_float(turn, 2) * reach);
    box = bounds_inflate(bounds_shared(box, ball), margin);
    if (!shape_has_mesh(target->kind)) {
        pieces_visit_path(target, box, path, &impact->hit.fraction, sweep_at_piece, impact);
        return;
    }
    impact->latest_fraction = -1;
    impact->bulge = bend + turn * (reach * turn / 8 + vec3_length(path) / 4);
    impact->clear_height = margin + reach * turn * turn / 8;
    sieve_around(&impact->sieve, &impact->first, box, margin, path, turn * reach);
    sieve_stretch(&impact->sieve, impact->hit.fraction);
    mesh_list_path(target->mesh, box, path, &impact->sieve, &impact->hit.fraction, sweep_at_triangles, impact);
}

// `stays_clear` is NULL unless it looks ahead.
static bool sweep_solid(const Shape *target, const Sweep *target_sweep, const Shape *mover, const Sweep *mover_sweep,
                        float max_fraction, float highest_step, CastHit *hit, bool *stays_clear) {
    Vec3 center = pose_unapply(mover_sweep->shape, VEC3_ZERO);
    bool turns_in_place = mover->kind == SHAPE_SPHERE && vec3_equal(center, VEC3_ZERO);
    float target_turn = turn_of(target_sweep), turn = target_turn + (turns_in_place ? 0 : turn_of(mover_sweep));
    ImpactSearch impact; // not cleared, which would take longer than many a search
    impact.target_sweep = target_sweep;
    impact.mover_sweep = mover_sweep;
    impact.end_fraction = max_fraction;
    impact.window = TURN_LIMIT / max_float(turn, 1e-3f);
    impact.is_one_sided = target->kind == SHAPE_HEIGHTFIELD;
    impact.is_found = false;
    impact.stays_clear = stays_clear && shape_has_mesh(target->kind);
    // A ball has no ends. Nor need a sunk pair look ahead unless it turns too far in a step for its points to follow.

    impact.holds_sunk = mover->kind != SHAPE_SPHERE && (!stays_clear || turn > 2 * TURN_LIMIT);
    impact.highest_step = highest_step;
    impact.hit = (CastHit){.fraction = max_fraction};
    impact.start = matrix_pose_at(&impact, 0);
    impact.end = matrix_pose_at(&impact, max_fraction);

    // The target's turning bends the path of the mover's centre of mass, and each piece goes round that on an arc.
    Vec3 from = matrix_pose_apply(&impact.start, center);
    float travel = vec3_distance(matrix_pose_apply(&impact.end, center), from) / max_fraction;
    float bend = target_turn * (vec3_distance(target_sweep->from.position, mover_sweep->from.position) + travel);
    for (int32_t i = 0; i < solid_piece_count(mover); i++) {
        impact.mover = impact.first = impact.last = solid_piece(mover, i, impact.start);
        impact.last.place = impact.end;
        impact.first_center = convex_center(&impact.first);
        impact.core = (Convex){CONVEX_POINT, 0, impact.mover.inner_radius, MATRIX_POSE_IDENTITY, .half_height = 0};
        float bow = vec3_distance(impact.first_center, from) * min_float(turn * turn / 4, 2);
        sweep_along_path(&impact, target, mover, turn, bend + bow);
    }
    if (stays_clear)
        *stays_clear = impact.stays_clear;
    if (!impact.is_found)
        return false;
    Pose pose = sweep_pose(target_sweep, impact.hit.fraction);
    *hit = (CastHit){impact.hit.fraction, pose_apply(pose, impact.hit.point),
                     quat_rotate(pose.rotation, impact.hit.normal), impact.hit.part};
    return true;
}

bool shapes_time_of_impact(const Shape *target, const Sweep *target_sweep, const Shape *mover, const Sweep *mover_sweep,
                           float max_fraction, CastHit *hit) {
    if (max_fraction <= 0 || (shape_is_static_only(target->kind) && shape_is_static_only(mover->kind)))
        return false;
    if (shape_is_planar(target->kind))
        return planar_time_of_impact(target, target_sweep, mover, mover_sweep, max_fraction, FLT_MAX, hit);
    if (!shape_is_static_only(mover->kind))
        return sweep_solid(target, target_sweep, mover, mover_sweep, max_fraction, FLT_MAX, hit, NULL);
    if (!sweep_solid(mover, mover_sweep, target, target_sweep, max_fraction, FLT_MAX, hit, NULL))
        return false;
    hit->normal = vec3_negate(hit->normal);
    hit->part = 0;
    return true;
}

bool shapes_look_ahead(const Shape *target, const Sweep *target_sweep, const Shape *mover, const Sweep *mover_sweep,
                       float highest_step, CastHit *hit, bool *stays_clear) {
    *stays_clear = false;
    if (shape_is_static_only(mover->kind))
        return shapes_time_of_impact(target, target_sweep, mover, mover_sweep, 1, hit);
    return shape_is_planar(target->kind)
               ? planar_time_of_impact(target, target_sweep, mover, mover_sweep, 1, highest_step, hit)
               : sweep_solid(target, target_sweep, mover, mover_sweep, 1, highest_step, hit, stays_clear);
}
