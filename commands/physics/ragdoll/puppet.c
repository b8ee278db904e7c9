#include "commands/physics/ragdoll/puppet.h"

#include "commands/physics/ragdoll/skeleton.h"
#include "core/scene/transform.h"
#include "tumble/physics.h"

// In seconds: how long it takes to blend back into the animation.
#define RECOVERY_TIME 0.5f
// Muscles and the harness grow as drive / (1 - drive), which is 1 at half strength, up to this.
#define GREATEST_GAIN 20.0f
// At half strength the harness pulls with so many m/s², turns as hard at this share of the model's size, and closes
// its error at this rate a second.
#define HARNESS_PULL 30.0f
#define HARNESS_ARM_SHARE 0.25f
#define HARNESS_RATE 6.0f
// In m/s and radians/s. A part that was being led faster than this was jumping, and is let go at rest.
#define FASTEST_RELEASE 1000.0f

static Entity *entity_of(int32_t handle) {
    return handle_find(handle).object;
}

// NULL if it has been freed.
static const Body *body_of_part(const Ragdoll *ragdoll, int32_t part) {
    HandleTarget target = handle_find(ragdoll->bodies[part]);
    return target.object ? world_body(((const PhysicsWorld *)target.object)->core, target.index) : NULL;
}

static bool is_live(int32_t handle) {
    return handle_find(handle).kind != KIND_NONE;
}

static bool holds_bones(const Ragdoll *ragdoll) {
    return ragdoll->drive < 1 || ragdoll->recovery < 1;
}

static float gain_of(const Ragdoll *ragdoll) {
    return ragdoll->drive / max_float(1 - ragdoll->drive, 1 / GREATEST_GAIN);
}

static bool is_rider(const Entity *entity, const Ragdoll *ragdoll) {
    return entity->rig && entity->rig->ragdoll == ragdoll->handle && entity->rig->ridden_part > 0;
}

// Visits the parts' bones, their riders, and all else in the model that is animated. It may come to some twice.
static void for_each_bone(const Ragdoll *ragdoll, void (*visit)(Entity *bone, const Ragdoll *ragdoll)) {
    Entity *model = entity_of(ragdoll->model);
    const Rig *animator = model ? skeleton_animator(model) : NULL;
    for (int32_t i = 0; animator && i < animator->cast.count; i++) {
        Entity *member = rig_list_entity(&animator->cast, i);
        if (member && member != model)
            visit(member, ragdoll);
    }
    for (Entity *at = model; at; at = entity_next(at, model))
        if (is_rider(at, ragdoll))
            visit(at, ragdoll);
    for (int32_t part = 0; part < ragdoll->part_count; part++)
        if (entity_of(ragdoll->entities[part]) && entity_of(ragdoll->entities[part])->rig)
            visit(entity_of(ragdoll->entities[part]), ragdoll);
}

static void hold(Entity *bone, const Ragdoll *ragdoll) {
    Rig *rig = bone->rig;
    if (!rig->is_held)
        rig->animated = bone->local;
    rig->is_held = true;
    rig->ridden_part = is_rider(bone, ragdoll) ? rig->ridden_part : 0;
    rig->ragdoll = ragdoll->handle;
}

static void release(Entity *bone, const Ragdoll *ragdoll) {
    if (!bone->rig->is_held || bone->rig->ragdoll != ragdoll->handle)
        return;
    bone->rig->is_held = false;
    bone->local = bone->rig->animated;
    entity_mark_stale(bone);
}

// Fingers and the like go on with the animation while it has any strength, and are still once it is limp.
static void follow_animation(Entity *bone, const Ragdoll *ragdoll) {
    float share = ragdoll->drive < 1 ? ragdoll->drive : ragdoll->recovery;
    const Placement *animated = &bone->rig->animated;
    bone->local = (Placement){pose_lerp(bone->local.pose, animated->pose, share),
                              vec3_lerp(bone->local.scale, animated->scale, share)};
    entity_mark_stale(bone);
}

