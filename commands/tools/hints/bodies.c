// Hints about what a world holds. It is looked over now and then, since a body is wrong only if it stays so.
#include "commands/tools/hints/watching.h"
#include "core/dynamics/joints/joint.h"
#include "core/scene/transform.h"

static const double INSPECTION_PERIOD = 0.25;             // simulated seconds
static const float FLATNESS = 4;                          // a floor is at least this many times as wide as it is thick
static const float FREE_FALL_SHARE = 0.9f;                // of the speed that gravity alone would have given it
static const float SUNKEN_DEPTH = 2;                      // metres below what should have held it
static const float SPECK_SIZE = 3, SPECK_WORLD_SIZE = 40; // pixels: of a body, and of all of them together

typedef struct {
    Hints *hints;
    const WatchedWorld *watched;
    const PhysicsWorld *world;
    const World *core;
    float down; // the sign of gravity along Y; 0 for any other gravity, which has no floors
} Inspection;

static WatchedWorld *find_watched(Hints *hints, int32_t handle) {
    for (int32_t i = 0; i < WATCHED_WORLD_LIMIT && handle != 0; i++)
        if (hints->worlds[i].handle == handle)
            return &hints->worlds[i];
    return NULL;
}

static void after_new_world(Hints *hints, const WatchedCall *call) {
    for (int32_t i = 0; i < WATCHED_WORLD_LIMIT; i++) {
        WatchedWorld *watched = &hints->worlds[i];
        if (!handle_find(watched->handle).object) {
            ARRAY_FREE(&watched->births);
            *watched = (WatchedWorld){.handle = call->result.i, .site = call->site};
            return;
        }
    }
}

static void after_new_body(Hints *hints, const WatchedCall *call) {
    Ref body = find_of_kind(call->result.i, KIND_BODY);
    WatchedWorld *watched = body.world ? find_watched(hints, body.world->handle) : NULL;
    if (!watched)
        return;
    while (watched->births.count <= body.id)
        if (!ARRAY_PUSH(&watched->births, (Birth){0}))
            return;
    watched->births.items[body.id] = (Birth){call->result.i, call->site, watched->time};
}

static void after_new_plane(Hints *hints, const WatchedCall *call) {
    hints->plane = call->result.i;
    hints->plane_site = call->site;
}

// NULL unless a line of the program made the body, at least an inspection ago.
static const Birth *birth_of(const Inspection *look, int32_t id) {
    const Birth *birth = id < look->watched->births.count ? &look->watched->births.items[id] : NULL;
    const Body *body = world_body(look->core, id);
    return birth && body->alive && body->enabled && birth->handle == body->handle &&
                   look->watched->time - birth->time >= INSPECTION_PERIOD
               ? birth
               : NULL;
}

static bool is_solid(const Body *body) {
    return body->alive && body->enabled && body->shape_count > 0;
}

// One with joints is a hub, one with a mass of its own is a particle, and so is one that is seen and was thrown.
static bool lacks_shape(const Inspection *look, const Body *body) {
    bool is_seen = look->world->entity_count > 0 || look->world->display.bodies.count > 0;
    bool was_thrown = body->linear_velocity.x != 0 || body->linear_velocity.z != 0;
    return body->type == BODY_DYNAMIC && body->shape_count == 0 && body->joint_count == 0 && body->custom_mass == 0 &&
           !(is_seen && was_thrown);
}

static void check_shapes(const Inspection *look) {
    for (int32_t id = 0; id < look->core->bodies.count; id++)
        if (lacks_shape(look, world_body(look->core, id)) && birth_of(look, id))
            hint_say(look->hints, HINT_NO_SHAPE, birth_of(look, id)->site,
                     "this body has no shape, so it passes through everything; give it one with %s",
                     look->core->planar ? "PhysicsBodyRect or PhysicsBodyCircle" : "PhysicsBodyFit or PhysicsBodyBox");
}

