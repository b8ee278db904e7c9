#include "commands/tools/viewer/overview.h"

#include <stdlib.h>

#include "core/dynamics/joints/joint.h"

// The share of a crowd that must be shown, and the room around it.
static const float FRAMED_SHARE = 0.9f, FRAME_MARGIN = 1.15f;
// In metres from the middle of the view: the closest view, and one in which a person is still plain to see.
static const float LEAST_REACH = 2.5f, PLAIN_REACH = 12;
// The view may also grow this many times to take in more than the action.
static const float ALLOWED_GROWTH = 2;
// In metres a second. The pose track's rounding alone can give 0.06.
static const float LEAST_SPEED = 0.1f;

typedef struct {
    Bounds fixed;   // static shapes but planes
    Bounds support; // the same with kinematic ones
    bool has_floor; // a plane, which nothing falls off
    Vec3 down;      // or zero
} Level;

static bool is_empty(Bounds bounds) {
    return !(bounds.min.x <= bounds.max.x);
}

static Level survey(const World *world) {
    bool has_gravity = vec3_length(world->gravity) > 0;
    Level level = {BOUNDS_EMPTY, BOUNDS_EMPTY, .down = has_gravity ? vec3_normalize(world->gravity) : VEC3_ZERO};
    for (int32_t id = id_set_next(&world->shape_ids, NO_ID); id != NO_ID; id = id_set_next(&world->shape_ids, id)) {
        const BodyShape *shape = world_shape(world, id);
        const Body *body = world_body(world, shape->body);
        if (body->type == BODY_DYNAMIC || !body->enabled || shape->sensor)
            continue;
        Pose pose = body_shape_pose(world, shape);
        if (shape->geometry.kind == SHAPE_PLANE) {
            level.has_floor |= !has_gravity || vec3_dot(quat_rotate(pose.rotation, vec3(0, 1, 0)), level.down) < 0;
            continue;
        }
        Bounds bounds = shape_bounds(&shape->geometry, pose);
        level.support = bounds_union(level.support, bounds);
        if (body->type == BODY_STATIC)
            level.fixed = bounds_union(level.fixed, bounds);
    }
    return level;
}

// It is falling, with nothing left below it; or, without gravity, it is far outside the level and still going.
static bool is_leaving(const Level *level, const Body *body) {
    if (level->has_floor || is_empty(level->support) || body->type != BODY_DYNAMIC)
        return false;
    Vec3 offset = vec3_sub(body->center, bounds_center(level->support));
    Vec3 half = vec3_scale(bounds_size(level->support), 0.5f);
    if (vec3_equal(level->down, VEC3_ZERO) || body->gravity_scale == 0)
        return vec3_dot(body->linear_velocity, offset) > 0 && vec3_length(offset) > 2 * vec3_length(half) + PLAIN_REACH;
    return vec3_dot(body->linear_velocity, level->down) > 0 &&
           vec3_dot(offset, level->down) - body->outer_extent > vec3_dot(half, vec3_abs(level->down));
}

// What hangs by joints from the level will come back, however low it swings. False without memory.
static bool find_hanging(const World *world, ByteArray *hangs) {
    IntArray found = {0};
    if (!ARRAY_RESIZE(hangs, world->bodies.count) || !ARRAY_RESERVE(&found, world->bodies.count))
        return false;
    for (int32_t id = 0; id < hangs->count; id++) {
        const Body *body = world_body(world, id);
        hangs->items[id] = body->alive && body->type != BODY_DYNAMIC;
        for (int32_t joint = body->alive ? joint_first_of_body(world, id) : NO_ID; joint != NO_ID && !hangs->items[id];
             joint = joint_next_of_body(world, id, joint))
            hangs->items[id] = world_joint(world, joint)->body[0] == NO_ID;
        if (hangs->items[id])
            ARRAY_PUSH_RESERVED(&found, id);
    }
    for (int32_t i = 0; i < found.count; i++) {
        int32_t id = found.items[i];
        for (int32_t joint = joint_first_of_body(world, id); joint != NO_ID;
             joint = joint_next_of_body(world, id, joint)) {
            int32_t other = world_joint(world, joint)->body[world_joint(world, joint)->body[0] == id];
            if (other != NO_ID && !hangs->items[other]) {
                hangs->items[other] = true;
                ARRAY_PUSH_RESERVED(&found, other);
            }
        }
    }
    ARRAY_FREE(&found);
    return true;
}