void puppet_let_go(const Ragdoll *ragdoll) {
    for_each_bone(ragdoll, release);
}

// Exchanges the shown and the animated placements of a bone and its ancestors.
static void swap_placements(Entity *bone) {
    for (Entity *at = bone; at; at = at->parent) {
        if (at->rig && at->rig->is_held) {
            Placement shown = at->local;
            at->local = at->rig->animated;
            at->rig->animated = shown;
            entity_mark_stale(at);
        }
    }
}

static Pose animated_pose(Entity *bone) {
    swap_placements(bone);
    Pose pose = entity_drawn_pose(bone);
    swap_placements(bone);
    return pose;
}

static void set_muscles(const Ragdoll *ragdoll) {
    float gain = ragdoll->drive < 1 ? gain_of(ragdoll) : 0;
    for (int32_t part = 1; part < ragdoll->part_count; part++) {
        const RagdollMuscle *muscle = &ragdoll->muscles[part];
        if (is_live(ragdoll->joints[part]))
            PhysicsBallJointSpring(ragdoll->joints[part], gain > 0, min_float(muscle->hertz * sqrtf(gain), 10000),
                                   min_float(muscle->damping, 1000), min_float(muscle->torque * gain, 1e15f));
    }
}

static void set_harness(Ragdoll *ragdoll) {
    const Body *top = body_of_part(ragdoll, 0);
    bool is_needed = top && ragdoll->drive > 0 && ragdoll->drive < 1;
    if (!is_needed && is_live(ragdoll->harness))
        FreePhysicsJoint(ragdoll->harness);
    if (is_needed && !is_live(ragdoll->harness)) {
        ragdoll->harness_origin = top->pose;
        ragdoll->harness = CreatePhysicsMotorJoint(0, ragdoll->bodies[0]);
    }
}

static void set_body_type(int32_t handle, const Body *body, bool is_kinematic) {
    bool goes_on =
        !is_kinematic && vec3_length(body->linear_velocity) + vec3_length(body->angular_velocity) < FASTEST_RELEASE;
    Vec3 linear = goes_on ? body->linear_velocity : VEC3_ZERO, angular = goes_on ? body->angular_velocity : VEC3_ZERO;
    PhysicsBodyType(handle, is_kinematic ? PHYSICS_KINEMATIC : PHYSICS_DYNAMIC);
    PhysicsBodyVelocity(handle, linear.x, linear.y, linear.z);
    PhysicsBodyAngularVelocity(handle, angular.x, angular.y, angular.z);
}

static Pose pose_of_part(const Ragdoll *ragdoll, int32_t part) {
    const Body *body = body_of_part(ragdoll, part);
    Entity *bone = entity_of(ragdoll->entities[part]);
    return body ? body->pose : bone ? entity_drawn_pose(bone) : POSE_IDENTITY;
}

void puppet_set_drive(Ragdoll *ragdoll, float drive) {
    if (drive == ragdoll->drive)
        return;
    bool changes_type = drive == 1 || ragdoll->drive == 1;
    ragdoll->drive = drive;
    ragdoll->recovery = 0;
    for (int32_t part = 0; changes_type && part < ragdoll->part_count; part++) {
        RagdollMuscle *muscle = &ragdoll->muscles[part];
        muscle->recover_from = pose_relative(part > 0 ? pose_of_part(ragdoll, muscle->parent) : POSE_IDENTITY,
                                             pose_of_part(ragdoll, part));
        if (body_of_part(ragdoll, part))
            set_body_type(ragdoll->bodies[part], body_of_part(ragdoll, part), drive == 1);
    }
    set_muscles(ragdoll);
    set_harness(ragdoll);
    for_each_bone(ragdoll, hold);
}

