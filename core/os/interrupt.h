// Requests from outside to stop: Ctrl+C, kill, a closed terminal, or a pipe whose reader has gone. They are for a
// program to handle, so the libraries never call interrupt_catch.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

// From now a request is only noted, and cuts short any wait for input or time. Asking again a second or more later
// kills the process, in case it is stuck.
void interrupt_catch(void);
// If there was a request, flushes standard output and ends the process as the request would have, so that the shell
// knows.
void interrupt_obey(void);

// The system's number for the first request, or 0.
extern atomic_int interrupt_cause;

static inline bool interrupt_is_pending(void) {
    return atomic_load_explicit(&interrupt_cause, memory_order_relaxed) != 0;
}
