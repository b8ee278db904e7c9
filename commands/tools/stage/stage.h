// Draws any world, 2D or 3D, from nothing but its shapes and its bodies' colours.
#pragma once

#include "commands/tools/stage/view.h"

typedef struct {
    int32_t entity;  // or 0
    bool is_checked; // what stands still has a pattern, against which motion shows
    Shape geometry;  // retained
} Prop;

typedef struct {
    int32_t camera, sun, checks;
    ARRAY(Prop) props; // by shape id
    ARRAY(Prop) tyres; // by wheel id
    IntArray softs;    // entities, by soft id
} Stage;

// After Graphics3D.
void stage_open(Stage *stage);
// Fills the back buffer. `marked_body`, an id or NO_ID, stands out. `lines` are DrawPhysicsWorld's flags for what to
// draw besides shapes. False without memory.
bool stage_draw(Stage *stage, const PhysicsWorld *world, const View *view, int32_t marked_body, int32_t lines);
// The entities are left for the session's end to free.
void stage_close(Stage *stage);