// Its own character's capsule, most often.
static void ignore_carrier(const PhysicsWorld *world, Ragdoll *ragdoll) {
    const Entity *at = entity_of(ragdoll->model);
    while (at && !(at->body && handle_find(at->body).object == world))
        at = at->parent;
    int32_t carrier = at ? at->body : 0;
    for (int32_t part = 0; carrier != ragdoll->carrier && part < ragdoll->part_count; part++) {
        if (!body_of_part(ragdoll, part))
            continue;
        if (is_live(ragdoll->carrier) && ragdoll->carrier != ragdoll->bodies[part])
            PhysicsBodyIgnore(ragdoll->carrier, ragdoll->bodies[part], false);
        if (carrier && carrier != ragdoll->bodies[part])
            PhysicsBodyIgnore(carrier, ragdoll->bodies[part], true);
    }
    ragdoll->carrier = carrier;
}

// Joint by joint, so that limbs keep their lengths on the way.
static void blend_back(Ragdoll *ragdoll, Pose *targets, float seconds) {
    ragdoll->recovery = min_float(ragdoll->recovery + seconds / RECOVERY_TIME, 1);
    float share = ragdoll->recovery * ragdoll->recovery * (3 - 2 * ragdoll->recovery);
    for (int32_t part = ragdoll->part_count - 1; part > 0; part--)
        targets[part] = pose_relative(targets[ragdoll->muscles[part].parent], targets[part]);
    for (int32_t part = 0; part < ragdoll->part_count; part++) {
        Pose blended = pose_lerp(ragdoll->muscles[part].recover_from, targets[part], share);
        targets[part] = part > 0 ? pose_mul(targets[ragdoll->muscles[part].parent], blended) : blended;
    }
}

// A model that has jumped by more than its own size has been put somewhere, and hits nothing on the way.
static void lead_bodies(const Ragdoll *ragdoll, const Pose *targets) {
    bool has_jumped = ragdoll->recovery == 1 &&
                      vec3_distance(targets[0].position, pose_of_part(ragdoll, 0).position) > ragdoll->height;
    for (int32_t part = 0; part < ragdoll->part_count; part++) {
        const Body *body = body_of_part(ragdoll, part);
        Vec3 at = targets[part].position, angles = quat_to_euler(targets[part].rotation);
        Quat turn = quat_from_euler(angles.x, angles.y, angles.z);
        if (!body || !ragdoll_can_reach(targets[part]) ||
            (vec3_equal(at, body->pose.position) && quat_equal(turn, body->pose.rotation)))
            continue;
        if (has_jumped) {
            ResetPhysicsBody(ragdoll->bodies[part], at.x, at.y, at.z, angles.x, angles.y, angles.z);
        } else {
            PhysicsBodyMoveTo(ragdoll->bodies[part], at.x, at.y, at.z);
            PhysicsBodyTurnTo(ragdoll->bodies[part], angles.x, angles.y, angles.z);
        }
    }
}

static void aim_muscles(const Ragdoll *ragdoll, const Pose *targets, float seconds, float step) {
    for (int32_t part = 1; part < ragdoll->part_count; part++) {
        const RagdollMuscle *muscle = &ragdoll->muscles[part];
        Quat wanted = pose_relative(targets[muscle->parent], targets[part]).rotation;
        Vec3 angles = quat_to_euler(quat_normalize(quat_mul(wanted, quat_conjugate(muscle->rest))));
        if (is_live(ragdoll->joints[part]))
            PhysicsBallJointTarget(ragdoll->joints[part], angles.x, angles.y, angles.z);
    }
    if (!is_live(ragdoll->harness))
        return;
    // It is aimed ahead by as much as it would lag.
    float gain = gain_of(ragdoll), rate = min_float(HARNESS_RATE * sqrtf(max_float(gain, 1)), 1 / step);
    Vec3 travel = vec3_sub(targets[0].position, ragdoll->last_target);
    Vec3 lead = vec3_scale(travel, vec3_length(travel) < ragdoll->height * rate * seconds ? 1 / (rate * seconds) : 0);
    Vec3 offset = vec3_sub(vec3_add(targets[0].position, lead), ragdoll->harness_origin.position);
    Vec3 angles = quat_to_euler(quat_mul(targets[0].rotation, quat_conjugate(ragdoll->harness_origin.rotation)));
    if (!ragdoll_can_reach((Pose){vec3_scale(offset, 0.5f), QUAT_IDENTITY}))
        return;
    float force = ragdoll->mass * HARNESS_PULL * gain;
    PhysicsMotorJointStrength(ragdoll->harness, force, force * HARNESS_ARM_SHARE * ragdoll->height,
                              min_float(rate * step, 1));
    PhysicsMotorJointOffset(ragdoll->harness, offset.x, offset.y, offset.z, angles.x, angles.y, angles.z);
}

