#include "core/dynamics/step/cargo.h"

#include "core/dynamics/joints/families.h"
#include "core/dynamics/joints/load.h"
#include "core/dynamics/step/stages.h"
#include "core/dynamics/vehicle/vehicle.h"

Mat3 cargo_inertia(float mass, Vec3 place) {
    Vec3 moment = vec3_scale(place, -mass);
    float whole = mass * vec3_length_squared(place);
    return (Mat3){vec3_add_scaled(vec3(whole, 0, 0), moment, place.x),
                  vec3_add_scaled(vec3(0, whole, 0), moment, place.y),
                  vec3_add_scaled(vec3(0, 0, whole), moment, place.z)};
}

Vec3 cargo_own_weight(const World *world, int32_t id) {
    const Body *body = world_body(world, id);
    return vec3_add_scaled(vec3_scale(world->gravity, body->mass * body->gravity_scale), body->carried_impulse,
                           1 / world->host.workspace->seconds);
}

typedef struct {
    const World *world;
    Cargoes *cargoes;
    const IdSet *floating;
    Vec3 up;
} Loading;

static Loading loading_of(const World *world, const IdSet *floating) {
    return (Loading){world, &world->host.workspace->cargoes, floating, vec3_normalize(vec3_negate(world->gravity))};
}

static bool is_dynamic(const World *world, int32_t body) {
    return body != NO_ID && world_body(world, body)->type == BODY_DYNAMIC;
}

static Vec3 level_part_of(const Loading *work, Vec3 place) {
    return vec3_add_scaled(place, work->up, -vec3_dot(place, work->up));
}

// What falls with its support presses on nothing, yet is its cargo as soon as they meet the water.
static float token_force(const Loading *work, int32_t upper) {
    return CARGO_TOKEN_SHARE * world_body(work->world, upper)->mass * vec3_length(work->world->gravity);
}

static void add_patch(const Loading *work, const Contact *contact, const Patch *patch, int32_t side, Bearing *bearing) {
    Vec3 up = side ? work->up : vec3_negate(work->up), center = side ? VEC3_ZERO : vec3_negate(contact->center_offset);
    float cosine = vec3_dot(patch->normal, up), pressure = 0, forces[MANIFOLD_MAX_POINTS];
    for (int32_t i = 0; i < patch->count; i++) {
        bool rests = cosine > LEVEL_COSINE && contact->touching && patch->points[i].separation < TOUCH_BEGIN_GAP;
        forces[i] = max_float(patch->forces[i], rests ? token_force(work, contact->ends[side].body) : 0);
        pressure += forces[i];
    }
    float force = cosine * pressure + vec3_dot(patch->friction_force, up);
    if (!(force > 0 && pressure > 0))
        return;
    bearing->force += force;
    bearing->is_firm |= cosine > LEVEL_COSINE;
    for (int32_t i = 0; i < patch->count; i++) {
        Vec3 place = vec3_sub(patch->points[i].anchor, center);
        bearing->moment = vec3_add_scaled(bearing->moment, place, force * (forces[i] / pressure));
        bearing->reach = bounds_include(bearing->reach, place);
    }
}

// Under the body on this side.
static Bearing bearing_of_contact(const Loading *work, const Contact *contact, int32_t side) {
    Bearing bearing = {contact->ends[!side].body, .reach = BOUNDS_EMPTY, .has_mass = true};
    for (int32_t id = contact->first_patch; id != NO_ID; id = world_patch(work->world, id)->next)
        add_patch(work, contact, world_patch(work->world, id), side, &bearing);
    return bearing;
}

static Bearing bearing_at(int32_t lower, float force, Vec3 place) {
    return (Bearing){lower, .force = force, .moment = vec3_scale(place, force), .reach = {place, place}};
}

// Whether a rigid joint lets neither end rise or fall without the other.
static bool holds_level(const Loading *work, const Joint *joint) {
    if (joint->type != JOINT_DISTANCE || joint->kernel == JOINT_KERNEL_SPRING)
        return joint->type == JOINT_WELD || joint->type == JOINT_BALL || joint->type == JOINT_HINGE;
    Vec3 rod =
        vec3_sub(joint_world_frame(work->world, joint, 1).position, joint_world_frame(work->world, joint, 0).position);
    return fabsf(vec3_dot(rod, work->up)) > LEVEL_COSINE * vec3_length(rod);
}

