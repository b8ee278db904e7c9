#include "core/dynamics/solver/strain.h"

#include "core/dynamics/joints/joint.h"
#include "core/dynamics/tuning.h"

// The extra effort of an island, times its constraints, is at most this. So a pile of thousands never slows down for
// the sake of its few most squeezed contacts, and no island costs much more than such a pile.
enum { EXTRA_WORK_LIMIT = 8192 };

// A strain is forgotten, by this factor a step, only while the new one is below the given share of it. Changing the
// effort moves the bodies a little, and without this gap the two would chase each other.
#define FORGETTING 0.9f
#define FORGETTING_SHARE 0.4f

int32_t strain_effort(const Island *island) {
    int32_t constraints = island->contact_count + island->joint_count;
    if (constraints == 0 || !(island->strain > 1))
        return 1;
    int32_t wanted = (int32_t)min_float(sqrtf(island->strain) + 1, MAX_EFFORT);
    return min_int(wanted, 1 + EXTRA_WORK_LIMIT / constraints);
}

static void note(const Islands *islands, int32_t body, float strain) {
    Island *island = island_of(islands, body);
    island->new_strain = max_float(strain, island->new_strain);
}

void strain_measure(const World *world, const Islands *islands, const SolverGroup *group, float give_per_load) {
    float firm_share = 1 / (FIRM_STIFFENING * FIRM_STIFFENING);
    for (int32_t i = 0; i < group->contacts.count; i++) {
        const ContactLink *link = &islands->contacts.items[islands->grouped_contacts.items[group->contacts.first + i]];
        note(islands, link->bodies[1], link->firm ? link->strain * firm_share : link->strain);
    }
    for (int32_t i = 0; i < group->joints.count; i++) {
        const JointLinkage *link = &islands->joints.items[islands->grouped_joints.items[group->joints.first + i]];
        float inverse_mass = 0;
        for (int32_t end = 0; end < 2; end++)
            if (link->moving_ends >> end & 1)
                inverse_mass += world_body(world, link->bodies[end])->inverse_mass;
        float load = vec3_length(world_joint(world, link->joint)->force) * inverse_mass;
        note(islands, link->member, load * (give_per_load * firm_share / UNNOTICED_JOINT_GIVE));
    }
}

float strain_to_keep(const Island *island) {
    float kept = island->new_strain < FORGETTING_SHARE * island->strain ? FORGETTING * island->strain : island->strain;
    kept = min_float(max_float(island->new_strain, kept), MAX_EFFORT * MAX_EFFORT);
    return kept > FORGETTING_SHARE ? kept : 0;
}
