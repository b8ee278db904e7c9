// Gives floating bodies the impulses of lift and drag.
//
// Water is a stiff spring to a light body, and one that starts abruptly. An impulse worked out from where the body is
// would overshoot, and the body would hop for ever. So the step is backward Euler: it searches for the impulse that lift
// and weight give at the place where that same impulse brings the body. That damps whatever motion is too quick
// for the step to follow.
#include "core/dynamics/step/buoyancy.h"

// An impulse, a velocity or a travel, with its angular part.
typedef struct {
    Vec3 linear, angular;
} Motion;

static Pose center_after(const Body *body, Motion travel) {
    Vec3 half_turn = limit_length(vec3_scale(travel.angular, 0.5f), 1);
    Quat turn = {half_turn.x, half_turn.y, half_turn.z, 1};
    return (Pose){vec3_add(body->center, travel.linear), quat_normalize(quat_mul(turn, body->pose.rotation))};
}

static Buoyancy buoyancy_now(const World *world, const Body *body) {
    return buoyancy_at(world, body, (Pose){body->center, body->pose.rotation});
}

static Motion motion_scale(Motion a, float factor) {
    return (Motion){vec3_scale(a.linear, factor), vec3_scale(a.angular, factor)};
}

static Motion motion_add_scaled(Motion a, Motion b, float factor) {
    return (Motion){vec3_add_scaled(a.linear, b.linear, factor), vec3_add_scaled(a.angular, b.angular, factor)};
}

static float motion_dot(Motion a, Motion b) {
    return vec3_dot(a.linear, b.linear) + vec3_dot(a.angular, b.angular);
}

// The step of one floating body.
typedef struct {
    const World *world;
    const Body *body;
    Motion weight; // with its cargo's
    Motion cargo_weight;
    Vec3 center; // of them both, from its own
    Vec3 inverse_mass;
    Mat3 inverse_inertia; // about that
    float lift_time;      // a force gives this many seconds' impulse, once the drag on what it adds is taken off
    Motion drift;         // how far drag alone would let it travel
} FloatStep;

static Motion response_to(const FloatStep *step, Motion impulse) {
    Vec3 spin = mat3_apply(step->inverse_inertia, vec3_sub(impulse.angular, vec3_cross(step->center, impulse.linear)));
    return (Motion){vec3_sub(vec3_mul(impulse.linear, step->inverse_mass), vec3_cross(spin, step->center)), spin};
}

static Motion travel_of(const FloatStep *step, Motion impulse) {
    return motion_scale(response_to(step, impulse), step->world->host.workspace->seconds);
}

// What lift and weight give where `impulse` brings the body, less that impulse. The implicit step makes it zero.
static Motion surplus_of(const FloatStep *step, Motion impulse) {
    Pose center = center_after(step->body, motion_add_scaled(step->drift, travel_of(step, impulse), 1));
    Buoyancy sum = buoyancy_at(step->world, step->body, center);
    Motion net = motion_scale(motion_add_scaled((Motion){sum.lift, sum.torque}, step->weight, 1), step->lift_time);
    return motion_add_scaled(net, impulse, -1);
}

typedef struct {
    Motion impulse, surplus;
} Trial;

static Trial try_impulse(const FloatStep *step, Motion impulse) {
    return (Trial){impulse, surplus_of(step, impulse)};
}

// Goes along `direction` until the surplus has no part that way, by false position in its Illinois form.
static Trial search_line(const FloatStep *step, Trial start, Motion direction) {
    Motion way = travel_of(step, direction);
    float slope = motion_dot(start.surplus, way);
    if (!(slope > 0))
        return start;
    // The water only ever pushes back, so the answer lies no farther than it would if the lift stayed as it is.
    // That holds only for small turns. Far enough round, a raft on its edge is a false answer.
    float size = motion_dot(direction, way), length = slope / size, turn = length * vec3_length(way.angular);
    length *= turn > WATER_TRIED_TURN ? WATER_TRIED_TURN / turn : 1;
    float lengths[2] = {0, length}, slopes[2] = {slope, 0};
    Trial trial = start;
    for (int32_t i = 0, last_end = 0; i < WATER_MOST_TRIES; i++) {
        trial = try_impulse(step, motion_add_scaled(start.impulse, direction, length));
        float left = motion_dot(trial.surplus, way);
        if (!(fabsf(left) > WATER_TOLERANCE * length * size) || (i == 0 && left > 0))
            break;
        int32_t end = left < 0;
        if (end == last_end)
            slopes[1 - end] /= 2;
        last_end = end;
        lengths[end] = length;
        slopes[end] = left;
        if (lengths[1] - lengths[0] < WATER_TOLERANCE * WATER_TOLERANCE * length)
            break;
        length = lengths[0] + (lengths[1] - lengths[0]) * slopes[0] / (slopes[0] - slopes[1]);
    }
    return trial;
}

