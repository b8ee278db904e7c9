// A script that calls every recorded command which its kind of world has, in an order that its seed picks. A command
// that random arguments do not suit gets new objects and plain values, so no seed can miss one.
#pragma once

#include "tests/unit/replay/script.h"

enum { TOUR_COMMAND_LIMIT = 512 };

// A copy does the same to a copy of the world.
typedef struct {
    Script script;
    const CommandInfo *commands[TOUR_COMMAND_LIMIT];
    int count, called; // past `count` it goes round again
} Tour;

Tour tour_begin(Script script);
// Calls the next command until it is done, and then frees enough to keep the world quick to step.
void tour_call(Tour *tour);
// The last resort of tour_call. It fails the test if the command is refused.
void tour_call_plainly(Script *script, const CommandInfo *command);
// Records a whole tour with random calls in between, and a rollback, in exactly so many steps.
void tour_record(Script script, const char *log, int steps);

static inline bool tour_is_over(const Tour *tour) {
    return tour->called >= tour->count;
}
