// Recording: worlds tell the recorder what happens to them, and it passes that on to each log that they are in. A world
// may be in two at once: its own, and that of the whole run.
#pragma once

#include "commands/physics/recorder_notes.h"
#include "commands/replay/state.h"

// Logs then tell where each command was called. All worlds must stay with the program's thread.
void recorder_set_program(RecordedProgram program);

// These may be called for any world.
void recorder_note_copied_world(struct PhysicsWorld *world);
void recorder_note_snapshot(struct PhysicsWorld *world, int32_t number);
void recorder_note_restore(struct PhysicsWorld *world, int32_t number);

// The world's own log.
bool recorder_start(struct PhysicsWorld *world, const char *path, Trouble *trouble);
// Its path, or NULL if there is none.
const char *recorder_own_path(const struct PhysicsWorld *world);
void recorder_stop(struct PhysicsWorld *world);

// The run's log takes in every world that is made until recorder_end_run. All of them must stay with one thread.
// `path` is NULL for no log; `watch_step`, which may be NULL, gets each step's hash.
bool recorder_begin_run(const char *path, void (*watch_step)(void *context, uint64_t hash), void *context,
                        Trouble *trouble);
void recorder_add_to_tape(ByteReader bytes);
// The tape counts the program's polls, so this tells between which steps a key or button changed.
void recorder_note_button(int32_t kind, int32_t code, bool is_down);
// False if any of the log could not be written, which has been reported.
bool recorder_end_run(void);
