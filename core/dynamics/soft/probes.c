// Measures a soft's particles, links and faces against the convex pieces of a shape. In 3D, particles go eight at a time:
// they share one walk of a mesh's tree, and each piece is measured against them all in lanes.
#include "core/collision/planar/piece.h"
#include "core/collision/shapes/pieces.h"
#include "core/dynamics/soft/meeting.h"
#include "core/dynamics/soft/nearest.h"

// A link or face whose contact is this near to a corner, as a weight, leaves it to the particle.
#define CORNER_WEIGHT 0.95f

// A particle, link or face in the shape's space.
typedef struct {
    Meeting *meeting;
    int32_t points[3], count;
    Vec3 corners[3];
    Vec3 travel; // in the step, as the shape sees it
    float limit; // the gap beyond which nothing matters
    Bounds box;  // round all that it may meet
} Probe;

typedef struct {
    const Convex *solid;
    const Piece *flat;
} Obstacle;

static bool measure_flat(const Piece *piece, const Probe *probe, const Vec3 corners[3], Gap *gap) {
    Piece own;
    piece_of_disc(&own, vec2_from_vec3(corners[0]), probe->meeting->soft->radius);
    if (probe->count == 2) {
        own.count = 2;
        own.points[1] = vec2_from_vec3(corners[1]);
        own.normals[0] = vec2_outward(vec2_normalize(vec2_sub(own.points[1], own.points[0])));
        own.normals[1] = vec2_negate(own.normals[0]);
    }
    PieceGap flat = pieces_gap(piece, &own);
    *gap = (Gap){vec2_to_vec3(flat.normal), flat.gap, vec2_to_vec3(flat.point_a)};
    return !piece_ignores(piece, &own) && (!piece->hidden || piece_shows_normal(piece, flat.normal));
}

// From the obstacle to the probe, once that has moved by `shift`. False if that is no side of the whole shape.
static bool measure(Obstacle obstacle, const Probe *probe, Vec3 shift, Gap *gap) {
    float radius = probe->meeting->soft->radius;
    const Vec3 corners[] = {vec3_add(probe->corners[0], shift), vec3_add(probe->corners[1], shift),
                            vec3_add(probe->corners[2], shift)};
    if (obstacle.flat)
        return measure_flat(obstacle.flat, probe, corners, gap);
    Convex own = {CONVEX_POINT, radius, radius, MATRIX_POSE_IDENTITY, .half_height = 0};
    own.place.origin = vec3_lerp(corners[0], corners[1], 0.5f);
    if (probe->count == 2) {
        Vec3 along = vec3_normalize(vec3_sub(corners[1], corners[0])), across = vec3_perpendicular(along);
        own.kind = CONVEX_SEGMENT;
        own.half_height = vec3_distance(corners[0], corners[1]) / 2;
        own.place.axes = (Mat3){across, along, vec3_cross(across, along)};
    } else if (probe->count == 3) {
        own = convex_of_triangle(corners);
    }
    *gap = gap_between(obstacle.solid, &own, VEC3_ZERO, probe->limit + radius);
    gap->separation -= probe->count == 3 ? radius : 0;
    return true;
}

static void note_gap(const Meeting *meeting, int32_t point, Vec3 normal, float gap) {
    GapGroup *group = &meeting->work->gaps.items[point / SOFT_GROUP];
    if (gap < group->gap[point % SOFT_GROUP]) {
        group->gap[point % SOFT_GROUP] = gap;
        group_set_vector(&group->normal, point % SOFT_GROUP, normal);
    }
}

static Vec3 weights_at(const Probe *probe, Vec3 point) {
    if (probe->count == 3)
        return nearest_weights(point, probe->corners);
    float along = nearest_along(point, probe->corners[0], probe->corners[1]);
    return vec3(1 - along, along, 0);
}

static void meet_at_gap(const Probe *probe, Obstacle obstacle, Gap gap) {
    Meeting *meeting = probe->meeting;
    if (!(gap.separation <= probe->limit))
        return;
    if (probe->count == 1)
        note_gap(meeting, probe->points[0], mat3_apply(meeting->place.axes, gap.normal), gap.separation);
    float approach = -vec3_dot(gap.normal, probe->travel), distance = gap.separation;
    if (gap.separation > meeting->margin + max_float(approach, 0))
        return;
    // The plane that is nearest now would stop a fast particle that only passes by. The one where it arrives does not.
    Vec3 shift = VEC3_ZERO;
    if (gap.separation > meeting->soft->radius && approach > gap.separation) {
        Vec3 arrival = vec3_scale(probe->travel, gap.separation / approach);
        Gap later;
        if (measure(obstacle, probe, arrival, &later) && later.separation >= vec3_dot(later.normal, arrival)) {
            gap = later;
            shift = arrival;
        }
    }
    Vec3 weights = weights_at(probe, vec3_sub(gap.point, shift));
    ShapeContact contact = {{probe->points[0], probe->points[1], probe->points[2]},
                            weights,
                            mat3_apply(meeting->place.axes, gap.normal),
                            matrix_pose_apply(&meeting->place, gap.point),
                            vec3_dot(gap.normal, vec3_sub(weighted_point(probe->corners, weights), gap.point)) -
                                contact_radius(meeting->soft, probe->count > 1),
                            meeting->shape_id,
                            0};
    if (lets_through(meeting, contact.normal, contact.gap) || !(fabsf(vec3_length_squared(gap.normal) - 1) < 0.01f))
        return;
    if (probe->count == 1)
        keep_for_point(meeting, &contact, distance);
    else if (vec3_greatest(weights) < CORNER_WEIGHT)
        meeting->has_room &= ARRAY_PUSH(&meeting->work->contacts, contact);
}