// Such a weld keeps each of them level, with a torque that no share of a weight accounts for. It is taken as it last was.
static bool is_weld_of_floats(const Loading *work, const Joint *joint) {
    return joint->type == JOINT_WELD && joint->body[0] != NO_ID && id_set_has(work->floating, joint->body[0]) &&
           id_set_has(work->floating, joint->body[1]) && joint_is_rigid(work->world, joint);
}

// A mooring or a spring holds a body up, but brings its mass to nothing.
static Bearing bearing_of_joint(const Loading *work, const Joint *joint, int32_t side) {
    const World *world = work->world;
    int32_t upper = joint->body[side], lower = joint->body[!side];
    bool is_rigid = is_dynamic(world, lower) && joint_is_rigid(world, joint);
    bool is_weld = is_rigid && joint->type == JOINT_WELD;
    float sign = side ? 1 : -1, force = sign * vec3_dot(joint->force, work->up);
    bool is_fixed = is_rigid && holds_level(work, joint);
    if (is_fixed) // in a fall, the lighter bears the heavier
        force += token_force(work, upper) - token_force(work, lower);
    Vec3 place = joint_world_frame(world, joint, joint->type == JOINT_DISTANCE ? !side : 1).position;
    Bearing bearing = bearing_at(is_rigid ? lower : NO_ID, force, vec3_sub(place, world_body(world, upper)->center));
    bearing.is_weld = is_weld;
    bearing.is_firm = is_fixed || force > LEVEL_COSINE * vec3_length(joint->force);
    bearing.has_mass = true;
    if (is_weld && !is_weld_of_floats(work, joint)) { // its torque moves the force to anywhere between the two
        Vec3 center = vec3_sub(world_body(world, lower)->center, world_body(world, upper)->center);
        bearing.moment =
            vec3_add_scaled(bearing.moment, vec3_cross(work->up, joint_detail(world, joint)->torque), sign);
        bearing.reach = bounds_include(bounds_include(bearing.reach, center), VEC3_ZERO);
    }
    return bearing;
}

static Bearing bearing_of_wheel(const Wheel *wheel, const Body *chassis) {
    return bearing_at(wheel->ground, wheel->ground == NO_ID ? 0 : wheel->load,
                      quat_rotate(chassis->pose.rotation, vec3_sub(wheel->hub, chassis->local_center)));
}

static void take_in(Cargoes *cargoes, int32_t body) {
    if (id_set_has(&cargoes->bodies, body))
        return;
    id_set_add(&cargoes->bodies, body);
    cargoes->of_body.items[body] = (Cargo){.first_bearing = NO_ID};
    ARRAY_PUSH_RESERVED(&cargoes->queue, body);
}

static void take_in_load_of(const Loading *work, int32_t body) {
    const World *world = work->world;
    for (int32_t id = world_body(world, body)->first_contact; id != NO_ID; id = contact_next_of_body(world, id, body)) {
        const Contact *contact = world_contact(world, id);
        int32_t side = !contact_side(contact, body);
        if (contact->type_a == BODY_DYNAMIC && bearing_of_contact(work, contact, side).force > 0)
            take_in(work->cargoes, contact->ends[side].body);
    }
    for (int32_t id = joint_first_of_body(world, body); id != NO_ID; id = joint_next_of_body(world, body, id)) {
        const Joint *joint = world_joint(world, id);
        int32_t side = joint->body[0] == body;
        if (!is_dynamic(world, joint->body[side]))
            continue;
        Bearing bearing = bearing_of_joint(work, joint, side);
        if (bearing.force > 0 && bearing.lower == body)
            take_in(work->cargoes, joint->body[side]);
    }
    for (int32_t id = world_body(world, body)->first_wheel - 1; id != NO_ID;
         id = world_wheel(world, id)->next_on_ground)
        take_in(work->cargoes, world_vehicle(world, world_wheel(world, id)->vehicle)->body);
}

