// Rigid bodies. Functions take a live body's id and arguments that are already checked. Setters wake what they affect.
// Any field may be read directly; only those marked "free to set" may be written from outside.
// See world.h for what logical, cache and derived mean.
#pragma once

#include "core/base/bounds.h"
#include "core/dynamics/id_set.h"
#include "core/dynamics/list_cursor.h"

typedef struct World World;

typedef enum { BODY_STATIC, BODY_KINEMATIC, BODY_DYNAMIC } BodyType;

// World axes, as bits.
enum { AXIS_X = 1, AXIS_Y = 2, AXIS_Z = 4, AXIS_ALL = 7 };

typedef struct {
    uint32_t category, mask;
    int32_t group; // equal non-zero groups decide alone: positive always collide, negative never
} Filter;

#define FILTER_DEFAULT ((Filter){1, UINT32_MAX, 0})

// Where a body has been sent. While it travels, its own velocity waits here.
typedef struct {
    Pose pose;
    float time;                       // left until it arrives; 0 for the end of the next step or update
    bool has_position, has_rotation;  // which parts of `pose` count
    bool holds_linear, holds_angular; // which of these two are waiting
    Vec3 linear_velocity, angular_velocity;
} BodyTarget;

// What every step reads comes first, in the groups of four floats that body_gather.h moves into lanes.
typedef struct {
    // Logical
    Pose pose;   // of the origin
    Vec3 center; // of mass, in the world

    // Derived
    float turn_radius; // turning moves its surface by at most this much a radian; 0 for a ball

    // Logical
    BodyType type;
    bool alive, enabled, bullet, allow_sleep;
    bool awake;                             // never true of a static or disabled body
    bool has_custom_center;                 // local_center was set by the program
    bool has_custom_friction;               // custom_friction was
    uint8_t position_locks, rotation_locks; // as set by the program; a planar world adds its own

    // Derived
    bool can_hang; // it is dynamic, and may have a hollow: see step/hanging.h

    // Logical
    Vec3 linear_velocity, angular_velocity;
    float sleep_time;   // how long it has been nearly still
    Pose previous_pose; // before the last step
    float linear_damping, angular_damping, gravity_scale, max_linear_speed, max_angular_speed;
    Vec3 local_center;
    int32_t first_shape; // a list through BodyShape.next, in order of creation

    // Cache
    float strain; // its island's recent peak, which picks the substeps; see solver/strain.h

    // Derived
    float inner_extent;  // moving less than this in a step cannot tunnel
    float outer_extent;  // from the centre of mass to the farthest point
    float mass;          // a static body's shapes are not weighed
    Vec3 inertia;        // principal moments
    float inverse_mass;  // 0 unless dynamic
    Quat principal_axes; // from those axes to the body's
    int32_t shape_count;
    int32_t first_joint; // joints/ keeps this list

    // Logical
    Vec3 force, torque;                            // for the next step or update
    Vec3 carried_impulse, carried_angular_impulse; // of forces during the time that an update left unstepped
    float custom_mass;                             // 0: from the shapes
    Vec3 custom_inertia;                // about its own axes; 0 for an axis whose moment comes from the shapes
    float custom_friction, restitution; // for shapes added later
    float fragile_speed;                // of a hit that shatters it, or 0; free to set
    int32_t fragile_pieces;             // likewise
    BodyTarget target;
    Filter filter;         // for shapes added later
    int32_t name, tag;     // world_name gives the text; the tag is free to set
    uint32_t color;        // 0xAARRGGBB for viewers, 0 for none; free to set
    uint32_t entity_color; // unless 0, its colour once it is read from a file; free to set

    // Derived
    int32_t last_shape;
    int32_t next_to_visit; // a link for walking the bodies that touch each other
    uint32_t event_list;   // the last list that it had an event in
    int32_t first_contact; // a list through Contact.ends, in no lasting order
    int32_t first_ignored; // a list through IgnoredPair, in no lasting order
    int32_t contact_count, joint_count;
    ListCursor shape_cursor, joint_cursor;
    int32_t
        ledger; // its place among the mass ledgers plus 1, or 0; with one, its extents wait for bodies_refresh_extents
    uint32_t pending_list;  // as event_list, for pending events
    uint64_t disturbed_in;  // the last World.lull in which all its contacts were disturbed, plus 1
    int32_t vehicle;        // whose chassis it is, plus 1, or 0
    int32_t first_wheel;    // that stands on it, plus 1, or 0
    int32_t character;      // its place among the characters plus 1, or 0
    int32_t first_soft_tie; // plus 1, or 0 if no soft is pinned to it
    int32_t first_rider;    // of the characters that last stood on it; see RiderLink

    // Identity, which is neither hashed nor used for order
    int32_t handle;  // free to set
    uint32_t serial; // tells this body from others that had its id
} Body;

