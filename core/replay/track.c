#include "core/replay/track.h"

enum {
    POSITION_CHANNELS = 3,
    POSITION_SCALE = 1000,
    ROTATION_SCALE = 2048, // half a unit in each of four components turns a body by at most 0.056 degrees
    NORMAL_SCALE = 127,
    BODY_SIZE_LIMIT = (TRACK_CHANNELS + 1) * VARINT_SIZE_LIMIT,
};

// Values stay within this, so sums of a few cannot overflow.
static const int64_t VALUE_LIMIT = (int64_t)1 << 50;

static int64_t quantize(float value, int32_t scale) {
    double scaled = (double)value * scale;
    if (!(fabs(scaled) < (double)VALUE_LIMIT))
        return 0;
    // A double this large has no bits left for a fraction, so the sum is rounded.
    return (int64_t)((scaled + 0x1.8p52) - 0x1.8p52);
}

static void quantize_pose(Pose pose, const TrackedBody *before, int64_t value[TRACK_CHANNELS]) {
    const float position[] = {pose.position.x, pose.position.y, pose.position.z};
    const float rotation[] = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    int64_t agreement = 0;
    for (int32_t i = 0; i < POSITION_CHANNELS; i++)
        value[i] = quantize(position[i], POSITION_SCALE);
    for (int32_t i = POSITION_CHANNELS; i < TRACK_CHANNELS; i++) {
        value[i] = quantize(rotation[i - POSITION_CHANNELS], ROTATION_SCALE);
        agreement += value[i] * before->value[i];
    }
    // A quaternion and its negative are the same rotation.
    for (int32_t i = POSITION_CHANNELS; i < TRACK_CHANNELS && agreement < 0; i++)
        value[i] = -value[i];
}

static bool cover(Track *track, int32_t count) {
    int32_t before = track->count;
    if (count <= before)
        return true;
    if (!ARRAY_RESIZE(track, count))
        return false;
    memset(track->items + before, 0, (size_t)(count - before) * sizeof(TrackedBody));
    return true;
}

static void move_channel(TrackedBody *body, int32_t channel, int64_t value) {
    body->change[channel] = body->is_known ? value - body->value[channel] : 0;
    body->value[channel] = value;
}

static void stand_still(TrackedBody *body) {
    memset(body->change, 0, sizeof body->change);
}

static uint8_t *store_body(uint8_t *to, TrackedBody *body, const int64_t value[TRACK_CHANNELS]) {
    for (int32_t i = 0; i < TRACK_CHANNELS; i++) {
        to = store_varint(to, zigzag(value[i] - body->value[i] - body->change[i]));
        move_channel(body, i, value[i]);
    }
    body->is_known = true;
    return to;
}

static void put_poses(Track *track, ByteWriter *out, const World *world) {
    int32_t next_id = 0;
    for (int32_t id = 0; id < track->count; id++) {
        TrackedBody *tracked = &track->items[id];
        int64_t value[TRACK_CHANNELS];
        bool is_alive = id_set_has(&world->body_ids, id);
        if (is_alive)
            quantize_pose(world_body(world, id)->pose, tracked, value);
        if (!is_alive || (tracked->is_known && memcmp(value, tracked->value, sizeof value) == 0)) {
            stand_still(tracked);
            continue;
        }
        uint8_t *room = put_room(out, BODY_SIZE_LIMIT);
        if (!room)
            return;
        uint8_t *end = store_body(store_varint(room, (uint64_t)(id - next_id)), tracked, value);
        out->bytes.count = (int32_t)(end - out->bytes.items);
        next_id = id + 1;
    }
}

static void put_vector(ByteWriter *out, Vec3 v, int32_t scale) {
    put_signed(out, quantize(v.x, scale));
    put_signed(out, quantize(v.y, scale));
    put_signed(out, quantize(v.z, scale));
}

// Such an event has no speed or impulse, and its force and torque take their places.
static bool is_of_a_joint(const Event *event) {
    return event->type == EVENT_JOINT_OVERLOAD || event->type == EVENT_JOINT_BREAK;
}

