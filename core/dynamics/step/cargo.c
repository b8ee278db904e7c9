#include "core/dynamics/step/cargo.h"

#include "core/dynamics/joints/families.h"
#include "core/dynamics/joints/load.h"
#include "core/dynamics/step/stages.h"

// The mass that would press with this force, or 0 if it does not press down.
static float mass_of(const World *world, Vec3 force) {
    float mass = vec3_dot(force, world->gravity) / vec3_length_squared(world->gravity);
    return mass > 0 ? min_float(mass, GREATEST_MASS) : 0;
}

Mat3 cargo_inertia(float mass, Vec3 place) {
    Vec3 moment = vec3_scale(place, -mass);
    float whole = mass * vec3_length_squared(place);
    return (Mat3){vec3_add_scaled(vec3(whole, 0, 0), moment, place.x),
                  vec3_add_scaled(vec3(0, whole, 0), moment, place.y),
                  vec3_add_scaled(vec3(0, 0, whole), moment, place.z)};
}

static void add_mass(const World *world, Cargo *cargo, float mass, Vec3 place) {
    Vec3 down = vec3_normalize(world->gravity);
    place = vec3_add_scaled(place, down, -vec3_dot(place, down));
    cargo->mass += mass;
    cargo->moment = vec3_add_scaled(cargo->moment, place, mass);
    cargo->inertia = mat3_add(cargo->inertia, cargo_inertia(mass, place));
}

// The load acts under its own centre, as far as the patch reaches. The centre of pressure would follow every wobble.
static void add_patch(const World *world, const Contact *contact, const Patch *patch, int32_t side, Cargo *cargo) {
    Vec3 force = patch->friction_force;
    Bounds reach = BOUNDS_EMPTY;
    for (int32_t i = 0; i < patch->count; i++) {
        force = vec3_add_scaled(force, patch->normal, patch->forces[i]);
        reach = bounds_include(reach, patch->points[i].anchor);
    }
    float mass = mass_of(world, side ? force : vec3_negate(force));
    Vec3 centers[2] = {vec3_negate(contact->center_offset), VEC3_ZERO};
    if (mass > 0)
        add_mass(world, cargo, mass, vec3_sub(vec3_min(vec3_max(centers[!side], reach.min), reach.max), centers[side]));
}

// A mooring or a spring brings no mass. What is welded on acts under its own centre too.
static void add_joint(const World *world, const Joint *joint, int32_t id, Cargo *cargo) {
    int32_t side = joint->body[1] == id, other = joint->body[!side];
    float mass = mass_of(world, side ? joint->force : vec3_negate(joint->force));
    if (!(mass > 0) || other == NO_ID || world_body(world, other)->type != BODY_DYNAMIC ||
        !joint_is_rigid(world, joint))
        return;
    Vec3 place = joint->type == JOINT_WELD
                     ? world_body(world, other)->center
                     : joint_world_frame(world, joint, joint->type == JOINT_DISTANCE ? side : 1).position;
    add_mass(world, cargo, mass, vec3_sub(place, world_body(world, id)->center));
}

bool cargo_weigh(World *world, const IdSet *bodies) {
    Workspace *workspace = world->host.workspace;
    if (!ARRAY_RESIZE(&workspace->cargoes, world->bodies.count) ||
        !id_set_list_where(&world->active_contacts, IDS_ALSO_IN, &world->patched_contacts, &workspace->ids))
        return false;
    Cargo *cargoes = workspace->cargoes.items;
    for (int32_t id = NO_ID; (id = id_set_next(bodies, id)) != NO_ID;) {
        cargoes[id] = (Cargo){0};
        for (int32_t joint = joint_first_of_body(world, id); joint != NO_ID;
             joint = joint_next_of_body(world, id, joint))
            add_joint(world, world_joint(world, joint), id, &cargoes[id]);
    }
    // In order of id, since a body's own list has no lasting order.
    for (int32_t i = 0; i < workspace->ids.count; i++) {
        const Contact *contact = world_contact(world, workspace->ids.items[i]);
        for (int32_t side = 0; side < 2 && contact->type_a == BODY_DYNAMIC; side++)
            for (int32_t patch = id_set_has(bodies, contact->ends[side].body) ? contact->first_patch : NO_ID;
                 patch != NO_ID; patch = world_patch(world, patch)->next)
                add_patch(world, contact, world_patch(world, patch), side, &cargoes[contact->ends[side].body]);
    }
    return true;
}
