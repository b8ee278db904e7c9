#include "core/dynamics/solver/passes.h"

#include "core/dynamics/tuning.h"

enum {
    SLOTS_PER_TASK = 128,
    STAGES_AT_A_TIME = 5,
    FEWEST_SHARED_BLOCKS = 4, // a smaller colour is quicker to solve than to share
};

typedef struct {
    const GroupRun *run;
    SolverPass pass;
    BodyPass body_pass;
    int32_t first; // block, or batch of bodies
} PassRun;

void passes_spread(const GroupRun *run, int32_t count, int32_t grain, RangeTask *task, void *context) {
    if (run->worker)
        task(run->solver.context.world, run->worker, context, 0, count);
    else
        workspace_share(run->solver.context.world, count, grain, task, context);
}

static void run_blocks(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    (void)world, (void)worker;
    const PassRun *pass = context;
    for (int32_t i = first; i < end; i++) {
        const SolverBlock *block = &pass->run->solver.plan->blocks.items[pass->first + i];
        pass->run->kernels[block->type]->run(&pass->run->solver, pass->pass, block);
    }
}

// For a pass that writes to no body.
static void pass_at_once(const GroupRun *run, const PlanBand *band, SolverPass pass) {
    passes_spread(run, band->blocks.count, 1, run_blocks,
                  &(PassRun){.run = run, .pass = pass, .first = band->blocks.first});
}

static void pass_by_colour(const GroupRun *run, const PlanBand *band, SolverPass pass) {
    for (int32_t i = 0; i < band->colours.count; i++) {
        IndexSpan colour = run->solver.plan->colours.items[band->colours.first + i];
        passes_spread(run, colour.count, colour.count < FEWEST_SHARED_BLOCKS ? colour.count : 1, run_blocks,
                      &(PassRun){.run = run, .pass = pass, .first = colour.first});
    }
}

static void run_body_batches(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    (void)world, (void)worker;
    const PassRun *pass = context;
    pass->run->bodies->run(&pass->run->solver, pass->body_pass, pass->first + first, pass->first + end);
}

static void pass_over_bodies(const GroupRun *run, const PlanBand *band, BodyPass pass) {
    int32_t lanes = run->lane_count;
    for (const IndexSpan *slots = band->slots; slots < band->slots + 2; slots++)
        passes_spread(run, slots->count / lanes, SLOTS_PER_TASK / lanes, run_body_batches,
                      &(PassRun){.run = run, .body_pass = pass, .first = slots->first / lanes});
}

// A stage is a pass over a band's bodies, and then one over its constraints. It can run once the stage before it has
// left the next band, whose constraints move this one's bodies. Stage 0 prepares and stage 1 warm starts. Then each
// substep has a push and a relax; in a group that follows poses, each after the first has a warm start before those.
enum { FIRST_PUSH_STAGE = 2 };

static int32_t stages_per_substep(const GroupRun *run) {
    return run->solver.group->follows_poses ? 3 : 2;
}

static int32_t last_stage_of(const GroupRun *run) {
    return FIRST_PUSH_STAGE + (run->solver.context.substep_count - 1) * stages_per_substep(run) + 1;
}

static bool any_joint_yields(const SolverPlan *plan) {
    for (int32_t i = 0; i < plan->blocks.count && plan->blocks.items[i].type == CONSTRAINT_JOINT; i++)
        if (plan->marks.items[i])
            return true;
    return false;
}

// A break cannot be taken back, so a net whose joints seem about to break is iterated until their loads can be trusted.
static void iterate(GroupRun *run, const PlanBand *band, SolverPass pass) {
    for (int32_t count = 1;; count++) {
        run->solver.is_repeat = count > 1;
        pass_by_colour(run, band, pass);
        if (pass == PASS_PUSH && count < run->solver.group->iterations)
            continue;
        if (!run->solver.direct || count == MOST_BREAKING_ITERATIONS || !any_joint_yields(run->solver.plan))
            break;
    }
    if (run->solver.direct)
        direct_correct(run->solver.direct, pass);
}

static void begin_substep(const GroupRun *run, const PlanBand *band) {
    if (run->solver.group->bounces) {
        pass_at_once(run, band, PASS_FIND_HITS);
        impacts_begin(run->solver.direct);
    }
    pass_over_bodies(run, band, BODIES_ACCELERATE);
}

static void run_stage(GroupRun *run, const PlanBand *band, int32_t stage) {
    if (stage == 0) {
        pass_over_bodies(run, band, BODIES_LOAD);
        pass_at_once(run, band, PASS_PREPARE);
        return;
    }
    int32_t since = stage - FIRST_PUSH_STAGE, length = stages_per_substep(run);
    run->solver.substep_number = (since + length - 2) / length;
    if (since >= 0 && since % length == 0) {
        // In any other group, this does the warm start too.
        if (since > 0 && !run->solver.group->follows_poses)
            begin_substep(run, band);
        iterate(run, band, PASS_PUSH);
    } else if (since % length == 1) {
        pass_over_bodies(run, band, BODIES_MOVE);
        if (run->solver.group->bounces)
            impacts_end(run->solver.direct);
        iterate(run, band, PASS_RELAX);
    } else {
        begin_substep(run, band);
        pass_by_colour(run, band, PASS_WARM_START);
    }
    if (stage == last_stage_of(run))
        pass_at_once(run, band, PASS_STORE);
}

// Stages that are under way together, each `lag` bands behind the one before.
typedef struct {
    const GroupRun *run;
    int32_t lag, lead; // `lead` is the band that stage 0 has reached
    int32_t first_stage;
} Wave;

static void run_wave(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    (void)world;
    const Wave *wave = context;
    GroupRun run = *wave->run;
    run.worker = worker;
    for (int32_t stage = wave->first_stage + first; stage < wave->first_stage + end; stage++)
        run_stage(&run, &run.solver.plan->bands.items[wave->lead - stage * wave->lag], stage);
}

static void cross_bands(const GroupRun *run, int32_t first_stage, int32_t last_stage, int32_t lag) {
    int32_t bands = run->solver.plan->bands.count;
    for (int32_t lead = first_stage * lag; lead < bands + last_stage * lag; lead++) {
        Wave wave = {run, lag, lead, max_int(first_stage, lead < bands ? 0 : (lead - bands) / lag + 1)};
        passes_spread(run, min_int(lead / lag, last_stage) + 1 - wave.first_stage, 1, run_wave, &wave);
    }
}

// Stages that are two bands apart share no body, so threads can take one each. Preparing would be too long a share, so
// they do that together first. A lone thread takes only as many at a time as keep their bands in the cache.
static void run_in_waves(GroupRun *run) {
    int32_t last_stage = last_stage_of(run);
    if (!run->worker) {
        run_stage(run, &run->solver.plan->whole, 0);
        cross_bands(run, 1, last_stage, 2);
        return;
    }
    for (int32_t first = 0; first <= last_stage; first += STAGES_AT_A_TIME)
        cross_bands(run, first, min_int(first + STAGES_AT_A_TIME - 1, last_stage), 1);
}

void passes_run(GroupRun *run) {
    if (group_is_sliced(run->solver.group))
        run_in_waves(run);
    else
        for (int32_t stage = 0; stage <= last_stage_of(run); stage++)
            run_stage(run, &run->solver.plan->whole, stage);
}
