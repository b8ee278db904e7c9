// A joint's life: making, changing and freeing it.
#include "core/dynamics/internal.h"
#include "core/dynamics/joints/families.h"
#include "core/dynamics/joints/links.h"
#include "core/dynamics/joints/path.h"
#include "core/dynamics/joints/turns.h"
#include "core/dynamics/limits.h"

const JointDetail joint_plain_detail = {.offset.rotation.w = 1, .sources = {NO_ID, NO_ID}};

JointKernel joint_choose_kernel(const World *world, const Joint *joint) {
    const JointDetail *detail = joint_read_detail(world, joint);
    switch (joint->type) {
    case JOINT_DISTANCE:
        return detail->linear.spring.enabled || detail->linear.motor.enabled ? JOINT_KERNEL_SPRING : JOINT_KERNEL_ROD;
    case JOINT_BALL:
        if (detail->max_torque > 0 || detail->drive.enabled)
            return JOINT_KERNEL_GRIPPED_BALL;
        return detail->cone.enabled || detail->angular.limit.enabled ? JOINT_KERNEL_CONE_TWIST : JOINT_KERNEL_POINT;
    case JOINT_HINGE: return JOINT_KERNEL_HINGE;
    case JOINT_SLIDER: return detail->can_twist ? JOINT_KERNEL_TWISTING_SLIDER : JOINT_KERNEL_SLIDER;
    case JOINT_WELD: return JOINT_KERNEL_WELD;
    case JOINT_WHEEL: return detail->angular.spring.enabled ? JOINT_KERNEL_STEERED_WHEEL : JOINT_KERNEL_WHEEL;
    case JOINT_MOTOR: return JOINT_KERNEL_MOTOR;
    case JOINT_MOUSE: return JOINT_KERNEL_MOUSE;
    case JOINT_PULLEY: return JOINT_KERNEL_PULLEY;
    case JOINT_PATH: return JOINT_KERNEL_PATH;
    default: return JOINT_KERNEL_GEAR;
    }
}

void joint_wake_bodies(World *world, const Joint *joint) {
    for (int32_t end = 0; end < JOINT_MAX_BODIES; end++)
        if (joint->body[end] != NO_ID)
            body_wake(world, joint->body[end]);
}

static void refilter(World *world, const Joint *joint) {
    if (joint->body[0] != NO_ID)
        body_refilter_pair(world, joint->body[0], joint->body[1]);
}

// The room is already reserved.
static void add_detail(World *world, int32_t id, const JointDetail *detail) {
    Joint *joint = world_joint(world, id);
    joint->detail = world->joint_details.count;
    ARRAY_PUSH_RESERVED(&world->joint_details, *detail);
    joint_detail(world, joint)->joint = id;
}

static void remove_detail(World *world, int32_t index) {
    world_joint(world, world->joint_details.items[world->joint_details.count - 1].joint)->detail = index;
    ARRAY_REMOVE_SWAP(&world->joint_details, index);
}

JointDetail *joint_ensure_detail(World *world, int32_t id) {
    if (world_joint(world, id)->detail == NO_ID) {
        if (!ARRAY_RESERVE(&world->joint_details, world->joint_details.count + 1))
            return NULL;
        add_detail(world, id, &joint_plain_detail);
    }
    return joint_detail(world, world_joint(world, id));
}

int32_t joint_create(World *world, const JointDefinition *definition) {
    bool has_detail = definition->joint.type != JOINT_BALL;
    int32_t id = id_set_lowest_absent(&world->joint_ids);
    if (id >= INT32_MAX / JOINT_MAX_BODIES || !ARRAY_RESERVE(&world->joints, id + 1) ||
        !ARRAY_RESERVE(&world->joint_details, world->joint_details.count + has_detail) ||
        !id_set_reserve(&world->joint_ids, id + 1) || !ARRAY_PUSH(&world->joint_order.slots, id))
        return NO_ID;
    world->joints.count = max_int(world->joints.count, id + 1);
    id_set_add(&world->joint_ids, id);

    Joint *joint = world_joint(world, id);
    *joint = definition->joint;
    joint->alive = true;
    joint->detail = NO_ID;
    if (has_detail)
        add_detail(world, id, &definition->detail);
    if (joint->type == JOINT_PULLEY || joint->type == JOINT_GEAR)
        joint_detail(world, joint)->total = joint_coupled_total(world, joint);
    joint->kernel = (uint8_t)joint_choose_kernel(world, joint);
    joint->serial = ++world->last_serial;

    joint_link(world, id);
    joint_wake_bodies(world, joint);
    refilter(world, joint);
    return id;
}

