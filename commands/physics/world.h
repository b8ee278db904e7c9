// A world as the commands know it: the engine's World, and what ties it to a program.
#pragma once

#include "commands/physics/breaking/pieces.h"
#include "commands/physics/display.h"
#include "commands/physics/ragdoll/ragdoll.h"
#include "commands/physics/soft/covers.h"
#include "commands/physics/vehicle/wheel_links.h"
#include "commands/table.h"
#include "core/dynamics/query.h"
#include "core/dynamics/world.h"

typedef struct {
    int32_t shape, material; // handles; the entry counts only while the shape with this id has this handle
} MaterialUse;

// What a query found. It holds handles, so it may outlive what it names.
typedef struct {
    int32_t body, shape;
    Vec3 point, normal;
    float distance;
    int32_t soft; // in place of the body and shape
} PhysicsHit;

typedef ARRAY(PhysicsHit) PhysicsHitArray;

// A cast as DrawPhysicsWorld shows it.
typedef struct {
    Vec3 from, to; // it ends at its nearest hit, if it has one
    bool has_hit;
} CastTrace;

typedef struct PhysicsWorld {
    World *core;
    int32_t handle;
    float pixels_per_metre; // 0 for a 3D world
    bool is_broken;         // it ran out of memory half way through a change
    IntArray entities;      // by body id: an entity's handle, or 0. It may be shorter than the bodies.
    ByteArray entity_leads; // likewise: the EntityChange bits with which the entity last led a kinematic body
    int32_t entity_count;
    bool has_warned_of_velocity, has_warned_of_force; // that a body's type made it ignore
    bool is_following_entity;                         // the running command comes from an edit of the entity
    ARRAY(MaterialUse) materials;                     // by shape id, likewise

    // The last mesh that was split into parts, and a hash of its triangles: splitting is slow, and programs make many cups.
    Shape last_parts;
    uint64_t last_parts_hash[2];

    QueryHitArray found; // scratch for queries
    PhysicsHitArray hits, overlaps;
    ARRAY(CastTrace) casts; // the latest ones
    int64_t cast_step;      // the step count when they were made

    RagdollArray ragdolls;
    IdSet ragdoll_slots; // those in use
    WheelLinks wheel_entities;
    SoftCovers covers;
    PhysicsPieces pieces;
    PhysicsDisplay display;

    struct Recorder *recorder; // or NULL
    int32_t snapshot_count;    // made so far
    struct Replay *replay;     // the replay that owns it and alone may change it, or NULL
    bool is_replaying;         // that replay is running a logged command
} PhysicsWorld;

// Wraps an engine world, and owns it even on failure. Its bodies, shapes and joints get no handles here.
// `pixels_per_metre` is 0 for 3D. NULL after command_fail, also if `core` is NULL.
PhysicsWorld *physics_world_adopt(World *core, float pixels_per_metre);
// A new, empty world's handle, with the recorder told of it, or 0 after command_fail.
int32_t physics_world_create(Vec3 gravity, float pixels_per_metre);
// Frees all that is in it, and its handles.
void physics_world_free(PhysicsWorld *world);

// Sets the name of a body, shape, joint or layer. False after command_fail.
bool physics_set_name(PhysicsWorld *world, NamedKind kind, int32_t id, StringView text);
// Whether a name is set, and is this text in any letter case.
bool physics_name_is(const World *core, int32_t name, StringView text);
// The oldest with this name, or NO_ID.
int32_t physics_find_named(const World *core, NamedKind kind, StringView text);
// Whether an index that counts from 1 is in a list. If not, it refuses the command in words such as "i must be between
// 1 and 3 (CountPhysicsEvents), not 4".
bool physics_check_index(const char *parameter, int32_t index, int32_t count, const char *counter);

// What a handler multiplies metres by to pass them to another command.
static inline float physics_length_scale(const PhysicsWorld *world) {
    return world->pixels_per_metre != 0 ? world->pixels_per_metre : 1;
}

// For the readers of a vector.
static inline void split_vec3(Vec3 vector, float *x, float *y, float *z) {
    *x = vector.x;
    *y = vector.y;
    *z = vector.z;
}

static inline Body *body_of(Ref body) {
    return world_body(body.world->core, body.id);
}

static inline BodyShape *shape_of(Ref shape) {
    return world_shape(shape.world->core, shape.id);
}

static inline Look body_look(Ref body) {
    return looks_get(&body.world->display.bodies, body_of(body)->handle);
}

// `look` may be another body's. False after command_fail.
static inline bool body_set_look(Ref body, Look look) {
    look.owner = body_of(body)->handle;
    return looks_set(&body.world->display.bodies, look, body.world->core->body_ids.count) || command_fail_memory();
}

// 0 for NO_ID.
static inline int32_t body_handle(const PhysicsWorld *world, int32_t id) {
    return id == NO_ID ? 0 : world_body(world->core, id)->handle;
}
