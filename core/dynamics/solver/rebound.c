// Keeps rebounds from adding energy. Giving each point of a hit its own rebound speed can do so when one point's push
// throws another, and perfectly bouncy boxes would then go ever faster.
#include "core/dynamics/solver/kernels.h"
#include "core/dynamics/step/stages.h"

static EnergyGain *gain_of(const GroupSolver *solver, int32_t body) {
    return &solver->islands->energy_gains.items[solver->islands->nodes.items[body].island];
}

// Twice the kinetic energy, when both are the same.
static double energy_product(const Body *body, Mat3 inertia, SolverVelocity a, SolverVelocity b) {
    return (double)body->mass * (double)vec3_dot(a.linear, b.linear) +
           (double)vec3_dot(a.angular, mat3_apply(inertia, b.angular));
}

static SolverVelocity rebound_of(const GroupSolver *solver, const SolverVelocity *stopped, int32_t slot) {
    SolverVelocity now = solver->context.velocities[slot];
    return (SolverVelocity){.angular = vec3_sub(now.angular, stopped[slot].angular),
                            .linear = vec3_sub(now.linear, stopped[slot].linear)};
}

// The body still has the pose and velocity that it began the step with. Velocities lag by half a substep of gravity.
static void add_body(const GroupSolver *solver, const SolverVelocity *stopped, int32_t slot) {
    const World *world = solver->context.world;
    int32_t id = solver->plan->slot_bodies.items[slot];
    const Body *body = world_body(world, id);
    Vec3 gravity = without_axes(vec3_scale(world->gravity, body->gravity_scale), body_position_locks(world, body));
    Vec3 lag = vec3_scale(gravity, solver->context.substep / 2);
    SolverVelocity before = {.angular = body->angular_velocity, .linear = vec3_add(body->linear_velocity, lag)};
    SolverVelocity after = {.angular = stopped[slot].angular, .linear = vec3_add(stopped[slot].linear, lag)};
    SolverVelocity rebound = rebound_of(solver, stopped, slot);
    Mat3 inertia = body_inertia(body);
    EnergyGain *gain = gain_of(solver, id);
    gain->constant +=
        (energy_product(body, inertia, after, after) - energy_product(body, inertia, before, before)) / 2 -
        (double)body->mass * (double)vec3_dot(gravity, solver->context.deltas[slot].position);
    gain->linear += energy_product(body, inertia, after, rebound);
    gain->quadratic += energy_product(body, inertia, rebound, rebound) / 2;
    gain->is_powered |= body_is_driven(body) || body->first_joint != NO_ID;
}

// The largest share, up to 1, that gains nothing; or else the share that gains least.
static float share_to_keep(const EnergyGain *gain) {
    if (gain->is_powered || !(gain->constant + gain->linear + gain->quadratic > 0 && gain->quadratic > 0))
        return 1;
    double discriminant = gain->linear * gain->linear - 4 * gain->quadratic * gain->constant;
    double share = ((discriminant > 0 ? sqrt(discriminant) : 0) - gain->linear) / (2 * gain->quadratic);
    return share >= 1 ? 1 : share > 0 ? (float)share : 0;
}

void solver_limit_rebound(const GroupSolver *solver, const SolverVelocity *stopped) {
    const World *world = solver->context.world;
    const Islands *islands = solver->islands;
    const SolverGroup *group = solver->group;
    const int32_t *bodies = solver->plan->slot_bodies.items;
    for (int32_t slot = 0; slot < group->bodies.count; slot++)
        *gain_of(solver, bodies[slot]) = (EnergyGain){0};
    for (int32_t slot = 0; slot < group->bodies.count; slot++)
        add_body(solver, stopped, slot);
    for (int32_t i = 0; i < group->contacts.count; i++) {
        const ContactLink *link = &islands->contacts.items[islands->grouped_contacts.items[group->contacts.first + i]];
        gain_of(solver, link->bodies[1])->is_powered |=
            world_contact(world, link->contact)->has_conveyor ||
            (link->firm && body_is_moving(world_body(world, link->bodies[0])));
    }
    for (int32_t slot = 0; slot < group->bodies.count; slot++) {
        float share = share_to_keep(gain_of(solver, bodies[slot]));
        SolverVelocity rebound = rebound_of(solver, stopped, slot);
        if (share < 1)
            solver->context.velocities[slot] =
                (SolverVelocity){.angular = vec3_add_scaled(stopped[slot].angular, rebound.angular, share),
                                 .linear = vec3_add_scaled(stopped[slot].linear, rebound.linear, share)};
    }
}