// NO_ID without memory, and then nothing has changed. Making a body moves the array of bodies.
int32_t body_create(World *world, BodyType type, Pose pose);
// Frees its shapes, joints and character too.
void body_destroy(World *world, int32_t id);

void body_set_type(World *world, int32_t id, BodyType type);
void body_set_enabled(World *world, int32_t id, bool enabled);
// Teleports it, keeping its velocity and dropping its target.
void body_set_pose(World *world, int32_t id, Pose pose);
// It arrives by the end of the next step or update. A static body is there at once.
void body_move_to(World *world, int32_t id, Vec3 position);
void body_turn_to(World *world, int32_t id, Quat rotation);
// Locked components are dropped, and a static body ignores both.
void body_set_linear_velocity(World *world, int32_t id, Vec3 velocity);
void body_set_angular_velocity(World *world, int32_t id, Vec3 velocity);
// Clears its velocities, forces and target.
void body_stop(World *world, int32_t id);

// 0 returns to the shapes' densities. The inertia scales with the mass.
void body_set_mass(World *world, int32_t id, float mass);
void body_set_inertia(World *world, int32_t id, Vec3 moments);
void body_set_center_of_mass(World *world, int32_t id, Vec3 local_center);
void body_set_damping(World *world, int32_t id, float linear, float angular);
void body_set_gravity_scale(World *world, int32_t id, float scale);
void body_set_max_speed(World *world, int32_t id, float linear, float angular);
void body_set_locks(World *world, int32_t id, uint8_t position_axes, uint8_t rotation_axes);
void body_set_bullet(World *world, int32_t id, bool bullet);
void body_set_allow_sleep(World *world, int32_t id, bool allow);
// These three apply to its shapes, and to those added later.
void body_set_friction(World *world, int32_t id, float friction);
void body_set_restitution(World *world, int32_t id, float restitution);
void body_set_filter(World *world, int32_t id, Filter filter);
// False without memory.
bool body_set_ignored(World *world, int32_t a, int32_t b, bool ignored);
bool body_is_ignored(const World *world, int32_t a, int32_t b);
// Looks again at which pairs it may have.
void body_refilter(World *world, int32_t id);
// Looks again at whether two bodies may collide, as when a joint starts or stops forbidding it, and wakes both.
void body_refilter_pair(World *world, int32_t a, int32_t b);

// Wakes it with all that it rests on or is jointed to, and restarts its wait for sleep. Static and disabled bodies ignore this.
void body_wake(World *world, int32_t id);
// Stops it and puts it to sleep, with all that it is touching or jointed to.
void body_sleep(World *world, int32_t id);

// All in world space, and ignored unless the body is dynamic and enabled. Forces act through the centre of mass.
void body_apply_force(World *world, int32_t id, Vec3 force, Vec3 torque);
void body_apply_impulse(World *world, int32_t id, Vec3 impulse, Vec3 angular_impulse);

// The extents of a body with many shapes are not worked out at each change. This brings them up to date.
void bodies_refresh_extents(World *world);
// What a shape that is added to it starts with.
float body_friction(const Body *body);
// About its own axes, through the centre of mass.
Vec3 body_moments(const Body *body);
// About the centre of mass, in world axes.
Mat3 body_inertia(const Body *body);
// These two heed the locks, and are zero unless the body is dynamic. The mass has a value for each world axis.
Vec3 body_inverse_mass(const World *world, const Body *body);
Mat3 body_inverse_inertia(const World *world, const Body *body);
// The least that hold its shapes; the origin if it has none.
Bounds body_bounds(const World *world, int32_t id);
// How far through the last step it is drawn: 1 unless it is awake under world_update.
float body_draw_fraction(const World *world, int32_t id);
// Between the last two steps under world_update, else the pose.
Pose body_draw_pose(const World *world, int32_t id);

static inline Vec3 body_point_velocity(const Body *body, Vec3 point) {
    return vec3_add(body->linear_velocity, vec3_cross(body->angular_velocity, vec3_sub(point, body->center)));
}
