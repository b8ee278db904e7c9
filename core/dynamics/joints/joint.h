// Joints. Each holds a frame on body A and a frame on body B, and its family says which of their six relative motions
// are locked and which are left to limits, motors and springs. Functions take arguments that are already checked.
// See world.h for what logical, cache and derived mean.
#pragma once

#include "core/dynamics/solver_body.h"
#include "core/dynamics/world.h"

// The numbers are public. Each comment names the settings that the family uses.
typedef enum {
    JOINT_DISTANCE = 1, // linear; its spring's target is the length even when the spring is off
    JOINT_BALL,         // cone and angular.limit about X; max_torque is its friction; drive and offset
    JOINT_HINGE,        // angular, about Z
    JOINT_SLIDER,       // linear, along X; can_twist
    JOINT_WELD,         // linear.spring, for all six motions
    JOINT_WHEEL,        // linear along A's X; angular.motor about B's Z; the rest of angular, and max_torque, to steer
    JOINT_MOTOR,        // offset, correction, max_force and max_torque
    JOINT_MOUSE,        // linear.spring and max_force; A is the world, so its frame is the target
    JOINT_PULLEY,       // ground, ratio and total
    JOINT_GEAR,         // sources, ratio and total
    JOINT_PATH,         // first_knot and place; linear.motor; can_twist frees all of B's rotation
    JOINT_TYPE_LIMIT,
} JointType;

// Joints are batched by the rows that they need, which a family's settings can change.
typedef enum {
    JOINT_KERNEL_ROD,
    JOINT_KERNEL_SPRING,
    JOINT_KERNEL_POINT,
    JOINT_KERNEL_CONE_TWIST,
    JOINT_KERNEL_GRIPPED_BALL,
    JOINT_KERNEL_HINGE,
    JOINT_KERNEL_SLIDER,
    JOINT_KERNEL_TWISTING_SLIDER,
    JOINT_KERNEL_WELD,
    JOINT_KERNEL_WHEEL,
    JOINT_KERNEL_STEERED_WHEEL,
    JOINT_KERNEL_MOTOR,
    JOINT_KERNEL_MOUSE,
    JOINT_KERNEL_PULLEY,
    JOINT_KERNEL_GEAR,
    JOINT_KERNEL_PATH,
    JOINT_KERNEL_COUNT,
} JointKernel;

typedef struct {
    bool enabled;
    float lower, upper;
} JointLimit;

typedef struct {
    bool enabled;
    float speed, max_effort; // a force or a torque
} JointMotor;

typedef struct {
    bool enabled;
    float hertz, damping, target;
} JointSpring;

// What acts along or about an axis that is not locked.
typedef struct {
    JointLimit limit;
    JointMotor motor;
    JointSpring spring;
} JointAxis;

typedef struct {
    float spring, motor, lower, upper;
} AxisEfforts;

// The largest settings that the kernels are sure not to overflow with: a force or torque, hertz, and a damping ratio.
#define JOINT_EFFORT_LIMIT 1e15f
#define JOINT_HERTZ_LIMIT 10000.0f
#define JOINT_DAMPING_LIMIT 1000.0f

// In metres: the shortest rod.
#define JOINT_LEAST_LENGTH 0.001f
// In metres: how near to its wheel a pulley can haul a body.
#define PULLEY_LEAST_LENGTH 0.01f

enum { JOINT_ROW_EFFORT_COUNT = 8, JOINT_AXIS_LIMIT = 3 };

// The forces and torques of the last substep, from which the next step starts. Their order is the kernel's.
typedef struct {
    float rows[JOINT_ROW_EFFORT_COUNT];
    AxisEfforts axes[JOINT_AXIS_LIMIT];
} JointEfforts;

// A place on a path: so far from a knot to the next. See path.h.
typedef struct {
    int32_t knot;
    float fraction;
} PathPlace;

// A place in a body's ring of joints: a joint's id times JOINT_MAX_BODIES, plus which of its bodies this is.
typedef struct {
    int32_t previous, next;
} JointLink;

// What every joint has. It is kept small, because a net or a cloth is thousands of plain ball joints with nothing more.
typedef struct Joint {
    // Logical
    bool alive, collide;

    // Derived
    bool overloaded; // only between a step's solve and joints_finish
    uint8_t kernel;  // a JointKernel

    // Logical
    JointType type;
    // A and B, then NO_ID. NO_ID as A is the world. A gear has its sources' Bs, then their As.
    int32_t body[JOINT_MAX_BODIES];
    int32_t detail; // in World.joint_details; NO_ID for a ball joint that has never been given a setting
    Pose frames[2]; // in the spaces of A and B
    Vec3 force;     // on B in the last substep

    // Derived
    JointLink links[JOINT_MAX_BODIES];
    float linear_load; // from a step's solve until its end: the acceleration that its reaction gives what it holds

    // Logical
    int32_t name;

    // Identity
    int32_t handle; // free to set
    uint32_t serial;
} Joint;

