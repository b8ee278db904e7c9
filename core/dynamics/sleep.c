// Waking and falling asleep. Dynamic bodies that are linked by patches, joints or wheels are all awake or all asleep, so
// either change floods through those links. Which bodies it reaches does not depend on the order of the walk.
#include "core/dynamics/internal.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/vehicle/vehicle.h"

static void update_contacts(World *world, int32_t id) {
    for (int32_t i = world_body(world, id)->first_contact; i != NO_ID; i = contact_next_of_body(world, i, id))
        contact_update_activity(world, i);
}

static void wake_alone(World *world, int32_t id) {
    Body *body = world_body(world, id);
    body->awake = true;
    body->sleep_time = 0;
    id_set_add(&world->awake_bodies, id);
    update_contacts(world, id);
}

void body_fall_asleep(World *world, int32_t id) {
    Body *body = world_body(world, id);
    body_stop(world, id);
    world->lull++;
    body->awake = false;
    body->previous_pose = body->pose;
    id_set_remove(&world->awake_bodies, id);
    update_contacts(world, id);
}

// The bodies whose links are still to be followed, as a stack through Body.next_to_visit.
typedef struct {
    World *world;
    bool awake;
    int32_t top;
} Flood;

static void change(Flood *flood, int32_t id) {
    if (flood->awake)
        wake_alone(flood->world, id);
    else
        body_fall_asleep(flood->world, id);
    Body *body = world_body(flood->world, id);
    if (body->type == BODY_DYNAMIC) {
        body->next_to_visit = flood->top;
        flood->top = id;
    }
}

static void reach(Flood *flood, int32_t id) {
    const Body *body = id == NO_ID ? NULL : world_body(flood->world, id);
    if (body && body->type == BODY_DYNAMIC && body->enabled && body->awake != flood->awake)
        change(flood, id);
}

static void reach_through_wheels(Flood *flood, int32_t id) {
    const World *world = flood->world;
    const Vehicle *vehicle = vehicle_of_body(world, id);
    for (int32_t i = vehicle ? vehicle->first_wheel : NO_ID; i != NO_ID; i = world_wheel(world, i)->next)
        reach(flood, world_wheel(world, i)->ground);
    for (int32_t i = world_body(world, id)->first_wheel - 1; i != NO_ID; i = world_wheel(world, i)->next_on_ground)
        reach(flood, world_vehicle(world, world_wheel(world, i)->vehicle)->body);
}

static void flood_from(World *world, int32_t start, bool awake) {
    Flood flood = {world, awake, NO_ID};
    change(&flood, start);
    while (flood.top != NO_ID) {
        int32_t id = flood.top;
        Body *body = world_body(world, id);
        flood.top = body->next_to_visit;
        body->next_to_visit = NO_ID;
        for (int32_t i = body->first_contact; i != NO_ID; i = contact_next_of_body(world, i, id)) {
            const Contact *contact = world_contact(world, i);
            if (contact->patch_count > 0 || (contact->touching && !contact->sensor))
                reach(&flood, contact->ends[1 - contact_side(contact, id)].body);
        }
        for (int32_t i = joint_first_of_body(world, id); i != NO_ID; i = joint_next_of_body(world, id, i))
            for (int32_t end = 0; end < JOINT_MAX_BODIES; end++)
                reach(&flood, world_joint(world, i)->body[end]);
        reach_through_wheels(&flood, id);
    }
}

void body_wake(World *world, int32_t id) {
    Body *body = world_body(world, id);
    if (body->awake)
        body->sleep_time = 0;
    else if (body->type != BODY_STATIC && body->enabled)
        flood_from(world, id, true);
}

void body_sleep(World *world, int32_t id) {
    if (world_body(world, id)->awake)
        flood_from(world, id, false);
}

void body_set_allow_sleep(World *world, int32_t id, bool allow) {
    world_body(world, id)->allow_sleep = allow;
    body_wake(world, id);
}
