// The commands that keep, copy, save and hash a world's state.
#include "generated/replay/snapshots.h"

#include <inttypes.h>
#include <stdio.h>

#include "commands/physics/display_versions.h"
#include "commands/physics/link.h"
#include "commands/replay/file_messages.h"
#include "commands/replay/player.h"
#include "commands/replay/recorder.h"

typedef struct Snapshot {
    int32_t handle;
    int32_t world;  // its handle
    int32_t number; // among that world's, which is how logs name it
    World *contents;
    IntArray entities;
    ARRAY(MaterialUse) materials;
    RagdollArray ragdolls;
    DisplayVersion *display;
} Snapshot;

/*: kind snapshot struct Snapshot *
    @noun a physics snapshot
    @from CreatePhysicsSnapshot
 */

/*: topic Snapshots and saved worlds */

#define COPY_ARRAY(to, from)                                                                                           \
    (ARRAY_RESIZE(to, (from)->count) &&                                                                                \
     ((from)->count == 0 || memcpy((to)->items, (from)->items, (size_t)(from)->count * sizeof *(from)->items)))

// NULL without memory.
static World *duplicate(const World *world) {
    World *copy = world_create(world->gravity, world->planar);
    if (copy && !world_copy(copy, world)) {
        world_destroy(copy);
        return NULL;
    }
    return copy;
}

static void free_snapshot(Snapshot *snapshot) {
    handle_free(snapshot->handle);
    if (snapshot->contents)
        world_destroy(snapshot->contents);
    ARRAY_FREE(&snapshot->entities);
    ARRAY_FREE(&snapshot->materials);
    ARRAY_FREE(&snapshot->ragdolls);
    display_version_release(snapshot->display);
    memory_free(snapshot);
}

/*: CreatePhysicsSnapshot(world:world) -> snapshot
    Keeps the world's whole state in memory, to go back to. It lasts until it is freed, even if the world goes first.
    world: The world.
    @changes
    @see RestorePhysicsSnapshot, CopyPhysicsWorld
 */
int32_t do_CreatePhysicsSnapshot(Ref world) {
    PhysicsWorld *source = world.world;
    Snapshot *snapshot = memory_allocate(sizeof *snapshot);
    if (!snapshot)
        return command_fail_memory();
    snapshot->contents = duplicate(source->core);
    snapshot->display = display_version_keep(&source->display.version);
    if (snapshot->contents && snapshot->display && COPY_ARRAY(&snapshot->entities, &source->entities) &&
        COPY_ARRAY(&snapshot->materials, &source->materials) && ragdolls_copy(&snapshot->ragdolls, &source->ragdolls))
        snapshot->handle = command_new_handle(KIND_SNAPSHOT, snapshot, 0);
    if (!snapshot->handle) {
        free_snapshot(snapshot);
        return command_fail_memory();
    }
    snapshot->world = source->handle;
    snapshot->number = source->snapshot_count = source->snapshot_count % INT32_MAX + 1;
    recorder_note_snapshot(source, snapshot->number);
    return snapshot->handle;
}

/*: RestorePhysicsSnapshot(world:world, snapshot:snapshot)
    Puts the world back as it was, so that the same commands give the same bits again. Handles that were valid then are
    valid again, later ones are stale, and entities follow their bodies. A body whose entity has gone has none.
    A tile map that the world collides with gets its tiles back, and a carved image its pixels.
    world: The world that the snapshot was made of.
    snapshot: It can be restored any number of times.
    @changes
    @fails snapshot was made of another world
    @see CreatePhysicsSnapshot
 */
