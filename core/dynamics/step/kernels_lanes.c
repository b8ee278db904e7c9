#include "core/dynamics/step/kernels.h"

#include "core/dynamics/body_gather.h"
#include "core/dynamics/step/ahead.h"

// A closing along a normal may round to more than the whole of it, by less than this factor.
#define ROUNDING_ALLOWANCE 1.001f

_Static_assert(offsetof(Contact, clearance) == offsetof(Contact, friction) + 3 * sizeof(float),
               "these are gathered together");

// The rotation by a rotation vector no longer than GREATEST_FORESEEN_TURN, by the series for the sine and cosine.
LANES_INLINE WideQuat rotation_by(WideVec3 turn) {
    Lanes x = 0.25f * wide_dot(turn, turn);
    Lanes sine = 0.5f + x * (-1.0f / 12 + x * (1.0f / 240 + x * (-1.0f / 10080 + x * (1.0f / 725760))));
    Lanes cosine = 1.0f + x * (-0.5f + x * (1.0f / 24 + x * (-1.0f / 720 + x * (1.0f / 40320))));
    return wide_to_quad(wide_scale(turn, sine), cosine);
}

// Bits are for lanes.
typedef struct {
    BodyLanes bodies;
    void *headings[LANE_COUNT];
    LaneMask position_locks;
    uint32_t falling, compound;
    WideVec3 impulse;
} Travellers;

// Spare lanes repeat the last body.
LANES_INLINE void look_up(const World *world, const int32_t *ids, int32_t count, Travellers *t) {
    int32_t locks[LANE_COUNT];
    uint32_t driven = 0;
    t->falling = t->compound = 0;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        int32_t id = ids[min_int(lane, count - 1)];
        const Body *body = t->bodies.of[lane] = world_body(world, id);
        t->headings[lane] = &world->host.workspace->headings.items[id];
        locks[lane] = body_position_locks(world, body);
        bool is_driven = id_set_has(&world->driven_bodies, id);
        driven |= (uint32_t)is_driven << lane;
        t->falling |= (uint32_t)(body->type == BODY_DYNAMIC && !(is_driven && body->target.has_position)) << lane;
        t->compound |= (uint32_t)(body->shape_count > 1) << lane;
    }
    memcpy(&t->position_locks, locks, sizeof locks);
    t->impulse = driven ? wide_keep(mask_from_bits(driven), wide_from_quad(BODIES_GATHER(&t->bodies, carried_impulse)))
                        : WIDE_ZERO;
}

// The mean velocity over the step, if nothing is in the way.
LANES_INLINE WideVec3 coasting_velocity(const World *world, const Travellers *t, WideVec3 velocity, float seconds) {
    LaneQuad settings = BODIES_GATHER(&t->bodies, gravity_scale);
    WideVec3 gain = wide_add_scaled(wide_scale(t->impulse, BODIES_GATHER(&t->bodies, inertia).w),
                                    wide_splat(world->gravity), settings.x * seconds);
    WideVec3 falling = wide_add_scaled(velocity, wide_without_axes(gain, t->position_locks), lanes_splat(0.5f));
    return wide_select(mask_from_bits(t->falling),
                       wide_limit_length(falling, lanes_min(settings.y, lanes_splat(GREATEST_SPEED))), velocity);
}

