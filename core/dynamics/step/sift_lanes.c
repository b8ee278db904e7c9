// Finds the pairs that need no new manifolds, which is most of them, before any is looked at by itself.
#include "core/dynamics/rounded_box.h"
#include "core/dynamics/step/ahead.h"
#include "core/dynamics/step/kernels.h"

// A closing along a normal may round to more than the whole of it, by less than this factor.
#define ROUNDING_ALLOWANCE 1.001f

_Static_assert(offsetof(Contact, clearance) == offsetof(Contact, friction) + 3 * sizeof(float),
               "these are gathered together");

// These two work as the narrow phase's own tests do, but take every body for one shape, so they never give less.
LANES_INLINE Lanes turning_drift(const void *const contacts[LANE_COUNT], size_t side, const BodyLanes *bodies,
                                 Lanes radius) {
    WideQuat now = BODIES_GATHER(bodies, pose.rotation),
             then = lanes_gather(contacts, offsetof(Contact, rotations) + side * sizeof(Quat));
    WideQuat change = {now.x - then.x, now.y - then.y, now.z - then.z, now.w - then.w};
    return 2.0f * lanes_sqrt(wide_quat_dot(change, change)) * radius;
}

LANES_INLINE Lanes closing_of(const Workspace *workspace, const void *const contacts[LANE_COUNT]) {
    const void *headings[2][LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        for (int32_t side = 0; side < 2; side++)
            headings[side][lane] = heading_of(workspace, ((const Contact *)contacts[lane])->ends[side].body);
    LaneQuad a = lanes_gather(headings[0], offsetof(Heading, travel)),
             b = lanes_gather(headings[1], offsetof(Heading, travel));
    return wide_length(wide_sub(wide_from_quad(a), wide_from_quad(b))) + a.w + b.w;
}

LANES_INLINE uint32_t sift_batch(const World *world, const int32_t *ids, int32_t count) {
    const Workspace *workspace = world->host.workspace;
    const void *contacts[LANE_COUNT];
    BodyLanes a, b;
    uint32_t eventful = 0, touching = 0, on_scenery = 0;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        const Contact *contact = contacts[lane] = world_contact(world, ids[min_int(lane, count - 1)]);
        const Body *first = a.of[lane] = world_body(world, contact->ends[0].body);
        const Body *second = b.of[lane] = world_body(world, contact->ends[1].body);
        uint32_t may_disturb = (uint32_t)contact->has_conveyor | (contact->type_a == BODY_KINEMATIC) |
                               ((uint32_t)(contact->type_a == BODY_DYNAMIC) & (first->awake != second->awake));
        eventful |= (contact->stale | (may_disturb & (contact->patch_count > 0))) << lane;
        touching |= (uint32_t)contact->touching << lane;
        on_scenery |= (uint32_t)(contact->type_a != BODY_DYNAMIC) << lane;
    }
    LaneQuad offset = lanes_gather(contacts, offsetof(Contact, center_offset)),
             surface = lanes_gather(contacts, offsetof(Contact, friction));
    LaneQuad center_a = BODIES_GATHER(&a, center), center_b = BODIES_GATHER(&b, center);
    Lanes limit = offset.w, restitution = surface.y, clearance = surface.w;
    Lanes drift =
        wide_length(wide_sub(wide_sub(wide_from_quad(center_b), wide_from_quad(center_a)), wide_from_quad(offset))) +
        turning_drift(contacts, 0, &a, center_a.w) + turning_drift(contacts, 1, &b, center_b.w);
    LaneMask keeps = lanes_less(drift, limit + clearance);
    LaneMask is_live = lanes_greater(restitution, LANES_ZERO) & ~mask_from_bits(touching);
    if (workspace->fast_bodies.count > 0 || mask_any(is_live) || on_scenery & ~touching) {
        Lanes closing = closing_of(workspace, contacts), slow = AHEAD_DRIFTS * limit;
        slow =
            lanes_select(mask_from_bits(on_scenery & ~touching), lanes_min(lanes_splat(SCENERY_CLOSING), slow), slow);
        slow =
            lanes_select(is_live, lanes_min(lanes_splat(0.5f * BOUNCE_LEAST_SPEED * workspace->seconds), slow), slow);
        keeps &= lanes_less(drift + closing, clearance) | lanes_less(closing * ROUNDING_ALLOWANCE, slow);
    }
    return eventful | mask_to_bits(~keeps);
}

static uint32_t sift_contacts(const World *world, const int32_t *contacts, int32_t count) {
    uint32_t left = 0;
    for (int32_t i = 0; i < count; i += LANE_COUNT)
        left |= sift_batch(world, contacts + i, count - i) << i;
    return lot_bits(left, count);
}

// One side of a pair: its shape's pose from B's centre of mass, and how its body will move.
typedef struct {
    WidePose pose;
    LaneQuad box;
    WideVec3 travel, turn;
    Lanes turn_radius, horizon;
} Side;

LANES_INLINE Side gather_side(const World *world, const Contact *const contacts[LANE_COUNT], int32_t side,
                              WideVec3 origin) {
    BodyLanes bodies;
    const void *shapes[LANE_COUNT], *headings[LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        ContactEnd end = contacts[lane]->ends[side];
        bodies.of[lane] = world_body(world, end.body);
        shapes[lane] = world_shape(world, end.shape);
        headings[lane] = heading_of(world->host.workspace, end.body);
    }
    WidePose body = lanes_gather_pose(bodies.of, offsetof(Body, pose)),
             offset = lanes_gather_pose(shapes, offsetof(BodyShape, offset));
    LaneQuad turn = lanes_gather(headings, offsetof(Heading, turn));
    return (Side){{wide_add(wide_sub(body.position, origin), wide_quat_rotate(body.rotation, offset.position)),
                   wide_quat_mul(body.rotation, offset.rotation)},
                  rounded_boxes_gather(shapes),
                  wide_from_quad(lanes_gather(headings, offsetof(Heading, travel))),
                  wide_from_quad(turn),
                  BODIES_GATHER(&bodies, center).w,
                  turn.w};
}

