// Defines a joint of each family in the pose that its bodies have now, and measures one. Points and axes are in the
// world, axes are unit vectors, and `a` may be NO_ID. A definition goes to joint_create.
#pragma once

#include "core/dynamics/joints/joint.h"

JointDefinition joint_define_distance(const World *world, int32_t a, int32_t b, Vec3 anchor_a, Vec3 anchor_b);
JointDefinition joint_define_ball(const World *world, int32_t a, int32_t b, Vec3 anchor, Vec3 twist_axis);
JointDefinition joint_define_hinge(const World *world, int32_t a, int32_t b, Vec3 anchor, Vec3 axis);
JointDefinition joint_define_slider(const World *world, int32_t a, int32_t b, Vec3 anchor, Vec3 axis);
JointDefinition joint_define_weld(const World *world, int32_t a, int32_t b, Vec3 anchor);
// The axle is at right angles to the suspension.
JointDefinition joint_define_wheel(const World *world, int32_t a, int32_t b, Vec3 anchor, Vec3 suspension, Vec3 axle);
JointDefinition joint_define_motor(const World *world, int32_t a, int32_t b);
JointDefinition joint_define_mouse(const World *world, int32_t body, Vec3 anchor);
JointDefinition joint_define_pulley(const World *world, int32_t a, int32_t b, const Vec3 anchors[2],
                                    const Vec3 ground[2], float ratio);
// It has no curve until path_attach.
JointDefinition joint_define_path(const World *world, int32_t a, int32_t b);
JointDefinition joint_define_gear(const World *world, int32_t first_source, int32_t second_source, float ratio);

// Side 0 is A and side 1 is B. A gear gives its sources' frames on their Bs, and a path's side 0 travels along it.
Pose joint_world_frame(const World *world, const Joint *joint, int32_t side);
// A hinge's angle with its whole turns, a distance joint's length, or the travel of a slider, a wheel or a path.
double joint_position(const World *world, const Joint *joint);
// The rate of that position, except for a wheel, where it is the spin.
float joint_speed(const World *world, const Joint *joint);
// What a pulley or a gear keeps fixed, as it is now.
double joint_coupled_total(const World *world, const Joint *joint);
// Positive to the left.
float joint_steering_angle(const World *world, const Joint *wheel);
// Between the X axes of the two frames, and about them.
float joint_cone_angle(const World *world, const Joint *ball);
float joint_twist_angle(const World *world, const Joint *ball);
// Brings a hinge's `turns` and `angle` up to date, taking it to have gone the short way round.
void joint_count_turns(const World *world, const Joint *hinge);
// Adds a whole number of turns, and sets the rest.
void joint_add_turns(JointDetail *hinge, double turns, float angle);
