#include "tests/unit/replay/logs.h"

#include <stdlib.h>

void expect_errors(void) {
    PhysicsErrorMode(2);
}

void assert_no_error(const char *file, int line) {
    const char *message = PhysicsError();
    if (message[0])
        test_fail(file, line, "%s", message);
}

uint64_t hash_of(int world) {
    const char *text = PhysicsWorldHash(world);
    ASSERT_THAT(strlen(text) == 16, "%s", PhysicsError());
    return strtoull(text, NULL, 16);
}

const char *record_scene(int scene, int steps, uint64_t *hashes) {
    const char *path = scratch_path("scene.tumble");
    int world = golden_scenes[scene].build();
    StartPhysicsRecording(world, path);
    for (int frame = 0; frame <= steps; frame++) {
        if (hashes)
            hashes[frame] = hash_of(world);
        if (frame < steps)
            golden_play(world, frame, frame + 1);
    }
    FreePhysicsWorld(world);
    ASSERT_NO_ERROR();
    return path;
}

const char *rewrite_file(const char *path, ContainerKind kind, uint32_t simulation_version, ChunkEdit *edit,
                         void *context) {
    Container container;
    Trouble trouble = {0};
    ByteWriter out = {0}, content = {0};
    ASSERT(container_open(&container, path, kind, &trouble));
    container_put_header(&out, kind, simulation_version);
    for (int32_t i = 0; i < container.chunks.count; i++) {
        const Chunk *chunk = &container.chunks.items[i];
        ASSERT(container_unpack(&container, chunk, &content, &trouble));
        if (edit && edit(context, chunk, &content))
            ASSERT(container_put_chunk(&out, chunk->type, chunk->key, &content, &trouble));
        else
            put_bytes(&out, container.bytes + chunk->offset, CHUNK_HEADER_SIZE + (size_t)chunk->packed_size);
    }
    const char *rewritten = scratch_write("rewritten", out.bytes.items, (size_t)out.bytes.count);
    byte_writer_free(&out);
    byte_writer_free(&content);
    container_free(&container);
    return rewritten;
}

uint8_t *find_bytes(const ByteWriter *content, const void *bytes, size_t size) {
    for (size_t at = 0; at + size <= (size_t)content->bytes.count; at++)
        if (memcmp(content->bytes.items + at, bytes, size) == 0)
            return content->bytes.items + at;
    return NULL;
}
