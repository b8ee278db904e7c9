// Lowers a wheel, as a cylinder, along its suspension until it rests on a shape.
#pragma once

#include "core/collision/shapes/convex.h"

typedef struct {
    MatrixPose place; // of the hub at rest: X is the axle, and Y the suspension
    float radius, half_width;
    float least_lift; // it reaches down no farther; below 0
    float travel;     // whatever is higher above the hub's place than this is an obstacle, and no ground
} WheelCast;

typedef struct {
    float lift;
    Vec3 normal;
    Vec3 face_normal; // of the surface whose edge it rests on; else the same
} WheelHit;

// All that the cast can touch.
Bounds wheel_cast_bounds(const WheelCast *cast);
// The highest that the shape holds the wheel, which may be past its travel. Walls are passed over. False if nothing does.
bool wheel_cast(const WheelCast *cast, const Shape *shape, Pose pose, WheelHit *hit);
