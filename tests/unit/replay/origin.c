// What a world remembers of its building, for a log that begins before its first step.
#include "core/replay/packed_list.h"
#include "tests/unit/replay/logs.h"
#include "tests/unit/support/heap.h"

TEST(a_packed_list_gives_back_what_it_was_given) {
    TestRandom random = {1};
    PackedList list = {0};
    ByteWriter plain = {0}, unpacked = {0};
    uint8_t item[100] = {0};
    for (int32_t n = 0; n < 20000; n++) {
        item[0] = (uint8_t)test_random_int(&random, 0, 3);
        item[9] = (uint8_t)n;
        for (int32_t changes = test_random_int(&random, -20, 60); changes > 0; changes--) {
            int32_t at = test_random_int(&random, 2, COUNT_OF(item) - 1);
            item[at] = (uint8_t)test_random_bits(&random);
        }
        ByteReader bytes = byte_reader(item, (size_t)test_random_int(&random, 0, COUNT_OF(item)));
        ASSERT(packed_list_add(&list, bytes));
        put_block(&plain, bytes);
    }
    packed_list_unpack(&list, &unpacked);
    ASSERT(unpacked.bytes.count == plain.bytes.count && list.size == plain.bytes.count);
    ASSERT(memcmp(unpacked.bytes.items, plain.bytes.items, (size_t)plain.bytes.count) == 0);
    packed_list_free(&list);
    byte_writer_free(&plain);
    byte_writer_free(&unpacked);
}

// Returns the memory that it took.
static int64_t add_net(int world) {
    enum { SIDE = 60 };
    int64_t before = heap_bytes();
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            int body = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC), place = CountPhysicsBodies(world);
            float x = (float)column, z = (float)row;
            PhysicsBodyPosition(body, x, 70, z);
            PhysicsShapeFriction(PhysicsBodySphere(body, 0.8f, 1000), 0.6f);
            if (column > 0)
                CreatePhysicsBallJoint(GetPhysicsBody(world, place - 1), body, x - 0.5f, 70, z, 1, 0, 0);
            if (row > 0)
                CreatePhysicsBallJoint(GetPhysicsBody(world, place - SIDE), body, x, 70, z - 0.5f, 1, 0, 0);
        }
    }
    return heap_bytes() - before;
}

TEST(a_large_world_remembers_its_building_in_little_memory) {
    int stepped = 0, fresh = CreatePhysicsWorld(0, -10, 0);
    int64_t without = 0;
    // The first time, the table of handles grows too.
    for (int pass = 0; pass < 2; pass++) {
        stepped = CreatePhysicsWorld(0, -10, 0);
        StepPhysics(stepped, 0.01f, 1);
        without = add_net(stepped);
        FreePhysicsWorld(stepped);
    }
    ck_assert_int_lt(add_net(fresh) - without, 100000);
    StartPhysicsRecording(fresh, scratch_path("log"));
    const char *hash = test_format("%s\n", PhysicsWorldHash(fresh));
    FreePhysicsWorld(fresh);
    ProgramRun dump = run_shell("$TUMBLE replay %s --dump", scratch_path("log"));
    ASSERT(!strstr(dump.out, "UnpackPhysicsWorld"));
    ck_assert_str_eq(run_basic(dump.out, "").out, hash);
}