LANES_INLINE uint32_t find_batch_headings(const World *world, const int32_t *ids, int32_t count) {
    float seconds = world->host.workspace->seconds;
    Travellers t;
    look_up(world, ids, count, &t);
    WideVelocity velocity = bodies_gather_velocity(&t.bodies);
    WideVec3 travel = wide_scale(coasting_velocity(world, &t, velocity.linear, seconds), lanes_splat(seconds));
    Lanes radius = BODIES_GATHER(&t.bodies, center).w;
    WideVec3 turn = wide_keep(lanes_greater(radius, LANES_ZERO), wide_scale(velocity.angular, lanes_splat(seconds)));
    turn = wide_limit_length(turn, lanes_splat(GREATEST_FORESEEN_TURN));
    Lanes swing = wide_length(turn) * radius;
    for (uint32_t lanes = t.compound; lanes; lanes &= lanes - 1) {
        int32_t lane = __builtin_ctz(lanes);
        const Body *body = t.bodies.of[lane];
        LANE(swing, lane) = body_swing(world, body, body->center, wide_lane(&turn, lane));
    }
    lanes_scatter(t.headings, offsetof(Heading, travel), wide_to_quad(travel, swing));
    lanes_scatter(t.headings, offsetof(Heading, turn), wide_to_quad(turn, lanes_splat(1)));
    lanes_scatter(t.headings, offsetof(Heading, rotation),
                  wide_quat_rescale(wide_quat_mul(rotation_by(turn), BODIES_GATHER(&t.bodies, pose.rotation))));
    // Two bodies that are each slower than this cannot get half way into each other in a step.
    Lanes slow =
        AHEAD_DRIFTS * lanes_min(DRIFT_SHARE * BODIES_GATHER(&t.bodies, inner_extent).x, lanes_splat(COLLISION_MARGIN));
    return mask_to_bits(lanes_greater(wide_length(travel) + swing, slow));
}

LANES_INLINE uint32_t first_bits(uint32_t bits, int32_t count) {
    return bits & UINT32_MAX >> (STEP_LOT - count);
}

static uint32_t find_headings(const World *world, const int32_t *bodies, int32_t count) {
    uint32_t fast = 0;
    for (int32_t i = 0; i < count; i += LANE_COUNT)
        fast |= find_batch_headings(world, bodies + i, count - i) << i;
    return first_bits(fast, count);
}

// These two work as the narrow phase's own tests do, but take every body for one shape, so they never give less.
LANES_INLINE Lanes turning_drift(const void *const contacts[LANE_COUNT], size_t side, const BodyLanes *bodies,
                                 Lanes radius) {
    WideQuat now = BODIES_GATHER(bodies, pose.rotation),
             then = lanes_gather(contacts, offsetof(Contact, rotations) + side * sizeof(Quat));
    WideQuat change = {now.x - then.x, now.y - then.y, now.z - then.z, now.w - then.w};
    return 2.0f * lanes_sqrt(wide_quat_dot(change, change)) * radius;
}

LANES_INLINE Lanes closing_of(const Workspace *workspace, const void *const contacts[LANE_COUNT]) {
    static const Heading standing;
    const void *headings[2][LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        for (int32_t side = 0; side < 2; side++) {
            int32_t body = ((const Contact *)contacts[lane])->ends[side].body;
            headings[side][lane] =
                id_set_has(&workspace->headed_bodies, body) ? &workspace->headings.items[body] : &standing;
        }
    }
    LaneQuad a = lanes_gather(headings[0], offsetof(Heading, travel)),
             b = lanes_gather(headings[1], offsetof(Heading, travel));
    return wide_length(wide_sub(wide_from_quad(a), wide_from_quad(b))) + a.w + b.w;
}

LANES_INLINE uint32_t sift_batch(const World *world, const int32_t *ids, int32_t count) {
    const Workspace *workspace = world->host.workspace;
    const void *contacts[LANE_COUNT];
    BodyLanes a, b;
    uint32_t eventful = 0, touching = 0;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        const Contact *contact = contacts[lane] = world_contact(world, ids[min_int(lane, count - 1)]);
        const Body *first = a.of[lane] = world_body(world, contact->ends[0].body);
        const Body *second = b.of[lane] = world_body(world, contact->ends[1].body);
        uint32_t may_disturb = (uint32_t)contact->has_conveyor | (contact->type_a == BODY_KINEMATIC) |
                               ((uint32_t)(contact->type_a == BODY_DYNAMIC) & (first->awake != second->awake));
        eventful |= (contact->stale | (may_disturb & (contact->patch_count > 0))) << lane;
        touching |= (uint32_t)contact->touching << lane;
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
    if (workspace->fast_bodies.count > 0 || mask_any(is_live)) {
        Lanes closing = closing_of(workspace, contacts), slow = AHEAD_DRIFTS * limit;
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
    return first_bits(left, count);
}

const StepKernels LANES_NAME(step_kernels) = {find_headings, sift_contacts};