// All that is between two bodies is one bearing, so a table's weight acts under its centre rather than on each leg by turns.
static bool add_bearing(Cargoes *cargoes, int32_t upper, Bearing bearing) {
    Cargo *cargo = &cargoes->of_body.items[upper];
    if (!(bearing.force > NEGLIGIBLE))
        return true;
    cargo->support += bearing.force;
    cargo->support_moment = vec3_add(cargo->support_moment, bearing.moment);
    if (bearing.lower == NO_ID || !id_set_has(&cargoes->bodies, bearing.lower))
        return true;
    for (int32_t id = cargo->first_bearing; id != NO_ID; id = cargoes->bearings.items[id].next) {
        Bearing *known = &cargoes->bearings.items[id];
        if (known->lower != bearing.lower)
            continue;
        known->force += bearing.force;
        known->moment = vec3_add(known->moment, bearing.moment);
        known->reach = bounds_union(known->reach, bearing.reach);
        known->is_firm |= bearing.is_firm;
        known->is_weld |= bearing.is_weld;
        known->has_mass |= bearing.has_mass;
        return true;
    }
    bearing.next = cargo->first_bearing;
    cargo->first_bearing = cargoes->bearings.count;
    cargoes->of_body.items[bearing.lower].awaited++;
    return ARRAY_PUSH(&cargoes->bearings, bearing);
}

static bool add_joints_and_wheels(const Loading *work, int32_t upper) {
    const World *world = work->world;
    const Body *body = world_body(world, upper);
    Cargo *cargo = &work->cargoes->of_body.items[upper];
    bool has_room = true;
    for (int32_t id = joint_first_of_body(world, upper); has_room && id != NO_ID;
         id = joint_next_of_body(world, upper, id)) {
        const Joint *joint = world_joint(world, id);
        int32_t side = joint->body[1] == upper;
        has_room = add_bearing(work->cargoes, upper, bearing_of_joint(work, joint, side));
        if (is_weld_of_floats(work, joint))
            cargo->weight_moment = vec3_add_scaled(
                cargo->weight_moment, vec3_cross(work->up, joint_detail(world, joint)->torque), side ? -1 : 1);
    }
    for (int32_t id = body->vehicle ? world_vehicle(world, body->vehicle - 1)->first_wheel : NO_ID;
         has_room && id != NO_ID; id = world_wheel(world, id)->next)
        has_room = add_bearing(work->cargoes, upper, bearing_of_wheel(world_wheel(world, id), body));
    return has_room;
}

bool cargoes_find(World *world, const IdSet *floating) {
    Workspace *workspace = world->host.workspace;
    Loading work = loading_of(world, floating);
    Cargoes *cargoes = work.cargoes;
    id_set_clear(&cargoes->bodies);
    cargoes->queue.count = cargoes->bearings.count = 0;
    if (!id_set_reserve(&cargoes->bodies, world->bodies.count) ||
        !ARRAY_RESIZE(&cargoes->of_body, world->bodies.count) || !ARRAY_RESERVE(&cargoes->queue, world->bodies.count) ||
        !id_set_list_where(&world->active_contacts, IDS_ALSO_IN, &world->patched_contacts, &workspace->ids))
        return false;
    for (int32_t id = NO_ID; (id = id_set_next(floating, id)) != NO_ID;)
        take_in(cargoes, id);
    for (int32_t i = 0; i < cargoes->queue.count; i++)
        take_in_load_of(&work, cargoes->queue.items[i]);
    // The sums go in order of id, since a body's own list of contacts has no lasting order.
    for (int32_t id = NO_ID; (id = id_set_next(&cargoes->bodies, id)) != NO_ID;)
        if (!add_joints_and_wheels(&work, id))
            return false;
    for (int32_t i = 0; i < workspace->ids.count; i++) {
        const Contact *contact = world_contact(world, workspace->ids.items[i]);
        for (int32_t side = 0; side < 2; side++)
            if (id_set_has(&cargoes->bodies, contact->ends[side].body) &&
                !add_bearing(cargoes, contact->ends[side].body, bearing_of_contact(&work, contact, side)))
                return false;
    }
    return true;
}

// A body with all that it bears.
typedef struct {
    int32_t body;
    float weight, mass;
    float support; // of which a bearing's force is its share
    Vec3 center;   // of its weight, from its own
    Vec3 shift;    // to there from the centre of its support
} Load;

