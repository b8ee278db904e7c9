#include "commands/replay/player_states.h"

#include <stdio.h>

void player_note_divergence(Replay *replay, int32_t frame) {
    frame = max_int(frame, 1);
    if (replay->follows_track || (replay->divergence != 0 && replay->divergence <= frame))
        return;
    replay->divergence = frame;
    replay->refusal[0] = '\0';
    replay->difference.is_known = false;
}

static World *read_state(Replay *replay, LoggedState state) {
    return state_read(state.bytes, &replay->log.geometry, log_is_simulable(&replay->log), &replay->trouble);
}

// Takes `state` over.
static bool load(Replay *replay, ReplayWorld *played, World *state) {
    bool is_loaded = replay_world_load(played, replay, state);
    world_destroy(played->last_state);
    played->last_state = replay->follows_track ? state : NULL;
    if (!played->last_state)
        world_destroy(state);
    return is_loaded || trouble_memory(&replay->trouble);
}

bool player_load_state(Replay *replay, ReplayWorld *played, LoggedState state) {
    World *read = read_state(replay, state);
    return read && load(replay, played, read);
}

static Difference compare_bodies(const World *simulated, const World *logged, int32_t id) {
    if (!id_set_has(&simulated->body_ids, id))
        return (Difference){.is_missing = true};
    const Body *ours = world_body(simulated, id), *theirs = world_body(logged, id);
    Quat turn = quat_mul(ours->pose.rotation, quat_conjugate(theirs->pose.rotation));
    bool is_turned = !quat_equal(ours->pose.rotation, theirs->pose.rotation);
    return (Difference){.distance = vec3_distance(ours->pose.position, theirs->pose.position),
                        .angle = is_turned ? vec3_length(quat_to_rotation_vector(turn)) : 0,
                        .speed = vec3_distance(ours->linear_velocity, theirs->linear_velocity)};
}

// Roughly how far apart the two bodies' surfaces are, or will be after a step.
static float magnitude(const Difference *difference, const Body *body, float seconds) {
    if (difference->is_missing)
        return FLT_MAX;
    return difference->distance + difference->angle * min_float(body->outer_extent, 1) + difference->speed * seconds;
}

static Difference find_largest_difference(const World *simulated, const World *logged, float seconds) {
    Difference largest = {0};
    float largest_magnitude = 0;
    const IntArray *bodies = age_list_ids(&logged->body_order);
    for (int32_t i = 0; i < bodies->count; i++) {
        const Body *body = world_body(logged, bodies->items[i]);
        Difference difference = compare_bodies(simulated, logged, bodies->items[i]);
        if (magnitude(&difference, body, seconds) > largest_magnitude) {
            largest_magnitude = magnitude(&difference, body, seconds);
            largest = difference;
            largest.body = i + 1;
            snprintf(largest.name, sizeof largest.name, "%s", world_name(logged, body->name));
        }
    }
    return largest;
}

bool player_check_state(Replay *replay, ReplayWorld *played, LoggedState state) {
    if (replay->follows_track)
        return player_load_state(replay, played, state);
    uint64_t hash;
    if (!state_hash(played->world->core, &hash))
        return trouble_memory(&replay->trouble);
    if (hash == state.hash)
        return true;
    player_note_divergence(replay, replay->frame);
    World *logged = read_state(replay, state);
    if (!logged)
        return false;
    if (!replay->difference.is_known) {
        replay->difference = find_largest_difference(played->world->core, logged, replay->step_seconds);
        replay->difference.is_known = true;
        replay->difference.frame = replay->frame;
        replay->difference.world = played->number;
    }
    return load(replay, played, logged);
}

bool player_apply_snapshot(Replay *replay, ReplayWorld *played, ByteReader content) {
    int32_t number = take_count(&content, INT32_MAX);
    if (number == 0)
        return trouble_invalid(&replay->trouble, "record", "snapshot");
    return replay_world_take_snapshot(played, number) || trouble_memory(&replay->trouble);
}

bool player_apply_restore(Replay *replay, ReplayWorld *played, ByteReader content) {
    int32_t number = take_count(&content, INT32_MAX);
    if (bytes_left(&content) > 0)
        return player_load_state(replay, played, log_take_state(&content));
    const RecentSnapshot *snapshot = &played->snapshots[number % RECENT_SNAPSHOT_COUNT];
    if (number == 0 || snapshot->number != number)
        return trouble_invalid(&replay->trouble, "record", "snapshot");
    return replay_world_restore(played, snapshot) || trouble_memory(&replay->trouble);
}

bool player_apply_keyframe(Replay *replay, ByteReader content) {
    replay->clock = log_take_clock(&content);
    while (bytes_left(&content) > 0) {
        int32_t number = take_count(&content, replay->log.world_count);
        double clock = log_take_clock(&content);
        LoggedState state = log_take_state(&content);
        if (content.has_failed || number == 0)
            return trouble_invalid(&replay->trouble, "keyframe", NULL);
        ReplayWorld *played = player_world(replay, number);
        if (!played)
            return trouble_memory(&replay->trouble);
        if (!(played->is_live ? player_check_state : player_load_state)(replay, played, state))
            return false;
        played->clock = clock;
        replay_world_forget_snapshots(played);
    }
    return true;
}
