// Keeps shapes' bounds ahead of fast bodies, and what follows once bodies have their new poses: sweeps and new bounds.
#include "core/dynamics/limits.h"
#include "core/dynamics/step/ahead.h"
#include "core/dynamics/step/kernels.h"
#include "core/dynamics/step/path.h"

enum { BODIES_PER_TASK = 256 };

void motion_set_center(Body *body, Pose center) {
    body->center = limit_coordinates(center.position, GREATEST_CENTER);
    Vec3 origin = vec3_sub(center.position, quat_rotate(center.rotation, body->local_center));
    body->pose = (Pose){limit_coordinates(origin, GREATEST_PLACE), center.rotation};
}

static void fatten(Worker *worker, BodyShape *shape, int32_t id, Bounds needed, Vec3 travel) {
    if (bounds_contain(shape->fat_bounds, bounds_inflate(needed, COLLISION_MARGIN / 2)))
        return;
    shape->fat_bounds = fat_bounds_around(needed, vec3_scale(travel, STEPS_AHEAD));
    worker_has_room(worker, ARRAY_PUSH(&worker->escaped_shapes, id));
}

static void set_bounds(World *world, Worker *worker, int32_t id, Bounds bounds) {
    BodyShape *shape = world_shape(world, id);
    const Body *body = world_body(world, shape->body);
    shape->bounds = bounds;
    fatten(worker, shape, id, bounds, vec3_sub(body->pose.position, body->previous_pose.position));
}

void motion_update_bounds(World *world, Worker *worker, int32_t id) {
    for (int32_t i = world_body(world, id)->first_shape; i != NO_ID; i = world_shape(world, i)->next)
        set_bounds(world, worker, i,
                   shape_bounds(&world_shape(world, i)->geometry, body_shape_pose(world, world_shape(world, i))));
}

static bool is_fast(const World *world, const Body *body) {
    return path_reach(world, body) > FAST_SHARE * body->inner_extent;
}

// For a body of one shape, which still has its old bounds.
static bool passes_no_static(const World *world, const Body *body, Bounds bounds) {
    if (vec3_length(body->angular_velocity) * world->host.workspace->seconds > GREATEST_FORESEEN_TURN)
        return false;
    TreeQuery query;
    tree_query_begin(&query, &world->trees[BODY_STATIC],
                     path_bounds_between(body, world_shape(world, body->first_shape)->bounds, bounds));
    return tree_query_next(&query) == TREE_NONE;
}

// A hit at one arm turns the others into what is near them, however little it moves the centre.
static bool has_concave_polygon(const World *world, const Body *body) {
    for (int32_t id = body->first_shape; world->planar && id != NO_ID; id = world_shape(world, id)->next)
        if (shape_is_concave(&world_shape(world, id)->geometry))
            return true;
    return false;
}

// A joint can start a body swinging without moving its centre, as a motor does a paddle.
static float unforeseen_swing(const World *world, int32_t id) {
    const Body *body = world_body(world, id);
    if (body->first_joint == NO_ID)
        return 0;
    const Heading *heading = heading_of(world->host.workspace, id);
    Quat foreseen = vec3_equal(heading->turn, VEC3_ZERO) ? body->previous_pose.rotation : heading->rotation;
    return 2 * vec3_length(quat_vector(quat_mul(body->pose.rotation, quat_conjugate(foreseen)))) * body->turn_radius;
}

void motion_finish_body(World *world, Worker *worker, int32_t id, float swerve, const Bounds *bounds) {
    Body *body = world_body(world, id);
    bool fast = is_fast(world, body), is_dynamic = body->type == BODY_DYNAMIC;
    // Taking a jointed body back tears it from its neighbours, so that is done only where it must be.
    if (is_dynamic && (fast || (swerve > SWERVE_SHARE * body->inner_extent && body->first_joint == NO_ID)) &&
        !(bounds && passes_no_static(world, body, *bounds)) && continuous_stop_at_statics(world, id))
        bounds = NULL;

    bool is_astray =
        fast && (swerve + unforeseen_swing(world, id) > body->inner_extent || has_concave_polygon(world, body));
    // A container's walls turn it from one to the next within the step, as scenery's do.
    bool darts = is_dynamic && (body->bullet || is_astray ||
                                (fast && world->host.workspace->islands.nodes.items[id].is_in_container));
    if (fast || darts)
        worker_has_room(worker, ARRAY_PUSH(&worker->swept_bodies, id));
    if (darts)
        worker_has_room(worker, ARRAY_PUSH(&worker->darting_bodies, id));
    if (bounds)
        set_bounds(world, worker, body->first_shape, *bounds);
    else
        motion_update_bounds(world, worker, id);
}

static bool has_hollow_shape(const World *world, const Body *body) {
    for (int32_t id = body->first_shape; id != NO_ID; id = world_shape(world, id)->next)
        if (shape_is_static_only(world_shape(world, id)->geometry.kind))
            return true;
    return false;
}