typedef ARRAY(Bounds) Crowd;
typedef ARRAY(float) Samples;

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Along one axis, how far the crowd reaches in one direction once its stragglers are left out.
static float edge_of(const Crowd *crowd, Samples *samples, int32_t axis, float direction) {
    for (int32_t i = 0; i < crowd->count; i++)
        samples->items[i] = direction * vec3_component(direction > 0 ? crowd->items[i].max : crowd->items[i].min, axis);
    qsort(samples->items, (size_t)crowd->count, sizeof(float), compare_floats);
    return direction * samples->items[(int32_t)((1 + FRAMED_SHARE) / 2 * (float)(crowd->count - 1) + 0.5f)];
}

static Bounds core_of(const Crowd *crowd, Samples *samples) {
    if (crowd->count == 0)
        return BOUNDS_EMPTY;
    return (Bounds){{edge_of(crowd, samples, 0, -1), edge_of(crowd, samples, 1, -1), edge_of(crowd, samples, 2, -1)},
                    {edge_of(crowd, samples, 0, 1), edge_of(crowd, samples, 1, 1), edge_of(crowd, samples, 2, 1)}};
}

static Bounds whole_of(const Crowd *crowd) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t i = 0; i < crowd->count; i++)
        bounds = bounds_union(bounds, crowd->items[i]);
    return bounds;
}

static void sort_bodies(const World *world, const Level *level, const ByteArray *hangs, Crowd *moving, Crowd *resting) {
    for (int32_t id = id_set_next(&world->body_ids, NO_ID); id != NO_ID; id = id_set_next(&world->body_ids, id)) {
        const Body *body = world_body(world, id);
        if (body->type == BODY_STATIC || !body->enabled || !vec3_is_finite(body->center) ||
            (!hangs->items[id] && is_leaving(level, body)))
            continue;
        float extent = min_float(body->outer_extent, PLAIN_REACH);
        float speed = vec3_length(body->linear_velocity) + vec3_length(body->angular_velocity) * min_float(extent, 1);
        Crowd *crowd = speed > LEAST_SPEED ? moving : resting;
        ARRAY_PUSH_RESERVED(crowd, bounds_around(body->center, vec3(extent, extent, world->planar ? 0 : extent)));
    }
}

// Once all is still, the camera stays with what it was watching.
static bool is_watching(const View *view, const Crowd *resting) {
    for (int32_t i = 0; i < resting->count; i++)
        if (vec3_distance(bounds_center(resting->items[i]), view->focus) < view->reach / 2)
            return true;
    return false;
}

static Bounds choose_bounds(const View *view, bool is_planar, const Level *level, const Crowd *moving,
                            const Crowd *resting, Samples *samples) {
    Bounds rest = core_of(resting, samples);
    Bounds bounds = moving->count > 0 ? core_of(moving, samples) : resting->count > 0 ? rest : level->fixed;
    if (is_empty(bounds))
        return bounds;
    float allowed = max_float(ALLOWED_GROWTH * view_reach_for(view, bounds, is_planar), PLAIN_REACH);
    // A 2D level that fits the screen is the picture that the program showed. In 3D the floor is mostly background.
    const struct {
        Bounds bounds;
        float allowed;
    } extras[] = {{whole_of(moving), allowed},
                  {rest, allowed},
                  {whole_of(resting), allowed},
                  {level->fixed, is_planar ? allowed : PLAIN_REACH / 3}};
    for (int32_t i = 0; i < COUNT_OF(extras); i++) {
        Bounds wider = bounds_union(bounds, extras[i].bounds);
        if (view_reach_for(view, wider, is_planar) <= extras[i].allowed)
            bounds = wider;
    }
    return bounds;
}

bool overview_frame(View *view, const World *world, float fraction) {
    bodies_refresh_extents((World *)world); // only derived state changes
    Level level = survey(world);
    ByteArray hangs = {0};
    Crowd moving = {0}, resting = {0};
    Samples samples = {0};
    int32_t count = world->body_ids.count + 1;
    bool has_room = find_hanging(world, &hangs) && ARRAY_RESERVE(&moving, count) && ARRAY_RESERVE(&resting, count) &&
                    ARRAY_RESERVE(&samples, count);
    if (has_room)
        sort_bodies(world, &level, &hangs, &moving, &resting);
    if (has_room && (moving.count > 0 || fraction >= 1 || !is_watching(view, &resting))) {
        Bounds bounds = choose_bounds(view, world->planar, &level, &moving, &resting, &samples);
        if (!is_empty(bounds))
            view_approach(view, bounds_center(bounds),
                          max_float(view_reach_for(view, bounds, world->planar) * FRAME_MARGIN, LEAST_REACH), fraction);
    }
    ARRAY_FREE(&hangs);
    ARRAY_FREE(&moving);
    ARRAY_FREE(&resting);
    ARRAY_FREE(&samples);
    return has_room;
}
