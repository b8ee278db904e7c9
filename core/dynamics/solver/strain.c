#include "core/dynamics/solver/strain.h"

#include "core/dynamics/joints/load.h"
#include "core/dynamics/solver/first_load.h"
#include "core/dynamics/step/stages.h"

float strain_of_spin(const World *world, const Body *body) {
    float share = world->host.workspace->seconds / ((float)world->host.workspace->substeps * EASY_TURN);
    float strain = vec3_length_squared(body->angular_velocity) * share * share;
    return strain * FREE_SPIN_STRAIN > 1 && joints_feel_spin(world, body) ? strain : 0;
}

float strain_of_top(const World *world, const Body *body) {
    float share = world->host.workspace->seconds / ((float)world->host.workspace->substeps * EASY_TOP_TURN);
    float strain = vec3_length_squared(body->angular_velocity) * share * share;
    return strain > 1 && !world->planar && vec3_least(body->inertia) != vec3_greatest(body->inertia) ? strain : 0;
}

static float most_joint_strain(const Island *island) {
    float refinement =
        min_float(NET_WORK_LIMIT / (float)max_int(island->contact_count + island->joint_count, 1), MOST_REFINEMENT);
    return refinement * refinement;
}

void strain_foresee_load(const World *world, const ContactLink *link, Island *island) {
    const Body *a = world_body(world, link->bodies[0]), *b = world_body(world, link->bodies[1]);
    // One that has no strain from its own weight is slack, or is solved directly, and stiffening that would throw its load.
    if (island->strain == 0 || link->firm || island->can_break || island->is_slender ||
        (a->first_joint == NO_ID) == (b->first_joint == NO_ID))
        return;
    float ratio = a->first_joint == NO_ID ? a->mass * b->inverse_mass : b->mass * a->inverse_mass;

    island->strain = max_float(min_float(ratio, most_joint_strain(island)), island->strain);
}

// What touches nothing has only the solver to lose its energy to, so it takes finer steps.
static float spin_strain_of(const Island *island) {
    return island->spin_strain * (island->contact_count == 0 ? FREE_SPIN_STRAIN : 1);
}

// How many times the usual substeps each grade takes.
static const float refinements[STRAIN_GRADES] = {1, 1.25f, 1.5f, 2, 2.5f, 3, 4, 5, 6, 8, 10, 12, MOST_REFINEMENT};

int32_t strain_grade(const Island *island) {
    float strain = max_float(island->strain, min_float(spin_strain_of(island), most_joint_strain(island)));
    int32_t grade = 0;
    while (grade < STRAIN_GRADES - 1 && strain > refinements[grade] * refinements[grade])
        grade++;
    return grade;
}

int32_t strain_substeps(int32_t grade, int32_t usual) {
    return grade == 0 ? usual : (int32_t)ceilf(refinements[grade] * (float)usual);
}

float strain_contact_hertz(float step, int32_t substeps) {
    float stiffening = max_float((float)substeps / USUAL_SUBSTEPS, 1);
    return min_float(CONTACT_HERTZ * stiffening, (float)substeps / (SUBSTEPS_PER_CONTACT_CYCLE * step));
}

float strain_give_per_load(float step, int32_t substeps) {
    float omega = 2 * PI_FLOAT * strain_contact_hertz(step, substeps);
    return 1 / (omega * omega);
}

// A few squeezed patches in a heap matter to nobody, but a wall stands or falls by its lower courses. So the mean counts.
static float new_strain_of(const Island *island) {
    float of_patches =
        island->patch_strains[0] > 0 ? STRAIN_PEAK_FACTOR * island->patch_strains[1] / island->patch_strains[0] : 0;
    return max_float(min_float(max_float(island->limb_strain, island->net_strain), most_joint_strain(island)),
                     of_patches);
}

static float strain_to_keep(const Island *island) {
    float fresh = new_strain_of(island);
    bool swings = island->net_strain > 0 || (island->joint_count > 0 && island->contact_count == 0);
    float kept = island->strain;
    if (fresh < (swings ? SWINGING_FORGETTING_SHARE : FORGETTING_SHARE) * kept)
        kept *= swings ? SWINGING_STRAIN_RETENTION : STRAIN_RETENTION;
    float most = max_float((island->can_break ? BRITTLE_STRAIN_GROWTH : STRAIN_GROWTH) * island->strain, 1);
    // The first load of a wall is no hit.
    most = island->is_newly_built ? fresh : most;
    // A net that stiffened only once it was stretched would throw its load back.
    most = min_float(island->can_break ? most : max_float(island->net_strain, most), MOST_REFINEMENT * MOST_REFINEMENT);
    kept = min_float(max_float(fresh, kept), most);
    // A change of substep costs a little energy, so a free swing keeps the finest that it has needed.
    if (island->contact_count == 0)
        kept = max_float(min_float(spin_strain_of(island), most_joint_strain(island)), kept);
    return kept > SWINGING_FORGETTING_SHARE ? kept : 0;
}

void strain_measure(const World *world, const Islands *islands, const SolverGroup *group, float give_per_load) {
    float firm_share = 1 / (FIRM_STIFFENING * FIRM_STIFFENING);
    for (int32_t i = 0; i < group->contacts.count; i++) {
        const ContactLink *link = &islands->contacts.items[islands->grouped_contacts.items[group->contacts.first + i]];
        if (link->is_direct)
            continue;
        float strain =
            min_float(link->firm ? link->strain * firm_share : link->strain, MOST_REFINEMENT * MOST_REFINEMENT);
        Island *island = island_of(islands, link->bodies[1]);
        island->patch_strains[0] += strain;
        strain *= (float)link->stillness * (1.0f / UINT8_MAX);
        island->patch_strains[1] += strain * strain;
    }
    for (int32_t i = 0; i < group->joints.count; i++) {
        const JointLinkage *link = group_joint(islands, group, i);
        Island *island = island_of(islands, link->member);
        float strain = joint_strain(world, world_joint(world, link->joint)) * give_per_load * firm_share;
        if (link->assembly_kind == ASSEMBLY_LIMP)
            island->limb_strain = max_float(strain * (UNNOTICED_GAP / UNNOTICED_LIMB_GAP), island->limb_strain);
        else
            island->net_strain = max_float(strain, island->net_strain);
    }
    for (int32_t i = group->first_island; i != NO_ID; i = islands->islands.items[i].next_in_group)
        islands->islands.items[i].kept_strain = strain_to_keep(&islands->islands.items[i]);
}
