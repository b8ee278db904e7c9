// A step, and updates that run fixed steps for a stretch of time.
//
// Pairs are found both before and after the bodies move: before, for what the program changed, and after, so that
// sensors see the new poses.

#include "core/dynamics/breaking/breaking.h"
#include "core/dynamics/character/character.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/soft/work.h"
#include "core/dynamics/step/stages.h"
#include "core/dynamics/vehicle/vehicle.h"
#include "core/os/clock.h"

static bool run_stage(World *world, StepStage stage, bool (*run)(World *)) {
    if (!world->host.profile)
        return run(world);
    int64_t start = clock_system_time();
    bool worked = run(world);
    world->host.stage_seconds[stage] += (double)(clock_system_time() - start) / CLOCK_SECOND;
    return worked;
}

static void wake_jointed_to_kinematics(World *world) {
    for (int32_t id = NO_ID; (id = id_set_next(&world->kinematic_bodies, id)) != NO_ID;) {
        const Body *body = world_body(world, id);
        if (body->awake && body->first_joint != NO_ID && body_is_moving(body))
            joints_wake_of_body(world, id);
    }
}

// Wheels wake what they stand on, and softs what they touch, so each may give the other more to do.
static bool begin_vehicles_and_softs(World *world) {
    if (!vehicles_find_ground(world))
        return false;
    int32_t awake = world->awake_bodies.count;
    bool worked = softs_begin_step(world);
    while (worked && awake != world->awake_bodies.count) {
        worked = vehicles_take_in_woken(world);
        awake = world->awake_bodies.count;
        worked = worked && softs_take_in_woken(world);
    }
    return worked;
}

static bool run_stages(World *world) {
    wake_jointed_to_kinematics(world);
    vehicles_wake_disturbed(world);
    return run_stage(world, STAGE_PAIRS, motion_look_ahead) && run_stage(world, STAGE_PAIRS, broad_phase_find_pairs) &&
           run_stage(world, STAGE_COLLIDE, ahead_find_horizons) && run_stage(world, STAGE_COLLIDE, narrow_phase_run) &&
           run_stage(world, STAGE_COLLIDE, seams_drop_hidden_edges) && run_stage(world, STAGE_COLLIDE, water_apply) &&
           run_stage(world, STAGE_COLLIDE, begin_vehicles_and_softs) && characters_take_hold(world) &&
           run_stage(world, STAGE_ISLANDS, islands_find) && run_stage(world, STAGE_SOLVE, solver_run) &&
           characters_let_go(world) && run_stage(world, STAGE_FINISH, motion_finish) &&
           run_stage(world, STAGE_FINISH, softs_finish_step) && run_stage(world, STAGE_PAIRS, broad_phase_find_pairs) &&
           run_stage(world, STAGE_EVENTS, touches_update);
}

// False if there was nothing to do, or no memory.
static bool simulate(World *world, float seconds, int32_t substeps) {
    bool is_idle = world->awake_bodies.count == 0 && world->active_contacts.count == 0 &&
                   world->moved_shapes.count == 0 && world->awake_soft_count == 0;
    if (is_idle || !workspace_begin_step(world, seconds, substeps))
        return false;
    bool worked = run_stages(world);
    workspace_end_step(world);
    return worked;
}

static void advance(World *world, float seconds, int32_t substeps, float fresh_seconds) {
    if (world->out_of_memory)
        return;
    world->stepping = true;
    world->tears.count = world->shatterings.count = 0;
    bodies_refresh_extents(world);
    events_publish_pending(world);
    int32_t first_event = world->events.count;
    bodies_drive(world, seconds, fresh_seconds);
    characters_before_step(world, seconds);
    bool has_moved = simulate(world, seconds, substeps);
    characters_after_step(world, seconds);
    bodies_end_drive(world, seconds);
    if (has_moved) {
        id_set_add_all(&world->moved_bodies, &world->awake_bodies);
        joints_finish(world);
        islands_fall_asleep(world);
        bodies_shatter_fragile(world, first_event);
    }
    world->step_count++;
    world->lull++;
    world->stepping = false;
}

static void start_frame(World *world, bool interpolating) {
    events_start_list(world);
    characters_start_frame(world);
    id_set_clear(&world->moved_bodies);
    world->interpolating = interpolating;
}

void world_step(World *world, float seconds, int32_t substeps) {
    start_frame(world, false);
    bodies_schedule_targets(world, 0);
    advance(world, seconds, substeps, seconds);
    bodies_carry_forces(world, 0);
}

int32_t world_update_begin(World *world, float elapsed) {
    start_frame(world, true);
    world->fresh_time = (double)min_float(elapsed, LONGEST_UPDATE);
    world->carried_time += world->fresh_time;
    if (world->carried_time > 0)
        bodies_schedule_targets(world, (float)world->carried_time);
    double due = floor(world->carried_time / (double)world->update_step + DUE_TOLERANCE);
    return due < INT32_MAX ? (int32_t)due : INT32_MAX;
}

void world_update_step(World *world) {
    double left = world->carried_time - (double)world->update_step;
    world->carried_time = left > 0 ? left : 0;
    double used = world->fresh_time > world->carried_time ? world->fresh_time - world->carried_time : 0;
    world->fresh_time -= used;
    advance(world, world->update_step, world->update_substeps, (float)used);
}

void world_update_end(World *world) {
    bodies_carry_forces(world, (float)world->fresh_time);
    world->fresh_time = 0;
    id_set_add_all(&world->moved_bodies, &world->awake_bodies);
}