// A pair as A's shape sees it.
typedef struct {
    WideVec3 half_sizes[2], turns[2];
    Lanes turn_radii[2], rounding;
    WideMat3 axes;          // B's
    WideVec3 place, travel; // likewise
} Facing;

LANES_INLINE WideVec3 nearest_in_box(WideVec3 half_size, WideVec3 point) {
    return (WideVec3){lanes_clamp(point.x, -half_size.x, half_size.x), lanes_clamp(point.y, -half_size.y, half_size.y),
                      lanes_clamp(point.z, -half_size.z, half_size.z)};
}

LANES_INLINE WideVec3 nearest_in_b(const Facing *pair, WideVec3 place, WideVec3 point) {
    WideVec3 local =
        nearest_in_box(pair->half_sizes[1], wide_mat3_apply_transposed(pair->axes, wide_sub(point, place)));
    return wide_add(place, wide_mat3_apply(pair->axes, local));
}

// The gap along any line is no more than the true one. It is 0 unless the two stay apart along the line all through the step.
LANES_INLINE Lanes gap_along(const Facing *pair, WideVec3 line) {
    WideVec3 n = wide_normalize(line);
    Lanes reach = wide_dot(wide_abs(n), pair->half_sizes[0]) +
                  wide_dot(wide_abs(wide_mat3_apply_transposed(pair->axes, n)), pair->half_sizes[1]);
    Lanes gap = wide_dot(n, pair->place) - reach - pair->rounding;
    Lanes closing = lanes_max(-wide_dot(n, pair->travel), LANES_ZERO) +
                    wide_length(wide_cross(pair->turns[0], n)) * pair->turn_radii[0] +
                    wide_length(wide_cross(pair->turns[1], n)) * pair->turn_radii[1];
    return lanes_keep(lanes_greater(gap, lanes_splat(COLLISION_MARGIN + COLLISION_SLOP)) &
                          lanes_greater(gap - closing, lanes_splat(COLLISION_SLOP)),
                      gap);
}

// The lines that it tries join two points that are found by going from each box to the nearest point of the other, when B
// is passing closest.
LANES_INLINE Lanes gap_of(const Facing *pair) {
    WideVec3 near = wide_sub(pair->place, nearest_in_box(pair->half_sizes[0], pair->place));
    Lanes when = lanes_min(lanes_max(-wide_dot(near, pair->travel) / wide_dot(pair->travel, pair->travel), LANES_ZERO),
                           lanes_splat(1)); // passes over 0 / 0
    WideVec3 place = wide_add_scaled(pair->place, pair->travel, when);
    WideVec3 on_a =
        nearest_in_box(pair->half_sizes[0], nearest_in_b(pair, place, nearest_in_box(pair->half_sizes[0], place)));
    WideVec3 on_b = nearest_in_b(pair, place, on_a);
    return lanes_max(gap_along(pair, wide_sub(on_b, on_a)),
                     gap_along(pair, wide_sub(on_b, nearest_in_box(pair->half_sizes[0], on_b))));
}

LANES_INLINE Lanes find_batch_gaps(const World *world, const int32_t *ids, int32_t count) {
    const Contact *contacts[LANE_COUNT];
    BodyLanes seconds;
    uint32_t on_static = 0;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        contacts[lane] = world_contact(world, ids[min_int(lane, count - 1)]);
        seconds.of[lane] = world_body(world, contacts[lane]->ends[1].body);
        on_static |= (uint32_t)(contacts[lane]->type_a == BODY_STATIC) << lane;
    }
    WideVec3 origin = wide_from_quad(BODIES_GATHER(&seconds, center));
    Side a = gather_side(world, contacts, 0, origin), b = gather_side(world, contacts, 1, origin);
    WideMat3 axes = wide_quat_to_matrix(a.pose.rotation);
    Facing pair = {{wide_from_quad(a.box), wide_from_quad(b.box)},
                   {wide_mat3_apply_transposed(axes, a.turn), wide_mat3_apply_transposed(axes, b.turn)},
                   {a.turn_radius, b.turn_radius},
                   a.box.w + b.box.w,
                   wide_quat_to_matrix(wide_quat_mul(wide_quat_conjugate(a.pose.rotation), b.pose.rotation)),
                   wide_mat3_apply_transposed(axes, wide_sub(b.pose.position, a.pose.position)),
                   wide_mat3_apply_transposed(axes, wide_sub(b.travel, a.travel))};
    // A body that some static shape stops on its way needs points with all that is near it there.
    return lanes_keep(~(mask_from_bits(on_static) & lanes_less(b.horizon, lanes_splat(1))), gap_of(&pair));
}

static void find_gaps(const World *world, const int32_t *contacts, int32_t count, float gaps[STEP_LOT]) {
    for (int32_t i = 0; i < count; i += LANE_COUNT)
        lanes_store(gaps + i, find_batch_gaps(world, contacts + i, count - i));
}

const StepKernels LANES_NAME(step_kernels) = {LANES_NAME(find_headings), sift_contacts, find_gaps};
