#include "tests/fuzz/files/exercise.h"

#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands/physics/world.h"
#include "commands/replay/file_messages.h"
#include "core/replay/state.h"
#include "tests/unit/replay/script.h"
#include "tumble/physics.h"

// The message goes with the sanitizer's, because the log target closes stderr.
static void require(bool condition, const char *message) {
    if (condition)
        return;
    __sanitizer_report_error_summary(message);
    abort();
}

const char *input_as_file(const uint8_t *bytes, size_t size) {
    static FILE *file;
    static char path[32];
    if (!file)
        file = tmpfile();
    require(file && ftruncate(fileno(file), 0) == 0 && pwrite(fileno(file), bytes, size, 0) == (ssize_t)size,
            "the input cannot be written to a temporary file");
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}

uint64_t script_seed_of(const uint8_t *bytes, size_t size) {
    enum { EMPTY_PACKED_SIZE = 8, FROM_END = CHUNK_HEADER_SIZE + EMPTY_PACKED_SIZE - sizeof(uint32_t) };
    ByteReader key = size > FROM_END ? byte_reader(bytes + size - FROM_END, FROM_END) : byte_reader(NULL, 0);
    return take_u64(&key);
}

static const PhysicsWorld *world_of(int handle) {
    return handle_find(handle).object;
}

static void query_around(int world, int body) {
    float x = PhysicsBodyX(body), y = PhysicsBodyY(body), z = PhysicsBodyZ(body);
    if (world_of(world)->core->planar) {
        PhysicsRayCast2D(world, x - 90, y - 100, 200, 210, -1, 0, 0);
        PhysicsRectCast(world, x, y - 100, 5, 200, 20, 10, 30, -1, 0, 0);
        PhysicsPointOverlap(world, x, y, -1, 0, 0);
    } else {
        PhysicsRayCast(world, x - 1, y + 3, z, 2, -6, 0.1f, -1, 0, 0);
        PhysicsBoxCast(world, x, y + 3, z, 0.1f, -6, 0, 0.5f, 0.4f, 0.3f, 10, 20, 30, -1, 0, 0);
    }
}

void inspect_world(int world) {
    int count = CountPhysicsBodies(world);
    if (count > 0)
        query_around(world, GetPhysicsBody(world, count));
    for (int place = 1; place <= count; place++) {
        int body = GetPhysicsBody(world, place);
        for (int i = CountPhysicsContacts(body); i > 0; i--)
            PhysicsContactImpulse(body, i);
    }
    for (int i = CountPhysicsEvents(world); i > 0; i--)
        PhysicsExists(PhysicsEventBodyA(world, i));
    CountPhysicsLines(world, PHYSICS_DRAW_JOINTS | PHYSICS_DRAW_CONTACTS | PHYSICS_DRAW_BOUNDS | PHYSICS_DRAW_CENTERS);
}

static void require_round_trip(const World *world) {
    Trouble trouble = {0};
    ByteWriter file = {0};
    Container container = {0};
    World *loaded = NULL;
    if (saved_world_put(&file, world, &trouble) &&
        container_open_bytes(&container, file.bytes.items, (size_t)file.bytes.count, CONTAINER_WORLD, &trouble))
        loaded = saved_world_read(&container, &trouble);
    require(loaded, file_message("the world saved again", CONTAINER_WORLD, FILE_READING, trouble).text);
    uint64_t hash, loaded_hash;
    require(state_hash(world, &hash) && state_hash(loaded, &loaded_hash) && hash == loaded_hash,
            "the world saved again loads to another hash");
    world_destroy(loaded);
    container_free(&container);
    byte_writer_free(&file);
}

void exercise_world(int world, uint64_t script_seed) {
    const World *core = world_of(world)->core;
    Script script = {{script_seed}, world, .is_planar = core->planar};
    PhysicsWorldThreads(world, 1);
    require(UpdatePhysics(world, 0) >= 0, "an update made fewer than no steps");
    StepPhysics(world, 1.0f / 60, 2);
    for (int call = 0; call < 6 && script_seed; call++)
        script_call(&script);
    StepPhysics(world, 1.0f / 60, 1);
    require_round_trip(core);
}
