// Each body's joints form a ring, oldest first, threaded through Joint.links and entered at Body.first_joint.
#include "core/dynamics/joints/links.h"

static JointLink *link_at(const World *world, int32_t place) {
    return &world_joint(world, place / JOINT_MAX_BODIES)->links[place % JOINT_MAX_BODIES];
}

// The first of the joint's ends that is this body.
static int32_t end_of(const Joint *joint, int32_t body) {
    int32_t end = 0;
    while (joint->body[end] != body)
        end++;
    return end;
}

static bool is_linked_end(const Joint *joint, int32_t end) {
    return joint->body[end] != NO_ID && end_of(joint, joint->body[end]) == end;
}

static void link_end(World *world, int32_t id, int32_t end) {
    Joint *joint = world_joint(world, id);
    int32_t place = id * JOINT_MAX_BODIES + end;
    joint->links[end] = (JointLink){place, place};
    if (!is_linked_end(joint, end))
        return;
    Body *body = world_body(world, joint->body[end]);
    body->joint_count++;
    if (body->first_joint == NO_ID)
        body->first_joint = place;
    JointLink link = {link_at(world, body->first_joint)->previous, body->first_joint};
    joint->links[end] = link;
    link_at(world, link.previous)->next = place;
    link_at(world, link.next)->previous = place;
}

static void unlink_end(World *world, int32_t id, int32_t end) {
    const Joint *joint = world_joint(world, id);
    if (!is_linked_end(joint, end))
        return;
    int32_t place = id * JOINT_MAX_BODIES + end;
    JointLink link = joint->links[end];
    link_at(world, link.previous)->next = link.next;
    link_at(world, link.next)->previous = link.previous;
    Body *body = world_body(world, joint->body[end]);
    body->joint_count--;
    cursor_step_back(&body->joint_cursor, place, link.previous);
    if (body->first_joint == place)
        body->first_joint = link.next == place ? NO_ID : link.next;
}

void joint_link(World *world, int32_t id) {
    for (int32_t end = 0; end < JOINT_MAX_BODIES; end++)
        link_end(world, id, end);
}

void joint_unlink(World *world, int32_t id) {
    for (int32_t end = 0; end < JOINT_MAX_BODIES; end++)
        unlink_end(world, id, end);
}

void joint_relink(World *world, int32_t id, const int32_t bodies[JOINT_MAX_BODIES]) {
    Joint *joint = world_joint(world, id), changed = *joint;
    bool is_kept[JOINT_MAX_BODIES];
    for (int32_t end = 0; end < JOINT_MAX_BODIES; end++)
        changed.body[end] = bodies[end];
    for (int32_t end = 0; end < JOINT_MAX_BODIES; end++) {
        is_kept[end] = bodies[end] == joint->body[end] && is_linked_end(&changed, end) == is_linked_end(joint, end);
        if (!is_kept[end])
            unlink_end(world, id, end);
    }
    for (int32_t end = 0; end < JOINT_MAX_BODIES; end++)
        joint->body[end] = bodies[end];
    for (int32_t end = 0; end < JOINT_MAX_BODIES; end++)
        if (!is_kept[end])
            link_end(world, id, end);
}

int32_t joint_first_of_body(const World *world, int32_t body) {
    int32_t place = world_body(world, body)->first_joint;
    return place == NO_ID ? NO_ID : place / JOINT_MAX_BODIES;
}

int32_t joint_next_of_body(const World *world, int32_t body, int32_t id) {
    int32_t place = id * JOINT_MAX_BODIES + end_of(world_joint(world, id), body);
    place = joint_next_place(world, world_body(world, body), place);
    return place == NO_ID ? NO_ID : place / JOINT_MAX_BODIES;
}

static int32_t neighbouring_link(const World *world, int32_t place, int32_t direction) {
    return direction > 0 ? link_at(world, place)->next : link_at(world, place)->previous;
}

int32_t joint_of_body_at(World *world, int32_t body, int32_t place) {
    Body *owner = world_body(world, body);
    int32_t last = link_at(world, owner->first_joint)->previous;
    LinkedList list = {LIST_OF_JOINTS, body, owner->first_joint, last, owner->joint_count, neighbouring_link};
    return cursor_seek(world, &owner->joint_cursor, &list, place) / JOINT_MAX_BODIES;
}

static bool forbids(const Joint *joint, int32_t a, int32_t b) {
    return !joint->collide &&
           ((joint->body[0] == a && joint->body[1] == b) || (joint->body[0] == b && joint->body[1] == a));
}

// A joint between the two is in both rings, so walking them side by side costs only as much as the shorter.
bool joints_forbid_collision(const World *world, int32_t a, int32_t b) {
    int32_t of_a = joint_first_of_body(world, a), of_b = joint_first_of_body(world, b);
    while (of_a != NO_ID && of_b != NO_ID) {
        if (forbids(world_joint(world, of_a), a, b) || forbids(world_joint(world, of_b), a, b))
            return true;
        of_a = joint_next_of_body(world, a, of_a);
        of_b = joint_next_of_body(world, b, of_b);
    }
    return false;
}
