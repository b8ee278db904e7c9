// The part of a log that the command line asks for.
#pragma once

#include "commands/tools/history/history.h"

typedef struct {
    int32_t first_frame, last_frame; // or -1
    const char *body;                // or NULL
    int32_t lines;                   // DrawPhysicsWorld's flags
    bool lists_events;
} Extract;

// Marks every body that is called so as wanted, and returns the first. If there is none it says so, and returns 0.
int32_t extract_want_bodies(History *history, const char *name);
