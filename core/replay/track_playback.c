#include "core/replay/track_playback.h"

#include "core/dynamics/joints/joint.h"
#include "core/dynamics/vehicle/vehicle.h"

// Should this release refuse to make a few of the log's bodies, the rest still play.
enum { MISSING_BODY_LIMIT = 64 };

static void follow(World *world, int32_t id, const TrackedBody *tracked, float seconds) {
    const Body *body = world_body(world, id);
    Pose from = body->pose, to = tracked_pose(tracked);
    if (world->planar)
        to = (Pose){{to.position.x, to.position.y, 0}, quat_normalize((Quat){0, 0, to.rotation.z, to.rotation.w})};
    if (vec3_equal(from.position, to.position) && quat_equal(from.rotation, to.rotation)) {
        if (!vec3_equal(body->linear_velocity, VEC3_ZERO) || !vec3_equal(body->angular_velocity, VEC3_ZERO))
            body_stop(world, id);
        return;
    }
    Vec3 turn = quat_to_rotation_vector(quat_mul(to.rotation, quat_conjugate(from.rotation)));
    body_set_pose(world, id, to);
    body_set_linear_velocity(world, id, vec3_scale(vec3_sub(to.position, from.position), 1 / seconds));
    body_set_angular_velocity(world, id, vec3_scale(turn, 1 / seconds));
}

static const TrackedBody *known(const TrackList *list, int32_t id) {
    return id < list->count && list->items[id].is_known ? &list->items[id] : NULL;
}

static void follow_vehicles(const Track *track, World *world) {
    for (int32_t id = NO_ID; (id = id_set_next(&world->wheel_ids, id)) != NO_ID;) {
        const TrackedBody *tracked = known(&track->extras[TRACK_WHEELS], id);
        int64_t ground = tracked ? tracked_wheel(tracked, world, world_wheel(world, id)) : NO_ID;
        bool is_body = ground >= 0 && ground < world->bodies.count && id_set_has(&world->body_ids, (int32_t)ground);
        wheel_set_ground(world, id, is_body ? (int32_t)ground : NO_ID);
    }
    for (int32_t id = NO_ID; (id = id_set_next(&world->vehicle_ids, id)) != NO_ID;)
        if (known(&track->extras[TRACK_VEHICLES], id))
            tracked_vehicle(&track->extras[TRACK_VEHICLES].items[id], world_vehicle(world, id));
}

static EventObject event_shape(const World *world, int32_t id) {
    if (id == NO_ID || !id_set_has(&world->shape_ids, id))
        return EVENT_OBJECT_NONE;
    return (EventObject){id, world_shape(world, id)->serial, world_shape(world, id)->handle};
}

static bool play_event(World *world, Event event) {
    for (int32_t side = 0; side < 2; side++) {
        event.bodies[side] = track_event_body(world, event.type, side, event.bodies[side].id);
        event.shapes[side] = event_shape(world, event.shapes[side].id);
    }
    int32_t joint = event.joint.id;
    event.joint = EVENT_OBJECT_NONE;
    if (joint != NO_ID && id_set_has(&world->joint_ids, joint)) {
        event.joint = (EventObject){joint, world_joint(world, joint)->serial, world_joint(world, joint)->handle};
        if (event.type == EVENT_JOINT_BREAK)
            joint_destroy(world, joint);
    }
    return event.type < EVENT_CONTACT_BEGIN || event.type > EVENT_SHATTER || ARRAY_PUSH(&world->events, event);
}

bool track_play_step(Track *track, ByteReader *in, World *world, float seconds, bool starts_events, Trouble *trouble) {
    ByteReader events, breaks = track_find_block(*in, TRACK_BREAKS), particles = track_find_block(*in, TRACK_PARTICLES);
    track_play_breaks(&breaks, world);
    if (world->out_of_memory || !track_play_particles(&track->particles, &particles, world, seconds))
        return trouble_memory(trouble);
    if (breaks.has_failed || particles.has_failed)
        return trouble_invalid(trouble, "pose track", "softs");
    if (!track_take_step(track, in, world, MISSING_BODY_LIMIT, &events))
        return in->has_failed ? trouble_invalid(trouble, "pose track", "poses") : trouble_memory(trouble);
    // Commands have put static bodies exactly in place, and a small turn would move a large one's far end a long way.
    for (int32_t id = id_set_next(&world->body_ids, NO_ID); id != NO_ID; id = id_set_next(&world->body_ids, id))
        if (track->bodies.items[id].is_known && world_body(world, id)->type != BODY_STATIC)
            follow(world, id, &track->bodies.items[id], seconds);
    follow_vehicles(track, world);
    if (starts_events)
        world->events.count = 0;
    while (bytes_left(&events) > 0) {
        Event event = track_take_event(&events);
        if (events.has_failed)
            return trouble_invalid(trouble, "pose track", "events");
        if (!play_event(world, event))
            return trouble_memory(trouble);
    }
    world->pending_events.count = 0;
    world->pending_list++;
    world->step_count++;
    return !world->out_of_memory || trouble_memory(trouble);
}
