// What follows once bodies have their new poses: sweeps for the fast ones, and new bounds for their shapes.
#include "core/dynamics/step/path.h"

// Fat bounds reach ahead by this many steps' travel.
#define STEPS_AHEAD 3.0f

void motion_set_center(Body *body, Pose center) {
    body->center = center.position;
    body->pose = (Pose){vec3_sub(center.position, quat_rotate(center.rotation, body->local_center)), center.rotation};
}

// A body that looks ahead needs its pairs before it reaches them. So does a bouncy ball, to find the normal at which it
// will hit.
static Bounds bounds_to_search(const World *world, const Body *body, const BodyShape *shape) {
    Vec3 ahead = vec3_scale(body->linear_velocity, world->host.workspace->seconds);
    if (!continuous_looks_ahead(world, body)) {
        if (!is_ball(&shape->geometry) || shape->surface.restitution <= 0)
            return shape->bounds;
        ahead = limit_length(ahead, 2 * shape->geometry.radius);
    }
    return bounds_union(shape->bounds,
                        (Bounds){vec3_add(shape->bounds.min, ahead), vec3_add(shape->bounds.max, ahead)});
}

void motion_update_bounds(World *world, Worker *worker, int32_t id) {
    const Body *body = world_body(world, id);
    for (int32_t i = body->first_shape; i != NO_ID; i = world_shape(world, i)->next) {
        BodyShape *shape = world_shape(world, i);
        shape->bounds = shape_bounds(&shape->geometry, body_shape_pose(world, shape));
        Bounds needed = bounds_to_search(world, body, shape);
        if (bounds_contain(shape->fat_bounds, bounds_inflate(needed, COLLISION_MARGIN / 2)))
            continue;
        Vec3 travel = vec3_sub(body->pose.position, body->previous_pose.position);
        shape->fat_bounds = fat_bounds_around(needed, vec3_scale(travel, STEPS_AHEAD));
        worker_has_room(worker, ARRAY_PUSH(&worker->escaped_shapes, i));
    }
}

static bool is_fast(const Body *body, float seconds) {
    float reach = vec3_distance(body->pose.position, body->previous_pose.position) +
                  vec3_length(body->angular_velocity) * seconds * body->turn_radius;
    return reach > FAST_SHARE * body->inner_extent;
}

void motion_finish_body(World *world, Worker *worker, int32_t id) {
    Body *body = world_body(world, id);
    float seconds = world->host.workspace->seconds;
    bool fast = is_fast(body, seconds), is_dynamic = body->type == BODY_DYNAMIC;
    if (fast && is_dynamic) {
        // The time after the hit is lost, and so a body in free flight gives back the speed that it gained in it.
        float lost = (1 - continuous_stop_at_statics(world, id)) * seconds;
        Vec3 gravity = without_axes(world->gravity, body_position_locks(world, body));
        if (lost > 0 && islands_body_is_alone(&world->host.workspace->islands, id))
            body->linear_velocity = limit_length(
                vec3_add_scaled(body->linear_velocity, gravity, -lost * body->gravity_scale), body->max_linear_speed);
    }
    if (fast || (body->bullet && is_dynamic))
        worker_has_room(worker, ARRAY_PUSH(&worker->swept_bodies, id));
    motion_update_bounds(world, worker, id);
}

static void move_kinematic(const World *world, Body *body, float seconds) {
    body->previous_pose = body->pose;
    if (!body_is_moving(body) && !body->target.has_position && !body->target.has_rotation)
        return;
    Pose center = {vec3_add_scaled(body->center, body->linear_velocity, seconds), body->pose.rotation};
    center.position = limit_length(center.position, GREATEST_COORDINATE);
    float spin = vec3_length(body->angular_velocity);
    if (spin > NEGLIGIBLE) {
        Quat turn = quat_from_axis_angle(vec3_scale(body->angular_velocity, 1 / spin), spin * seconds);
        center.rotation = quat_normalize(quat_mul(turn, center.rotation));
    }
    bool arrives = body_arrives(body, seconds);
    if (arrives && body->target.has_rotation && body->rotation_locks == 0)
        center.rotation = body->target.pose.rotation;
    motion_set_center(body, center);
    if (arrives && body->target.has_position && body->position_locks == 0) {
        body->pose.position = without_axes(body->target.pose.position, body_position_locks(world, body));
        body->center = pose_apply(body->pose, body->local_center);
    }
}

static void update_escaped(World *world) {
    Workspace *workspace = world->host.workspace;
    for (int32_t i = 0; i < workspace->thread_count; i++) {
        IntArray *escaped = &workspace->workers[i].escaped_shapes;
        for (int32_t k = 0; k < escaped->count; k++) {
            const BodyShape *shape = world_shape(world, escaped->items[k]);
            tree_update(&world->trees[world_body(world, shape->body)->type], escaped->items[k], shape->fat_bounds);
            id_set_add(&world->moved_shapes, escaped->items[k]);
        }
        escaped->count = 0;
    }
}

// Lists the swept bodies in order of id, and says whether any is a bullet.
static bool list_swept(World *world, bool *has_bullets) {
    Workspace *workspace = world->host.workspace;
    id_set_clear(&workspace->marked);
    if (!id_set_reserve(&workspace->marked, world->bodies.count))
        return false;
    for (int32_t i = 0; i < workspace->thread_count; i++) {
        IntArray *swept = &workspace->workers[i].swept_bodies;
        for (int32_t k = 0; k < swept->count; k++) {
            id_set_add(&workspace->marked, swept->items[k]);
            *has_bullets |= continuous_is_bullet(world, world_body(world, swept->items[k]));
        }
        swept->count = 0;
    }
    return id_set_list(&workspace->marked, &workspace->ids);
}

typedef enum { SHOW_PATHS, SHOW_FAT_BOUNDS } TreeView;

static void show_in_trees(World *world, const IntArray *bodies, TreeView view) {
    for (int32_t i = 0; i < bodies->count; i++) {
        const Body *body = world_body(world, bodies->items[i]);
        for (int32_t id = body->first_shape; id != NO_ID; id = world_shape(world, id)->next) {
            const BodyShape *shape = world_shape(world, id);
            tree_update(&world->trees[body->type], id,
                        view == SHOW_PATHS ? path_bounds(world, shape) : shape->fat_bounds);
        }
    }
}

bool motion_finish(World *world) {
    Workspace *workspace = world->host.workspace;
    for (int32_t id = NO_ID; (id = id_set_next(&world->kinematic_bodies, id)) != NO_ID;) {
        if (world_body(world, id)->awake) {
            move_kinematic(world, world_body(world, id), workspace->seconds);
            motion_finish_body(world, workspace->workers, id);
        }
    }
    update_escaped(world);
    bool has_bullets = false;
    if (!world_has_room(world, list_swept(world, &has_bullets)))
        return false;
    if (has_bullets || world->sensor_count > 0) {
        show_in_trees(world, &workspace->ids, SHOW_PATHS);
        if ((has_bullets && !continuous_stop_bullets(world, &workspace->ids)) ||
            (world->sensor_count > 0 && !crossings_find(world, &workspace->ids)))
            return false;
        show_in_trees(world, &workspace->ids, SHOW_FAT_BOUNDS);
        update_escaped(world);
    }
    return world_has_room(world, !workspace->workers->out_of_memory);
}
