// The commands that record and play logs.
#include "generated/replay/replays.h"

#include "commands/physics/link.h"
#include "commands/replay/file_messages.h"
#include "commands/replay/player.h"
#include "commands/replay/recorder.h"

/*: kind replay struct Replay *
    @noun a physics replay
    @from OpenPhysicsReplay
 */

/*: topic Recording and replays */

/*: StartPhysicsRecording(world:world, file$)
    Starts a log of the world as it is now and of all that then happens to it. The log needs no program and no assets.
    If writing fails later on, that is reported once and the program goes on.
    world: The world to record.
    file: Where the log goes. A file of that name is replaced.
    @changes
    @fails world is already being recorded
    @fails the file cannot be written, or another recording is going to it
    @see StopPhysicsRecording, OpenPhysicsReplay
 */
void do_StartPhysicsRecording(Ref world, StringView file) {
    if (recorder_own_path(world.world)) {
        command_fail("world is already being recorded to \"%s\"; call StopPhysicsRecording first",
                     recorder_own_path(world.world));
        return;
    }
    char *path = file_argument(file);
    Trouble trouble = {0};
    link_copy_colors(world.world);
    if (path && !recorder_start(world.world, path, &trouble))
        file_fail(path, CONTAINER_LOG, FILE_WRITING, trouble);
    memory_free(path);
}

/*: StopPhysicsRecording(world:world)
    Ends the world's log, as freeing the world or ending the program also does. Without a log it does nothing.
    world: The world that was being recorded.
    @see StartPhysicsRecording
 */
void do_StopPhysicsRecording(Ref world) {
    recorder_stop(world.world);
}

static int32_t fail_reading(const Replay *replay) {
    return file_fail(replay->path, CONTAINER_LOG, FILE_READING, replay->trouble);
}

// Returns its handle, or 0.
static int32_t begin_playing(Replay *replay) {
    const Container *container = &replay->log.container;
    if (replay->log.world_count == 0 && container->ending.kind != TROUBLE_NONE)
        return file_fail(replay->path, CONTAINER_LOG, FILE_READING, container->ending);
    if (!player_seek(replay, 0))
        return fail_reading(replay);
    int32_t handle = command_new_handle(KIND_REPLAY, replay, 0);
    if (handle && replay->follows_track)
        command_warn("\"%s\" is from simulation version %u, so it plays from its pose track, as it was seen",
                     replay->path, (unsigned)container->simulation_version);
    if (handle && container->ending.kind != TROUBLE_NONE)
        command_warn("%s; it plays up to frame %d",
                     file_message(replay->path, CONTAINER_LOG, FILE_READING, container->ending).text,
                     replay->log.length);
    return handle;
}

/*: OpenPhysicsReplay(file$) -> replay
    Opens a log at frame 0. One that is cut off or damaged plays as far as it is whole, and one from another simulation
    version plays from its pose track; both leave a message for PhysicsError.
    file: A log from StartPhysicsRecording or `tumble run --record`.
    @fails the file cannot be read, is not a log, is too new, or has no whole beginning
    @see PhysicsReplayWorld, StepPhysicsReplay, SeekPhysicsReplay
 */
int32_t do_OpenPhysicsReplay(StringView file) {
    char *path = file_argument(file);
    if (!path)
        return 0;
    Trouble trouble = {0};
    Replay *replay = player_open(path, NULL, &trouble);
    if (replay)
        replay->handle = begin_playing(replay);
    int32_t handle = replay ? replay->handle : file_fail(path, CONTAINER_LOG, FILE_READING, trouble);
    if (replay && !handle)
        player_free(replay);
    memory_free(path);
    return handle;
}

/*: FreePhysicsReplay(replay:replay)
    Frees a replay and its worlds. Entities that were attached to their bodies stay.
    replay: The replay to free.
    @frees
 */
void do_FreePhysicsReplay(Replay *replay) {
    handle_free(replay->handle);
    player_free(replay);
}

/*: CountPhysicsReplayWorlds(replay:replay) -> int
    Returns how many worlds the log holds. Only `tumble run --record` makes a log with more than one.
    replay: The replay.
    @see PhysicsReplayWorld
 */
int32_t do_CountPhysicsReplayWorlds(Replay *replay) {
    return replay->log.world_count;
}

