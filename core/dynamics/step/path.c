#include "core/dynamics/step/path.h"

#include "core/dynamics/step/ahead.h"

Pose path_start(const Body *body) {
    return (Pose){pose_apply(body->previous_pose, body->local_center), body->previous_pose.rotation};
}

Pose path_center_at(const Body *body, float fraction) {
    Pose end = {body->center, body->pose.rotation};
    return body->awake && fraction < 1 ? pose_lerp(path_start(body), end, fraction) : end;
}

Sweep path_sweep_of(const World *world, const BodyShape *shape) {
    const Body *body = world_body(world, shape->body);
    Pose end = path_center_at(body, 1);
    return (Sweep){body->awake ? path_start(body) : end, end, shape_pose_from_center(body, shape)};
}

float path_reach(const World *world, const Body *body) {
    Vec3 turn = vec3_scale(body->angular_velocity, world->host.workspace->seconds);
    float swing = body->shape_count < 2 ? vec3_length(turn) * body->turn_radius
                                        : body_swing(world, body, path_start(body).position, turn);
    return vec3_distance(body->pose.position, body->previous_pose.position) + swing;
}

Bounds path_bounds_between(const Body *body, Bounds start, Bounds end) {
    // A point that turns bulges out of the line between its ends by its radius times 1 - cos(angle / 2).
    float bulge = body->turn_radius * (1 - fabsf(quat_dot(body->previous_pose.rotation, body->pose.rotation)));
    return bounds_inflate(bounds_union(start, end), max_float(bulge, 0) + COLLISION_SLOP);
}

Bounds path_bounds(const World *world, const BodyShape *shape) {
    const Body *body = world_body(world, shape->body);
    return path_bounds_between(body, shape_bounds(&shape->geometry, pose_mul(body->previous_pose, shape->offset)),
                               shape_bounds(&shape->geometry, body_shape_pose(world, shape)));
}

bool paths_meet(const World *world, const BodyShape *target, const BodyShape *mover, CastHit *hit) {
    Sweep target_sweep = path_sweep_of(world, target), mover_sweep = path_sweep_of(world, mover);
    return shapes_time_of_impact(&target->geometry, &target_sweep, &mover->geometry, &mover_sweep, 1, hit);
}

int32_t contact_between(const World *world, int32_t shape, int32_t other) {
    return key_map_get(&world->pairs, pair_key(shape, other)) - 1;
}
