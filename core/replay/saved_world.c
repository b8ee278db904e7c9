// A saved world: its geometry, one state, and the closing chunk.
#include "core/replay/state.h"

#include "core/os/save.h"
#include "core/replay/version.h"

bool saved_world_put(ByteWriter *out, const World *world, Trouble *trouble) {
    GeometryWriter geometry = {.chunks = out};
    ByteWriter state = {0}, nothing = {0};
    container_put_header(out, CONTAINER_WORLD, SIMULATION_VERSION);
    bool is_put = state_write(&state, world, &geometry, trouble) &&
                  container_put_chunk(out, CHUNK_STATE, 0, &state, trouble) &&
                  container_put_chunk(out, CHUNK_END, 0, &nothing, trouble);
    byte_writer_free(&state);
    geometry_writer_free(&geometry);
    return is_put;
}

bool saved_world_write(const char *path, const World *world, Trouble *trouble) {
    ByteWriter file = {0};
    bool is_saved =
        saved_world_put(&file, world, trouble) && save_bytes(path, file.bytes.items, (size_t)file.bytes.count, trouble);
    byte_writer_free(&file);
    return is_saved;
}

World *saved_world_read(const Container *container, Trouble *trouble) {
    const Chunk *chunk = NULL;
    for (int32_t i = 0; i < container->chunks.count; i++)
        if (container->chunks.items[i].type == CHUNK_STATE)
            chunk = &container->chunks.items[i];
    if (!chunk) {
        *trouble = container->ending;
        trouble_invalid(trouble, "state", NULL);
        return NULL;
    }
    GeometryReader geometry;
    ByteWriter state = {0};
    World *world = NULL;
    if (geometry_reader_open(&geometry, container, trouble) && container_unpack(container, chunk, &state, trouble))
        world =
            state_read(written_bytes(&state), &geometry, container->simulation_version == SIMULATION_VERSION, trouble);
    byte_writer_free(&state);
    geometry_reader_free(&geometry);
    return world;
}
