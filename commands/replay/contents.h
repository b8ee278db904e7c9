// Replacing all that a world holds, as a restore or a seek does, and giving handles to contents that came without.
#pragma once

#include "commands/physics/world.h"
#include "core/base/key_map.h"

enum { CONTENT_KIND_COUNT = 6 };
extern const HandleKind content_kinds[CONTENT_KIND_COUNT]; // all that a world keeps by id and serial

typedef struct {
    int32_t *handle; // NULL if no such object is alive
    uint32_t serial;
} Identity;

// Any id is safe.
Identity contents_identity(const World *world, HandleKind kind, int32_t id);
int32_t contents_slot_count(const World *world, HandleKind kind);

// Of a body or joint among its kind, oldest first and from 0; or where one with that serial would be.
int32_t contents_place_of_serial(const World *world, HandleKind kind, uint32_t serial);
// Its id, or NO_ID.
int32_t contents_find_body(const World *world, uint32_t serial);

static inline uint64_t identity_key(HandleKind kind, uint32_t serial) {
    return (uint64_t)kind << 32 | serial;
}

// Gives each object of `contents` the handle in `owner` that `known` has for its serial, or else a new one, which
// `known` learns. Events get the same handles, or 0 for objects that have none. False without memory.
bool contents_issue_handles(World *contents, PhysicsWorld *owner, KeyMap *known);
// Makes the world a copy of `contents`, whose handles become valid, and others stale. Links to entities are removed.
// False without memory; the world is then unchanged, or marked as broken.
bool contents_replace(PhysicsWorld *world, const World *contents);
// The handle of a new world around `contents`, which it takes over whatever happens. 0 after command_fail.
int32_t contents_adopt(World *contents);