static void lead(const PhysicsWorld *world, Ragdoll *ragdoll, float seconds, float step) {
    ignore_carrier(world, ragdoll);
    Pose targets[RAGDOLL_PART_LIMIT] = {0};
    for (int32_t part = 0; part < (ragdoll->drive > 0 ? ragdoll->part_count : 1); part++) {
        Entity *bone = entity_of(ragdoll->entities[part]);
        targets[part] = bone ? animated_pose(bone) : pose_of_part(ragdoll, part);
    }
    for (int32_t part = 0; part < (ragdoll->drive > 0 ? ragdoll->part_count : 1); part++)
        if (!ragdoll_can_reach(targets[part]))
            return;
    Vec3 target = targets[0].position;
    if (ragdoll->drive == 1 && ragdoll->recovery < 1)
        blend_back(ragdoll, targets, seconds);
    if (ragdoll->drive == 1)
        lead_bodies(ragdoll, targets);
    else if (ragdoll->drive > 0)
        aim_muscles(ragdoll, targets, seconds, step);
    ragdoll->last_target = target;
}

void puppets_before_step(PhysicsWorld *world, float seconds, float step) {
    for (int32_t i = 0; i < world->ragdolls.count && seconds > 0; i++) {
        Ragdoll *ragdoll = &world->ragdolls.items[i];
        if (ragdoll->model && !is_live(ragdoll->model))
            FreePhysicsRagdoll(ragdoll->handle);
        else if (ragdoll->model)
            lead(world, ragdoll, seconds, step);
    }
}

// Later trees of the skeleton are never above earlier ones, so each bone is placed after its ancestors.
static void show(const PhysicsWorld *world, const Ragdoll *ragdoll) {
    for_each_bone(ragdoll, hold);
    if (ragdoll->drive > 0)
        for_each_bone(ragdoll, follow_animation);
    for (int32_t part = 0; part < ragdoll->part_count; part++) {
        Entity *bone = entity_of(ragdoll->entities[part]);
        if (bone && !bone->body && is_live(ragdoll->bodies[part]))
            entity_follow_body(bone, body_draw_pose(world->core, handle_find(ragdoll->bodies[part]).index));
    }
    Entity *model = entity_of(ragdoll->model);
    for (Entity *at = model; at; at = entity_next(at, model)) {
        Entity *bone =
            is_rider(at, ragdoll) && !at->body ? entity_of(ragdoll->entities[at->rig->ridden_part - 1]) : NULL;
        if (bone)
            entity_follow_body(at, pose_mul(entity_drawn_pose(bone), at->rig->seat));
    }
}

void puppets_after_step(const PhysicsWorld *world) {
    for (int32_t i = 0; i < world->ragdolls.count && !world->core->out_of_memory; i++) {
        const Ragdoll *ragdoll = &world->ragdolls.items[i];
        if (ragdoll->model && holds_bones(ragdoll))
            show(world, ragdoll);
        else if (ragdoll->model)
            puppet_let_go(ragdoll);
    }
}
