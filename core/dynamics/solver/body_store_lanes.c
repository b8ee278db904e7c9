// Gives bodies what the solver found for them, and the bounds that follow from it.
#include <assert.h>

#include "core/dynamics/rounded_box.h"
#include "core/dynamics/solver/body_batch.h"
#include "core/dynamics/solver/validate.h"
#include "core/dynamics/step/stages.h"

// Spare lanes repeat the last body. Bits are for lanes.
typedef struct {
    BodyLanes bodies;
    int32_t ids[LANE_COUNT], slots[LANE_COUNT];
    LaneMask position_locks, rotation_locks;
    uint32_t used, shapeless, bullets;
    WidePose before, after; // of the origins
    Lanes swerve;           // how far each ended from where it was heading
    LaneMask may_need_sweep;
} Storing;

LANES_INLINE void look_up(const GroupSolver *solver, const int32_t *ids, int32_t count, Storing *s) {
    const World *world = solver->context.world;
    int32_t locks[2][LANE_COUNT];
    s->used = (1U << min_int(count, LANE_COUNT)) - 1;
    s->shapeless = s->bullets = 0;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        if (lane + LANE_COUNT < count)
            prefetch_record(world_body(world, ids[lane + LANE_COUNT]), offsetof(Body, force));
        int32_t id = s->ids[lane] = ids[min_int(lane, count - 1)];
        Body *body = s->bodies.writable[lane] = world_body(world, id);
        s->slots[lane] = solver->islands->nodes.items[id].slot;
        locks[0][lane] = body_position_locks(world, body);
        locks[1][lane] = body_rotation_locks(world, body);
        s->shapeless |= (uint32_t)(body->first_shape == NO_ID) << lane;
        s->bullets |= (uint32_t)body->bullet << lane;
        body->strain = island_of(solver->islands, id)->kept_strain;
        if (body->first_shape != NO_ID)
            prefetch_record(world_shape(world, body->first_shape), offsetof(BodyShape, inner_extent));
    }
    memcpy(&s->position_locks, locks[0], sizeof locks[0]);
    memcpy(&s->rotation_locks, locks[1], sizeof locks[1]);
}

// Also makes zero of what is not a number.
LANES_INLINE Lanes flush(Lanes value) {
    return lanes_keep(lanes_greater(lanes_abs(value), lanes_splat(NEGLIGIBLE)), value);
}

LANES_INLINE WideVec3 tidy_velocity(WideVec3 v, LaneMask locks, Lanes limit) {
    return wide_limit_length(wide_without_axes((WideVec3){flush(v.x), flush(v.y), flush(v.z)}, locks),
                             lanes_min(limit, lanes_splat(GREATEST_SPEED)));
}

LANES_INLINE void store_pose(Storing *s, WidePose delta) {
    LaneQuad old_center = BODIES_GATHER(&s->bodies, center);
    s->before = lanes_gather_pose(s->bodies.of, offsetof(Body, pose));
    WideVec3 center = wide_add(wide_from_quad(old_center), delta.position);
    WideQuat q = wide_quat_mul(delta.rotation, s->before.rotation);
    // Numbers can only overflow in a scene far beyond sense, and then the body stays where it was.
    Lanes squared = wide_quat_dot(q, q), length = lanes_sqrt(squared);
    LaneMask is_sound = lanes_less(wide_dot(center, center), lanes_splat(GREATEST_COORDINATE * GREATEST_COORDINATE)) &
                        lanes_greater(squared, lanes_splat(0.5f));
    q = (WideQuat){flush(q.x / length), flush(q.y / length), flush(q.z / length), flush(q.w / length)};
    WideVec3 origin = wide_sub(center, wide_quat_rotate(q, wide_from_quad(BODIES_GATHER(&s->bodies, local_center))));
    s->after = (WidePose){wide_select(is_sound, origin, s->before.position),
                          wide_quat_select(is_sound, q, s->before.rotation)};
    lanes_scatter_pose(s->bodies.writable, offsetof(Body, previous_pose), s->before);
    lanes_scatter_pose(s->bodies.writable, offsetof(Body, pose), s->after);
    lanes_scatter(s->bodies.writable, offsetof(Body, center),
                  wide_to_quad(wide_select(is_sound, center, wide_from_quad(old_center)), old_center.w));
}

// The wait stands still while a body gathers speed, as a pole does when it starts to topple.
LANES_INLINE Lanes sleep_time_after(Lanes waited, WideVelocity before, WideVelocity after, WidePose delta, Lanes reach,
                                    float step) {
    Lanes moved = (wide_length(delta.position) + 2.0f * wide_length(wide_from_quad(delta.rotation)) * reach) / step;
    Lanes speed = wide_length(after.linear) + wide_length(after.angular) * reach;
    Lanes earlier = wide_length(before.linear) + wide_length(before.angular) * reach;
    LaneMask is_gathering = lanes_greater(moved, lanes_splat(SLEEP_SPEED / 10)) &
                            lanes_greater(speed, earlier * (1 + SLEEP_GROWTH_RATE * step));
    return lanes_keep(lanes_less(moved, lanes_splat(SLEEP_SPEED)) & lanes_less(speed, lanes_splat(SLEEP_STRAY_SPEED)),
                      lanes_min(waited + lanes_keep(~is_gathering, lanes_splat(step)), lanes_splat(SLEEP_SECONDS)));
}

