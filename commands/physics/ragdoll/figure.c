// A figure of thirteen parts, standing with its arms down and facing +Z. Every part starts with the figure's own
// rotation, so one table serves for all of them. Parts that are not jointed to each other start apart.
#include "commands/physics/ragdoll/figure.h"

#include "commands/command.h"
#include "core/base/rotation.h"
#include "core/scene/entity.h"
#include "core/scene/mesh.h"
#include "tumble/physics.h"
#include "tumble/scene.h"

// The table is in metres for a figure of this height, and in N m for one of this mass too.
#define TABLE_HEIGHT 1.8f
#define TABLE_MASS 70.0f
// Of a box's edges as it is drawn, as a share of its depth or height, whichever is less.
#define BOX_ROUNDING 0.3f

typedef enum { PELVIS, CHEST, HEAD, UPPER_ARM, FOREARM, THIGH, SHIN, FOOT, LIMB_COUNT } Limb;
enum { FIRST_PAIRED = UPPER_ARM, PAIRED_COUNT = LIMB_COUNT - FIRST_PAIRED };

// A ball joint if it has a cone, else a hinge about X.
typedef struct {
    Limb parent;
    Vec3 anchor;
    float friction;
    float lower, upper;     // of the twist, or of the hinge
    float cone;             // radians
    float forward, outward; // how far the middle of the cone leans from the limb as it stands, in degrees
} LimbJoint;

typedef struct {
    bool is_box; // else an upright capsule
    Vec3 center, size;
    float mass_share;
    uint32_t color;
    LimbJoint joint;
} LimbPlan;

enum { SKIN = 0xF0C8A0, SHIRT = 0xE05A46, TROUSERS = 0x3C5A96, SHOES = 0x32323C };

// The right side; the left is its mirror image. The knees are a little forward, so that a standing figure buckles.
static const LimbPlan limbs[LIMB_COUNT] = {
    [PELVIS] = {true, {0, 1.0f, 0}, {0.32f, 0.2f, 0.2f}, 0.18f, TROUSERS, {0}},
    [CHEST] =
        {true, {0, 1.3f, 0}, {0.36f, 0.42f, 0.22f}, 0.32f, SHIRT, {PELVIS, {0, 1.1f, 0}, 6, -0.5f, 0.5f, 0.6f, 15, 0}},
    [HEAD] = {false, {0, 1.665f, 0}, {0.21f, 0.27f, 0.21f}, 0.08f, SKIN, {CHEST, {0, 1.53f, 0}, 2, -1, 1, 0.7f, 5, 0}},
    [UPPER_ARM] = {false,
                   {0.24f, 1.32f, 0},
                   {0.11f, 0.36f, 0.11f},
                   0.03f,
                   SHIRT,
                   {CHEST, {0.24f, 1.45f, 0}, 1.5f, -1, 1, 1.6f, 35, 50}},
    [FOREARM] = {false,
                 {0.24f, 1.0f, 0},
                 {0.095f, 0.44f, 0.095f},
                 0.022f,
                 SKIN,
                 {UPPER_ARM, {0.24f, 1.18f, 0}, 1, -2.4f, 0, 0, 0, 0}},
    [THIGH] = {false,
               {0.09f, 0.72f, 0},
               {0.15f, 0.54f, 0.15f},
               0.1f,
               TROUSERS,
               {PELVIS, {0.09f, 0.93f, 0}, 5, -0.5f, 0.5f, 1.1f, 40, 12}},
    [SHIN] = {false,
              {0.09f, 0.3f, 0},
              {0.12f, 0.52f, 0.12f},
              0.045f,
              TROUSERS,
              {THIGH, {0.09f, 0.51f, 0.03f}, 3, 0, 2.4f, 0, 0, 0}},
    [FOOT] = {true,
              {0.09f, 0.04f, 0.05f},
              {0.11f, 0.08f, 0.26f},
              0.013f,
              SHOES,
              {SHIN, {0.09f, 0.08f, 0}, 1.5f, -0.4f, 0.7f, 0, 0, 0}},
};

const char *figure_part_name(int32_t part) {
    static const char *const names[FIGURE_PART_COUNT] = {
        "pelvis",     "chest",          "head",         "right_upper_arm", "right_forearm", "right_thigh", "right_shin",
        "right_foot", "left_upper_arm", "left_forearm", "left_thigh",      "left_shin",     "left_foot"};
    return names[part];
}

static bool is_left(int32_t part) {
    return part >= LIMB_COUNT;
}

static const LimbPlan *plan_of(int32_t part) {
    return &limbs[is_left(part) ? part - PAIRED_COUNT : part];
}

static int32_t parent_of(int32_t part) {
    int32_t parent = (int32_t)plan_of(part)->joint.parent;
    return is_left(part) && parent >= FIRST_PAIRED ? parent + PAIRED_COUNT : parent;
}

// From the table to the figure's own space.
static Vec3 placed(const FigureOrder *order, int32_t part, Vec3 point) {
    return vec3_scale(vec3(is_left(part) ? -point.x : point.x, point.y, point.z), order->height / TABLE_HEIGHT);
}

static Pose figure_pose(const FigureOrder *order) {
    return (Pose){order->feet, quat_from_euler(0, order->yaw, 0)};
}

// 1, -1, or 0 for a coordinate of a unit sphere that is on the plane between them.
static float side_of(float coordinate) {
    return coordinate > 0.001f ? 1.0f : coordinate < -0.001f ? -1.0f : 0.0f;
}

