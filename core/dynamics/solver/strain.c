#include "core/dynamics/solver/strain.h"

#include "core/dynamics/joints/load.h"
#include "core/dynamics/step/stages.h"

float strain_of_spin(const World *world, const Body *body) {
    float share = world->host.workspace->seconds / ((float)world->host.workspace->substeps * EASY_TURN);
    float strain = vec3_length_squared(body->angular_velocity) * share * share;
    return strain * FREE_SPIN_STRAIN > 1 && joints_feel_spin(world, body) ? strain : 0;
}

void strain_foresee_load(const World *world, const ContactLink *link, Island *island) {
    const Body *a = world_body(world, link->bodies[0]), *b = world_body(world, link->bodies[1]);
    if (link->firm || island->can_break || island->is_slender || (a->first_joint == NO_ID) == (b->first_joint == NO_ID))
        return;
    float ratio = a->first_joint == NO_ID ? a->mass * b->inverse_mass : b->mass * a->inverse_mass;
    island->strain = max_float(min_float(ratio, MOST_REFINEMENT * MOST_REFINEMENT), island->strain);
}

// What touches nothing has only the solver to lose its energy to, so it takes finer steps.
static float spin_strain_of(const Island *island) {
    return island->spin_strain * (island->contact_count == 0 ? FREE_SPIN_STRAIN : 1);
}

int32_t strain_refinement(const Island *island) {
    float strain = max_float(island->strain, spin_strain_of(island));
    if (!(strain > 1))
        return 1;
    int32_t allowed = 1 + EXTRA_WORK_LIMIT / max_int(island->contact_count + island->joint_count, 1);
    return min_int((int32_t)min_float(ceilf(sqrtf(strain)), MOST_REFINEMENT), allowed);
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
        const JointLinkage *link = group_joint(islands, group, i);
        Island *island = island_of(islands, link->member);
        float strain = joint_strain(world, world_joint(world, link->joint)) * give_per_load * firm_share;
        if (link->assembly_kind == ASSEMBLY_LIMP)
            strain *= UNNOTICED_GAP / UNNOTICED_LIMB_GAP;
        else
            island->net_strain = max_float(strain, island->net_strain);
        island->new_strain = max_float(strain, island->new_strain);
    }
}

float strain_to_keep(const Island *island) {
    float kept = STRAIN_RETENTION * island->strain;
    if (island->net_strain > 0 || (island->joint_count > 0 && island->contact_count == 0))
        kept = island->strain *
               (island->new_strain < STRAIN_FORGETTING_SHARE * island->strain ? JOINTED_STRAIN_RETENTION : 1);
    float most = max_float((island->can_break ? BRITTLE_STRAIN_GROWTH : STRAIN_GROWTH) * island->strain, 1);
    // A net that stiffened only once it was stretched would throw its load back.
    most = min_float(island->can_break ? most : max_float(island->net_strain, most), MOST_REFINEMENT * MOST_REFINEMENT);
    kept = min_float(max_float(island->new_strain, kept), most);
    // A change of substep costs a little energy, so a free swing keeps the finest that it has needed.
    if (island->contact_count == 0)
        kept = max_float(min_float(spin_strain_of(island), MOST_REFINEMENT * MOST_REFINEMENT), kept);
    return kept > STRAIN_FORGETTING_SHARE ? kept : 0;
}