LANES_INLINE void store_motion(const SolverContext *context, Storing *s) {
    WidePose delta = solver_gather_delta(context->deltas, s->slots);
    store_pose(s, delta);
    WideVelocity before = bodies_gather_velocity(&s->bodies),
                 after = solver_gather_velocity(context->velocities, s->slots);
    LaneQuad settings = BODIES_GATHER(&s->bodies, gravity_scale), extents = BODIES_GATHER(&s->bodies, inner_extent);
    after = (WideVelocity){tidy_velocity(after.linear, s->position_locks, settings.y),
                           tidy_velocity(after.angular, s->rotation_locks, settings.z)};
    Lanes reach = lanes_select(mask_from_bits(s->shapeless), lanes_splat(1), extents.y);
    Lanes waited =
        sleep_time_after(BODIES_GATHER(&s->bodies, angular_velocity).w, before, after, delta, reach, context->step);
    lanes_scatter(s->bodies.writable, offsetof(Body, linear_velocity), wide_to_quad(after.linear, after.angular.x));
    lanes_scatter(s->bodies.writable, offsetof(Body, angular_velocity), wide_to_quad(after.angular, waited));

    s->swerve = wide_length(wide_sub_scaled(delta.position, before.linear, lanes_splat(context->step)));
    Lanes swing =
        wide_length(wide_scale(after.angular, lanes_splat(context->step))) * BODIES_GATHER(&s->bodies, center).w;
    s->may_need_sweep =
        lanes_greater(wide_length(wide_sub(s->after.position, s->before.position)) + swing, FAST_SHARE * extents.x) |
        lanes_greater(s->swerve, SWERVE_SHARE * extents.x) | mask_from_bits(s->bullets);
}

typedef struct {
    WideVec3 min, max;
} WideBounds;

// The same bits as shape_bounds gives, since a world that is loaded gets its bounds from that.
LANES_INLINE WideBounds bounds_of(WidePose body, WidePose offset, LaneQuad box, bool is_planar) {
    WideVec3 middle = wide_add(body.position, wide_quat_rotate(body.rotation, offset.position)),
             radius = {box.w, box.w, box.w};
    WideQuat q = wide_quat_mul(body.rotation, offset.rotation);
    if (is_planar) {
        Lanes cosine = lanes_abs(q.w * q.w - q.z * q.z), sine = lanes_abs(2.0f * q.w * q.z);
        WideVec3 reach = {cosine * box.x + sine * box.y, sine * box.x + cosine * box.y, LANES_ZERO};
        middle.z = LANES_ZERO;
        return (WideBounds){wide_sub(middle, reach), wide_add(middle, reach)};
    }
    WideMat3 axes = wide_quat_to_matrix(q);
    WideVec3 reach =
        wide_mat3_apply((WideMat3){wide_abs(axes.x), wide_abs(axes.y), wide_abs(axes.z)}, wide_from_quad(box));
    return (WideBounds){wide_sub(wide_sub(middle, reach), radius), wide_add(wide_add(middle, reach), radius)};
}

LANES_INLINE LaneMask is_within_fat_bounds(WideBounds bounds, const void *const shapes[LANE_COUNT]) {
    WideVec3 low = wide_from_quad(lanes_gather(shapes, offsetof(BodyShape, fat_bounds.min)));
    WideVec3 high = wide_from_quad(lanes_gather(shapes, offsetof(BodyShape, fat_bounds.max)));
    WideVec3 margin = wide_splat(vec3(COLLISION_MARGIN / 2, COLLISION_MARGIN / 2, COLLISION_MARGIN / 2));
    WideVec3 min = wide_sub(bounds.min, margin), max = wide_add(bounds.max, margin);
    return lanes_less_equal(low.x, min.x) & lanes_less_equal(low.y, min.y) & lanes_less_equal(low.z, min.z) &
           lanes_less_equal(max.x, high.x) & lanes_less_equal(max.y, high.y) & lanes_less_equal(max.z, high.z);
}

// A body of one box, ball or capsule has its bounds found here. Most then need nothing more.
LANES_INLINE void finish(World *world, Worker *worker, const Storing *s) {
    static const BodyShape none;
    const void *shapes[LANE_COUNT];
    uint32_t plain = 0;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        const Body *body = s->bodies.of[lane];
        const BodyShape *shape = shapes[lane] = body->shape_count == 1 ? world_shape(world, body->first_shape) : &none;
        plain |=
            (uint32_t)(world->planar ? shape->geometry.kind == SHAPE_RECT : shape_is_rounded_box(shape->geometry.kind))
            << lane;
    }
    LaneQuad box = rounded_boxes_gather(shapes);
    WideBounds found = bounds_of(s->after, lanes_gather_pose(shapes, offsetof(BodyShape, offset)), box, world->planar);
    uint32_t quiet = mask_to_bits(is_within_fat_bounds(found, shapes) & ~s->may_need_sweep);
    for (int32_t lane = 0; s->used >> lane & 1; lane++) {
        if (!(plain >> lane & 1)) {
            motion_finish_body(world, worker, s->ids[lane], LANE(s->swerve, lane), NULL);
            continue;
        }
        Bounds bounds = {wide_lane(&found.min, lane), wide_lane(&found.max, lane)};
        assert(!SOLVER_VALIDATES || solver_bounds_are_valid(world, shapes[lane], bounds));
        if (quiet >> lane & 1)
            world_shape(world, ((const Body *)s->bodies.of[lane])->first_shape)->bounds = bounds;
        else
            motion_finish_body(world, worker, s->ids[lane], LANE(s->swerve, lane), &bounds);
    }
}

// In order of id, which is the order of their records in memory.
void LANES_NAME(bodies_store)(const GroupSolver *solver, Worker *worker, int32_t first, int32_t end) {
    const int32_t *ids = solver->islands->grouped_bodies.items + solver->group->bodies.first;
    for (int32_t i = first; i < end; i += LANE_COUNT) {
        Storing storing;
        look_up(solver, ids + i, end - i, &storing);
        store_motion(&solver->context, &storing);
        finish(solver->context.world, worker, &storing);
    }
}
