#include "core/dynamics/solver/strain.h"

#include "core/dynamics/joints/load.h"
#include "core/dynamics/step/stages.h"

float strain_of_spin(const World *world, const Body *body) {
    float share = world->host.workspace->seconds / ((float)world->host.workspace->substeps * EASY_TURN);
    float strain = vec3_length_squared(body->angular_velocity) * share * share;
    return strain > 1 && joints_feel_spin(world, body) ? strain : 0;
}

int32_t strain_effort(const Island *island) {
    float strain = max_float(island->strain, island->spin_strain);
    if (!(strain > 1))
        return 1;
    int32_t allowed = 1 + EXTRA_WORK_LIMIT / max_int(island->contact_count + island->joint_count, 1);
    return min_int((int32_t)min_float(ceilf(sqrtf(strain)), MAX_EFFORT), allowed);
}

float strain_contact_hertz(float step, int32_t substeps) {
    float stiffening = max_float((float)substeps / USUAL_SUBSTEPS, 1);
    return min_float(CONTACT_HERTZ * stiffening, (float)substeps / (SUBSTEPS_PER_CONTACT_CYCLE * step));
}

float strain_give_per_load(float step, int32_t substeps) {
    float omega = 2 * PI_FLOAT * strain_contact_hertz(step, substeps);
    return 1 / (omega * omega);
}

static void note(const Islands *islands, int32_t body, float strain) {
    Island *island = island_of(islands, body);
    island->new_strain = max_float(strain, island->new_strain);
}

void strain_measure(const World *world, const Islands *islands, const SolverGroup *group, float give_per_load) {
    float firm_share = 1 / (FIRM_STIFFENING * FIRM_STIFFENING);
    for (int32_t i = 0; i < group->contacts.count; i++) {
        const ContactLink *link = &islands->contacts.items[islands->grouped_contacts.items[group->contacts.first + i]];
        if (!link->is_direct)
            note(islands, link->bodies[1], link->firm ? link->strain * firm_share : link->strain);
    }
    for (int32_t i = 0; i < group->joints.count; i++) {
        const JointLinkage *link = &islands->joints.items[islands->grouped_joints.items[group->joints.first + i]];
        note(islands, link->member, joint_strain(world, world_joint(world, link->joint)) * give_per_load * firm_share);
    }
}

float strain_to_keep(const Island *island) {
    float kept = STRAIN_RETENTION * island->strain;
    if (island->joint_count > 0)
        kept = island->strain *
               (island->new_strain < STRAIN_FORGETTING_SHARE * island->strain ? JOINTED_STRAIN_RETENTION : 1);
    float most = min_float(max_float((island->can_break ? BRITTLE_STRAIN_GROWTH : STRAIN_GROWTH) * island->strain, 1),
                           MAX_EFFORT * MAX_EFFORT);
    kept = min_float(max_float(island->new_strain, kept), most);
    return kept > STRAIN_FORGETTING_SHARE ? kept : 0;
}