static float width_of(Bounds bounds) {
    return max_float(bounds_size(bounds).x, bounds_size(bounds).z);
}

static bool share_column(Bounds a, Bounds b) {
    a.min.y = b.min.y;
    a.max.y = b.max.y;
    return bounds_overlap(a, b);
}

// The lowest dynamic body, if it is a slab that others were put above and that has nothing beneath it; else NO_ID.
static int32_t find_floor(const Inspection *look) {
    int32_t floor = NO_ID;
    for (int32_t id = 0; id < look->core->bodies.count; id++) {
        const Body *body = world_body(look->core, id);
        if (is_solid(body) && body->type == BODY_DYNAMIC &&
            (floor == NO_ID || look->down * (body->center.y - world_body(look->core, floor)->center.y) > 0))
            floor = id;
    }
    if (floor == NO_ID)
        return NO_ID;
    Bounds slab = body_bounds(look->core, floor);
    if (width_of(slab) < FLATNESS * bounds_size(slab).y)
        return NO_ID;
    bool has_load = false;
    for (int32_t id = 0; id < look->core->bodies.count; id++) {
        const Body *body = world_body(look->core, id);
        if (id == floor || !is_solid(body))
            continue;
        Bounds other = body_bounds(look->core, id);
        if (!share_column(slab, other))
            continue;
        bool reaches_below = look->down > 0 ? other.max.y > slab.max.y : other.min.y < slab.min.y;
        if (body->type != BODY_DYNAMIC && reaches_below)
            return NO_ID;
        has_load |= body->type == BODY_DYNAMIC && 2 * width_of(other) <= width_of(slab);
    }
    return has_load ? floor : NO_ID;
}

// Only at the start: later, a falling platform is part of the game.
static void check_floor_is_static(const Inspection *look) {
    int32_t id = find_floor(look);
    const Birth *birth = id == NO_ID ? NULL : birth_of(look, id);
    if (!birth)
        return;
    const Body *floor = world_body(look->core, id);
    float free_fall = fabsf(look->core->gravity.y) * (float)(look->watched->time - birth->time);
    if (floor->joint_count == 0 && look->down * floor->linear_velocity.y >= FREE_FALL_SHARE * free_fall &&
        !program_calls(look->hints, "PhysicsBodyType"))
        hint_say(
            look->hints, HINT_NO_GROUND, birth->site,
            "this body is falling with everything else; if it is the ground, make it with the type PHYSICS_STATIC");
}

// Whether nothing is there to hold a body up, and one has fallen well past a height.
static bool has_fallen_past(const Inspection *look, float y) {
    bool has_any = false;
    for (int32_t id = 0; id < look->core->bodies.count; id++) {
        const Body *body = world_body(look->core, id);
        if (!is_solid(body))
            continue;
        if (body->type != BODY_DYNAMIC || body->joint_count > 0)
            return false;
        has_any |= look->down * (body->center.y - y) > SUNKEN_DEPTH && look->down * body->linear_velocity.y > 0;
    }
    return has_any;
}

static void check_floor_is_solid(const Inspection *look) {
    Hints *hints = look->hints;
    for (int32_t id = 0; id < look->core->bodies.count; id++) {
        const Body *body = world_body(look->core, id);
        if (body->type == BODY_DYNAMIC || body->shape_count > 0 || body->joint_count > 0 || !birth_of(look, id))
            continue;
        if (has_fallen_past(look, body->pose.position.y))
            hint_say(hints, HINT_NO_GROUND, birth_of(look, id)->site,
                     "this body has no shape, so others fall through it; give it one with %s",
                     look->core->planar ? "PhysicsBodyRect" : "PhysicsBodyPlane or PhysicsBodyFit");
        return;
    }
    const Entity *plane = handle_find(hints->plane).object;
    if (plane && !plane->body && !plane->parent && look->world->entity_count > 0 &&
        has_fallen_past(look, plane->local.pose.position.y))
        hint_say(hints, HINT_NO_GROUND, hints->plane_site,
                 "bodies fall through this plane, which is only a picture; make it solid with PhysicsBodyPlane "
                 "CreatePhysicsBody(world,plane,PHYSICS_STATIC)");
}

