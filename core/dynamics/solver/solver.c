// Runs the solver over each group of islands: soft steps (Erin Catto, "Solver2D"; substeps after Macklin and others,
// "Small Steps in Physics Simulation"), each iteration followed by the direct solver. Small groups are dealt out whole, one to
// a thread, and stay in its cache from planning to the end. A large island is shared colour by colour, and a huge one band
// by band.
#include <assert.h>

#include "core/dynamics/solver/passes.h"
#include "core/dynamics/solver/strain.h"
#include "core/dynamics/solver/validate.h"
#include "core/dynamics/step/stages.h"

enum { BODIES_PER_TASK = 128 };

static void store_bodies(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    (void)world;
    const GroupRun *run = context;
    run->bodies->store(&run->solver, worker, first, end);
}

static void set_timing(GroupSolver *solver, const Workspace *workspace) {
    SolverContext *context = &solver->context;
    context->step = workspace->seconds;
    context->substep_count = solver->group->substep_count;
    context->substep = context->step / (float)context->substep_count;
    context->inverse_substep = 1 / context->substep;
    float hertz = (float)context->substep_count / (float)workspace->substeps *
                  strain_contact_hertz(context->step, workspace->substeps);
    context->joint_hertz = FIRM_STIFFENING * hertz;
    // Iterations only converge on what a spring would give, so the joints of a figure that takes more are stiffer too.
    context->limb_hertz = context->joint_hertz * (float)solver->group->iterations;
    solver->softness[CONSTRAINT_CONTACT] = softness_of(hertz, CONTACT_DAMPING_RATIO, context->substep);
    solver->softness[CONSTRAINT_FIRM_CONTACT] =
        softness_of(FIRM_STIFFENING * hertz, FIRM_DAMPING_RATIO, context->substep);
    solver->give_per_load = strain_give_per_load(context->step, workspace->substeps);
}

static void *carve(char *memory, size_t *used, size_t size) {
    size_t start = (*used + CACHE_LINE_SIZE - 1) / CACHE_LINE_SIZE * CACHE_LINE_SIZE;
    *used = start + size;
    return memory ? memory + start : NULL;
}

// Returns the size of it all. With no memory it only measures.
static size_t place_bodies(GroupRun *run, char *memory) {
    GroupSolver *solver = &run->solver;
    size_t used = solver->plan->batches_size, slots = (size_t)solver->plan->slot_bodies.count;
    solver->context.bodies = solver->bodies = carve(memory, &used, slots * sizeof(SolverBody));
    solver->context.velocities = carve(memory, &used, slots * sizeof(SolverVelocity));
    solver->context.deltas = carve(memory, &used, slots * sizeof(SolverDelta));
    solver->context.nudges = carve(memory, &used, slots * sizeof(SolverVelocity));
    solver->context.coasting = carve(memory, &used, solver->group->follows_poses ? slots * sizeof(SolverVelocity) : 0);
    solver->shifts = carve(memory, &used, slots * sizeof(SolverVelocity));
    solver->body_batches = carve(memory, &used, slots / (size_t)run->lane_count * run->bodies->batch_size);
    return used;
}

static void solve_group(World *world, Worker *worker, const SolverGroup *group) {
    Workspace *workspace = world->host.workspace;
    SimdPath path = world->host.simd;
    SolverPlan *plan = &worker->plan;
    GroupRun run = {
        .solver = {.context.world = world,
                   .islands = &workspace->islands,
                   .group = group,
                   .plan = plan,
                   .direct = group_is_sliced(group) ? NULL : &worker->direct},
        .bodies = SIMD_CHOOSE(path, body_kernels),
        .contacts = SIMD_CHOOSE(path, contact_kernels),
        .joints = SIMD_CHOOSE(path, joint_kernels),
        .lane_count = simd_lane_count(path),

        .worker = group->is_shared && workspace->thread_count > 1 ? NULL : worker,
    };
    for (int32_t type = 0; type < CONSTRAINT_TYPE_COUNT; type++)
        run.kernels[type] = constraint_classes[type].kernels(path);
    if (!worker_has_room(worker, plan_make(plan, &workspace->islands, group, path) &&
                                     plan_reserve_memory(plan, place_bodies(&run, NULL))))
        return;
    assert(!SOLVER_VALIDATES || solver_plan_is_valid(plan, group));
    place_bodies(&run, plan->memory);
    set_timing(&run.solver, workspace);
    if (run.solver.direct)
        direct_begin(run.solver.direct, &run);
    if (!worker_has_room(worker, !run.solver.direct || !run.solver.direct->out_of_memory))
        return;
    passes_run(&run);
    worker_has_room(worker, !run.solver.direct || !run.solver.direct->out_of_memory);
    assert(!SOLVER_VALIDATES || worker->out_of_memory || solver_patches_are_valid(&run.solver));
    strain_measure(world, &workspace->islands, group, run.solver.give_per_load);
    passes_spread(&run, group->bodies.count, BODIES_PER_TASK, store_bodies, &run);
}

static void solve_small_groups(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    const Islands *islands = context;
    for (int32_t i = first; i < end; i++)
        if (!islands->groups.items[i].is_shared)
            solve_group(world, worker, &islands->groups.items[i]);
}

bool solver_run(World *world) {
    Workspace *workspace = world->host.workspace;
    Islands *islands = &workspace->islands;
    for (int32_t i = 0; i < islands->groups.count; i++)
        if (islands->groups.items[i].is_shared)
            solve_group(world, workspace->workers, &islands->groups.items[i]);
    return workspace_run(world, islands->groups.count, 1, solve_small_groups, islands);
}
