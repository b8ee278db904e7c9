// The parts of a step's pose track that are about softs and breaking: what broke, and where particles went, to 1 mm.
#pragma once

#include "core/dynamics/world.h"
#include "core/replay/bytes.h"

typedef struct {
    int64_t value[3], change[3];
} TrackedParticle;

// By place among the world's particles. Writer and reader empty theirs at the same places.
typedef ARRAY(TrackedParticle) ParticleTrack;

// The bodies that the step shattered and the links that it tore.
void track_put_breaks(ByteWriter *out, const World *world);
void track_put_particles(ParticleTrack *track, ByteWriter *out, const World *world);

// These change the world. Damage marks `in` as failed. The second is false without memory.
void track_play_breaks(ByteReader *in, World *world);
bool track_play_particles(ParticleTrack *track, ByteReader *in, World *world, float seconds);
// The body that an id stood for in one of the step's events, though it has shattered since.
EventObject track_event_body(const World *world, EventType type, int32_t side, int32_t id);