static void check_scale(const Inspection *look) {
    float scale = look->world->pixels_per_metre * physics_display_zoom(&look->world->display);
    BasicSite site = 0;
    for (int32_t id = 0; id < look->core->bodies.count; id++) {
        const Body *body = world_body(look->core, id);
        if (!is_solid(body) || !birth_of(look, id))
            continue;
        if (fabsf(body->pose.position.x) * scale > SPECK_WORLD_SIZE ||
            (body->type == BODY_DYNAMIC && width_of(body_bounds(look->core, id)) * scale > SPECK_SIZE))
            return;
        if (!site && body->type == BODY_DYNAMIC)
            site = birth_of(look, id)->site;
    }
    if (site && program_calls(look->hints, "DrawPhysicsWorld"))
        hint_say(
            look->hints, HINT_METRES_FOR_PIXELS, site,
            "this body is a speck at the screen's edge: a 2D world's places and sizes are in pixels, %g to the metre",
            (double)look->world->pixels_per_metre);
}

static void after_step(Hints *hints, const WatchedCall *call) {
    WatchedWorld *watched = find_watched(hints, call->arguments[0].i);
    const PhysicsWorld *world = find_of_kind(call->arguments[0].i, KIND_WORLD).world;
    if (!watched || !world || world->is_broken)
        return;
    // UpdatePhysics returns how many steps it took.
    float seconds = call->command->result_type == VALUE_NONE ? call->arguments[1].f
                                                             : (float)call->result.i * world->core->update_step;
    watched->time += seconds > 0 ? (double)seconds : 0;
    // A program that shows nothing may be measuring a fall.
    if (watched->time - watched->inspection_time < INSPECTION_PERIOD || hints->frames.flip_count == 0)
        return;
    bool is_first = watched->inspection_time == 0;
    watched->inspection_time = watched->time;
    Vec3 gravity = world->core->gravity;
    Inspection look = {hints, watched, world, world->core, 0};
    if (gravity.x == 0 && gravity.z == 0 && gravity.y != 0)
        look.down = gravity.y > 0 ? 1 : -1;
    check_shapes(&look);
    if (is_first && world->core->planar)
        check_scale(&look);
    if (is_first && look.down != 0)
        check_floor_is_static(&look);
    if (look.down != 0)
        check_floor_is_solid(&look);
}

static void after_motor(Hints *hints, const WatchedCall *call) {
    Ref ref = find_of_kind(call->arguments[0].i, KIND_JOINT);
    if (!ref.world || !call->arguments[1].i || call->arguments[2].f == 0 || hints->was_said[HINT_STILL_MOTOR])
        return;
    const Joint *joint = &ref.world->core->joints.items[ref.id];
    for (int32_t i = 0; i < 2; i++)
        if (joint->body[i] != NO_ID && world_body(ref.world->core, joint->body[i])->type == BODY_DYNAMIC)
            return;
    if (!program_calls(hints, "PhysicsBodyType"))
        hint_say(hints, HINT_STILL_MOTOR, call->site,
                 "this motor moves nothing, because neither of its bodies is dynamic; make the one that it drives "
                 "PHYSICS_DYNAMIC");
}

Watcher *bodies_watcher(const CommandInfo *command) {
    return is_among(command, "CreatePhysicsWorld CreatePhysicsWorld2D") ? after_new_world
           : is_among(command, "CreatePhysicsBody CreatePhysicsBody2D") ? after_new_body
           : is_among(command, "CreatePlane")                           ? after_new_plane
           : is_among(command, "StepPhysics UpdatePhysics")             ? after_step
           : is_among(command, "PhysicsHingeJointMotor PhysicsSliderJointMotor PhysicsWheelJointSpinMotor")
               ? after_motor
               : NULL;
}
