// A part is the hull of its skin. Nothing says which joint is a knee, so limits come from how the model's own sequences
// move it: a joint in the middle of a limb that they turn about only one axis becomes a hinge.
#include "commands/physics/ragdoll/fitting.h"

#include <stdio.h>

#include "commands/physics/world.h"
#include "commands/scene/handles.h"
#include "core/base/elementary.h"
#include "tumble/physics.h"

// Poses that are looked at: for each sequence, and in all.
enum { POSES_A_SEQUENCE = 64, POSE_LIMIT = 512 };
// As shares of the model's size: how much thicker than its skin a part is, so that flat ones have some bulk.
#define PADDING_SHARE 0.004f
// No part has less than this share of the mass.
#define LEAST_MASS_SHARE 0.01f
// A limb is slender if it is this many times as long as it is wide.
#define SLENDER 1.1f
// In radians. A joint allows this much more than it was seen to do; and at least the cones and the twist.
#define SLACK 0.15f
#define STOUT_CONE 0.5f
#define SLENDER_CONE 1.2f
#define LEAST_TWIST 0.35f
// A hinge has been seen to turn by the first angle, and off its axis by no more than the share of that.
// It may fold further by the last.
#define HINGE_TRAVEL 0.4f
#define HINGE_PLAY_SHARE 0.2f
#define HINGE_FOLD 0.8f
// A limp joint resists with this share of the torque that holding its limb out level takes.
#define FRICTION_SHARE 0.1f
// At half strength, holding a limb out level bends its muscle by the first angle, and the muscle gives at the second.
#define MUSCLE_SAG 0.05f
#define MUSCLE_YIELD 0.5f
#define USUAL_GRAVITY 9.81f

// For each pose, how each limb has turned on its parent since the pose that it stands in; in the world's axes as it stands.
typedef ARRAY(Quat) Turns;

static void pose_silently(const Rig *rig, const Sequence *sequence, float time) {
    for (int32_t i = 0; i < sequence->clip->tracks.count; i++) {
        const ClipTrack *track = &sequence->clip->tracks.items[i];
        Entity *entity = rig_list_entity(&rig->cast, track->member);
        if (entity && track->part == KEY_ROTATION) {
            entity->local.pose.rotation = clip_sample(sequence->clip, track, sequence->first + time);
            entity_mark_stale(entity);
        }
    }
}

static void note_turns(const Skeleton *skeleton, Turns *turns) {
    for (int32_t i = 0; i < skeleton->count; i++) {
        const Limb *limb = &skeleton->limbs[i], *parent = &skeleton->limbs[max_int(limb->parent, 0)];
        Quat now =
            quat_mul(quat_conjugate(entity_drawn_pose(parent->bone).rotation), entity_drawn_pose(limb->bone).rotation);
        ARRAY_PUSH_RESERVED(turns, quat_mul(quat_mul(parent->pose.rotation, now), quat_conjugate(limb->pose.rotation)));
    }
}

// Leaves the model as it was.
static bool watch_sequences(const Rig *rig, const Skeleton *skeleton, Turns *turns) {
    int32_t watched = min_int(rig->sequences.count, POSE_LIMIT), each = min_int(POSES_A_SEQUENCE, POSE_LIMIT / watched);
    Quat *before = memory_allocate_items((size_t)rig->cast.count, sizeof *before);
    bool has_room = before && ARRAY_RESERVE(turns, POSE_LIMIT * skeleton->count);
    for (int32_t i = 0; has_room && i < rig->cast.count; i++)
        if (rig_list_entity(&rig->cast, i))
            before[i] = rig_list_entity(&rig->cast, i)->local.pose.rotation;
    for (int32_t i = 0; has_room && i < watched * each; i++) {
        const Sequence *sequence = &rig->sequences.items[i / each];
        pose_silently(rig, sequence, sequence->length * (float)(i % each) / (float)each);
        note_turns(skeleton, turns);
    }
    for (int32_t i = 0; has_room && i < rig->cast.count; i++) {
        Entity *entity = rig_list_entity(&rig->cast, i);
        if (entity) {
            entity->local.pose.rotation = before[i];
            entity_mark_stale(entity);
        }
    }
    memory_free(before);
    return has_room;
}

typedef struct {
    Vec3 axis;
    float cone, lower, upper;
} JointRange;

static JointRange range_about(const Turns *turns, const Skeleton *skeleton, int32_t limb, Vec3 axis) {
    JointRange range = {.axis = axis};
    for (int32_t i = limb; i < turns->count; i += skeleton->count) {
        Quat turn = turns->items[i];
        Vec3 swung = quat_rotate(turn, axis);
        float twist = 2 * atan2_float(vec3_dot(quat_vector(turn), axis) * (turn.w < 0 ? -1 : 1), fabsf(turn.w));
        range.cone = max_float(range.cone, atan2_float(vec3_length(vec3_cross(swung, axis)), vec3_dot(swung, axis)));
        range.lower = min_float(range.lower, twist);
        range.upper = max_float(range.upper, twist);
    }
    return range;
}

