// The ragdoll commands. They change a world only through other commands, which are what a log holds.
#include "generated/physics/ragdoll/ragdoll.h"

#include <ctype.h>
#include <stdio.h>

#include "commands/physics/ragdoll/figure.h"
#include "commands/physics/world.h"
#include "tumble/physics.h"

/*: topic Ragdolls */

/*: kind ragdoll Ref
    @noun a physics ragdoll
    @from CreatePhysicsRagdoll
    @in_world
 */

static Ragdoll *ragdoll_of(Ref ragdoll) {
    return &ragdoll.world->ragdolls.items[ragdoll.id];
}

static int32_t if_live(int32_t handle) {
    return handle_find(handle).kind != KIND_NONE ? handle : 0;
}

static void free_parts(const Ragdoll *ragdoll) {
    for (int32_t part = RAGDOLL_PART_COUNT - 1; part >= 0; part--)
        if (if_live(ragdoll->bodies[part]))
            FreePhysicsBody(ragdoll->bodies[part]);
    ragdoll_free_entities(ragdoll);
}

// NO_ID without memory.
static int32_t find_free_slot(RagdollArray *ragdolls) {
    for (int32_t slot = 0; slot < ragdolls->count; slot++)
        if (!ragdolls->items[slot].handle)
            return slot;
    return ARRAY_PUSH(ragdolls, (Ragdoll){0}) ? ragdolls->count - 1 : NO_ID;
}

/*: CreatePhysicsRagdoll(world:world, x#, y#, z#, yaw#=0, height#=1.8, kg#=70) -> ragdoll
    Makes a limp human figure of thirteen jointed bodies, each with an entity to draw. Its parts are pelvis, chest and
    head, and the left_ and right_ upper_arm, forearm, thigh, shin and foot.
    world: The world to make it in.
    x, y, z: [-100000..100000] {length} The point that it stands on.
    yaw: {degrees} The way that it faces; +Z at 0.
    height: [0.1..100] {length} From its soles to the top of its head.
    kg: [0.1..1e7] {mass} All its parts together.
    @changes
    @3d CreatePhysicsHingeJoint2D to join a figure's parts
    @see PhysicsRagdollBody, PhysicsRagdollVelocity, FreePhysicsRagdoll
 */
int32_t do_CreatePhysicsRagdoll(Ref world, float x, float y, float z, float yaw, float height, float kg) {
    int32_t slot = find_free_slot(&world.world->ragdolls);
    if (slot == NO_ID)
        return command_fail_memory();
    Ragdoll ragdoll = {.handle = command_new_handle(KIND_RAGDOLL, world.world, slot)};
    figure_build(&(FigureOrder){world.world->handle, {x, y, z}, yaw, height, kg}, &ragdoll);
    if (command_has_failed()) {
        free_parts(&ragdoll);
        handle_free(ragdoll.handle);
        return 0;
    }
    world.world->ragdolls.items[slot] = ragdoll;
    return ragdoll.handle;
}

/*: FreePhysicsRagdoll(ragdoll:ragdoll)
    Frees a ragdoll with its bodies, its joints and the entities that were made for it.
    ragdoll: The ragdoll to free.
    @changes
    @frees
 */
void do_FreePhysicsRagdoll(Ref ragdoll) {
    free_parts(ragdoll_of(ragdoll));
    handle_free(ragdoll_of(ragdoll)->handle);
    *ragdoll_of(ragdoll) = (Ragdoll){0};
}

static bool is_named(int32_t part, StringView name) {
    StringView own = string_view(figure_part_name(part));
    bool is_same = own.length == name.length;
    for (int32_t i = 0; is_same && i < name.length; i++)
        is_same = own.bytes[i] == tolower((unsigned char)name.bytes[i]);
    return is_same;
}

// The part's entry in `handles`, or 0 if that has been freed or after command_fail.
static int32_t find_part(const int32_t handles[RAGDOLL_PART_COUNT], StringView name) {
    for (int32_t part = 0; part < RAGDOLL_PART_COUNT; part++)
        if (is_named(part, name))
            return if_live(handles[part]);
    char names[256];
    for (int32_t part = 0, length = 0; part < RAGDOLL_PART_COUNT; part++)
        length += snprintf(names + length, sizeof names - (size_t)length, "%s, ", figure_part_name(part));
    return command_fail("part must be one of %snot \"%.*s\"", names, min_int(name.length, 40), name.bytes);
}

/*: PhysicsRagdollBody(ragdoll:ragdoll, part$) -> body
    Returns the body of one part, or 0 if it has been freed. PhysicsBodyEntity gives its entity.
    ragdoll: A ragdoll.
    part: "pelvis", "chest" or "head", or "left_" or "right_" and then "upper_arm", "forearm", "thigh", "shin" or "foot".
    @fails part is not one of those names
 */
int32_t do_PhysicsRagdollBody(Ref ragdoll, StringView part) {
    return find_part(ragdoll_of(ragdoll)->bodies, part);
}

/*: PhysicsRagdollJoint(ragdoll:ragdoll, part$) -> joint
    Returns the joint that a part hangs by: the neck for "head", the knee for "left_shin". Elbows, knees and ankles are
    hinges, and the rest are ball joints. It is 0 for "pelvis", and for a joint that has broken or been freed.
    ragdoll: A ragdoll.
    part: A name that PhysicsRagdollBody takes.
    @fails part is not one of those names
 */
int32_t do_PhysicsRagdollJoint(Ref ragdoll, StringView part) {
    return find_part(ragdoll_of(ragdoll)->joints, part);
}

/*: PhysicsRagdollVelocity(ragdoll:ragdoll, x#, y#, z#)
    Gives every part the same velocity. The readers give the velocity of the ragdoll's centre of mass.
    ragdoll: A ragdoll.
    x, y, z: [-1e6..1e6] {speed} The velocity.
    @changes
    @readers
 */
void do_PhysicsRagdollVelocity(Ref ragdoll, float x, float y, float z) {
    for (int32_t part = 0; part < RAGDOLL_PART_COUNT; part++)
        if (if_live(ragdoll_of(ragdoll)->bodies[part]))
            PhysicsBodyVelocity(ragdoll_of(ragdoll)->bodies[part], x, y, z);
}

void read_PhysicsRagdollVelocity(Ref ragdoll, float *x, float *y, float *z) {
    Vec3 mean = VEC3_ZERO;
    float mass = 0;
    for (int32_t part = 0; part < RAGDOLL_PART_COUNT; part++) {
        HandleTarget target = handle_find(ragdoll_of(ragdoll)->bodies[part]);
        if (target.kind == KIND_NONE)
            continue;
        const Body *body = world_body(ragdoll.world->core, target.index);
        mass += body->mass;
        mean = vec3_lerp(mean, body->linear_velocity, body->mass / mass);
    }
    split_vec3(mean, x, y, z);
}