// Centres of pressure follow every wobble, so they are all shifted until together they are under the load's centre. If
// a bearing does not reach there the load can tip, and a push up meets only the mass 1 / (1/m + (r × up) I⁻¹ (r × up)).
static void hand_to(const Loading *work, const Load *load, const Bearing *bearing) {
    const World *world = work->world;
    const Body *body = world_body(world, load->body);
    Vec3 place = vec3_add_scaled(load->shift, bearing->moment, 1 / bearing->force);
    place = vec3_min(vec3_max(place, bearing->reach.min), bearing->reach.max);
    Vec3 arm = vec3_cross(vec3_sub(place, load->center), work->up);
    float yielding = bearing->is_weld ? 0 : vec3_dot(arm, mat3_apply(body_inverse_inertia(world, body), arm));
    float steady = 1 / (1 + load->mass * yielding);
    float share = min_float(bearing->force / load->support,
                            max_float(bearing->force / load->weight, bearing->is_firm ? steady : 0));
    float weight = share * load->weight, mass = bearing->has_mass ? min_float(share, steady) * load->mass : 0;
    Cargo *cargo = &work->cargoes->of_body.items[bearing->lower];
    place = level_part_of(work, vec3_add(place, vec3_sub(body->center, world_body(world, bearing->lower)->center)));
    cargo->weight += weight;
    cargo->weight_moment = vec3_add_scaled(cargo->weight_moment, place, weight);
    cargo->mass += mass;
    cargo->moment = vec3_add_scaled(cargo->moment, place, mass);
    cargo->inertia = mat3_add(cargo->inertia, cargo_inertia(mass, place));
    // A loose load is a point, since a raft can turn away from under it.
    if (bearing->is_weld)
        cargo->inertia = mat3_add(cargo->inertia, mat3_scale(body_inertia(body), share));
}

static void enqueue(Cargoes *cargoes, int32_t body) {
    cargoes->of_body.items[body].awaited = -1;
    ARRAY_PUSH_RESERVED(&cargoes->queue, body);
}

static void hand_down(const Loading *work, int32_t body, bool presses) {
    Cargoes *cargoes = work->cargoes;
    const Cargo *cargo = &cargoes->of_body.items[body];
    Load load = {body, cargo->weight - vec3_dot(cargo_own_weight(work->world, body), work->up),
                 cargo->mass + world_body(work->world, body)->mass, .center = VEC3_ZERO};
    presses = presses && load.weight > NEGLIGIBLE && cargo->first_bearing != NO_ID;
    if (presses) {
        load.center = vec3_scale(cargo->weight_moment, 1 / max_float(load.weight, cargo->weight));
        load.shift = level_part_of(
            work, vec3_add_scaled(load.center, cargo->support_moment, -1 / (cargo->support + cargo->lift)));
        // A sunk body's lift cannot grow to meet its weight, so all that is left over is for the other supports.
        load.support = cargo->is_sunk && cargo->lift < load.weight ? cargo->support / (1 - cargo->lift / load.weight)
                                                                   : cargo->support + cargo->lift;
    }
    for (int32_t id = cargo->first_bearing; id != NO_ID; id = cargoes->bearings.items[id].next) {
        const Bearing *bearing = &cargoes->bearings.items[id];
        if (presses)
            hand_to(work, &load, bearing);
        if (--cargoes->of_body.items[bearing->lower].awaited == 0)
            enqueue(cargoes, bearing->lower);
    }
}

// From the top down. Bodies can bear each other in a ring, as a load and the raft that it is lashed to do. A ring is opened
// at a float if it has one, and that hands down nothing, or its own weight would come back to it.
void cargoes_hand_down(World *world, const IdSet *floating) {
    enum { UNLADEN, FLOATS, OTHERS };
    Loading work = loading_of(world, floating);
    Cargoes *cargoes = work.cargoes;
    int32_t done = cargoes->queue.count = 0;
    for (int32_t pass = UNLADEN; pass <= OTHERS; pass++)
        for (int32_t id = NO_ID; (id = id_set_next(&cargoes->bodies, id)) != NO_ID;) {
            int32_t awaited = cargoes->of_body.items[id].awaited;
            if (awaited < 0 || (awaited > 0 && pass < (id_set_has(floating, id) ? FLOATS : OTHERS)))
                continue;
            cargoes->of_body.items[id].awaited = -1;
            hand_down(&work, id, pass != FLOATS);
            while (done < cargoes->queue.count)
                hand_down(&work, cargoes->queue.items[done++], true);
        }
}

void cargoes_free(Cargoes *cargoes) {
    id_set_free(&cargoes->bodies);
    ARRAY_FREE(&cargoes->of_body);
    ARRAY_FREE(&cargoes->bearings);
    ARRAY_FREE(&cargoes->queue);
}
