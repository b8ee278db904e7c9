// The curve that a path joint's B runs along: a cubic spline through its knots, in the space of the joint's frame on A.
// Its curvature is continuous, so that nothing on it is jolted at a knot. A frame travels with it, whose X is its
// tangent and whose Y is as near to up, or in a loop to down, as the tangent allows.
#pragma once

#include "core/dynamics/joints/joint.h"

// In metres: knots are no nearer than this to the next.
#define PATH_LEAST_GAP 0.001f

typedef struct PathKnot {
    // Logical
    bool alive;
    int32_t next; // NO_ID at the end of an open path; the last knot of a loop has the first
    Vec3 position;

    // Derived
    int32_t previous; // NO_ID at the start of an open path
    Vec3 slope;       // for each metre of chord
    Quat rotation;
    float chord, length; // to the next knot: straight, and along the curve
    double distance;     // from the first
} PathKnot;

typedef struct {
    Pose frame;
    Vec3 curvature; // points at the centre of the bend
    Vec3 turn;      // of the frame, for each metre along
} PathSample;

static inline PathKnot *world_knot(const World *world, int32_t id) {
    return &world->path_knots.items[id];
}

// Makes sure that a path of so many knots can be made. False without memory.
bool path_reserve(World *world, int32_t count);
// Gives a new path joint its curve, and B the place on it that is nearest. There are at least two points, or three in
// a loop, and the room for them has been reserved.
void path_attach(World *world, int32_t joint, const Vec3 *points, int32_t count, bool is_loop);
void path_release(World *world, const JointDetail *detail);
// Builds the derived state of a path that came from outside. False if it is not one that a command could have made.
bool path_rebuild(World *world, JointDetail *detail);

static inline bool path_is_loop(const World *world, const JointDetail *detail) {
    return world_knot(world, detail->first_knot)->previous != NO_ID;
}

Vec3 path_point(const World *world, PathPlace place);
PathSample path_sample(const World *world, PathPlace place);
// From the first knot.
double path_distance(const World *world, PathPlace place);
// The place nearest to a point that can be reached from `from` without going farther from the point.
PathPlace path_follow(const World *world, PathPlace from, Vec3 point);
// Where B is on its path now.
PathPlace path_place_of(const World *world, const Joint *joint);
// After B has jumped: takes the nearest place on the whole path.
void path_find_place(const World *world, const Joint *joint);
