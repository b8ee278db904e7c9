// The picture of a world as lines and dots, in metres, for whoever draws it. Bodies are where they are drawn: between
// steps under UpdatePhysics.
#pragma once

#include "commands/physics/world.h"

// Colours are 0xRRGGBB.
typedef struct {
    void (*line)(void *context, Vec3 from, Vec3 to, uint32_t color);
    void (*dot)(void *context, Vec3 point, uint32_t color);
    void *context;
} Marker;

// `flags` are DrawPhysicsWorld's.
void marks_visit(const PhysicsWorld *world, int32_t flags, const Marker *marker);
// The same with each dot as a small cross, replacing `lines`. False without memory.
bool marks_list_lines(const PhysicsWorld *world, int32_t flags, PhysicsLineArray *lines);

// Whether PhysicsBodyVisible has hidden its shapes.
static inline bool marks_hide_body(const PhysicsWorld *world, int32_t body) {
    return looks_get(&world->display.bodies, body_handle(world, body)).is_hidden;
}

// The body's own colour, or one for its kind.
uint32_t marks_shape_color(const World *world, const BodyShape *shape);
// A tyre reddens as it skids.
uint32_t marks_wheel_color(const struct Wheel *wheel, uint32_t gripping);
// A cylinder, and its pose in the wheel's space.
Shape marks_wheel_shape(const struct Wheel *wheel);
#define MARKS_WHEEL_OFFSET ((Pose){{0, 0, 0}, {0, 0, 0.70710678f, 0.70710678f}})
uint32_t marks_soft_color(const World *world, int32_t id);
// `share` is how much of the second there is, from 0 to 1.
uint32_t marks_mix_colors(uint32_t first, uint32_t second, float share);

// Points around a 2D rectangle, circle or capsule in its own space; a round end has `arc_steps` lines.
enum { MARKS_MAX_ARC_STEPS = 48, MARKS_MAX_RIM_POINTS = 2 * MARKS_MAX_ARC_STEPS + 2 };
int32_t marks_rim(const Shape *shape, int32_t arc_steps, Vec3 points[MARKS_MAX_RIM_POINTS]);
