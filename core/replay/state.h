// A whole world as bytes: what saved worlds and keyframes hold, and what hashes are taken over.
#pragma once

#include "core/dynamics/world.h"
#include "core/replay/geometry_store.h"

bool state_write(ByteWriter *out, const World *world, GeometryWriter *geometry, Trouble *trouble);
// A new world without handles, or NULL. The bytes are untrusted. Only the simulation version that wrote the caches
// may use them.
World *state_read(ByteReader state, GeometryReader *geometry, bool uses_caches, Trouble *trouble);

// Over all that reaches a step's result. False without memory.
bool state_hash(const World *world, uint64_t *hash);
// Appends that hash. The work is done in the writer's own memory, which a state that follows can then use again.
bool state_put_hash(ByteWriter *out, const World *world, GeometryWriter *geometry, Trouble *trouble);
// Over the bodies' motion alone, which is quick enough for every step: any other difference soon shows in it.
uint64_t state_motion_hash(const World *world);

bool saved_world_write(const char *path, const World *world, Trouble *trouble);
// The same file, appended to `out`.
bool saved_world_put(ByteWriter *out, const World *world, Trouble *trouble);
World *saved_world_read(const Container *container, Trouble *trouble);