static bool is_gear_of(const World *world, const Joint *joint, int32_t source) {
    const JointDetail *detail = joint_read_detail(world, joint);
    return detail->sources[0] == source || detail->sources[1] == source;
}

static uint32_t serial_of_joint(const World *world, int32_t id) {
    return world_joint(world, id)->serial;
}

static void destroy_one(World *world, int32_t id) {
    Joint *joint = world_joint(world, id);
    joint_wake_bodies(world, joint);
    joint_unlink(world, id);
    refilter(world, joint);
    age_list_remove(&world->joint_order, world, id, serial_of_joint);
    id_set_remove(&world->joint_ids, id);
    world_set_name(world, NAMED_JOINT, id, "");
    world_free_handle(world, joint->handle);
    if (joint->type == JOINT_PATH)
        path_release(world, joint_detail(world, joint));
    if (joint->detail != NO_ID)
        remove_detail(world, joint->detail);
    *joint = (Joint){0};
}

// A joint's gears are in the rings of both its bodies, so the shorter will do.
static int32_t body_with_fewer_joints(const World *world, const Joint *joint) {
    int32_t a = joint->body[0], b = joint->body[1];
    return a != NO_ID && world_body(world, a)->joint_count < world_body(world, b)->joint_count ? a : b;
}

void joint_destroy(World *world, int32_t id) {
    const Joint *joint = world_joint(world, id);
    int32_t body = body_with_fewer_joints(world, joint);
    bool can_have_gears = joint->type == JOINT_HINGE || joint->type == JOINT_SLIDER;
    // A gear is younger than its sources, so it comes later in the ring.
    for (int32_t other = joint_next_of_body(world, body, id); can_have_gears && other != NO_ID;) {
        int32_t next = joint_next_of_body(world, body, other);
        if (is_gear_of(world, world_joint(world, other), id))
            destroy_one(world, other);
        other = next;
    }
    destroy_one(world, id);
}

void joint_changed(World *world, int32_t id) {
    Joint *joint = world_joint(world, id);
    JointKernel kernel = joint_choose_kernel(world, joint);
    if (kernel != joint->kernel)
        joint_detail(world, joint)->efforts = (JointEfforts){0};
    joint->kernel = (uint8_t)kernel;
    joint_wake_bodies(world, joint);
}

void joint_set_collide(World *world, int32_t id, bool collide) {
    Joint *joint = world_joint(world, id);
    bool differs = joint->collide != collide;
    joint->collide = collide;
    joint_wake_bodies(world, joint);
    if (differs)
        refilter(world, joint);
}

void joint_set_frame(World *world, int32_t id, int32_t side, Pose frame) {
    Joint *joint = world_joint(world, id);
    joint->frames[side] = frame;
    if (joint->type == JOINT_PATH)
        path_find_place(world, joint);
    if (joint->type == JOINT_HINGE) {
        joint_count_turns(world, joint);
        joint_follow_jump(world, joint);
    }
    int32_t body = body_with_fewer_joints(world, joint);
    for (int32_t other = id; other != NO_ID; other = joint_next_of_body(world, body, other)) {
        Joint *coupled = world_joint(world, other);
        if (is_gear_of(world, coupled, id) || (other == id && joint->type == JOINT_PULLEY))
            joint_detail(world, coupled)->total = joint_coupled_total(world, coupled);
    }
    joint_wake_bodies(world, joint);
}

void joint_change_bodies(World *world, int32_t id, const int32_t bodies[JOINT_MAX_BODIES]) {
    Joint *joint = world_joint(world, id);
    for (int32_t side = 0; side < 2 && joint->type != JOINT_GEAR; side++)
        if (bodies[side] != joint->body[side])
            joint->frames[side].position = limit_coordinates(
                pose_unapply(world_body(world, bodies[side])->pose, joint_world_frame(world, joint, side).position),
                GREATEST_SPAN);
    joint_relink(world, id, bodies);
    joint_wake_bodies(world, joint);
    refilter(world, joint);
}

void joints_destroy_of_body(World *world, int32_t body) {
    for (int32_t id = joint_first_of_body(world, body); id != NO_ID; id = joint_first_of_body(world, body))
        joint_destroy(world, id);
}

void joints_wake_of_body(World *world, int32_t body) {
    for (int32_t id = joint_first_of_body(world, body); id != NO_ID; id = joint_next_of_body(world, body, id))
        joint_wake_bodies(world, world_joint(world, id));
}
