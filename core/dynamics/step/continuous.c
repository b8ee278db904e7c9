// The backstop for what looking ahead cannot foresee: a body that a hit sends off within the step, or that is already
// touching the mesh that it runs into. If it would go through a shape, it is taken back along its path to where they
// met, and keeps its velocity for the next step's contact to deal with.
//
// Every time of impact is found over the whole path, never up to the best so far, so the trees' order cannot matter.
#include "core/dynamics/step/ahead.h"
#include "core/dynamics/step/path.h"

enum { BODIES_PER_TASK = 16 };

static bool passes_one_way(const World *world, int32_t target, int32_t mover, Vec3 normal) {
    const BodyShape *a = world_shape(world, target), *b = world_shape(world, mover);
    if (!a->one_way && !b->one_way)
        return false;
    int32_t contact = contact_between(world, mover, target);
    if (contact != NO_ID && world_contact(world, contact)->passing)
        return true;
    return (a->one_way && vec3_dot(normal, body_shape_upper_side(world, a)) <= ONE_WAY_COSINE) ||
           (b->one_way && vec3_dot(normal, body_shape_upper_side(world, b)) >= -ONE_WAY_COSINE);
}

typedef struct {
    float fraction;
    uint64_t shapes; // breaks ties
    int32_t body;
    Vec3 point, normal;
} Impact;

#define NO_IMPACT ((Impact){1, 0, NO_ID, {0, 0, 0}, {0, 0, 0}})

static bool is_darting(const World *world, int32_t body) {
    return world_body(world, body)->type == BODY_DYNAMIC && id_set_has(&world->host.workspace->darting_bodies, body);
}

// When a ball of half a shape's thickness, at its middle, would meet another. A ring's own centre is in the open.
static bool middle_meets(const World *world, const BodyShape *shape, const BodyShape *target, CastHit *hit) {
    const Body *body = world_body(world, shape->body);
    Shape middle = {.kind = world->planar ? SHAPE_CIRCLE : SHAPE_SPHERE, .radius = shape->inner_extent / 2};
    Sweep still = path_sweep_of(world, target), path = path_sweep_of(world, shape);
    path.shape = (Pose){body->shape_count > 1 ? pose_apply(path.shape, shape_middle(&shape->geometry)) : VEC3_ZERO,
                        QUAT_IDENTITY};
    return shapes_time_of_impact(&target->geometry, &still, &middle, &path, 1, hit);
}

// Whether the middles of a shape's body and of a loose target keep clear, and the point that hits goes in by less than the
// body's thickness. The next step's contact then lifts it out, which shows less than taking it from its neighbours would.
static bool only_dips(const World *world, const BodyShape *shape, const BodyShape *target, const CastHit *hit) {
    const Body *body = world_body(world, shape->body), *other = world_body(world, target->body);
    Pose end = path_center_at(body, 1);
    Vec3 dip = vec3_sub(pose_apply(end, pose_unapply(path_center_at(body, hit->fraction), hit->point)), hit->point);
    if (other->type == BODY_STATIC && vec3_dot(dip, hit->normal) < -2 * body->inner_extent)
        return false;
    CastHit middle_hit;
    return !middle_meets(world, shape, target, &middle_hit) &&
           !(other->type == BODY_DYNAMIC && other->outer_extent < body->outer_extent &&
             middle_meets(world, target, shape, &middle_hit));
}

// A door or a flipper has no neighbour to be torn from: all its path is where its joints let it be.
static bool is_jointed_to_mover(const World *world, int32_t body) {
    const Islands *islands = &world->host.workspace->islands;
    int32_t assembly = islands->nodes.items[body].assembly;
    return assembly != NO_ID && islands->assemblies.items[assembly].body_count > 1;
}

// Directly or through others. The first is awake and jointed.
static bool are_jointed_together(const World *world, int32_t body, int32_t other) {
    const BodyNode *nodes = world->host.workspace->islands.nodes.items;
    return world_body(world, other)->type == BODY_DYNAMIC && world_body(world, other)->awake &&
           nodes[other].assembly == nodes[body].assembly;
}

// Taking a jointed body back tears it from its neighbours. Against a mover that is worth it only if the solver knew nothing
// of their meeting, and the mover is no part of its own machine and so thin that the next step's contact would push it out on the wrong side.
static bool is_left_to_contact(const World *world, int32_t own, int32_t other) {
    const Body *body = world_body(world, world_shape(world, own)->body),
               *target = world_body(world, world_shape(world, other)->body);
    if (!is_jointed_to_mover(world, world_shape(world, own)->body) || body->bullet ||
        (target->type != BODY_DYNAMIC && !body_is_moving(target)))
        return false;
    int32_t contact = contact_between(world, own, other);
    return (contact != NO_ID && world_contact(world, contact)->patch_count > 0) ||
           are_jointed_together(world, world_shape(world, own)->body, world_shape(world, other)->body) ||
           path_reach(world, body) < 2 * (world_shape(world, other)->inner_extent + body->inner_extent);
}

