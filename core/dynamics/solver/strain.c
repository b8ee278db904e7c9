#include "core/dynamics/solver/strain.h"

#include "core/dynamics/joints/load.h"
#include "core/dynamics/step/stages.h"

// A strain is forgotten, by this factor a step, only while the new one is below the given share of it. Changing the
// effort moves the bodies a little, and without this gap the two would chase each other.
#define FORGETTING 0.9f
#define FORGETTING_SHARE 0.4f
// Stiffening a stretched joint gives it energy, so effort that rose and fell with each swing would pump a chain higher.
#define JOINTED_FORGETTING 0.995f
// Past what contacts may ask for, a strain grows by at most this factor a step, so that a bridge which stiffens under a
// heavy load does not throw it off. It is never left below the given share of the new one.
#define GREATEST_GROWTH 1.02f
#define LEAST_KEPT_SHARE 0.25f

// A hit needs no help while it closes no more than this many times the contact's drift limit in a substep.
#define EASY_HIT_SHARE 2.0f
// Nor does it need more sweeps below this speed, in m/s, or this ratio of masses. Above, it takes so many for each unit.
#define SLOWEST_HEAVY_HIT 1.0f
#define LEAST_HEAVY_RATIO 1.4f
#define SWEEPS_PER_RATIO 2.0f
// The most that substeps and sweeps together multiply an island's work by.
enum { MAX_WORK_FACTOR = 512 };
// A jointed body needs no help while it turns no more than this many radians in a substep.
#define EASY_TURN 0.07f

static float within_contact_effort(float strain) {
    return min_float(strain, MAX_CONTACT_EFFORT * MAX_CONTACT_EFFORT);
}

void strain_foresee_spin(const World *world, const Body *body, Island *island) {
    if (body->first_joint == NO_ID)
        return;
    float share = world->host.workspace->seconds / ((float)world->host.workspace->substeps * EASY_TURN);
    float strain = within_contact_effort(vec3_length_squared(body->angular_velocity) * share * share);
    if (strain > max_float(island->hit_strain, 1) && joints_feel_spin(world, body))
        island->hit_strain = strain;
}

// A heavy body's load and momentum are taken up as slowly as the lighter one's mass allows, and so count for more.
void strain_foresee(const World *world, const ContactLink *link, Island *island) {
    const Workspace *workspace = world->host.workspace;
    const Body *a = world_body(world, link->bodies[0]), *b = world_body(world, link->bodies[1]);
    float limit = world_contact(world, link->contact)->drift_limit;
    Vec3 normal = world_patch(world, link->patch)->normal;
    float speed_a = vec3_dot(a->linear_velocity, normal), speed_b = -vec3_dot(b->linear_velocity, normal);
    float hit =
        max_float(speed_a + speed_b, 0) * workspace->seconds / ((float)workspace->substeps * EASY_HIT_SHARE * limit);
    float b_over_a = link->firm ? 1 : b->mass * a->inverse_mass, a_over_b = link->firm ? 1 : a->mass * b->inverse_mass;
    float striking_ratio = max_float(speed_b > speed_a ? b_over_a : a_over_b, 1);
    island->hit_strain = max_float(within_contact_effort(hit * hit * striking_ratio), island->hit_strain);
    if (speed_a + speed_b > SLOWEST_HEAVY_HIT && striking_ratio > LEAST_HEAVY_RATIO)
        island->hit_ratio = max_float(striking_ratio, island->hit_ratio);
    float pull = -vec3_dot(world->gravity, normal), load = pull > 0 ? pull * b_over_a : -pull * a_over_b;
    float give = load * strain_give_per_load(workspace->seconds, workspace->substeps);
    if (!link->firm)
        island->strain =
            max_float(within_contact_effort(give / min_float(limit * UNNOTICED_SHARE, UNNOTICED_GIVE)), island->strain);
}

static int32_t substeps_for(float strain) {
    return strain > 1 ? (int32_t)min_float(ceilf(sqrtf(strain)), MAX_EFFORT) : 1;
}

// The work that is allowed goes first to the load, then to sweeps for a hit, and last to substeps for it.
SolverEffort strain_effort(const Island *island) {
    int32_t constraints = island->contact_count + island->joint_count;
    if (constraints == 0)
        return (SolverEffort){1, 1};
    int32_t allowed = min_int(1 + EXTRA_WORK_LIMIT / strain_work(island), MAX_WORK_FACTOR);
    SolverEffort effort = {min_int(substeps_for(island->strain), allowed), 1};
    // A lone patch is solved exactly, however hard it is hit.
    if (constraints == 1 && island->joint_count == 0)
        return effort;
    while ((float)effort.sweeps < SWEEPS_PER_RATIO * island->hit_ratio && effort.sweeps < 1 << MAX_SWEEP_DOUBLINGS &&
           2 * effort.sweeps * effort.substeps <= allowed)
        effort.sweeps *= 2;
    effort.substeps = clamp_int(substeps_for(island->hit_strain), effort.substeps, allowed / effort.sweeps);
    return effort;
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
        note(islands, link->bodies[1], within_contact_effort(link->firm ? link->strain * firm_share : link->strain));
    }
    for (int32_t i = 0; i < group->joints.count; i++) {
        const JointLinkage *link = &islands->joints.items[islands->grouped_joints.items[group->joints.first + i]];
        note(islands, link->member, joint_strain(world, world_joint(world, link->joint)) * give_per_load * firm_share);
    }
}

float strain_to_keep(const Island *island) {
    float forgetting = island->joint_count > 0 ? JOINTED_FORGETTING : FORGETTING;
    float kept = island->new_strain < FORGETTING_SHARE * island->strain ? forgetting * island->strain : island->strain;
    float most = clamp_float(max_float(GREATEST_GROWTH * island->strain, LEAST_KEPT_SHARE * island->new_strain),
                             MAX_CONTACT_EFFORT * MAX_CONTACT_EFFORT, MAX_EFFORT * MAX_EFFORT);
    kept = min_float(max_float(island->new_strain, kept), most);
    return kept > FORGETTING_SHARE ? kept : 0;
}
