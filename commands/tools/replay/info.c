// `tumble replay --info`. It follows the pose track, so it takes little time whatever the log holds.
#include <inttypes.h>
#include <stdio.h>

#include "commands/tools/replay/jobs.h"
#include "commands/tools/terminal/progress.h"
#include "core/replay/version.h"

enum { LISTED_WORLD_LIMIT = 20 };

typedef struct {
    bool is_planar, has_ended;
    int32_t first_frame, last_frame, bodies, shapes, joints;
    uint64_t hash;
} WorldSummary;

typedef struct {
    WorldSummary worlds[LISTED_WORLD_LIMIT];
    int64_t commands, keyframes, restores, events[EVENT_SHATTER + 1];
} Summary;

static void count_event(void *context, int32_t frame, const Event *event) {
    (void)frame;
    if (event->type <= EVENT_SHATTER)
        ((Summary *)context)->events[event->type]++;
}

static void note_world(Summary *summary, const Replay *replay, int32_t number) {
    const ReplayWorld *played = number <= LISTED_WORLD_LIMIT ? player_live_world(replay, number) : NULL;
    if (!played)
        return;
    WorldSummary *world = &summary->worlds[number - 1];
    const World *core = played->world->core;
    world->is_planar = core->planar;
    world->last_frame = replay->frame;
    world->bodies = max_int(world->bodies, core->body_ids.count);
    world->shapes = max_int(world->shapes, core->shape_ids.count);
    world->joints = max_int(world->joints, core->joint_ids.count);
}

static void note_record(Summary *summary, const Replay *replay, LogRecord record) {
    summary->commands += record.type == RECORD_COMMAND;
    summary->keyframes += record.type == RECORD_KEYFRAME;
    summary->restores += record.type == RECORD_RESTORE;
    if (record.world == 0 || record.world > LISTED_WORLD_LIMIT)
        return;
    WorldSummary *world = &summary->worlds[record.world - 1];
    note_world(summary, replay, record.world);
    if (record.type == RECORD_BEGIN)
        world->first_frame = replay->frame;
    if (record.type == RECORD_END) {
        world->has_ended = true;
        world->hash = log_take_state(&record.content).hash;
    }
}

static void print_worlds(const Summary *summary, int32_t count) {
    printf("Worlds:      %d\n", count);
    for (int32_t i = 0; i < min_int(count, LISTED_WORLD_LIMIT); i++) {
        const WorldSummary *world = &summary->worlds[i];
        printf("  %d: %s, frames %d to %d, up to %d bodies, %d shapes and %d joints", i + 1,
               world->is_planar ? "2D" : "3D", world->first_frame, world->last_frame, world->bodies, world->shapes,
               world->joints);
        if (world->has_ended)
            printf(", final hash %016" PRIx64, world->hash);
        putchar('\n');
    }
    if (count > LISTED_WORLD_LIMIT)
        printf("  and %d more\n", count - LISTED_WORLD_LIMIT);
}

static void print_summary(const Summary *summary, const Replay *replay) {
    const Container *container = &replay->log.container;
    TroubleKind ending = container->ending.kind;
    printf("Size:        %zu bytes, %s\n", container->size,
           ending == TROUBLE_NONE  ? "whole"
           : ending == TROUBLE_CUT ? "cut off"
                                   : "damaged");
    printf("Format:      %u\n", (unsigned)container->format_version);
    printf("Simulation:  %u", (unsigned)container->simulation_version);
    if (!log_is_simulable(&replay->log))
        printf(" (this Tumble has %d, so the log plays from its pose track)", SIMULATION_VERSION);
    printf("\nLength:      %d frames, %.2f s\n", replay->log.length, replay->clock);
    printf("Commands:    %" PRId64 ", and %" PRId64 " restores\n", summary->commands, summary->restores);
    printf("Keyframes:   %" PRId64 "\n", summary->keyframes);
    printf("Events:      %" PRId64 " contacts, %" PRId64 " sensor entries, %" PRId64 " overloads, %" PRId64 " breaks\n",
           summary->events[EVENT_CONTACT_BEGIN], summary->events[EVENT_SENSOR_BEGIN],
           summary->events[EVENT_JOINT_OVERLOAD], summary->events[EVENT_JOINT_BREAK] + summary->events[EVENT_SHATTER]);
    printf("Input:       %s\n", log_has_tape(&replay->log) ? "recorded, for tumble run --replay" : "not recorded");
    print_worlds(summary, replay->log.world_count);
}

int replay_print_info(Replay *replay) {
    Summary summary = {0};
    Progress progress = progress_begin("Reading", replay->log.length);
    LogRecord record;
    player_follow_track(replay, true);
    while (player_read_record(replay, &record) && player_apply_record(replay, record)) {
        note_record(&summary, replay, record);
        progress_show(&progress, replay->frame);
    }
    progress_end(&progress);
    if (replay->trouble.kind != TROUBLE_NONE ||
        !log_visit_events(&replay->log, count_event, &summary, &replay->trouble))
        return replay_report_trouble(replay);
    print_summary(&summary, replay);
    return REPLAY_FINE;
}