static void consider(const World *world, int32_t own, int32_t other, Impact *first) {
    const BodyShape *shape = world_shape(world, other);
    if (shape->sensor ||
        (world_body(world, shape->body)->type == BODY_STATIC && ahead_has_cleared(world, own, other)) ||
        !contact_is_allowed(world, own, other) || is_left_to_contact(world, own, other))
        return;
    const Body *body = world_body(world, world_shape(world, own)->body);
    // Two darting bodies must agree on when they meet, so both ask the same question.
    bool is_tied = world_body(world, shape->body)->outer_extent == body->outer_extent;
    bool swaps = is_tied ? is_darting(world, shape->body) && other < own && !shape_is_static_only(shape->geometry.kind)
                         : world_body(world, shape->body)->type == BODY_DYNAMIC &&
                               is_better_mover(world, shape, world_shape(world, own));
    int32_t target = swaps ? own : other, mover = swaps ? other : own;
    CastHit hit;
    // Of two that dart, the smaller is taken back. It would carry the larger far out of its way. Concave ones
    // may be hooked together, and both must stop.
    bool is_concave = shape_is_concave(&world_shape(world, own)->geometry);
    if (!body->bullet && !(is_concave && shape_is_concave(&shape->geometry)) && is_darting(world, shape->body) &&
        world_body(world, shape->body)->outer_extent < body->outer_extent)
        return;
    bool limb = is_limb(world, world_shape(world, own)->body);
    if (!(limb ? middle_meets(world, world_shape(world, own), shape, &hit)
               : paths_meet(world, world_shape(world, target), world_shape(world, mover), &hit)) ||
        passes_one_way(world, target, mover, hit.normal))
        return;
    // A corner that has dipped into a floor of blocks goes on through their sides, so only its middle has to be kept out.
    if (!limb && world_body(world, shape->body)->type != BODY_DYNAMIC && seams_hide_hit(world, other, own, &hit) &&
        !middle_meets(world, world_shape(world, own), shape, &hit))
        return;
    const Island *island = island_of(&world->host.workspace->islands, world_shape(world, own)->body);
    bool has_neighbours = island->body_count > 1 || island->joint_count > 0;
    if (has_neighbours && !limb && !body->bullet && !is_concave &&
        only_dips(world, world_shape(world, own), shape, &hit))
        return;
    uint64_t key = pair_key(own, other);
    if (hit.fraction < first->fraction || (hit.fraction == first->fraction && key < first->shapes))
        *first = (Impact){hit.fraction, key, shape->body, hit.point, hit.normal};
}

static void find_first_impact(const World *world, int32_t body, BodyType among, Impact *first) {
    if (world->trees[among].item_count == 0)
        return;
    for (int32_t id = world_body(world, body)->first_shape; id != NO_ID; id = world_shape(world, id)->next) {
        const BodyShape *shape = world_shape(world, id);
        if (shape->sensor || shape_is_static_only(shape->geometry.kind))
            continue;
        TreeQuery query;
        tree_query_begin(&query, &world->trees[among], path_bounds(world, shape));
        for (int32_t other; (other = tree_query_next(&query)) != TREE_NONE;)
            consider(world, id, other, first);
    }
}

// Whether a body began the step well inside what it has hit.
static bool was_sunk(const World *world, int32_t body, uint64_t shapes) {
    int32_t contact = contact_between(world, key_first(shapes), key_second(shapes));
    return contact != NO_ID &&
           contact_is_within(world, world_contact(world, contact), -SUNK_SHARE * world_body(world, body)->inner_extent);
}

// A contact does not slow a body whose spin lifts the touching point, so one that is sunk would be taken back in every
// step and hang there. It loses only its speed and travel toward the surface instead, and goes on from the hit to `end`.
static void slide(const World *world, Body *body, Vec3 surface_normal, Pose end) {
    Vec3 normal = vec3_normalize(without_axes(surface_normal, body_position_locks(world, body)));
    body->linear_velocity =
        vec3_add_scaled(body->linear_velocity, normal, -min_float(vec3_dot(body->linear_velocity, normal), 0));
    float inward = max_float(vec3_dot(vec3_sub(body->center, end.position), normal), 0);
    end.position = vec3_add_scaled(end.position, normal, inward + LIFT_SHARE * body->inner_extent);
    body->previous_pose = body->pose;
    motion_set_center(body, end);
}

