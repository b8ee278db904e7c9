// `tumble replay --verify`.
#include <inttypes.h>
#include <stdio.h>

#include "commands/tools/replay/jobs.h"
#include "commands/tools/terminal/progress.h"
#include "core/replay/version.h"

static void print_difference(const Replay *replay) {
    Difference difference = replay->difference;
    if (!difference.is_known) {
        puts("No later keyframe differs, so no body can be named.");
        return;
    }
    printf("At the next keyframe, frame %d, ", difference.frame);
    if (difference.body == 0) {
        puts("every body is where the log has it; the difference is in a setting or a contact.");
        return;
    }
    printf("body %d", difference.body);
    replay_make_printable(difference.name);
    if (difference.name[0])
        printf(" (\"%s\")", difference.name);
    if (replay->log.world_count > 1)
        printf(" of world %d", difference.world);
    if (difference.is_missing)
        puts(" differs most: it is missing.");
    else
        printf(" differs most: by %.3g m, %.3g degrees and %.3g m/s.\n", (double)difference.distance,
               (double)degrees_from_radians(difference.angle), (double)difference.speed);
}

static int report_divergence(Replay *replay) {
    printf("The simulation diverges from the log at frame %d of %d.\n", replay->divergence, replay->log.length);
    replay_make_printable(replay->refusal);
    if (replay->refusal[0])
        printf("A command before that step was refused: %s\n", replay->refusal);
    print_difference(replay);
    return REPLAY_FAILED;
}

// Keeps the hash of the world that ends last.
static bool simulate(Replay *replay, uint64_t *last_hash) {
    Progress progress = progress_begin("Verifying", replay->log.length);
    LogRecord record;
    while (!replay->difference.is_known && player_read_record(replay, &record) && player_apply_record(replay, record)) {
        if (record.type == RECORD_END)
            *last_hash = log_take_state(&record.content).hash;
        if (record.type == RECORD_STEPS)
            progress_show(&progress, replay->frame);
    }
    progress_end(&progress);
    for (int32_t i = 0; replay->trouble.kind == TROUBLE_NONE && i < replay->worlds.count; i++)
        if (replay->worlds.items[i]->is_live && !state_hash(replay->worlds.items[i]->world->core, last_hash))
            trouble_memory(&replay->trouble);
    return replay->trouble.kind == TROUBLE_NONE;
}

int replay_verify(Replay *replay) {
    if (!log_is_simulable(&replay->log)) {
        fprintf(stderr,
                "tumble: \"%s\" cannot be verified: it is from simulation version %u, and this Tumble has version %d; "
                "it can still be watched\n",
                replay->path, (unsigned)replay->log.container.simulation_version, SIMULATION_VERSION);
        return REPLAY_UNVERIFIABLE;
    }
    uint64_t last_hash = 0;
    if (!simulate(replay, &last_hash))
        return replay_report_trouble(replay);
    if (replay->divergence)
        return report_divergence(replay);
    if (replay->log.world_count == 0)
        puts("Verified 0 frames: the log holds no world.");
    else
        printf("Verified %d frames, ending on hash %016" PRIx64 ".\n", replay->log.length, last_hash);
    // A crash is what logs are for, so a missing tail is no error. Changed bytes are.
    TroubleKind ending = replay->log.container.ending.kind;
    return ending == TROUBLE_NONE || ending == TROUBLE_CUT ? REPLAY_FINE : REPLAY_FAILED;
}