// What the search's error is measured against. The body bears that error alone, so it must be small beside the body's
// own part of the impulse too: under a load that is all but falling, a tenth of the whole would pull the body down.
static float size_of_answer(const FloatStep *step, Motion impulse) {
    Motion own = motion_add_scaled(impulse, step->cargo_weight, -step->lift_time);
    return min_float(motion_dot(impulse, travel_of(step, impulse)), motion_dot(own, travel_of(step, own)));
}

// Conjugate gradients (Polak and Ribiere). One round serves a body that is not much lighter than the water.
static Motion implicit_impulse(const FloatStep *step) {
    Trial trial = try_impulse(step, (Motion){VEC3_ZERO, VEC3_ZERO});
    Motion direction = trial.surplus;
    for (int32_t round = 0; round < WATER_MOST_LINES; round++) {
        Trial next = search_line(step, trial, direction);
        Motion way = travel_of(step, next.surplus);
        float before = motion_dot(trial.surplus, travel_of(step, trial.surplus)), left = motion_dot(next.surplus, way);
        float kept = (left - motion_dot(trial.surplus, way)) / before;
        trial = next;
        if (!(left > WATER_TOLERANCE * WATER_TOLERANCE * size_of_answer(step, trial.impulse)))
            break;
        direction = motion_add_scaled(trial.surplus, direction, kept > 0 ? kept : 0);
    }
    return trial.impulse;
}

static Motion drift_of(const Body *body, float seconds) {
    return motion_scale((Motion){body->linear_velocity, body->angular_velocity}, seconds);
}

// (K⁻¹ + added)⁻¹ = (1 + K added)⁻¹ K, which leaves locked axes locked.
static Mat3 with_more_inertia(Mat3 inverse, Mat3 added) {
    Mat3 factor = mat3_add(MAT3_IDENTITY, mat3_mul(inverse, added));
    float growth = mat3_determinant(factor); // at least 1, unless rounding has swamped it
    return growth > 0.5f && growth < GREATEST_FORCE ? mat3_mul(mat3_inverse(factor), inverse) : inverse;
}

static FloatStep step_with_cargo(const World *world, int32_t id, const Cargo *cargo) {
    const Body *body = world_body(world, id);
    Vec3 down = vec3_normalize(world->gravity);
    Motion own = {cargo_own_weight(world, id),
                  vec3_scale(body->carried_angular_impulse, 1 / world->host.workspace->seconds)};
    Motion borne = {vec3_scale(down, cargo->weight), vec3_cross(cargo->weight_moment, down)};
    float mass = body->mass + cargo->mass;
    Vec3 center = vec3_scale(cargo->moment, 1 / mass);
    return (FloatStep){.world = world,
                       .body = body,
                       .weight = motion_add_scaled(own, borne, 1),
                       .cargo_weight = borne,
                       .center = center,
                       .inverse_mass = vec3_scale(body_inverse_mass(world, body), body->mass / mass),
                       .inverse_inertia = with_more_inertia(body_inverse_inertia(world, body),
                                                            mat3_add(cargo->inertia, cargo_inertia(-mass, center)))};
}

static void push_body(World *world, int32_t id) {
    Body *body = world_body(world, id);
    const Workspace *workspace = world->host.workspace;
    float seconds = workspace->seconds;
    Buoyancy now = buoyancy_now(world, body);
    const Cargo *cargo = &workspace->cargoes.of_body.items[id];
    FloatStep step = step_with_cargo(world, id, cargo);
    step.lift_time = seconds / (1 + now.dragged_mass / (body->mass + cargo->mass) * seconds);
    float drag_rate = now.dragged_mass * body->inverse_mass;
    // Cargo may hang or slide, so drag is kept to what would stop the body by itself.
    Motion drag = motion_scale((Motion){vec3_add_scaled(now.current, body->linear_velocity, -now.dragged_mass),
                                        vec3_scale(mat3_apply(body_inertia(body), body->angular_velocity), -drag_rate)},
                               seconds / (1 + drag_rate * seconds));
    step.drift = motion_add_scaled(drift_of(body, seconds), travel_of(&step, drag), 1);
    Motion impulse = motion_add_scaled(drag, implicit_impulse(&step), 1);
    impulse = motion_add_scaled(impulse, step.weight, -seconds); // which the solver adds again
    body->carried_impulse = vec3_add(body->carried_impulse, impulse.linear);
    body->carried_angular_impulse = vec3_add(body->carried_angular_impulse, impulse.angular);
    id_set_add(&world->driven_bodies, id);
}

