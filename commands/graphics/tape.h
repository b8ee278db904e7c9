// Capturing a run's input events, or playing them back. Time on the tape is counted in polls, which a program makes
// at the same points whenever it is given the same answers.
#pragma once

#include "commands/graphics/session.h"
#include "core/desktop/input.h"

// All zero when it does neither.
typedef struct {
    void (*write)(void *context, SessionEvent event);
    bool (*read)(void *context, SessionEvent *event);
    void *write_context, *read_context;
    uint32_t polls;      // since the last event that was written
    int32_t heartbeats;  // since the last poll
    SessionEvent next;   // in playback; its polls count down
    bool has_passed_end; // the poll before the heartbeat that ends the run is over
} Tape;

void tape_start_playing(Tape *tape, bool (*read)(void *context, SessionEvent *event), void *context);

void tape_count_poll(Tape *tape);
// False if this is where the tape's run ended.
bool tape_count_heartbeat(Tape *tape);

// Does nothing unless capturing.
void tape_write(Tape *tape, InputEvent event);
// `was_stopped` tells a run that was closed or reached its limit from one that ended by itself.
void tape_write_end(Tape *tape, bool was_stopped);
// For a run that was stopped at neither a poll nor a heartbeat. Playback ends at the next of those.
void tape_write_interruption(Tape *tape);
bool tape_is_at_interruption(const Tape *tape);
// In playback, takes the next event of this poll if there is one. A tape that runs out gives INPUT_END.
bool tape_take(Tape *tape, InputEvent *event);
