// Where each body would go in this step if it met nothing.
#include "core/dynamics/body_gather.h"
#include "core/dynamics/step/ahead.h"
#include "core/dynamics/step/kernels.h"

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
    float share =
        0.5f + 0.5f / (float)world->host.workspace->substeps; // each substep moves with the speed that it ends on
    LaneQuad settings = BODIES_GATHER(&t->bodies, gravity_scale);
    WideVec3 gain = wide_add_scaled(wide_scale(t->impulse, BODIES_GATHER(&t->bodies, inertia).w),
                                    wide_splat(world->gravity), settings.x * seconds);
    WideVec3 falling = wide_add_scaled(velocity, wide_without_axes(gain, t->position_locks), lanes_splat(share));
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

uint32_t LANES_NAME(find_headings)(const World *world, const int32_t *bodies, int32_t count) {
    uint32_t fast = 0;
    for (int32_t i = 0; i < count; i += LANE_COUNT)
        fast |= find_batch_headings(world, bodies + i, count - i) << i;
    return lot_bits(fast, count);
}
