// Finds the other shapes of a floor that a body meets.
//
// A floor is all the static and kinematic shapes, or those of one dynamic body, or those of welded ones. Here A is the
// floor's side of a contact, whichever end that is.
#pragma once

#include "core/dynamics/step/path.h"

// A shape of B's as it meets A, which is part of a floor.
typedef struct {
    const World *world;
    int32_t shapes[2];
    int32_t floor;    // A's body
    bool is_welded;   // that is dynamic, and has a weld
    const Body *body; // B
    Vec3 center;      // B's, from which the rest is measured so that it is precise far from the world's origin
} Landing;

bool floor_may_have_joins(const World *world, int32_t body);
Landing landing_of(const World *world, int32_t floor_shape, int32_t shape, Vec3 center);
// Any shape's pose, and its distance from a point, both measured from the landing's centre. False if it is out of reach.
Pose landing_pose_of(const Landing *landing, const BodyShape *shape);
bool landing_measure(const Landing *landing, const BodyShape *shape, Vec3 from, float reach, ShapeDistance *gap);

// A search for the other solid shapes of A's floor that B's shape could meet near a point. It comes in no lasting order.
typedef struct {
    const Landing *landing;
    Bounds near;
    bool is_of_list;
    int32_t listed; // the next of A's body's own shapes
    BodyType type;  // of the tree
    TreeQuery query;
} Neighbours;

void neighbours_begin(Neighbours *search, const Landing *landing, Vec3 point);
// NULL at the end.
const BodyShape *neighbours_next(Neighbours *search);
