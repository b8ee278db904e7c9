// The camera that the mouse swings about a point, until the program takes it over. There is one at a time.
#pragma once

#include "core/base/rotation.h"

typedef struct {
    int32_t camera, world; // handles, which may have gone stale; no camera is 0
    float pitch, yaw, distance;
    Pose pose;          // where it was put: anywhere else is the program's doing
    int32_t pointer[3]; // the mouse's x, y and wheel when they were last looked at
    bool knows_pointer, was_dragging;
} Orbit;

// Puts the camera in its first place. The mouse leaves it alone while it is carrying a body of the world.
void orbit_begin(int32_t camera, int32_t world);
// Before each rendering.
void orbit_follow_mouse(void);