// Without this a body would fall a whole step deep for nothing, and be thrown out higher than it fell from.
static bool is_entering(const World *world, const BodyShape *water, const BodyShape *shape) {
    const Body *body = world_body(world, shape->body);
    float seconds = world->host.workspace->seconds;
    Motion fall = drift_of(body, seconds);
    fall.linear =
        vec3_add_scaled(fall.linear, cargo_own_weight(world, shape->body), body->inverse_mass * seconds * seconds);
    return body->awake && shapes_overlap(&water->geometry, body_shape_pose(world, water), &shape->geometry,
                                         pose_mul(center_after(body, fall), shape_pose_from_center(body, shape)));
}

static bool is_afloat(const World *world, const Contact *contact, const BodyShape *water, const BodyShape *shape) {
    return water->water_density > 0 && !shape->sensor && !shape_is_static_only(shape->geometry.kind) &&
           world_body(world, shape->body)->type == BODY_DYNAMIC &&
           ((contact->stale ? sensor_overlaps(world, water, shape) : contact->touching) ||
            is_entering(world, water, shape));
}

// Lists in `keys` each awake shape with each water that it is in, and wakes those that the water moves.
static bool list_dips(World *world) {
    Workspace *workspace = world->host.workspace;
    workspace->keys.count = 0;
    if (!id_set_list_where(&world->active_contacts, IDS_ALSO_IN, &world->sensor_contacts, &workspace->ids) ||
        !ARRAY_RESERVE(&workspace->keys, workspace->ids.count))
        return false;
    for (int32_t i = 0; i < workspace->ids.count; i++) {
        const Contact *contact = world_contact(world, workspace->ids.items[i]);
        const BodyShape *water = world_shape(world, contact->ends[0].shape);
        const BodyShape *shape = world_shape(world, contact->ends[1].shape);
        if (!is_afloat(world, contact, water, shape))
            continue;
        if (body_is_moving(world_body(world, water->body)) || !vec3_equal(water->surface.velocity, VEC3_ZERO))
            body_wake(world, shape->body);
        if (world_body(world, shape->body)->awake)
            ARRAY_PUSH_RESERVED(&workspace->keys,
                                (uint64_t)contact->ends[1].shape << 32 | (uint64_t)contact->ends[0].shape);
    }
    keys_sort(&workspace->keys);
    return true;
}

static bool weigh_cargoes(World *world, const IdSet *floating) {
    if (!world_has_room(world, cargoes_find(world, floating)))
        return false;
    for (int32_t id = NO_ID; (id = id_set_next(floating, id)) != NO_ID;) {
        Cargo *cargo = &world->host.workspace->cargoes.of_body.items[id];
        if (cargo->first_bearing == NO_ID)
            continue;
        Buoyancy now = buoyancy_now(world, world_body(world, id));
        cargo->is_sunk = !now.breaks_surface;
        cargo->lift = vec3_length(now.lift);
        cargo->support_moment = vec3_add(cargo->support_moment, vec3_cross(vec3_normalize(now.lift), now.torque));
    }
    cargoes_hand_down(world, floating);
    return true;
}

bool water_apply(World *world) {
    Workspace *workspace = world->host.workspace;
    IdSet *floating = &workspace->marked;
    if (world->sensor_contacts.count == 0)
        return true;
    id_set_clear(floating);
    if (!world_has_room(world, id_set_reserve(floating, world->bodies.count) && list_dips(world)))
        return false;
    for (int32_t i = 0; i < workspace->keys.count; i++)
        id_set_add(floating, world_shape(world, key_first(workspace->keys.items[i]))->body);
    if (floating->count > 0 && !weigh_cargoes(world, floating))
        return false;
    for (int32_t id = NO_ID; (id = id_set_next(floating, id)) != NO_ID;)
        push_body(world, id);
    return true;
}
