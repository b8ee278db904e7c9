#include "core/replay/track_softs.h"

#include "core/dynamics/breaking/breaking.h"
#include "core/dynamics/soft/soft.h"

enum { PARTICLE_SCALE = 1000 };
// No particle lies beyond this, in millimetres.
static const int64_t PARTICLE_VALUE_LIMIT = 3000000000;
// In m/s, as a saved world's.
#define GREATEST_TRACKED_SPEED 1000.0f

void track_put_breaks(ByteWriter *out, const World *world) {
    put_varint(out, (uint64_t)world->shatterings.count);
    for (int32_t i = 0; i < world->shatterings.count; i++) {
        const Shattering *shattering = &world->shatterings.items[i];
        put_varint(out, (uint64_t)shattering->body);
        put_varint(out, (uint64_t)shattering->piece_count);
        put_bytes(out, &shattering->local_point, sizeof(Vec3));
    }
    for (int32_t i = 0; i < world->tears.count; i++) {
        put_varint(out, (uint64_t)world->tears.items[i].soft);
        put_varint(out, (uint64_t)world->tears.items[i].link);
    }
}

static void play_shatterings(ByteReader *in, World *world) {
    for (int32_t count = take_count(in, INT32_MAX); count > 0 && !in->has_failed && !world->out_of_memory; count--) {
        int32_t body = take_count(in, INT32_MAX), piece_count = take_count(in, SHATTER_MOST_PIECES);
        float x = take_float(in), y = take_float(in), z = take_float(in);
        in->has_failed |= piece_count < 2 || !vec3_is_finite(vec3(x, y, z));
        if (in->has_failed || !id_set_has(&world->body_ids, body))
            continue;
        Shattering shattering = {body, piece_count, vec3(x, y, world->planar ? 0 : z), world_body(world, body)->serial};
        world->out_of_memory |= !ARRAY_PUSH(&world->shatterings, shattering) ||
                                body_shatter(world, body, piece_count, shattering.local_point) == BREAK_NO_MEMORY;
    }
}

void track_play_breaks(ByteReader *in, World *world) {
    world->shatterings.count = 0;
    if (bytes_left(in) > 0)
        play_shatterings(in, world);
    int32_t torn = NO_ID;
    while (bytes_left(in) > 0 && !in->has_failed) {
        int32_t id = take_count(in, INT32_MAX), link = take_count(in, INT32_MAX);
        if (in->has_failed || id >= world->softs.count || link >= world_soft(world, id)->links.count)
            continue;
        if (torn != NO_ID && torn != id)
            soft_finish_cuts(world, torn);
        soft_cut_link(world, world_soft(world, torn = id), link);
    }
    if (torn != NO_ID)
        soft_finish_cuts(world, torn);
}

static bool cover(ParticleTrack *track, int32_t count) {
    while (track->count < count)
        if (!ARRAY_PUSH(track, (TrackedParticle){0}))
            return false;
    return true;
}

static int64_t quantized(const Particle *particle, int32_t axis) {
    return (int64_t)floor(
        (double)clamp_float(vec3_component(particle->position, axis), -2.5e6f, 2.5e6f) * PARTICLE_SCALE + 0.5);
}

static bool has_moved(const TrackedParticle *tracked, const Particle *particles, int32_t count) {
    for (int32_t i = 0; i < 3 * count; i++)
        if (tracked[i / 3].value[i % 3] != quantized(&particles[i / 3], i % 3))
            return true;
    return false;
}

// Each soft that has moved is a run: where it starts, its length, and each number less its straight-line prediction.
void track_put_particles(ParticleTrack *track, ByteWriter *out, const World *world) {
    softs_pack(world);
    out->has_failed |= !cover(track, world->particles.count);
    for (int32_t age = 0; age < world->soft_order.count && !out->has_failed; age++) {
        const Soft *soft = world_soft(world, world->soft_order.items[age]);
        const Particle *particles = soft_particles(world, soft);
        TrackedParticle *tracked = track->items + soft->particles.first;
        if (!has_moved(tracked, particles, soft->particles.count))
            continue;
        put_varint(out, (uint64_t)soft->particles.first);
        put_varint(out, (uint64_t)soft->particles.count);
        for (int32_t i = 0; i < 3 * soft->particles.count; i++) {
            int64_t *value = &tracked[i / 3].value[i % 3], *change = &tracked[i / 3].change[i % 3];
            int64_t moved = quantized(&particles[i / 3], i % 3) - *value;
            put_signed(out, moved - *change);
            *change = moved;
            *value += moved;
        }
    }
}

static void take_run(ByteReader *in, TrackedParticle *tracked, int32_t count) {
    for (int32_t i = 0; i < 3 * count && !in->has_failed; i++) {
        int64_t *value = &tracked[i / 3].value[i % 3], *change = &tracked[i / 3].change[i % 3], error = take_signed(in);
        in->has_failed |= error < -4 * PARTICLE_VALUE_LIMIT || error > 4 * PARTICLE_VALUE_LIMIT;
        int64_t next = in->has_failed ? 0 : *value + *change + error;
        in->has_failed |= next < -PARTICLE_VALUE_LIMIT || next > PARTICLE_VALUE_LIMIT;
        *change = in->has_failed ? 0 : next - *value;
        *value += *change;
    }
}

static void follow(const World *world, Particle *particle, const TrackedParticle *tracked, float seconds) {
    const int64_t *value = tracked->value;
    Vec3 to = {(float)((double)value[0] / PARTICLE_SCALE), (float)((double)value[1] / PARTICLE_SCALE),
               world->planar ? 0 : (float)((double)value[2] / PARTICLE_SCALE)};
    Vec3 velocity = vec3_scale(vec3_sub(to, particle->position), 1 / seconds);
    particle->velocity = vec3_length(velocity) < GREATEST_TRACKED_SPEED ? velocity : VEC3_ZERO;
    particle->previous = particle->position = to;
}

bool track_play_particles(ParticleTrack *track, ByteReader *in, World *world, float seconds) {
    softs_pack(world);
    for (int32_t age = 0; bytes_left(in) > 0 && !in->has_failed;) {
        int32_t first = take_count(in, WORLD_PARTICLE_LIMIT), count = take_count(in, SOFT_PARTICLE_LIMIT);
        if (!cover(track, first + count + 1))
            return false;
        take_run(in, track->items + first, count);
        while (age < world->soft_order.count &&
               world_soft(world, world->soft_order.items[age])->particles.first < first)
            age++;
        Soft *soft = age < world->soft_order.count ? world_soft(world, world->soft_order.items[age]) : NULL;
        // A release that divides a rope otherwise cannot show this one.
        if (!soft || soft->particles.first != first || soft->particles.count != count)
            continue;
        for (int32_t i = 0; i < count; i++)
            follow(world, &soft_particles(world, soft)[i], &track->items[first + i], seconds);
        soft_note_motion(world, world->soft_order.items[age]);
        soft_wake(world, world->soft_order.items[age]);
    }
    tree_refit(&world->soft_tree);
    return true;
}

EventObject track_event_body(const World *world, EventType type, int32_t side, int32_t id) {
    for (int32_t i = 0; i < world->shatterings.count; i++)
        if (world->shatterings.items[i].body == id)
            return (EventObject){id, world->shatterings.items[i].serial, 0};
    bool is_there = id != NO_ID && id_set_has(&world->body_ids, id) && !(type == EVENT_SHATTER && side == 0);
    return event_body(world, is_there ? id : NO_ID);
}