// A sphere with its eight corners drawn apart, which makes a capsule or a rounded box and keeps the normals right.
static int32_t make_rounded_mesh(Vec3 size, float radius) {
    Vec3 reach = vec3_sub(vec3_scale(size, 0.5f), vec3(radius, radius, radius));
    int32_t mesh = CreateSphere(8, 0);
    if (!mesh)
        return 0;
    const Entity *sphere = handle_find(mesh).object;
    Surface *surface = sphere->mesh->surfaces.items[0];
    for (int32_t i = 0; i < surface->vertices.count; i++) {
        Vec3 unit = surface->vertices.items[i].position;
        surface->vertices.items[i].position =
            vec3_add_scaled(vec3_mul(reach, vec3(side_of(unit.x), side_of(unit.y), side_of(unit.z))), unit, radius);
    }
    surface_moved(surface);
    return mesh;
}

static int32_t make_entity(const FigureOrder *order, int32_t part, Vec3 size) {
    const LimbPlan *plan = plan_of(part);
    int32_t entity = make_rounded_mesh(size, plan->is_box ? BOX_ROUNDING * min_float(size.y, size.z) : size.x / 2);
    if (command_has_failed())
        return entity;
    Vec3 center = pose_apply(figure_pose(order), placed(order, part, plan->center));
    PositionEntity(entity, center.x, center.y, center.z, false);
    RotateEntity(entity, 0, order->yaw, 0, false);
    EntityColor(entity, (float)(plan->color >> 16), (float)(plan->color >> 8 & 0xFF), (float)(plan->color & 0xFF));
    NameEntity(entity, figure_part_name(part));
    return entity;
}

int32_t figure_make_entity(int32_t part, float height) {
    return make_entity(&(FigureOrder){.height = height}, part, vec3_scale(plan_of(part)->size, height / TABLE_HEIGHT));
}

static void make_body(const FigureOrder *order, Ragdoll *ragdoll, int32_t part) {
    const LimbPlan *plan = plan_of(part);
    Vec3 size = vec3_scale(plan->size, order->height / TABLE_HEIGHT);
    ragdoll->entities[part] = make_entity(order, part, size);
    if (command_has_failed())
        return;
    int32_t body = ragdoll->bodies[part] = CreatePhysicsBody(order->world, ragdoll->entities[part], PHYSICS_DYNAMIC);
    if (!body)
        return;
    if (plan->is_box)
        PhysicsBodyBox(body, size.x, size.y, size.z, 1000);
    else
        PhysicsBodyCapsule(body, size.x, size.y, 1000);
    PhysicsBodyMass(body, order->mass * plan->mass_share);
    PhysicsBodyName(body, figure_part_name(part));
}

// Both frames have X along the limb; the parent's then leans to the middle of the cone.
static void lean_cone(const FigureOrder *order, int32_t joint, int32_t part) {
    const LimbPlan *plan = plan_of(part);
    Vec3 anchor = placed(order, part, plan->joint.anchor);
    Vec3 on_parent = vec3_sub(anchor, placed(order, part, limbs[plan->joint.parent].center));
    Vec3 on_limb = vec3_sub(anchor, placed(order, part, plan->center));
    float up = plan->center.y > plan->joint.anchor.y ? 1 : -1;
    float outward = is_left(part) ? -plan->joint.outward : plan->joint.outward;
    PhysicsJointFrame(joint, 0, on_parent.x, on_parent.y, on_parent.z, up * plan->joint.forward, 0,
                      up * (90 - outward));
    PhysicsJointFrame(joint, 1, on_limb.x, on_limb.y, on_limb.z, 0, 0, up * 90);
}

static void make_joint(const FigureOrder *order, Ragdoll *ragdoll, int32_t part) {
    const LimbJoint *plan = &plan_of(part)->joint;
    int32_t a = ragdoll->bodies[parent_of(part)], b = ragdoll->bodies[part];
    Vec3 at = pose_apply(figure_pose(order), placed(order, part, plan->anchor));
    Vec3 right = quat_rotate(figure_pose(order).rotation, vec3(1, 0, 0));
    float friction = plan->friction * (order->mass / TABLE_MASS) * (order->height / TABLE_HEIGHT);
    int32_t joint = plan->cone > 0 ? CreatePhysicsBallJoint(a, b, at.x, at.y, at.z, 0, 1, 0)
                                   : CreatePhysicsHingeJoint(a, b, at.x, at.y, at.z, right.x, right.y, right.z);
    ragdoll->joints[part] = joint;
    if (!joint)
        return;
    if (plan->cone > 0) {
        lean_cone(order, joint, part);
        PhysicsBallJointConeLimit(joint, true, plan->cone);
        PhysicsBallJointTwistLimit(joint, true, plan->lower, plan->upper);
        PhysicsBallJointFriction(joint, friction);
    } else {
        PhysicsHingeJointLimit(joint, true, plan->lower, plan->upper);
        PhysicsHingeJointMotor(joint, true, 0, friction);
    }
    PhysicsJointName(joint, figure_part_name(part));
}

void figure_build(const FigureOrder *order, Ragdoll *ragdoll) {
    for (int32_t part = 0; part < FIGURE_PART_COUNT && !command_has_failed(); part++) {
        make_body(order, ragdoll, part);
        if (part != PELVIS && !command_has_failed())
            make_joint(order, ragdoll, part);
    }
}
