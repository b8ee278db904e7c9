// The outer layer of logs and saved worlds: a header, then checksummed and compressed chunks.
#pragma once

#include "core/base/trouble.h"
#include "core/replay/bytes.h"

#define FOUR_LETTERS(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

typedef enum {
    CONTAINER_LOG = FOUR_LETTERS('L', 'O', 'G', ' '),
    CONTAINER_WORLD = FOUR_LETTERS('W', 'R', 'L', 'D'),
    CONTAINER_PARCEL = FOUR_LETTERS('P', 'R', 'C', 'L'),
} ContainerKind;

typedef enum {
    CHUNK_GEOMETRY = FOUR_LETTERS('G', 'E', 'O', 'M'),
    CHUNK_STATE = FOUR_LETTERS('S', 'T', 'A', 'T'),
    CHUNK_KEYFRAME = FOUR_LETTERS('K', 'E', 'Y', 'F'),
    CHUNK_TRACK = FOUR_LETTERS('P', 'O', 'S', 'E'),
    CHUNK_RECORDS = FOUR_LETTERS('R', 'E', 'C', 'S'),
    CHUNK_TAPE = FOUR_LETTERS('T', 'A', 'P', 'E'),
    CHUNK_END = FOUR_LETTERS('D', 'O', 'N', 'E'),
} ChunkType;

enum { CONTAINER_HEADER_SIZE = 24, CHUNK_HEADER_SIZE = 32, CHUNK_SIZE_LIMIT = 512 << 20 };

typedef struct {
    uint32_t type;
    // What a reader needs to find the chunk without unpacking it: a geometry's digest, or a count of steps.
    uint64_t key;
    int32_t packed_size, size;
    size_t offset; // of its header
} Chunk;

// A whole file in memory, so that nothing that happens to the file afterwards can change it.
typedef struct {
    uint8_t *bytes;
    size_t size;
    uint32_t format_version, simulation_version;
    ARRAY(Chunk) chunks; // those that are whole and pass their checksums, up to the first that does not
    Trouble ending;      // why there are no more: none if the last is CHUNK_END
} Container;

void container_put_header(ByteWriter *out, ContainerKind kind, uint32_t simulation_version);
bool container_put_chunk(ByteWriter *out, uint32_t type, uint64_t key, const ByteWriter *content, Trouble *trouble);

// These fail only if the header does. On failure there is nothing to free.
bool container_open(Container *container, const char *path, ContainerKind kind, Trouble *trouble);
bool container_open_bytes(Container *container, const void *bytes, size_t size, ContainerKind kind, Trouble *trouble);
// Replaces what `content` holds.
bool container_unpack(const Container *container, const Chunk *chunk, ByteWriter *content, Trouble *trouble);
void container_free(Container *container);
