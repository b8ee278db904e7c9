#include "core/replay/track.h"

#include "core/dynamics/vehicle/vehicle.h"

enum {
    POSITION_CHANNELS = 3,
    POSITION_SCALE = 1000,
    ROTATION_SCALE = 2048, // half a unit in each of four components turns a body by at most 0.056 degrees
    NORMAL_SCALE = 127,
    ANGLE_SCALE = 512,
    SPIN_SCALE = 10,
    SHARE_SCALE = 100, // of a skid, a load for the chassis's mass, and the ground's speed
    RPM_UNIT = 10,
    BODY_SIZE_LIMIT = (TRACK_CHANNELS + 1) * VARINT_SIZE_LIMIT,
};

// Values stay within this, so sums of a few cannot overflow.
static const int64_t VALUE_LIMIT = (int64_t)1 << 50;

// A poses block may begin with blocks of other things, each after this plus its TrackExtra. No count of ids is as high.
static const uint64_t FIRST_EXTRA_MARK = (uint64_t)1 << 31;

void track_reset(Track *track) {
    track->bodies.count = track->particles.count = 0;
    for (int32_t extra = 0; extra < TRACK_EXTRA_COUNT; extra++)
        track->extras[extra].count = 0;
}

void track_free(Track *track) {
    ARRAY_FREE(&track->bodies);
    ARRAY_FREE(&track->particles);
    for (int32_t extra = 0; extra < TRACK_EXTRA_COUNT; extra++)
        ARRAY_FREE(&track->extras[extra]);
}

static int64_t quantize(float value, int32_t scale) {
    double scaled = (double)value * scale;
    if (!(fabs(scaled) < (double)VALUE_LIMIT))
        return 0;
    // A double this large has no bits left for a fraction, so the sum is rounded, and its low bits count whole units.
    const double offset = 0x1.8p52, sum = scaled + offset;
    int64_t offset_bits, sum_bits;
    memcpy(&offset_bits, &offset, sizeof offset);
    memcpy(&sum_bits, &sum, sizeof sum);
    return sum_bits - offset_bits;
}

static void quantize_pose(Pose pose, const TrackedBody *before, int64_t value[TRACK_CHANNELS]) {
    const float position[] = {pose.position.x, pose.position.y, pose.position.z};
    const float rotation[] = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    int64_t agreement = 0;
#pragma GCC unroll 3
    for (int32_t i = 0; i < POSITION_CHANNELS; i++)
        value[i] = quantize(position[i], POSITION_SCALE);
#pragma GCC unroll 4
    for (int32_t i = POSITION_CHANNELS; i < TRACK_CHANNELS; i++) {
        value[i] = quantize(rotation[i - POSITION_CHANNELS], ROTATION_SCALE);
        agreement += value[i] * before->value[i];
    }
    // A quaternion and its negative are the same rotation.
    for (int32_t i = POSITION_CHANNELS; i < TRACK_CHANNELS && agreement < 0; i++)
        value[i] = -value[i];
}

// False for an id that is free.
typedef bool Quantizer(const World *world, int32_t id, const TrackedBody *before, int64_t value[TRACK_CHANNELS]);

static bool quantize_body(const World *world, int32_t id, const TrackedBody *before, int64_t value[TRACK_CHANNELS]) {
    if (!id_set_has(&world->body_ids, id))
        return false;
    quantize_pose(world_body(world, id)->pose, before, value);
    return true;
}

static float chassis_mass(const World *world, const Wheel *wheel) {
    return world_body(world, world_vehicle(world, wheel->vehicle)->body)->mass;
}

static bool quantize_wheel(const World *world, int32_t id, const TrackedBody *before, int64_t value[TRACK_CHANNELS]) {
    (void)before;
    if (!id_set_has(&world->wheel_ids, id))
        return false;
    const Wheel *wheel = world_wheel(world, id);
    int64_t load = quantize(wheel->load / chassis_mass(world, wheel), SHARE_SCALE);
    value[0] = quantize(wheel->stance.lift, POSITION_SCALE);
    value[1] = quantize(wheel->stance.steer, ANGLE_SCALE);
    value[2] = quantize(wheel->stance.roll, ANGLE_SCALE);
    value[3] = quantize(wheel->spin, SPIN_SCALE);
    value[4] = load;
    value[5] = quantize(wheel->skid, SHARE_SCALE);
    value[6] = wheel->ground + 1;
    return true;
}

static bool quantize_vehicle(const World *world, int32_t id, const TrackedBody *before, int64_t value[TRACK_CHANNELS]) {
    (void)before;
    if (!id_set_has(&world->vehicle_ids, id))
        return false;
    const Vehicle *vehicle = world_vehicle(world, id);
    value[0] = quantize(vehicle->rpm / RPM_UNIT, 1);
    value[1] = vehicle->gear;
    for (int32_t axis = 0; axis < 3; axis++)
        value[2 + axis] = quantize(vec3_component(vehicle->ground_velocity, axis), SHARE_SCALE);
    value[5] = value[6] = 0;
    return true;
}

static int32_t extra_count(const World *world, TrackExtra extra) {
    return extra == TRACK_WHEELS ? world->wheels.count : world->vehicles.count;
}

