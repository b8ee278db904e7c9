// The points by which a selection is dragged, and what dragging each does. All is in the world, in the scene's units.
#pragma once

#include "commands/tools/editor/model/edits.h"

typedef enum {
    GRIP_CARRY, // the selection itself, in the plane across `axis`
    GRIP_ARROW, // the same along `axis`
    GRIP_TURN,  // about `axis`
    GRIP_SIZE,  // a side of a shape
    GRIP_PICTURE, // a corner or a side of a body's picture, across from `origin`; `axis` has 1 for each way that it stretches
    GRIP_VERTEX, // of a geometry
    GRIP_POINT,  // an anchor, a pulley's wheel, or an edge's end
    GRIP_AXIS,   // a joint's direction
    GRIP_TRAVEL, // a limit along `axis`
    GRIP_SWING,  // a limit about `axis`
} GripKind;

typedef struct {
    GripKind kind;
    Vec3 point, origin, axis;
    Vec3 zero;             // of a swing: from the origin to where the angle is 0
    int32_t object;        // the shape or joint
    const SceneLine *line; // whose argument it sets; a committed one, if it is to be dragged
    int32_t parameter;     // which argument, or which of a shape's lengths
    Pose space;            // of that argument
} Grip;

typedef ARRAY(Grip) Grips;

// In 3D there are too many to show at once.
enum { GRIPS_MOVE = 1, GRIPS_TURN = 2, GRIPS_SIZE = 4 };

// `reach` is how long an arrow should be. Without memory some are missing.
void grips_list(const Model *model, const IntArray *selection, int32_t shown, float reach, Grips *grips);
// Pending until model_commit. `grid` is the step to snap to, or 0.
void grip_drag(Model *model, const IntArray *selection, const Grip *grip, Vec3 target, float grid);
Vec3 snap_to_grid(Vec3 point, float grid);

// Both are pending too. The first returns the new vertex's line, unless memory ran out.
const SceneLine *grip_add_vertex(Model *model, const Grip *beside, bool goes_before, Vec3 point);
void grip_remove_vertex(Model *model, const Grip *grip);
