// Colours that tell neighbours apart. A dynamic body without a colour gets one of a palette, and any other gets a shade
// of its own. Each gets the one that is least used around it when it is first seen, and keeps it.
#pragma once

#include "commands/replay/replay_world.h"

// Zeroed at first.
typedef struct {
    KeyMap choices; // by world and serial, plus 1
    ARRAY(uint32_t) own_colors;
    QueryHitArray near;
} Tints;

// Colours the bodies, to be drawn. False without memory. Whatever it returns, tints_lift follows.
bool tints_lay(Tints *tints, const ReplayWorld *played);
void tints_lift(Tints *tints, const ReplayWorld *played);
void tints_free(Tints *tints);