static bool cover(TrackList *track, int32_t count) {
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
#pragma GCC unroll 7
    for (int32_t i = 0; i < TRACK_CHANNELS; i++) {
        to = store_varint(to, zigzag(value[i] - body->value[i] - body->change[i]));
        move_channel(body, i, value[i]);
    }
    body->is_known = true;
    return to;
}

static void put_list(TrackList *track, ByteWriter *out, const World *world, Quantizer *quantizer) {
    int32_t next_id = 0;
    for (int32_t id = 0; id < track->count; id++) {
        TrackedBody *tracked = &track->items[id];
        int64_t value[TRACK_CHANNELS];
        bool is_alive = quantizer(world, id, tracked, value);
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

static void put_extra(Track *track, ByteWriter *out, const World *world, TrackExtra extra) {
    out->has_failed |= !cover(&track->extras[extra], extra_count(world, extra));
    if (track->extras[extra].count == 0)
        return;
    put_varint(out, FIRST_EXTRA_MARK + extra);
    int32_t block = put_block_begin(out);
    put_list(&track->extras[extra], out, world, extra == TRACK_WHEELS ? quantize_wheel : quantize_vehicle);
    put_block_end(out, block);
}

static void put_soft_block(Track *track, ByteWriter *out, const World *world, TrackBlock which) {
    put_varint(out, FIRST_EXTRA_MARK + which);
    int32_t block = put_block_begin(out);
    if (which == TRACK_BREAKS)
        track_put_breaks(out, world);
    else
        track_put_particles(&track->particles, out, world);
    put_block_end(out, block);
}

void track_put_step(Track *track, ByteWriter *out, const World *world, int32_t first_event) {
    out->has_failed |= !cover(&track->bodies, world->bodies.count);
    int32_t block = put_block_begin(out);
    for (TrackExtra extra = 0; extra < TRACK_EXTRA_COUNT; extra++)
        put_extra(track, out, world, extra);
    if (world->shatterings.count + world->tears.count > 0)
        put_soft_block(track, out, world, TRACK_BREAKS);
    if (world->particles.count > 0)
        put_soft_block(track, out, world, TRACK_PARTICLES);
    put_list(&track->bodies, out, world, quantize_body);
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

// Damage marks `in` as failed.
static bool take_list(TrackList *track, ByteReader poses, int32_t limit, ByteReader *in) {
    if (!cover(track, limit))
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

bool track_take_step(Track *track, ByteReader *in, const World *world, int32_t spare, ByteReader *events) {
    ByteReader poses = take_block(in);
    *events = take_block(in);
    for (ByteReader rest = poses; bytes_left(&rest) > 0; poses = rest) {
        uint64_t mark = take_varint(&rest);
        if (mark < FIRST_EXTRA_MARK)
            break;
        ByteReader block = take_block(&rest);
        TrackExtra extra = (TrackExtra)(mark - FIRST_EXTRA_MARK);
        if (mark - FIRST_EXTRA_MARK < TRACK_EXTRA_COUNT &&
            !take_list(&track->extras[extra], block, extra_count(world, extra) + spare, in))
            return false;
    }
    return take_list(&track->bodies, poses, world->bodies.count + spare, in);
}

ByteReader track_find_block(ByteReader in, TrackBlock wanted) {
    ByteReader poses = take_block(&in);
    for (uint64_t mark; bytes_left(&poses) > 0 && (mark = take_varint(&poses)) >= FIRST_EXTRA_MARK;) {
        ByteReader block = take_block(&poses);
        if (mark == FIRST_EXTRA_MARK + wanted)
            return block;
    }
    return byte_reader(NULL, 0);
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

// Within what a saved world may hold, whatever the log says.
static float channel(const TrackedBody *tracked, int32_t which, int32_t scale, float low, float high) {
    return clamp_float(unquantize(tracked->value[which], scale), low, high);
}

int64_t tracked_wheel(const TrackedBody *tracked, const World *world, Wheel *wheel) {
    const float most = 1e9f;
    wheel->previous_stance = wheel->stance =
        (WheelStance){channel(tracked, 0, POSITION_SCALE, -most, most), channel(tracked, 1, ANGLE_SCALE, -most, most),
                      channel(tracked, 2, ANGLE_SCALE, -most, most)};
    wheel->spin = channel(tracked, 3, SPIN_SCALE, -most, most);
    wheel->load = channel(tracked, 4, SHARE_SCALE, 0, most) * chassis_mass(world, wheel);
    wheel->skid = channel(tracked, 5, SHARE_SCALE, 0, 1);
    return tracked->value[6] - 1;
}

void tracked_vehicle(const TrackedBody *tracked, Vehicle *vehicle) {
    const float most = 1e9f;
    vehicle->rpm = RPM_UNIT * channel(tracked, 0, 1, 0, most / RPM_UNIT);
    vehicle->gear = (int32_t)channel(tracked, 1, 1, GEAR_REVERSE, (float)vehicle->gear_count);
    vehicle->ground_velocity =
        vec3(channel(tracked, 2, SHARE_SCALE, -most, most), channel(tracked, 3, SHARE_SCALE, -most, most),
             channel(tracked, 4, SHARE_SCALE, -most, most));
}
