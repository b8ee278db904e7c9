#include "commands/graphics/tape.h"

enum { END_BY_INTERRUPTION = 1 }; // the code of an INPUT_END

static void read_ahead(Tape *tape) {
    if (!tape->read(tape->read_context, &tape->next))
        tape->next = (SessionEvent){.polls = 1, .kind = INPUT_END};
}

void tape_start_playing(Tape *tape, bool (*read)(void *context, SessionEvent *event), void *context) {
    tape->read = read;
    tape->read_context = context;
    read_ahead(tape);
}

void tape_count_poll(Tape *tape) {
    // An event that changes nothing keeps the count from overflowing.
    if (tape->polls == UINT32_MAX - 1)
        tape_write(tape, (InputEvent){.kind = INPUT_READING});
    tape->polls++;
    tape->heartbeats = 0;
    if (tape->next.polls)
        tape->next.polls--;
}

bool tape_count_heartbeat(Tape *tape) {
    tape->heartbeats += tape->heartbeats < INT32_MAX;
    return !(tape->read && tape->next.kind == INPUT_END && tape->next.polls == 0 &&
             tape->heartbeats >= tape->next.value);
}

void tape_write(Tape *tape, InputEvent event) {
    if (tape->write)
        tape->write(tape->write_context, (SessionEvent){tape->polls, event.kind, event.code, event.value});
    tape->polls = 0;
}

void tape_write_end(Tape *tape, bool was_stopped) {
    // A run that ended by itself must not be cut short in playback, so its end is put at a poll that never came.
    tape->polls += !was_stopped;
    tape_write(tape, (InputEvent){.kind = INPUT_END, .value = was_stopped ? tape->heartbeats : 0});
}

void tape_write_interruption(Tape *tape) {
    tape_count_heartbeat(tape);
    tape_write(tape, (InputEvent){INPUT_END, END_BY_INTERRUPTION, tape->heartbeats});
}

bool tape_is_at_interruption(const Tape *tape) {
    return tape->read && tape->next.kind == INPUT_END && tape->next.code == END_BY_INTERRUPTION &&
           tape->next.polls == 0;
}

bool tape_take(Tape *tape, InputEvent *event) {
    if (tape->next.polls > 0)
        return false;
    *event = (InputEvent){tape->next.kind, tape->next.code, tape->next.value};
    if (event->kind != INPUT_END) {
        read_ahead(tape);
        return true;
    }
    // An end that came between polls waits for its heartbeat, or failing that for the next poll.
    if (event->value > 0 && !tape->has_passed_end) {
        tape->has_passed_end = true;
        return false;
    }
    return true;
}