/*: PhysicsReplayWorld(replay:replay, index=1) -> world
    Returns a world that shows the current frame. It can be read, queried and drawn, but not changed. Its handles and
    attached entities survive seeking, and it is empty at frames before it was made or after it was freed.
    replay: The replay.
    index: Which of the log's worlds, in the order that they were made.
    @fails the log has no such world
    @see CopyPhysicsWorld, AttachPhysicsEntity, CountPhysicsReplayWorlds
 */
int32_t do_PhysicsReplayWorld(Replay *replay, int32_t index) {
    if (!physics_check_index("index", index, replay->log.world_count, "CountPhysicsReplayWorlds"))
        return 0;
    const ReplayWorld *played = player_keep_world(replay, index);
    return played ? played->world->handle : fail_reading(replay);
}

static bool note_entities(const Replay *replay) {
    for (int32_t i = 0; i < replay->worlds.count; i++)
        if (!replay_world_note_entities(replay->worlds.items[i]))
            return command_fail_memory();
    return true;
}

static void place_entities(const Replay *replay, float fraction) {
    for (int32_t i = 0; i < replay->worlds.count; i++)
        if (!replay_world_place_entities(replay->worlds.items[i], fraction))
            command_fail_memory();
}

static void go_to(Replay *replay, int32_t frame) {
    if (!note_entities(replay))
        return;
    if (!player_seek(replay, frame))
        fail_reading(replay);
    replay->wanted_clock = replay->clock;
    place_entities(replay, 1);
}

/*: StepPhysicsReplay(replay:replay) -> int
    Plays the next step, with the commands before it. Returns 1, or 0 at the end.
    replay: The replay.
    @fails the log holds something impossible, or a command that this release lacks
    @see UpdatePhysicsReplay, SeekPhysicsReplay
 */
int32_t do_StepPhysicsReplay(Replay *replay) {
    if (replay->frame == replay->log.length)
        return 0;
    go_to(replay, replay->frame + 1);
    return 1;
}

/*: UpdatePhysicsReplay(replay:replay, elapsed#) -> int
    Plays the steps that fall in this much time, and places attached entities between the last two, as UpdatePhysics
    does. Returns the number of steps.
    replay: The replay.
    elapsed: [0..1e9] {seconds} The time since the last call.
    @see StepPhysicsReplay
 */
int32_t do_UpdatePhysicsReplay(Replay *replay, float elapsed) {
    // Sums of floats that are meant to be equal may differ by this much of a step.
    const double tolerance = 1e-4;
    if (!note_entities(replay))
        return 0;
    int32_t first_frame = replay->frame;
    replay->wanted_clock += (double)elapsed;
    while (replay->frame < replay->log.length &&
           replay->wanted_clock - replay->clock >= (1 - tolerance) * (double)replay->step_seconds) {
        if (!player_seek(replay, replay->frame + 1)) {
            fail_reading(replay);
            break;
        }
    }
    place_entities(replay, clamp_float((float)(replay->wanted_clock - replay->clock) / replay->step_seconds, 0, 1));
    return replay->frame - first_frame;
}

/*: SeekPhysicsReplay(replay:replay, frame)
    Goes to any frame, forward or back.
    replay: The replay.
    frame: From 0, the beginning, to PhysicsReplayLength. Frame n is the moment after the nth step.
    @fails frame is not in the log
    @see PhysicsReplayFrame
 */
void do_SeekPhysicsReplay(Replay *replay, int32_t frame) {
    if (frame < 0 || frame > replay->log.length)
        command_fail("frame must be between 0 and %d (PhysicsReplayLength), not %d", replay->log.length, frame);
    else
        go_to(replay, frame);
}

/*: PhysicsReplayFrame(replay:replay) -> int
    Returns the current frame: the number of steps played.
    replay: The replay.
    @see SeekPhysicsReplay
 */
int32_t do_PhysicsReplayFrame(Replay *replay) {
    return replay->frame;
}

/*: PhysicsReplayLength(replay:replay) -> int
    Returns the last frame: the number of steps in the log, of all its worlds together.
    replay: The replay.
 */
int32_t do_PhysicsReplayLength(Replay *replay) {
    return replay->log.length;
}

/*: PhysicsReplayDivergence(replay:replay) -> int
    Returns the first frame played so far whose hash differed from the log's, 0 if none has, or -1 if the log is from
    another simulation version and cannot be checked.
    replay: The replay.
 */
int32_t do_PhysicsReplayDivergence(Replay *replay) {
    return log_is_simulable(&replay->log) ? replay->divergence : -1;
}