// A sweep turns the short way round. A body that spins further in a step would be stopped at a point that is really
// moving away, where no contact could slow it. So its spin is followed in legs first. False, with no change, for no hit.
static bool stop_spinning(World *world, int32_t id) {
    Body *body = world_body(world, id);
    float turn = vec3_length(body->angular_velocity) * world->host.workspace->seconds;
    if (!(turn > GREATEST_FORESEEN_TURN) || body->turn_radius == 0 || body->first_joint != NO_ID)
        return false;
    Pose start = body->previous_pose, end = body->pose, from = path_start(body);
    Vec3 center = body->center, axis = vec3_normalize(body->angular_velocity);
    int32_t legs = (int32_t)min_float(turn / GREATEST_FORESEEN_TURN + 1, MOST_SPIN_LEGS);
    Quat leg_turn = quat_from_axis_angle(axis, min_float(turn / (float)legs, GREATEST_FORESEEN_TURN));
    Impact first = NO_IMPACT;
    body->pose = start;
    for (int32_t leg = 1; leg <= legs && first.body == NO_ID; leg++) {
        body->previous_pose = body->pose;
        motion_set_center(body, (Pose){vec3_lerp(from.position, center, (float)leg / (float)legs),
                                       quat_normalize(quat_mul(leg_turn, body->pose.rotation))});
        find_first_impact(world, id, BODY_STATIC, &first);
    }
    if (first.body != NO_ID) {
        motion_set_center(body, path_center_at(body, first.fraction));
    } else {
        body->pose = end;
        body->center = center;
    }
    body->previous_pose = start;
    return first.body != NO_ID;
}

bool continuous_stop_at_statics(World *world, int32_t id) {
    Body *body = world_body(world, id);
    Pose start = body->previous_pose;
    if (stop_spinning(world, id))
        return true;
    bool is_stopped = false;
    for (int32_t slides = 0;; slides++) {
        Impact first = NO_IMPACT;
        find_first_impact(world, id, BODY_STATIC, &first);
        if (first.body == NO_ID)
            break;
        is_stopped = true;
        Pose end = path_center_at(body, 1);
        motion_set_center(body, path_center_at(body, first.fraction));
        if (slides == MOST_SLIDES || !(is_limb(world, id) || was_sunk(world, id, first.shapes)))
            break;
        slide(world, body, first.normal, end);
    }
    body->previous_pose = start;
    return is_stopped;
}

static void find_bullet_hits(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    (void)worker;
    const IntArray *bodies = context;
    for (int32_t i = first; i < end; i++) {
        Impact impact = NO_IMPACT;
        if (is_darting(world, bodies->items[i])) {
            find_first_impact(world, bodies->items[i], BODY_KINEMATIC, &impact);
            find_first_impact(world, bodies->items[i], BODY_DYNAMIC, &impact);
        }
        world->host.workspace->bullet_hits.items[i] =
            (BulletHit){.fraction = impact.fraction, .body = impact.body, .point = impact.point};
    }
}

// How much of its path a body will keep.
static float kept_fraction(const Workspace *workspace, const IntArray *bodies, int32_t id) {
    int32_t low = 0, high = bodies->count - 1;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (bodies->items[middle] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return bodies->items[low] == id ? workspace->bullet_hits.items[low].fraction : 1;
}

// What a bullet hits goes on moving for the rest of the step, and takes the bullet along so that they still meet.
static Vec3 carry_of(const World *world, const IntArray *bodies, int32_t bullet, const BulletHit *hit) {
    const Body *target = world_body(world, hit->body);
    Pose struck = path_center_at(target, hit->fraction);
    Pose end = path_center_at(target, kept_fraction(world->host.workspace, bodies, hit->body));
    Vec3 local = pose_unapply(struck, hit->point), carry = vec3_sub(pose_apply(end, local), pose_apply(struck, local));
    return without_axes(carry, body_position_locks(world, world_body(world, bullet)));
}

static void stop_bullet(World *world, int32_t id, const BulletHit *hit) {
    Body *body = world_body(world, id);
    Pose start = body->previous_pose, stop = path_center_at(body, hit->fraction);
    motion_set_center(body, stop);
    body->previous_pose = body->pose;
    motion_set_center(body, (Pose){vec3_add(stop.position, hit->carry), stop.rotation});
    continuous_stop_at_statics(world, id);
    body->previous_pose = start;
    motion_update_bounds(world, world->host.workspace->workers, id);
}

bool continuous_stop_at_movers(World *world, IntArray *bodies) {
    Workspace *workspace = world->host.workspace;
    if (!world_has_room(world, ARRAY_RESIZE(&workspace->bullet_hits, bodies->count)))
        return false;
    workspace_share(world, bodies->count, BODIES_PER_TASK, find_bullet_hits, bodies);
    BulletHit *hits = workspace->bullet_hits.items;
    for (int32_t i = 0; i < bodies->count; i++)
        if (hits[i].body != NO_ID)
            hits[i].carry = carry_of(world, bodies, bodies->items[i], &hits[i]);
    for (int32_t i = 0; i < bodies->count; i++)
        if (hits[i].body != NO_ID)
            stop_bullet(world, bodies->items[i], &hits[i]);
    return true;
}
