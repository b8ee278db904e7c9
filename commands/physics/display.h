// What a world remembers for drawing and for the mouse. None of it is simulated, saved or logged.
#pragma once

#include "core/base/array.h"
#include "core/base/vector.h"

typedef struct {
    Vec3 from, to;
    uint32_t color; // 0xRRGGBB
} PhysicsLine;

typedef ARRAY(PhysicsLine) PhysicsLineArray;

// Handles, either of which may have gone stale.
typedef struct {
    int32_t body, image, frame;
} BodyImage;

typedef struct {
    float view_x, view_y;    // in pixels: the point of a 2D world that is at the top left of the screen
    float zoom;              // 0 until it is set, which means 1
    PhysicsLineArray lines;  // what CountPhysicsLines last counted
    ARRAY(BodyImage) images; // in order of body handle
    int32_t drag_joint;      // DragPhysicsBodies' mouse joint, or 0
    float drag_depth;        // 3D: how far along the camera's ray the body is held, as a fraction
    bool was_button_down;
} PhysicsDisplay;

static inline float physics_display_zoom(const PhysicsDisplay *display) {
    return display->zoom != 0 ? display->zoom : 1;
}

static inline void physics_display_free(PhysicsDisplay *display) {
    ARRAY_FREE(&display->lines);
    ARRAY_FREE(&display->images);
}
