// A shape attached to a body, with its place, material and filter. The rules of body.h hold here too.
#pragma once

#include "core/collision/shapes/shape.h"
#include "core/dynamics/body.h"

typedef struct {
    float friction;           // a pair uses the geometric mean
    float restitution;        // a pair uses the larger
    float rolling_resistance; // a pair uses the larger; a round shape slows as on a slope of this gradient
    Vec3 velocity;            // of a conveyor's surface, in the shape's axes
} ShapeSurface;

typedef struct {
    // Logical
    Shape geometry; // a static-only kind on a dynamic body has no mass, and meets no other such kind
    Pose offset;    // in the body's space
    int32_t body, next;
    Filter filter;
    ShapeSurface surface;
    float density;
    float water_density, water_drag; // bodies float in a sensor whose water_density is above 0
    bool alive, sensor;
    bool one_way;         // solid only from its local +Y; -Y in a planar world
    bool is_newly_placed; // cache: as scenery since the last step, so it may be under a sleeping vehicle's wheel
    int32_t name;

    // Cache
    Bounds fat_bounds; // hold the shape with room to move; pairs exist while these overlap

    // Derived
    Bounds bounds;
    float inner_extent;    // half its thickness
    int32_t first_contact; // its contacts stand together in its body's list
    int32_t previous;      // in its body's list

    // Identity
    int32_t handle; // free to set
    uint32_t serial;
} BodyShape;

// Retains the geometry. NO_ID without memory, and then nothing has changed. Making one moves the array of shapes.
int32_t body_shape_create(World *world, int32_t body, const Shape *geometry, Pose offset, float density);
void body_shape_destroy(World *world, int32_t id);
// A body's shape by its place, from 0. Asking for them in turn, either way, does not walk the list again.
int32_t body_shape_at(World *world, int32_t body, int32_t place);

// Retains the new geometry and releases the old.
void body_shape_set_geometry(World *world, int32_t id, const Shape *geometry);
void body_shape_set_offset(World *world, int32_t id, Pose offset);
void body_shape_set_density(World *world, int32_t id, float density);
void body_shape_set_surface(World *world, int32_t id, ShapeSurface surface);
void body_shape_set_filter(World *world, int32_t id, Filter filter);
// A sensor adds no mass to a body that has a solid shape. Turning it off drains its water.
void body_shape_set_sensor(World *world, int32_t id, bool sensor);
void body_shape_set_one_way(World *world, int32_t id, bool one_way);
// Makes it a sensor too.
void body_shape_set_water(World *world, int32_t id, float density, float drag);

// In the world.
Pose body_shape_pose(const World *world, const BodyShape *shape);
// In its body's axes, from the centre of mass.
static inline Pose shape_pose_from_center(const Body *body, const BodyShape *shape) {
    return (Pose){vec3_sub(shape->offset.position, body->local_center), shape->offset.rotation};
}

// By groups, masks and the layer table.
bool filters_allow(const World *world, Filter a, Filter b);