static JointRange range_of(const Turns *turns, const Skeleton *skeleton, int32_t index) {
    const Limb *limb = &skeleton->limbs[index], *parent = &skeleton->limbs[limb->parent];
    Vec3 along = vec3_normalize(vec3_sub(limb->middle, limb->pose.position)), widest = VEC3_ZERO;
    along = vec3_length(along) > 0.5f ? along : vec3(0, 1, 0);
    for (int32_t i = index; i < turns->count; i += skeleton->count) {
        Vec3 turn = quat_to_rotation_vector(turns->items[i]);
        widest = vec3_length(turn) > vec3_length(widest) ? turn : widest;
    }
    bool is_slender = limb->length > SLENDER * limb->width;
    if (parent->child_count == 1 && limb->parent > 0 && vec3_length(widest) > HINGE_TRAVEL / 2) {
        JointRange hinge = range_about(turns, skeleton, index, vec3_normalize(widest));
        float travel = hinge.upper - hinge.lower, fold = is_slender ? HINGE_FOLD : SLACK;
        if (travel > HINGE_TRAVEL && hinge.cone < HINGE_PLAY_SHARE * travel) {
            // It folds the way in which, in the middle of its travel, it is bent.
            Vec3 middle = quat_rotate(quat_from_axis_angle(hinge.axis, (hinge.lower + hinge.upper) / 2), along);
            bool folds_up =
                vec3_dot(vec3_cross(vec3_sub(limb->pose.position, parent->pose.position), middle), hinge.axis) > 0;
            return (JointRange){hinge.axis, hinge.cone + SLACK, hinge.lower - (folds_up ? SLACK : fold),
                                hinge.upper + (folds_up ? fold : SLACK)};
        }
    }
    JointRange ball = range_about(turns, skeleton, index, along);
    return (JointRange){along, max_float(ball.cone + SLACK, is_slender ? SLENDER_CONE : STOUT_CONE),
                        min_float(ball.lower - SLACK, -LEAST_TWIST), max_float(ball.upper + SLACK, LEAST_TWIST)};
}

static void name_part(void(COMMAND_CALL *name)(int32_t handle, const char *text), int32_t handle, const Entity *bone) {
    char text[NAME_SIZE];
    snprintf(text, sizeof text, "%s", bone->name ? bone->name : "");
    name(handle, text);
}

static int32_t make_body(int32_t world, const Limb *limb, float padding) {
    int32_t body = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC), geometry = body ? CreatePhysicsGeometry() : 0;
    if (!geometry)
        return body;
    Pose pose = limb->pose;
    PhysicsBodyPosition(body, pose.position.x, pose.position.y, pose.position.z);
    PhysicsBodyQuat(body, pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
    for (int32_t i = 0; i < LIMB_CORNERS; i++) {
        Vec3 corner = vec3_add_scaled(pose_unapply(pose, limb->corners[i]), vec3_normalize(limb_direction(i)), padding);
        AddPhysicsVertex(geometry, corner.x, corner.y, corner.z, 0);
    }
    if (!command_has_failed())
        PhysicsBodyHull(body, geometry, 1000);
    FreePhysicsGeometry(geometry);
    name_part(PhysicsBodyName, body, limb->bone);
    return body;
}

static void share_mass(const Ragdoll *ragdoll) {
    float masses[RAGDOLL_PART_LIMIT] = {0}, by_volume = 0, total = 0;
    for (int32_t i = 0; i < ragdoll->part_count; i++)
        by_volume += masses[i] = GetPhysicsBodyMass(ragdoll->bodies[i]);
    for (int32_t i = 0; i < ragdoll->part_count; i++)
        total += masses[i] = max_float(masses[i], LEAST_MASS_SHARE * by_volume);
    for (int32_t i = 0; i < ragdoll->part_count; i++)
        PhysicsBodyMass(ragdoll->bodies[i], ragdoll->mass * (masses[i] / total));
}

static const Body *body_at(const Ragdoll *ragdoll, int32_t part) {
    HandleTarget target = handle_find(ragdoll->bodies[part]);
    return world_body(((const PhysicsWorld *)target.object)->core, target.index);
}

// The mean about axes through a point.
static float inertia_about(const Body *body, Vec3 point) {
    float distance = vec3_distance(body->center, point);
    return (body->inertia.x + body->inertia.y + body->inertia.z + 2 * body->mass * distance * distance) / 3;
}

