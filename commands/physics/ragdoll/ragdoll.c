// The ragdoll commands. They change a world only through other commands, which are what a log holds.
#include "generated/physics/ragdoll/ragdoll.h"

#include <stdio.h>

#include "commands/physics/ragdoll/figure.h"
#include "commands/physics/ragdoll/fitting.h"
#include "commands/physics/ragdoll/puppet.h"
#include "core/base/encoding.h"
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
    for (int32_t part = ragdoll->part_count - 1; part >= 0; part--)
        if (if_live(ragdoll->bodies[part]))
            FreePhysicsBody(ragdoll->bodies[part]);
    ragdoll_free_entities(ragdoll);
}

// NO_ID without memory.
static int32_t find_free_slot(PhysicsWorld *world) {
    int32_t slot = id_set_lowest_absent(&world->ragdoll_slots);
    bool has_room = id_set_reserve(&world->ragdoll_slots, slot + 1) &&
                    (slot < world->ragdolls.count || ARRAY_PUSH(&world->ragdolls, (Ragdoll){0}));
    return has_room ? slot : NO_ID;
}

static int32_t keep_unless_failed(PhysicsWorld *world, int32_t slot, const Ragdoll *ragdoll) {
    if (command_has_failed()) {
        free_parts(ragdoll);
        handle_free(ragdoll->handle);
        return 0;
    }
    world->ragdolls.items[slot] = *ragdoll;
    id_set_add(&world->ragdoll_slots, slot);
    return ragdoll->handle;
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
    int32_t slot = find_free_slot(world.world);
    if (slot == NO_ID)
        return command_fail_memory();
    Ragdoll ragdoll = {.handle = command_new_handle(KIND_RAGDOLL, world.world, slot),
                       .part_count = FIGURE_PART_COUNT,
                       .height = height,
                       .mass = kg};
    figure_build(&(FigureOrder){world.world->handle, {x, y, z}, yaw, height, kg}, &ragdoll);
    return keep_unless_failed(world.world, slot, &ragdoll);
}

// False after command_fail.
static bool check_skeleton(const Skeleton *skeleton) {
    if (skeleton->count == 0)
        return command_fail("entity has no triangles to fit a ragdoll to; pass a model from LoadAnimMesh");
    if (skeleton->count == 1)
        return command_fail("entity is all one piece, with no bones or parts; load it with LoadAnimMesh, not LoadMesh");
    if (!(skeleton->size >= 0.02f && skeleton->size <= 10000))
        return command_fail("entity must be between 0.02 and 10000 m across, not %g; use ScaleEntity",
                            (double)skeleton->size);
    for (int32_t i = 0; i < skeleton->count; i++) {
        const Limb *limb = &skeleton->limbs[i];
        const Entity *bone = limb->bone;
        if (!ragdoll_can_reach(limb->pose) ||
            !(vec3_distance(limb->pose.position, limb->middle) <= 100 * skeleton->size))
            return command_fail("entity must have its bones near its skin, and within %g m of the origin",
                                (double)RAGDOLL_RANGE);
        if (bone->rig && if_live(bone->rig->ragdoll))
            return command_fail("entity already has a ragdoll; free that first, or use CopyEntity");
        if (bone->body)
            return command_fail(
                "entity has a part with a physics body of its own; give the body to a pivot above the model");
    }
    return true;
}

static int32_t fit_ragdoll(PhysicsWorld *world, const Entity *model, const Skeleton *skeleton, float kg) {
    int32_t slot = find_free_slot(world);
    if (slot == NO_ID)
        return command_fail_memory();
    Ragdoll ragdoll = {.handle = command_new_handle(KIND_RAGDOLL, world, slot),
                       .mass = kg,
                       .model = model->handle,
                       .last_target = skeleton->limbs[0].pose.position};
    fitting_build(world->handle, skeleton, &ragdoll);
    if (!command_has_failed()) {
        puppet_set_drive(&ragdoll, 1);
        ragdoll.recovery = 1;
        puppet_let_go(&ragdoll);
    }
    return keep_unless_failed(world, slot, &ragdoll);
}

