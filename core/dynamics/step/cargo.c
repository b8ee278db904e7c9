#include "core/dynamics/step/cargo.h"

#include "core/dynamics/joints/families.h"
#include "core/dynamics/step/stages.h"

// The mass that would press with this force, or 0 if it does not press down.
static float mass_of(const World *world, Vec3 force) {
    float mass = vec3_dot(force, world->gravity) / vec3_length_squared(world->gravity);
    return mass > 0 ? min_float(mass, GREATEST_MASS) : 0;
}

static void add_mass(const World *world, Cargo *cargo, float mass, Vec3 place, float own_spread) {
    cargo->mass += mass;
    cargo->moment = vec3_add_scaled(cargo->moment, place, mass);
    cargo->spread += own_spread + mass * vec3_length_squared(vec3_cross(place, vec3_normalize(world->gravity))) / 2;
}

// An even load has a third of the inertia that it would have at its corners.
static void add_patch(const World *world, const Contact *contact, const Patch *patch, int32_t side, Cargo *cargo) {
    float pressure = 0, scatter = 0;
    Vec3 middle = VEC3_ZERO;
    for (int32_t i = 0; i < patch->count; i++) {
        pressure += patch->forces[i];
        middle = vec3_add_scaled(middle, patch->points[i].anchor, patch->forces[i]);
    }
    Vec3 force = vec3_add_scaled(patch->friction_force, patch->normal, pressure);
    float mass = mass_of(world, side ? force : vec3_negate(force));
    if (!(mass > 0 && pressure > NEGLIGIBLE))
        return;
    middle = vec3_scale(middle, 1 / pressure);
    for (int32_t i = 0; i < patch->count; i++)
        scatter += patch->forces[i] / pressure * vec3_length_squared(vec3_sub(patch->points[i].anchor, middle));
    add_mass(world, cargo, mass, side ? middle : vec3_add(middle, contact->center_offset), mass * scatter / (2 * 3));
}

// A joint's torque moves the load off its anchor, and a weld brings the other body's inertia too.
static void add_joint(const World *world, const Joint *joint, int32_t id, Cargo *cargo) {
    int32_t side = joint->body[1] == id;
    Vec3 force = vec3_scale(joint->force, side ? 1 : -1);
    float mass = mass_of(world, force);
    if (!(mass > NEGLIGIBLE) || joint->type == JOINT_GEAR || (joint->type == JOINT_PULLEY && !side))
        return;
    const Body *body = world_body(world, id);
    const Body *other = joint->body[!side] == NO_ID ? body : world_body(world, joint->body[!side]);
    Vec3 anchor = joint_world_frame(world, joint, joint->type == JOINT_DISTANCE ? side : 1).position;
    Vec3 aside =
        vec3_scale(vec3_cross(joint->force, joint_read_detail(world, joint)->torque), 1 / vec3_length_squared(force));
    aside = limit_length(aside, body->outer_extent + vec3_distance(anchor, other->center));
    bool is_fixed = joint->type == JOINT_WELD && other != body && other->type == BODY_DYNAMIC;
    add_mass(world, cargo, mass, vec3_add(vec3_sub(anchor, body->center), aside),
             is_fixed ? vec3_least(other->inertia) : 0);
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
        for (int32_t side = 0; side < 2; side++)
            for (int32_t patch = id_set_has(bodies, contact->ends[side].body) ? contact->first_patch : NO_ID;
                 patch != NO_ID; patch = world_patch(world, patch)->next)
                add_patch(world, contact, world_patch(world, patch), side, &cargoes[contact->ends[side].body]);
    }
    return true;
}
