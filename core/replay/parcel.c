#include "core/replay/parcel.h"

#include "core/replay/version.h"

// A geometry is stored as byte 0 of every vertex or triangle, then byte 1, and so on, which packs far better.
enum { GEOMETRY_STRIDE = 12 };

static void rearrange(ByteWriter *out, ByteReader in, ChunkType type, bool is_storing) {
    size_t size = bytes_left(&in), stride = type == CHUNK_GEOMETRY ? GEOMETRY_STRIDE : 1, stored = 0;
    uint8_t *room = size > 0 ? put_room(out, size) : NULL;
    for (size_t first = 0; room && first < stride; first++)
        for (size_t plain = first; plain < size; plain += stride, stored++)
            room[is_storing ? stored : plain] = in.next[is_storing ? plain : stored];
    out->has_failed |= in.has_failed;
}

bool parcel_put(ByteWriter *out, ChunkType type, ByteReader content, Trouble *trouble) {
    ByteWriter stored = {0};
    rearrange(&stored, content, type, true);
    container_put_header(out, CONTAINER_PARCEL, SIMULATION_VERSION);
    bool is_put = container_put_chunk(out, type, 0, &stored, trouble);
    byte_writer_free(&stored);
    return is_put;
}

bool parcel_take(ByteReader file, ChunkType type, ByteWriter *content, Trouble *trouble) {
    Container container;
    if (!container_open_bytes(&container, file.next, bytes_left(&file), CONTAINER_PARCEL, trouble))
        return false;
    ByteWriter stored = {0};
    bool is_taken = false;
    if (container.chunks.count == 0)
        *trouble = container.ending;
    else if (container.chunks.items[0].type != (uint32_t)type)
        trouble_set(trouble, TROUBLE_OTHER_KIND, 0);
    else
        is_taken = container_unpack(&container, &container.chunks.items[0], &stored, trouble);
    container_free(&container);
    byte_writer_clear(content);
    if (is_taken)
        rearrange(content, written_bytes(&stored), type, false);
    byte_writer_free(&stored);
    return is_taken ? !content->has_failed || trouble_memory(trouble) : trouble_invalid(trouble, "chunk", NULL);
}