/*: CreatePhysicsRagdollFromEntity(world:world, entity:entity, kg#=70) -> ragdoll
    Fits jointed bodies to a model's skeleton, as it is now posed and scaled. At first they follow its animation, and
    PhysicsRagdollDrive makes the skin follow them instead. They ignore a body that the model rides on, such as its character.
    world: The world to make it in.
    entity: A model from LoadAnimMesh, or any tree of meshes whose origins are at their joints.
    kg: [0.1..1e7] {mass} All its parts together.
    @changes
    @3d CreatePhysicsHingeJoint2D to join a figure's parts
    @fails entity has no triangles, or is all one piece
    @fails entity already has a ragdoll, or one of its parts has a body
    @see PhysicsRagdollDrive, PhysicsRagdollBody, PhysicsRagdollLayer
 */
int32_t do_CreatePhysicsRagdollFromEntity(Ref world, Entity *entity, float kg) {
    Skeleton skeleton;
    int32_t handle = !skeleton_find(entity, &skeleton) ? command_fail_memory()
                     : check_skeleton(&skeleton)       ? fit_ragdoll(world.world, entity, &skeleton, kg)
                                                       : 0;
    ARRAY_FREE(&skeleton.riders);
    return handle;
}

/*: PhysicsRagdollDrive(ragdoll:ragdoll, strength#)
    Sets how strongly a model's ragdoll follows its animation.
    ragdoll: One from CreatePhysicsRagdollFromEntity.
    strength: [0..1] 0 is limp. Above that, muscles pull toward the animation: from about 0.3 it stands, and staggers when
    it is hit. At 1, as at first, nothing can move it, and it blends back to that in half a second.
    @changes
    @readers
    @fails ragdoll was not made from a model
 */
void do_PhysicsRagdollDrive(Ref ragdoll, float strength) {
    if (ragdoll_of(ragdoll)->model)
        puppet_set_drive(ragdoll_of(ragdoll), strength);
    else if (strength > 0)
        command_fail("ragdoll has no animation to follow; make it with CreatePhysicsRagdollFromEntity");
}

void read_PhysicsRagdollDrive(Ref ragdoll, float *strength) {
    *strength = ragdoll_of(ragdoll)->drive;
}

/*: CountPhysicsRagdollBodies(ragdoll:ragdoll) -> int
    Returns how many parts a ragdoll was made with.
    ragdoll: A ragdoll.
    @see GetPhysicsRagdollBody
 */
int32_t do_CountPhysicsRagdollBodies(Ref ragdoll) {
    return ragdoll_of(ragdoll)->part_count;
}

/*: GetPhysicsRagdollBody(ragdoll:ragdoll, index) -> body
    Returns the body of one part, or 0 if it has been freed. The first is the one that the rest hang from, usually the
    hips. Each has its bone's name.
    ragdoll: A ragdoll.
    index: From 1 to CountPhysicsRagdollBodies.
    @fails index is not in the list
 */
int32_t do_GetPhysicsRagdollBody(Ref ragdoll, int32_t index) {
    if (!physics_check_index("index", index, ragdoll_of(ragdoll)->part_count, "CountPhysicsRagdollBodies"))
        return 0;
    return if_live(ragdoll_of(ragdoll)->bodies[index - 1]);
}

/*: PhysicsRagdollLayer(ragdoll:ragdoll, layer)
    Puts all of a ragdoll's bodies on a layer. The reader gives that of the first, or -1 if it has none left.
    ragdoll: A ragdoll.
    layer: [0..31] 0 at first.
    @changes
    @readers
    @see PhysicsBodyLayer, PhysicsLayerCollision
 */
void do_PhysicsRagdollLayer(Ref ragdoll, int32_t layer) {
    for (int32_t part = 0; part < ragdoll_of(ragdoll)->part_count; part++)
        if (if_live(ragdoll_of(ragdoll)->bodies[part]))
            PhysicsBodyLayer(ragdoll_of(ragdoll)->bodies[part], layer);
}

void read_PhysicsRagdollLayer(Ref ragdoll, int32_t *layer) {
    *layer = -1;
    for (int32_t part = ragdoll_of(ragdoll)->part_count - 1; part >= 0; part--)
        if (if_live(ragdoll_of(ragdoll)->bodies[part]))
            *layer = GetPhysicsBodyLayer(ragdoll_of(ragdoll)->bodies[part]);
}

/*: FreePhysicsRagdoll(ragdoll:ragdoll)
    Frees a ragdoll with its bodies, its joints and the entities that were made for it. A model goes back to its animation.
    ragdoll: The ragdoll to free.
    @changes
    @frees
 */
void do_FreePhysicsRagdoll(Ref ragdoll) {
    free_parts(ragdoll_of(ragdoll));
    handle_free(ragdoll_of(ragdoll)->handle);
    *ragdoll_of(ragdoll) = (Ragdoll){0};
    id_set_remove(&ragdoll.world->ragdoll_slots, ragdoll.id);
}