// What a swung bat touches may be overtaken by it within the step. So may whatever is near a moving mesh, which has no
// inside to be pushed out of.
static void dart_from_kinematic(World *world, int32_t id) {
    const Body *body = world_body(world, id);
    Worker *worker = world->host.workspace->workers;
    bool swings = vec3_length(body->angular_velocity) * world->host.workspace->seconds > SWEEPING_TURN;
    if (!swings && !has_hollow_shape(world, body))
        return;
    float reach = path_reach(world, body);
    for (int32_t i = body->first_contact; i != NO_ID; i = contact_next_of_body(world, i, id)) {
        const Contact *contact = world_contact(world, i);
        bool is_hollow = shape_is_static_only(world_shape(world, contact->ends[0].shape)->geometry.kind);
        int32_t other = contact->ends[1].body;
        const Body *load = world_body(world, other);
        if (!(is_hollow || (swings && contact->patch_count > 0)) || contact->sensor || !load->awake ||
            is_limb(world, other) ||
            !(path_reach(world, load) + (is_hollow ? reach : 0) > FAST_SHARE * load->inner_extent))
            continue;
        worker_has_room(worker, ARRAY_PUSH(&worker->swept_bodies, other) && ARRAY_PUSH(&worker->darting_bodies, other));
    }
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

static void move_to_set(IntArray *ids, IdSet *set) {
    for (int32_t i = 0; i < ids->count; i++)
        id_set_add(set, ids->items[i]);
    ids->count = 0;
}

static bool empty_set_of_bodies(const World *world, IdSet *set) {
    id_set_clear(set);
    return id_set_reserve(set, world->bodies.count);
}

static void stretch_fat_bounds(World *world, Worker *worker, int32_t body_id) {
    const Body *body = world_body(world, body_id);
    Heading heading = world->host.workspace->headings.items[body_id];
    worker_has_room(worker, ARRAY_PUSH(&worker->swept_bodies, body_id));
    for (int32_t id = body->first_shape; id != NO_ID; id = world_shape(world, id)->next) {
        BodyShape *shape = world_shape(world, id);
        if (!shape->sensor)
            fatten(worker, shape, id, ahead_bounds(body, shape, heading), heading.travel);
    }
}

static void look_ahead(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    const IntArray *ids = context;
    const StepKernels *kernels = SIMD_CHOOSE(world->host.simd, step_kernels);
    for (int32_t lot = first; lot < end; lot += STEP_LOT)
        for (uint32_t fast = kernels->find_headings(world, ids->items + lot, min_int(end - lot, STEP_LOT)); fast;
             fast &= fast - 1)
            stretch_fat_bounds(world, worker, ids->items[lot + __builtin_ctz(fast)]);
}

bool motion_look_ahead(World *world) {
    Workspace *workspace = world->host.workspace;
    if (!world_has_room(world, empty_set_of_bodies(world, &workspace->fast_bodies) &&
                                   empty_set_of_bodies(world, &workspace->headed_bodies) &&
                                   ARRAY_RESIZE(&workspace->headings, world->bodies.count) &&
                                   id_set_list(&world->awake_bodies, &workspace->ids)) ||
        !workspace_run(world, workspace->ids.count, BODIES_PER_TASK, look_ahead, &workspace->ids))
        return false;
    id_set_add_all(&workspace->headed_bodies, &world->awake_bodies);
    for (int32_t i = 0; i < workspace->thread_count; i++)
        move_to_set(&workspace->workers[i].swept_bodies, &workspace->fast_bodies);
    update_escaped(world);
    return true;
}

// Lists the swept bodies in order of id, and notes which dart.
static bool list_swept(World *world) {
    Workspace *workspace = world->host.workspace;
    if (!empty_set_of_bodies(world, &workspace->marked) || !empty_set_of_bodies(world, &workspace->darting_bodies))
        return false;
    for (int32_t i = 0; i < workspace->thread_count; i++) {
        move_to_set(&workspace->workers[i].swept_bodies, &workspace->marked);
        move_to_set(&workspace->workers[i].darting_bodies, &workspace->darting_bodies);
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
            motion_finish_body(world, workspace->workers, id, 0, NULL);
            dart_from_kinematic(world, id);
        }
    }
    update_escaped(world);
    if (!world_has_room(world, list_swept(world)))
        return false;
    bool any_darts = workspace->darting_bodies.count > 0;
    if (any_darts || world->sensor_count > 0) {
        show_in_trees(world, &workspace->ids, SHOW_PATHS);
        if ((any_darts && !continuous_stop_at_movers(world, &workspace->ids)) ||
            (world->sensor_count > 0 && !crossings_find(world, &workspace->ids)))
            return false;
        show_in_trees(world, &workspace->ids, SHOW_FAT_BOUNDS);
        update_escaped(world);
    }
    return world_has_room(world, !workspace->workers->out_of_memory);
}