// A spring's hertz is measured against its own two bodies, but a muscle has to move all that hangs from it.
static RagdollMuscle size_muscle(const Skeleton *skeleton, const Ragdoll *ragdoll, int32_t index) {
    const Limb *limb = &skeleton->limbs[index];
    Vec3 anchor = limb->pose.position;
    float inertia = 0, moment = 0;
    for (int32_t i = index; i < skeleton->count; i++) {
        int32_t above = i;
        while (above > index)
            above = skeleton->limbs[above].parent;
        if (above == index) {
            const Body *body = body_at(ragdoll, i);
            inertia += inertia_about(body, anchor);
            moment += USUAL_GRAVITY * sqrtf(body->mass * inertia_about(body, anchor));
        }
    }
    float own = 1 / (1 / inertia_about(body_at(ragdoll, index), anchor) +
                     1 / inertia_about(body_at(ragdoll, limb->parent), anchor));
    return (RagdollMuscle){
        .parent = limb->parent,
        .rest = quat_mul(quat_conjugate(skeleton->limbs[limb->parent].pose.rotation), limb->pose.rotation),
        .hertz = sqrtf(moment / MUSCLE_SAG / own) / (2 * PI_FLOAT),
        .damping = sqrtf(inertia / own),
        .torque = moment / MUSCLE_SAG * MUSCLE_YIELD};
}

static void make_joint(const Skeleton *skeleton, const Turns *turns, Ragdoll *ragdoll, int32_t part) {
    const Limb *limb = &skeleton->limbs[part];
    JointRange range = range_of(turns, skeleton, part);
    Vec3 at = limb->pose.position;
    ragdoll->muscles[part] = size_muscle(skeleton, ragdoll, part);
    int32_t joint = ragdoll->joints[part] =
        CreatePhysicsBallJoint(ragdoll->bodies[limb->parent], ragdoll->bodies[part], at.x, at.y, at.z, range.axis.x,
                               range.axis.y, range.axis.z);
    if (!joint)
        return;
    PhysicsBallJointConeLimit(joint, true, min_float(range.cone, PI_FLOAT - SLACK));
    PhysicsBallJointTwistLimit(joint, true, max_float(range.lower, SLACK - PI_FLOAT),
                               min_float(range.upper, PI_FLOAT - SLACK));
    PhysicsBallJointFriction(
        joint, min_float(FRICTION_SHARE * ragdoll->muscles[part].torque * MUSCLE_SAG / MUSCLE_YIELD, 1e15f));
    name_part(PhysicsJointName, joint, limb->bone);
}

static bool are_close(const World *core, const Body *a, const Body *b, float gap) {
    const BodyShape *first = world_shape(core, a->first_shape), *second = world_shape(core, b->first_shape);
    ShapeDistance nearest;
    return shapes_distance(&first->geometry, body_shape_pose(core, first), &second->geometry,
                           body_shape_pose(core, second), gap, &nearest) &&
           nearest.distance < gap;
}

// Parts that start against each other, as thighs do, would be forced apart.
static void ignore_neighbours(int32_t world, const Skeleton *skeleton, const Ragdoll *ragdoll) {
    const World *core = ((const PhysicsWorld *)handle_find(world).object)->core;
    for (int32_t a = 0; a < ragdoll->part_count; a++)
        for (int32_t b = a + 1; b < ragdoll->part_count && !command_has_failed(); b++)
            if (skeleton->limbs[b].parent != a &&
                are_close(core, body_at(ragdoll, a), body_at(ragdoll, b), PADDING_SHARE * skeleton->size))
                PhysicsBodyIgnore(ragdoll->bodies[a], ragdoll->bodies[b], true);
}

void fitting_build(int32_t world, const Skeleton *skeleton, Ragdoll *ragdoll) {
    const Rig *animator = skeleton_animator(handle_find(ragdoll->model).object);
    Turns turns = {0};
    if (animator && !watch_sequences(animator, skeleton, &turns))
        command_fail_memory();
    ragdoll->part_count = skeleton->count;
    ragdoll->height = skeleton->size;
    for (int32_t part = 0; part < skeleton->count && !command_has_failed(); part++) {
        const Limb *limb = &skeleton->limbs[part];
        if (!rig_of(limb->bone))
            command_fail_memory();
        ragdoll->entities[part] = entity_handle(limb->bone);
        ragdoll->bodies[part] = make_body(world, limb, max_float(PADDING_SHARE * skeleton->size, 0.001f));
    }
    if (!command_has_failed())
        share_mass(ragdoll);
    for (int32_t part = 1; part < skeleton->count && !command_has_failed(); part++)
        make_joint(skeleton, &turns, ragdoll, part);
    ignore_neighbours(world, skeleton, ragdoll);
    for (int32_t i = 0; i < skeleton->riders.count; i++) {
        Rider rider = skeleton->riders.items[i];
        rider.entity->rig->ragdoll = ragdoll->handle;
        rider.entity->rig->ridden_part = rider.limb + 1;
        rider.entity->rig->seat = pose_relative(skeleton->limbs[rider.limb].pose, entity_drawn_pose(rider.entity));
    }
    ARRAY_FREE(&turns);
}