static bool is_named(const char *text, StringView name) {
    return text && name.length > 0 && ascii_compare_ignoring_case(text, name.bytes) == 0;
}

static const char *part_name(const Ragdoll *ragdoll, int32_t part) {
    const Entity *bone = handle_find(ragdoll->entities[part]).object;
    return !ragdoll->model ? figure_part_name(part) : bone && bone->name ? bone->name : "";
}

// The part that a bone moves with, such as the hand for a finger; or NO_ID.
static int32_t find_part_of_bone(const Ragdoll *ragdoll, StringView name) {
    const Entity *model = handle_find(ragdoll->model).object, *bone = model;
    while (bone && !is_named(bone->name, name))
        bone = entity_next(bone, model);
    for (; bone; bone = bone->parent)
        for (int32_t part = 0; part < ragdoll->part_count; part++)
            if (bone->handle == ragdoll->entities[part])
                return part;
    return NO_ID;
}

// The part's entry in `handles`, or 0 if that has been freed or after command_fail.
static int32_t find_part(const Ragdoll *ragdoll, const int32_t *handles, StringView name) {
    for (int32_t part = 0; part < ragdoll->part_count; part++)
        if (is_named(part_name(ragdoll, part), name))
            return if_live(handles[part]);
    int32_t found = find_part_of_bone(ragdoll, name);
    if (found != NO_ID)
        return if_live(handles[found]);
    char names[256] = "";
    for (int32_t part = 0, length = 0; part < ragdoll->part_count && length < (int32_t)sizeof names - 40; part++)
        length += snprintf(names + length, sizeof names - (size_t)length, "%.32s, ", part_name(ragdoll, part));
    return command_fail("part must be one of %snot \"%.*s\"", names, min_int(name.length, 40), name.bytes);
}

/*: PhysicsRagdollBody(ragdoll:ragdoll, part$) -> body
    Returns the body of one part, or 0 if it has been freed. For a figure, PhysicsBodyEntity gives its entity.
    ragdoll: A ragdoll.
    part: "pelvis", "chest" or "head", or "left_" or "right_" and then "upper_arm", "forearm", "thigh", "shin" or "foot".
    For a model it is the name of any bone.
    @fails part is not one of those names
 */
int32_t do_PhysicsRagdollBody(Ref ragdoll, StringView part) {
    return find_part(ragdoll_of(ragdoll), ragdoll_of(ragdoll)->bodies, part);
}

/*: PhysicsRagdollJoint(ragdoll:ragdoll, part$) -> joint
    Returns the joint that a part hangs by: the neck for "head", the knee for "left_shin". Elbows, knees and ankles of a
    figure are hinges, and the rest are ball joints. It is 0 for "pelvis", and for a joint that has broken or been freed.
    ragdoll: A ragdoll.
    part: A name that PhysicsRagdollBody takes.
    @fails part is not one of those names
 */
int32_t do_PhysicsRagdollJoint(Ref ragdoll, StringView part) {
    return find_part(ragdoll_of(ragdoll), ragdoll_of(ragdoll)->joints, part);
}

/*: PhysicsRagdollVelocity(ragdoll:ragdoll, x#, y#, z#)
    Gives every part the same velocity. The readers give the velocity of the ragdoll's centre of mass.
    ragdoll: A ragdoll.
    x, y, z: [-1e6..1e6] {speed} The velocity.
    @changes
    @readers
 */
void do_PhysicsRagdollVelocity(Ref ragdoll, float x, float y, float z) {
    for (int32_t part = 0; part < ragdoll_of(ragdoll)->part_count; part++)
        if (if_live(ragdoll_of(ragdoll)->bodies[part]))
            PhysicsBodyVelocity(ragdoll_of(ragdoll)->bodies[part], x, y, z);
}

void read_PhysicsRagdollVelocity(Ref ragdoll, float *x, float *y, float *z) {
    Vec3 mean = VEC3_ZERO;
    float mass = 0;
    for (int32_t part = 0; part < ragdoll_of(ragdoll)->part_count; part++) {
        HandleTarget target = handle_find(ragdoll_of(ragdoll)->bodies[part]);
        if (target.kind == KIND_NONE)
            continue;
        const Body *body = world_body(ragdoll.world->core, target.index);
        mass += body->mass;
        mean = vec3_lerp(mean, body->linear_velocity, body->mass / mass);
    }
    split_vec3(mean, x, y, z);
}