// The rest of a joint: its settings, and the state that goes with them.
typedef struct JointDetail {
    // Derived
    int32_t joint;
    float angular_load; // as Joint.linear_load
    double path_length;

    // Logical
    bool breakable, can_twist;
    float overload_force, overload_torque; // 0 for no threshold
    float ductile_slip, ductile_turn;      // of glue: how much more it gives at a threshold before it breaks
    JointAxis linear, angular;
    JointSpring drive;      // a ball joint's, toward `offset`; its own target is not used
    float max_drive_torque; // 0 for no limit
    JointLimit cone;        // only its upper end counts
    float max_force, max_torque, correction;
    Pose offset;    // where a motor joint wants B's frame, in A's frame; how a ball joint wants B turned, in A's axes
    Vec3 ground[2]; // a pulley's two wheels, in the world
    int32_t sources[2]; // a gear's hinges or sliders, else NO_ID
    int32_t first_knot; // of a path
    PathPlace place;    // where B was on it after the last step
    float ratio;
    double total;                      // the first length or position, plus `ratio` times the second
    int32_t turns;                     // a hinge's angle after the last step: whole turns,
    float angle;                       // and the rest, within half a turn
    Vec3 torque;                       // on B in the last substep, about its anchor
    float peak_force, peak_torque;     // the greatest in any substep of the last step; 0 without thresholds
    float motor_effort, spring_effort; // in the last substep; a wheel's are its spin and steering torques

    // Cache
    JointEfforts efforts;
} JointDetail;

// What a joint without a detail reads as, and what the others start from.
extern const JointDetail joint_plain_detail;

typedef struct {
    Joint joint;
    JointDetail detail; // left out of a ball joint
} JointDefinition;

static inline Joint *world_joint(const World *world, int32_t id) {
    return &world->joints.items[id];
}

// For a joint that has one.
static inline JointDetail *joint_detail(const World *world, const Joint *joint) {
    return &world->joint_details.items[joint->detail];
}

// For any joint.
static inline const JointDetail *joint_read_detail(const World *world, const Joint *joint) {
    return joint->detail == NO_ID ? &joint_plain_detail : joint_detail(world, joint);
}

// Whether a distance joint's motor sets its length, which a spring that pulls would do otherwise.
static inline bool joint_is_winch(const JointDetail *detail) {
    return detail->linear.motor.enabled && !(detail->linear.spring.enabled && detail->linear.spring.hertz > 0);
}

// Adds a joint that families.h defined, and wakes its bodies. NO_ID without memory, and then nothing has changed.
// Making a joint moves the arrays of joints and details, and freeing one moves a detail.
int32_t joint_create(World *world, const JointDefinition *definition);
// Gives a joint a detail if it has none, and returns it. NULL without memory.
JointDetail *joint_ensure_detail(World *world, int32_t id);
// Frees the gears that use it too.
void joint_destroy(World *world, int32_t id);
// Call after writing a joint's settings, thresholds or `offset`, or a mouse joint's target. It wakes the bodies.
void joint_changed(World *world, int32_t id);
void joint_set_collide(World *world, int32_t id, bool collide);
// Not for a gear. The gears that use the joint, and a pulley's rope, take the new frame as it stands.
void joint_set_frame(World *world, int32_t id, int32_t side, Pose frame);

// Hands it to other bodies, which are turned as its own are, and leaves its frames where they are in the world.
void joint_change_bodies(World *world, int32_t id, const int32_t bodies[JOINT_MAX_BODIES]);

// A body's joints, oldest first, gears included: for (id = first; id != NO_ID; id = next).
int32_t joint_first_of_body(const World *world, int32_t body);
int32_t joint_next_of_body(const World *world, int32_t body, int32_t id);
// The same by place, from 0 and below its joint_count.
int32_t joint_of_body_at(World *world, int32_t body, int32_t place);

void joints_destroy_of_body(World *world, int32_t body);
void joint_wake_bodies(World *world, const Joint *joint);
// For a body that is being disabled: its joints carry nothing from now on.
void joints_slacken_of_body(World *world, int32_t body);
// Wakes every body that shares a joint with it.
void joints_wake_of_body(World *world, int32_t body);
// Only reads, so any thread may call it.
bool joints_forbid_collision(const World *world, int32_t a, int32_t b);
// Lists those that have an awake body and no disabled one, in order of id. False without memory.
bool joints_list_in_play(World *world, IntArray *ids);
// After a step, for those that were in play: reports overloads and breaks joints.
void joints_finish(World *world);
// Builds the derived state from `joints`, `joint_details` and `joint_order`. False if they are not what commands could
// have made of the world's bodies, or without memory (which sets out_of_memory).
bool joints_rebuild(World *world, bool has_caches);
