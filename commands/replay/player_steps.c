#include "commands/replay/player_steps.h"

#include <stdio.h>

#include "commands/replay/player_states.h"
#include "core/replay/track_playback.h"

static int32_t coming_frame(const Replay *replay) {
    return min_int(replay->frame + 1, replay->log.length);
}

// Only commands that succeeded are logged, so one that is refused now has met a world that differs.
static bool run_command(Replay *replay, ReplayWorld *played, const LoggedCommand *command) {
    Value result;
    bool is_done = codec_run(played->world, command, &result, &replay->trouble);
    if (played->world->is_broken)
        return trouble_memory(&replay->trouble);
    if (!is_done && player_is_well(replay) && replay->divergence == 0) {
        player_note_divergence(replay, coming_frame(replay));
        snprintf(replay->refusal, sizeof replay->refusal, "%s", command_last_error());
    }
    return player_is_well(replay);
}

bool player_apply_command(Replay *replay, ReplayWorld *played, ByteReader content) {
    LoggedCommand command;
    Trouble trouble = {0};
    if (codec_take_command(content, &command, &trouble)) {
        if (codec_makes_steps(command.info))
            return trouble_invalid(&replay->trouble, "command", "step");
        return run_command(replay, played, &command);
    }
    // The pose track shows what came of a command that only a later release has.
    if (trouble.kind != TROUBLE_NEW_COMMAND || !replay->follows_track)
        replay->trouble = trouble;
    return player_is_well(replay);
}

static bool begin_update(Replay *replay) {
    StepsUnderWay *under_way = &replay->under_way;
    PhysicsWorld *world = under_way->world->world;
    const ParameterInfo *parameter = &under_way->command.info->parameters[1];
    float elapsed = under_way->command.arguments[1].value.f;
    if (!(elapsed >= (float)parameter->low && elapsed <= (float)parameter->high && isfinite(elapsed)))
        return trouble_invalid(&replay->trouble, under_way->command.info->name, parameter->name);
    under_way->simulated_count = world_update_begin(world->core, elapsed);
    if (under_way->simulated_count != under_way->steps.count)
        player_note_divergence(replay, coming_frame(replay));
    return true;
}

static bool is_update(const StepsUnderWay *under_way) {
    return under_way->command.info->log_number == LOG_NUMBER_UPDATE;
}

// After the last step of the command under way, or at once if it made none.
static bool end_steps(Replay *replay) {
    PhysicsWorld *world = replay->under_way.world->world;
    if (replay->follows_track && !replay->under_way.has_begun)
        world->core->events.count = 0;
    if (!replay->follows_track && is_update(&replay->under_way))
        world_update_end(world->core);
    return true;
}

bool player_begin_steps(Replay *replay, ReplayWorld *played, ByteReader content) {
    LoggedSteps steps = log_take_steps(&content);
    if (content.has_failed || steps.count > replay->log.length - replay->frame)
        return trouble_invalid(&replay->trouble, "record", "step count");
    if (!replay_world_settle_handles(played))
        return trouble_memory(&replay->trouble);
    StepsUnderWay *under_way = &replay->under_way;
    *under_way = (StepsUnderWay){.world = played, .steps = steps};
    if (!replay->follows_track) {
        if (!codec_take_command(content, &under_way->command, &replay->trouble))
            return false;
        if (!is_update(under_way) && (under_way->command.info->log_number != LOG_NUMBER_STEP || steps.count != 1))
            return trouble_invalid(&replay->trouble, "record", "step");
        if (is_update(under_way) && !begin_update(replay))
            return false;
    }
    return steps.count > 0 || end_steps(replay);
}

static bool simulate_step(Replay *replay) {
    StepsUnderWay *under_way = &replay->under_way;
    PhysicsWorld *world = under_way->world->world;
    if (!is_update(under_way) && !run_command(replay, under_way->world, &under_way->command))
        return false;
    if (under_way->simulated_count > 0) {
        under_way->simulated_count--;
        world_update_step(world->core);
    }
    if (world->core->out_of_memory)
        return trouble_memory(&replay->trouble);
    if (state_motion_hash(world->core) != take_u64(&under_way->steps.hashes))
        player_note_divergence(replay, replay->frame + 1);
    return true;
}

static bool follow_step(Replay *replay) {
    StepsUnderWay *under_way = &replay->under_way;
    ByteReader *track = log_cursor_track(&replay->cursor, &replay->trouble);
    return track && track_play_step(&under_way->world->track, track, under_way->world->world->core,
                                    under_way->steps.seconds, !under_way->has_begun, &replay->trouble);
}

bool player_make_step(Replay *replay) {
    StepsUnderWay *under_way = &replay->under_way;
    int32_t first_event = under_way->has_begun ? under_way->world->world->core->events.count : 0;
    if (!(replay->follows_track ? follow_step(replay) : simulate_step(replay)))
        return false;
    under_way->has_begun = true;
    replay->frame++;
    replay->step_seconds = under_way->steps.seconds;
    under_way->world->clock += (double)under_way->steps.seconds;
    if (under_way->world->clock > replay->clock)
        replay->clock = under_way->world->clock;
    if (replay->watch_step)
        replay->watch_step(replay->watch_context, under_way->world, first_event);
    return --under_way->steps.count > 0 || end_steps(replay);
}