static void put_event(ByteWriter *out, const Event *event) {
    const EventObject objects[] = {event->bodies[0], event->bodies[1], event->shapes[0], event->shapes[1],
                                   event->joint};
    put_varint(out, event->type);
    for (int32_t i = 0; i < COUNT_OF(objects); i++)
        put_varint(out, (uint64_t)objects[i].id + 1);
    put_vector(out, event->point, POSITION_SCALE);
    put_vector(out, event->normal, NORMAL_SCALE);
    put_signed(out, quantize(is_of_a_joint(event) ? event->force : event->speed, POSITION_SCALE));
    put_signed(out, quantize(is_of_a_joint(event) ? event->torque : event->impulse, POSITION_SCALE));
}

void track_put_step(Track *track, ByteWriter *out, const World *world, int32_t first_event) {
    out->has_failed |= !cover(track, world->bodies.count);
    int32_t block = put_block_begin(out);
    put_poses(track, out, world);
    put_block_end(out, block);
    block = put_block_begin(out);
    for (int32_t i = first_event; i < world->events.count; i++)
        put_event(out, &world->events.items[i]);
    put_block_end(out, block);
}

static bool take_body(ByteReader *poses, TrackedBody *body) {
    for (int32_t i = 0; i < TRACK_CHANNELS; i++) {
        int64_t error = take_signed(poses);
        if (error < -8 * VALUE_LIMIT || error > 8 * VALUE_LIMIT)
            return false;
        int64_t value = body->value[i] + body->change[i] + error;
        if (value < -VALUE_LIMIT || value > VALUE_LIMIT)
            return false;
        move_channel(body, i, value);
    }
    body->is_known = true;
    return true;
}

bool track_take_step(Track *track, ByteReader *in, int32_t body_limit, ByteReader *events) {
    ByteReader poses = take_block(in);
    *events = take_block(in);
    if (!cover(track, body_limit))
        return false;
    int32_t id = 0;
    while (bytes_left(&poses) > 0) {
        for (int32_t skipped = take_count(&poses, track->count - id - 1); skipped > 0; skipped--)
            stand_still(&track->items[id++]);
        if (poses.has_failed || !take_body(&poses, &track->items[id++])) {
            in->has_failed = true;
            return false;
        }
    }
    while (id < track->count)
        stand_still(&track->items[id++]);
    in->has_failed |= poses.has_failed;
    return !in->has_failed;
}

ByteReader track_skip_poses(ByteReader *in) {
    take_block(in);
    return take_block(in);
}

static float unquantize(int64_t value, int32_t scale) {
    return (float)((double)value / scale);
}

static Vec3 take_vector(ByteReader *in, int32_t scale) {
    float x = unquantize(take_signed(in), scale);
    float y = unquantize(take_signed(in), scale);
    return vec3(x, y, unquantize(take_signed(in), scale));
}

Event track_take_event(ByteReader *events) {
    Event event = {.type = (EventType)take_count(events, INT16_MAX)};
    EventObject *objects[] = {&event.bodies[0], &event.bodies[1], &event.shapes[0], &event.shapes[1], &event.joint};
    for (int32_t i = 0; i < COUNT_OF(objects); i++)
        objects[i]->id = take_count(events, INT32_MAX) - 1;
    event.point = take_vector(events, POSITION_SCALE);
    event.normal = vec3_normalize(take_vector(events, NORMAL_SCALE));
    *(is_of_a_joint(&event) ? &event.force : &event.speed) = unquantize(take_signed(events), POSITION_SCALE);
    *(is_of_a_joint(&event) ? &event.torque : &event.impulse) = unquantize(take_signed(events), POSITION_SCALE);
    return event;
}

Pose tracked_pose(const TrackedBody *body) {
    float v[TRACK_CHANNELS];
    for (int32_t i = 0; i < TRACK_CHANNELS; i++)
        v[i] = unquantize(body->value[i], i < POSITION_CHANNELS ? POSITION_SCALE : ROTATION_SCALE);
    return (Pose){{v[0], v[1], v[2]}, quat_normalize((Quat){v[3], v[4], v[5], v[6]})};
}
