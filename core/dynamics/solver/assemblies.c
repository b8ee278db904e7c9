#include "core/dynamics/solver/assemblies.h"

#include "core/dynamics/joints/load.h"
#include "core/dynamics/solver/direct/system.h"
#include "core/dynamics/tuning.h"

static bool is_limb_joint(const World *world, const JointLinkage *link) {
    bool turns = link->kernel == JOINT_KERNEL_CONE_TWIST || link->kernel == JOINT_KERNEL_GRIPPED_BALL ||
                 link->kernel == JOINT_KERNEL_HINGE;
    if (!turns || link->can_break || link->moving_ends != 3)
        return false;
    const JointDetail *detail = joint_detail(world, world_joint(world, link->joint));
    // A motor that only brakes, and no harder than the limb's own weight would turn it, is friction.
    const JointMotor *motor = &detail->angular.motor;
    const Body *body = world_body(world, link->bodies[1]);
    bool is_driven = motor->enabled &&
                     (motor->speed != 0 || motor->max_effort > LIMB_FRICTION_LOAD * body->mass * body->outer_extent);
    return (detail->angular.limit.enabled || detail->cone.enabled) && !is_driven;
}

// A root has the lowest id of its set, and each node points to a lower one.
static bool number_assemblies(const World *world, Islands *islands) {
    BodyNode *nodes = islands->nodes.items;
    islands->assemblies.count = 0;

    for (const int32_t *id = islands->bodies.items; id < islands->bodies.items + islands->bodies.count; id++) {
        const Body *body = world_body(world, *id);
        if (body->first_joint == NO_ID)
            continue;
        if (nodes[*id].island == *id && !ARRAY_PUSH(&islands->assemblies, (Assembly){.least_mass = body->mass}))
            return false;
        nodes[*id].assembly =
            nodes[*id].island == *id ? islands->assemblies.count - 1 : nodes[nodes[*id].island].assembly;
        islands_forget_partners(islands, *id);
        Assembly *assembly = &islands->assemblies.items[nodes[*id].assembly];
        assembly->body_count++;
        assembly->mass += body->mass;
        assembly->least_mass = min_float(body->mass, assembly->least_mass);
    }
    return true;
}

static AssemblyKind kind_of(const Assembly *assembly) {
    if (assembly->joint_count == 0)
        return ASSEMBLY_NONE;
    if (assembly->limb_count == assembly->joint_count && assembly->joint_count < assembly->body_count &&
        assembly->body_count >= FEWEST_LIMBS && assembly->mass <= LIMB_MASS_RATIO * assembly->least_mass)
        return ASSEMBLY_LIMP;
    bool is_dense = direct_is_plainly_dense(assembly->body_count, assembly->pair_count);
    return is_dense && assembly->rigid_count == assembly->joint_count ? ASSEMBLY_NET : ASSEMBLY_MECHANISM;
}

bool assemblies_classify(const World *world, Islands *islands) {
    if (islands->joints.count == 0)
        return true;
    if (!number_assemblies(world, islands))
        return false;
    JointLinkage *links = islands->joints.items;
    for (const JointLinkage *link = links; link < links + islands->joints.count; link++) {
        Assembly *assembly = &islands->assemblies.items[islands->nodes.items[link->member].assembly];
        assembly->joint_count++;
        assembly->limb_count += is_limb_joint(world, link);
        assembly->rigid_count += joint_is_rigid(world, world_joint(world, link->joint));
        // Two ball joints between the same bodies are a hinge, and close no loop.
        assembly->pair_count += link->moving_ends == 3 && islands_note_pair(islands, link->bodies[0], link->bodies[1]);
    }
    for (int32_t i = 0; i < islands->assemblies.count; i++)
        islands->assemblies.items[i].kind = kind_of(&islands->assemblies.items[i]);
    for (JointLinkage *link = links; link < links + islands->joints.count; link++)
        link->assembly_kind = (uint8_t)islands->assemblies.items[islands->nodes.items[link->member].assembly].kind;
    return true;
}

int32_t assemblies_iterations(const Island *island, float substep) {
    if (island->contact_count == 0)
        return 1;
    float parting = sqrtf(island->limb_speed_squared) * substep;
    return 1 + (int32_t)min_float(parting / LIMB_PARTING, MOST_LIMB_ITERATIONS - 1);
}
