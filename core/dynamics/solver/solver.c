// Runs the soft-step solver (Erin Catto, "Solver2D"; substeps after Macklin and others, "Small Steps in Physics
// Simulation") over each group of islands. Small groups are dealt out whole, one to a thread, and stay in its cache from
// planning to the end. A large island is shared colour by colour.
#include <string.h>

#include "core/dynamics/solver/bounce.h"
#include "core/dynamics/solver/kernels.h"
#include "core/dynamics/solver/strain.h"
#include "core/dynamics/step/stages.h"

enum {
    BOUNCE_PASSES = 4,
    SLOTS_PER_TASK = 128,
    FEWEST_SHARED_BLOCKS = 4, // a smaller colour is quicker to solve than to share
};

typedef struct {
    GroupSolver solver;
    const BodyKernels *bodies;
    const ContactKernels *contacts;
    const JointKernelTable *joints;
    int32_t lane_count;
    Worker *worker; // that does it all, unless the group is shared
} GroupRun;

typedef struct {
    const GroupRun *run;
    SolverPass pass;
    BodyPass body_pass;
    int32_t first_block;
} PassRun;

static void spread(int32_t count, int32_t grain, RangeTask *task, PassRun pass) {
    const GroupSolver *solver = &pass.run->solver;
    if (solver->group->is_shared)
        workspace_share(solver->context.world, count, grain, task, &pass);
    else
        task(solver->context.world, pass.run->worker, &pass, 0, count);
}

static void run_joint_block(const GroupRun *run, SolverPass pass, const SolverBlock *block) {
    const JointKernels *kernels = run->joints->of[block->kind];
    const SolverContext *context = &run->solver.context;
    char *batches = (char *)run->solver.plan->memory + block->offset;
    const SolverJoint *joints = run->solver.plan->joints.items + block->first_item;
    if (pass == PASS_WARM_START)
        kernels->warm_start(context, batches, block->batch_count);
    else if (pass == PASS_PUSH || pass == PASS_RELAX || pass == PASS_RELAX_AGAIN || pass == PASS_BOUNCE)
        kernels->solve(context, batches, block->batch_count, pass == PASS_PUSH);
    for (int32_t i = 0; (pass == PASS_PREPARE || pass == PASS_STORE) && i < block->batch_count; i++) {
        int32_t first = i * run->lane_count;
        void *batch = batches + (size_t)i * kernels->batch_size;
        if (pass == PASS_PREPARE)
            kernels->prepare(context, batch, joints + first);
        else
            kernels->store(context, batch, joints + first, min_int(block->item_count - first, run->lane_count));
    }
}

static void run_blocks(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    (void)world, (void)worker;
    const PassRun *pass = context;
    for (int32_t i = first; i < end; i++) {
        const SolverBlock *block = &pass->run->solver.plan->blocks.items[pass->first_block + i];
        if (block->phase == PHASE_JOINTS)
            run_joint_block(pass->run, pass->pass, block);
        else
            pass->run->contacts->run(&pass->run->solver, pass->pass, block);
    }
}

// For a pass that writes to no body.
static void pass_at_once(const GroupRun *run, SolverPass pass) {
    spread(run->solver.plan->blocks.count, 1, run_blocks, (PassRun){.run = run, .pass = pass});
}

static void pass_by_colour(const GroupRun *run, SolverPass pass) {
    const SolverPlan *plan = run->solver.plan;
    for (int32_t i = 0; i < plan->colours.count; i++) {
        IndexSpan colour = plan->colours.items[i];
        spread(colour.count, colour.count < FEWEST_SHARED_BLOCKS ? colour.count : 1, run_blocks,
               (PassRun){.run = run, .pass = pass, .first_block = colour.first});
    }
}

static void run_body_batches(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    (void)world, (void)worker;
    const PassRun *pass = context;
    pass->run->bodies->run(&pass->run->solver, pass->body_pass, first, end);
}

static void pass_over_bodies(const GroupRun *run, BodyPass pass) {
    spread(run->solver.plan->slot_bodies.count / run->lane_count, SLOTS_PER_TASK / run->lane_count, run_body_batches,
           (PassRun){.run = run, .body_pass = pass});
}

