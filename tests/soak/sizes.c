// Files at and past the limit on a chunk's size, with 1 GB of address space.
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <zlib.h>

#include "core/replay/version.h"
#include "tests/unit/replay/logs.h"

// A file of one chunk of zeros, whose header claims a size and passes its check.
static const char *forge_file(ContainerKind kind, ChunkType type, int32_t size, uint32_t claimed_size) {
    uint8_t *zeros = memory_allocate((size_t)size);
    ByteWriter file = {0}, packed = {0};
    uLongf packed_size = (uLongf)size / 100 + 100;
    uint8_t *room = put_room(&packed, packed_size);
    ASSERT(zeros && room && compress2(room, &packed_size, zeros, (uLong)size, Z_BEST_SPEED) == Z_OK);
    packed.bytes.count = (int32_t)packed_size;
    container_put_header(&file, kind, SIMULATION_VERSION);
    put_u32(&file, type);
    put_u64(&file, kind == CONTAINER_LOG ? (uint64_t)1 << 32 : 0);
    put_u32(&file, (uint32_t)packed.bytes.count);
    put_u32(&file, claimed_size);
    put_u64(&file, bytes_hash(packed.bytes.items, (size_t)packed.bytes.count));
    put_u32(&file,
            (uint32_t)bytes_hash(file.bytes.items + CONTAINER_HEADER_SIZE, CHUNK_HEADER_SIZE - sizeof(uint32_t)));
    put_rest(&file, written_bytes(&packed));
    const char *path = scratch_write("forged", file.bytes.items, (size_t)file.bytes.count);
    byte_writer_free(&file);
    byte_writer_free(&packed);
    memory_free(zeros);
    return path;
}

static const struct {
    int32_t size;
    uint32_t claimed_size;
    const char *refusal;
} cases[] = {
    {100, UINT32_MAX, "beyond the format's limits, such as 512 MiB"},
    {100, CHUNK_SIZE_LIMIT, "impossible size (in chunk)"},
    {CHUNK_SIZE_LIMIT / 2, CHUNK_SIZE_LIMIT, "impossible packing (in chunk)"},
    {CHUNK_SIZE_LIMIT / 2, 100, "impossible packing (in chunk)"},
    {CHUNK_SIZE_LIMIT + 1, CHUNK_SIZE_LIMIT + 1, "beyond the format's limits, such as 512 MiB"},
    {CHUNK_SIZE_LIMIT, CHUNK_SIZE_LIMIT, "is damaged: it has an impossible"},
};

TEST_EACH(a_huge_chunk_is_refused_under_a_memory_cap, 2 * COUNT_OF(cases)) {
    bool is_log = _i % 2;
    const char *path = forge_file(is_log ? CONTAINER_LOG : CONTAINER_WORLD, is_log ? CHUNK_RECORDS : CHUNK_STATE,
                                  cases[_i / 2].size, cases[_i / 2].claimed_size);
    ASSERT(setrlimit(RLIMIT_AS, &(struct rlimit){1000000000, 1000000000}) == 0);
    expect_errors();
    clock_t start = clock();
    ASSERT(!(is_log ? OpenPhysicsReplay(path) : LoadPhysicsWorld(path)));
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    const char *message = PhysicsError();
    ASSERT_CONTAINS(message, cases[_i / 2].refusal);
    printf("Refused in %.2f s: %s\n", seconds, strrchr(message, '"') + 2);
}