static void meet_obstacle(const Probe *probe, Obstacle obstacle) {
    Gap gap;
    if (measure(obstacle, probe, VEC3_ZERO, &gap))
        meet_at_gap(probe, obstacle, gap);
}

static bool meet_solid(void *context, const Convex *piece, int32_t index) {
    (void)index;
    meet_obstacle(context, (Obstacle){.solid = piece});
    return true;
}

static void meet_flat_pieces(const Probe *probe) {
    const Shape *geometry = &probe->meeting->shape->geometry;
    PieceWalk walk;
    piece_walk_begin(&walk, geometry, probe->box);
    for (int32_t index; (index = piece_walk_next(&walk)) != TREE_NONE;) {
        Piece piece;
        piece_of_shape(&piece, geometry, index, POSE2_IDENTITY);
        meet_obstacle(probe, (Obstacle){.flat = &piece});
    }
}

static Probe probe_of(Meeting *meeting, const int32_t points[3], float beyond) {
    Probe probe = {meeting,
                   {points[0], points[1], points[2]},
                   .count = 1 + (points[1] != NO_ID) + (points[2] != NO_ID),
                   .box = BOUNDS_EMPTY};
    for (int32_t i = 0; i < probe.count; i++) {
        Vec3 at = meeting->arrays.points[points[i]].at;
        probe.corners[2] = probe.corners[max_int(i, 1)] = probe.corners[i] = matrix_pose_unapply(&meeting->place, at);
        probe.box = bounds_include(probe.box, probe.corners[i]);
        probe.travel = vec3_add(probe.travel, travel_against(meeting, at, meeting->arrays.velocities[points[i]].at));
    }
    probe.travel = mat3_apply_transposed(meeting->place.axes, vec3_scale(probe.travel, 1 / (float)probe.count));
    probe.limit = meeting->margin + beyond + vec3_length(probe.travel);
    Bounds later = {vec3_add(probe.box.min, probe.travel), vec3_add(probe.box.max, probe.travel)};
    probe.box = bounds_inflate(bounds_union(probe.box, later), meeting->margin + beyond + meeting->soft->radius);
    return probe;
}

void meet_element(Meeting *meeting, const int32_t points[3]) {
    Probe probe = probe_of(meeting, points, 0);
    if (meeting->world->planar)
        meet_flat_pieces(&probe);
    else
        pieces_visit_box(&meeting->shape->geometry, probe.box, meet_solid, &probe);
}

typedef struct {
    Probe probes[SOFT_GROUP];
    ProbeGroup group;
    int32_t count;
    Bounds box;
    float width; // the sum of their own boxes'. Particles that are more scattered would share no pieces
} ProbeBatch;

static bool meet_in_lanes(void *context, const Convex *piece, int32_t index) {
    (void)index;
    ProbeBatch *batch = context;
    const Meeting *meeting = batch->probes[0].meeting;
    const ProbeGroup *group = &batch->group;
    Obstacle obstacle = {.solid = piece};
    uint32_t near = SIMD_CHOOSE(meeting->world->host.simd, soft_piece_kernels)->measure(piece, &batch->group);
    for (near &= (1U << batch->count) - 1; near; near &= near - 1) {
        int32_t place = __builtin_ctz(near);
        if (group->distance[place] == 0)
            meet_obstacle(&batch->probes[place], obstacle);
        else
            meet_at_gap(&batch->probes[place], obstacle,
                        (Gap){group_vector(&group->normal, place), group->distance[place] - meeting->soft->radius,
                              group_vector(&group->nearest, place)});
    }
    return true;
}

static void finish_batch(ProbeBatch *batch) {
    if (batch->count == 0)
        return;
    const Meeting *meeting = batch->probes[0].meeting;
    for (int32_t place = 0; place < SOFT_GROUP; place++) {
        const Probe *probe = &batch->probes[min_int(place, batch->count - 1)];
        group_set_vector(&batch->group.at, place, probe->corners[0]);
        batch->group.reach[place] = probe->limit + meeting->soft->radius;
    }
    batch->group.least_distance = 0.01f * meeting->soft->radius;
    pieces_visit_box(&meeting->shape->geometry, batch->box, meet_in_lanes, batch);
    batch->count = 0;
}

static void add_to_batch(ProbeBatch *batch, const Probe *probe) {
    float width = vec3_greatest(bounds_size(probe->box));
    if (batch->count == SOFT_GROUP ||
        vec3_greatest(bounds_size(bounds_union(batch->box, probe->box))) > batch->width + width)
        finish_batch(batch);
    batch->box = batch->count > 0 ? bounds_union(batch->box, probe->box) : probe->box;
    batch->width = batch->count > 0 ? batch->width + width : width;
    batch->probes[batch->count++] = *probe;
}

void meet_points(Meeting *meeting, const int32_t *points, int32_t count, float beyond) {
    ProbeBatch batch = {.count = 0};
    for (int32_t i = 0; i < count; i++) {
        Probe probe = probe_of(meeting, (int32_t[]){points[i], NO_ID, NO_ID}, beyond);
        if (meeting->world->planar)
            meet_flat_pieces(&probe);
        else
            add_to_batch(&batch, &probe);
    }
    finish_batch(&batch);
}