static void finish_bodies(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    const GroupSolver *solver = &((const PassRun *)context)->run->solver;
    for (int32_t slot = first; slot < end; slot++) {
        solver_store_body(solver, slot);
        motion_finish_body(world, worker, solver->plan->slot_bodies.items[slot]);
    }
}

static void set_timing(GroupSolver *solver, const Workspace *workspace) {
    SolverContext *context = &solver->context;
    context->step = workspace->seconds;
    context->substep_count = workspace->substeps * solver->group->effort.substeps;
    context->substep = context->step / (float)context->substep_count;
    context->inverse_substep = 1 / context->substep;
    float hertz = (float)solver->group->effort.substeps * strain_contact_hertz(context->step, workspace->substeps);
    context->joint_hertz = FIRM_STIFFENING * hertz;
    solver->softness[PHASE_CONTACTS] = softness_of(hertz, CONTACT_DAMPING_RATIO, context->substep);
    solver->softness[PHASE_FIRM_CONTACTS] =
        softness_of(FIRM_STIFFENING * hertz, CONTACT_DAMPING_RATIO / FIRM_STIFFENING, context->substep);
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
    solver->shifts = carve(memory, &used, slots * sizeof(SolverVelocity));
    solver->body_batches = carve(memory, &used, slots / (size_t)run->lane_count * run->bodies->batch_size);
    return used;
}

static void run_passes(GroupRun *run) {
    GroupSolver *solver = &run->solver;
    pass_over_bodies(run, BODIES_LOAD);
    pass_at_once(run, PASS_PREPARE);
    for (solver->substep_number = 0; solver->substep_number < solver->context.substep_count; solver->substep_number++) {
        pass_over_bodies(run, BODIES_ACCELERATE);
        if (solver->substep_number == 0 || solver->group->has_joints)
            pass_by_colour(run, PASS_WARM_START);
        for (int32_t i = 0; i < solver->group->effort.sweeps; i++)
            pass_by_colour(run, PASS_PUSH);
        pass_over_bodies(run, BODIES_MOVE);
        for (int32_t i = 0; i < solver->group->effort.sweeps; i++)
            pass_by_colour(run, i ? PASS_RELAX_AGAIN : PASS_RELAX);
    }
    pass_at_once(run, PASS_STORE);
    if (!solver->group->bounces)
        return;
    SolverVelocity *stopped = solver->shifts; // which are no longer needed
    memcpy(stopped, solver->context.velocities, (size_t)solver->group->bodies.count * sizeof *stopped);
    pass_at_once(run, PASS_AIM_BOUNCE);
    for (int32_t i = 0; i < BOUNCE_PASSES; i++)
        pass_by_colour(run, PASS_BOUNCE);
    pass_at_once(run, PASS_STORE_BOUNCE);
    solver_limit_rebound(solver, stopped);
}

static void solve_group(World *world, Worker *worker, const SolverGroup *group) {
    Workspace *workspace = world->host.workspace;
    SimdPath path = world->host.simd;
    SolverPlan *plan = &worker->plan;
    GroupRun run = {
        .solver = {.context.world = world, .islands = &workspace->islands, .group = group, .plan = plan},
        .bodies = SIMD_CHOOSE(path, body_kernels),
        .contacts = SIMD_CHOOSE(path, contact_kernels),
        .joints = SIMD_CHOOSE(path, joint_kernels),
        .lane_count = simd_lane_count(path),
        .worker = worker,
    };
    BatchSizes sizes = {run.lane_count, run.joints, run.contacts->batch_size};
    if (!worker_has_room(worker, plan_make(plan, &workspace->islands, group, sizes) &&
                                     plan_reserve_memory(plan, place_bodies(&run, NULL))))
        return;
    place_bodies(&run, plan->memory);
    set_timing(&run.solver, workspace);
    run_passes(&run);
    strain_measure(world, &workspace->islands, group, run.solver.give_per_load);
    spread(group->bodies.count, SLOTS_PER_TASK, finish_bodies, (PassRun){.run = &run});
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
    if (!workspace_run(world, islands->groups.count, 1, solve_small_groups, islands))
        return false;
    bounces_report(world, islands);
    return true;
}