void do_RestorePhysicsSnapshot(Ref world, Snapshot *snapshot) {
    PhysicsWorld *target = world.world;
    if (snapshot->world != target->handle) {
        command_fail("snapshot was made of another world; restore it into that one, or use CopyPhysicsWorld");
        return;
    }
    uint32_t last_serial = target->core->last_serial;
    if (!ARRAY_RESERVE(&target->materials, snapshot->materials.count) ||
        !contents_replace(target, snapshot->contents)) {
        command_fail_memory();
        return;
    }
    // Serials are not rewound, so that a replay can tell apart the objects of two futures.
    target->core->last_serial = last_serial;
    recorder_note_restore(target, snapshot->number);
    display_version_restore(&target->display.version, snapshot->display);
    covers_refresh(target);
    if (!COPY_ARRAY(&target->materials, &snapshot->materials) || !link_restore(target, &snapshot->entities) ||
        !ragdolls_restore(target, &snapshot->ragdolls)) {
        target->is_broken = true;
        command_fail_memory();
    }
    pieces_restore(target);
}

/*: FreePhysicsSnapshot(snapshot:snapshot)
    Frees a snapshot.
    snapshot: The snapshot to free.
    @frees
 */
void do_FreePhysicsSnapshot(Snapshot *snapshot) {
    free_snapshot(snapshot);
}

// Poses from the pose track are too rough to simulate from, so such a replay gives the keyframe before.
static const World *state_to_carry_on(const PhysicsWorld *world) {
    for (int32_t i = 0; world->replay && i < world->replay->worlds.count; i++) {
        const ReplayWorld *played = world->replay->worlds.items[i];
        if (played->world == world && played->last_state)
            return played->last_state;
    }
    return world->core;
}

/*: CopyPhysicsWorld(world:world) -> world
    Makes a live copy that carries on bit for bit. It has new handles, no entities, and the same order of bodies, shapes
    and joints. This is how a replay is taken over; one that plays from its pose track gives the keyframe before.
    world: Any world, a replay's too.
    @see GetPhysicsBody, FindPhysicsBody, AttachPhysicsEntity
 */
int32_t do_CopyPhysicsWorld(Ref world) {
    World *copy = duplicate(state_to_carry_on(world.world));
    return copy ? contents_adopt(copy) : command_fail_memory();
}

/*: SavePhysicsWorld(world:world, file$)
    Saves the world's whole state, names and tags included. If saving fails, an older file of that name is untouched.
    world: Any world, a replay's too.
    file: Where it goes.
    @fails the file cannot be written
    @see LoadPhysicsWorld
 */
void do_SavePhysicsWorld(Ref world, StringView file) {
    char *path = file_argument(file);
    Trouble trouble = {0};
    if (!world.world->replay)
        link_copy_colors(world.world);
    if (path && !saved_world_write(path, state_to_carry_on(world.world), &trouble))
        file_fail(path, CONTAINER_WORLD, FILE_WRITING, trouble);
    memory_free(path);
}

/*: LoadPhysicsWorld(file$) -> world
    Loads a saved world, with new handles and no entities. It carries on bit for bit if the same simulation version
    saved it, and from the same state otherwise.
    file: A file from SavePhysicsWorld.
    @fails the file cannot be read, is not a saved world, is too new, or is damaged
    @see FindPhysicsBody, FindPhysicsJoint, AttachPhysicsEntity
 */
int32_t do_LoadPhysicsWorld(StringView file) {
    char *path = file_argument(file);
    if (!path)
        return 0;
    Trouble trouble = {0};
    Container container;
    World *contents = NULL;
    if (container_open(&container, path, CONTAINER_WORLD, &trouble)) {
        contents = saved_world_read(&container, &trouble);
        container_free(&container);
    }
    int32_t handle = contents ? contents_adopt(contents) : file_fail(path, CONTAINER_WORLD, FILE_READING, trouble);
    memory_free(path);
    return handle;
}

/*: PhysicsWorldHash(world:world) -> string
    Returns 16 hex digits over all that decides the world's future. Handles, entities, names, tags, thread counts and the
    time that UpdatePhysics carries over are left out.
    world: The world.
 */
StringView do_PhysicsWorldHash(Ref world) {
    enum { DIGITS = 16 };
    uint64_t hash;
    char *text = state_hash(world.world->core, &hash) ? command_string_buffer(DIGITS) : NULL;
    if (!text) {
        command_fail_memory();
        return string_view("");
    }
    snprintf(text, DIGITS + 1, "%016" PRIx64, hash);
    return (StringView){text, DIGITS};
}
