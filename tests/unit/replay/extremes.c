// Whatever loads must save to something that loads. Each number of each table is put at an end of its range in turn.
#include "commands/physics/world.h"
#include "commands/replay/contents.h"
#include "core/base/handle.h"
#include "core/replay/state.h"
#include "core/replay/world_tables.h"
#include "tests/unit/replay/logs.h"
#include "tests/unit/replay/script.h"

static World *core_of(int world) {
    return ((PhysicsWorld *)handle_find(world).object)->core;
}

// The world's own row comes after its other tables.
static WorldTable table_at(World *world, int32_t number) {
    return number < WORLD_TABLE_COUNT ? world_table(world, number) : (WorldTable){&world_schema, world, 1, false};
}

// NULL with the trouble if the state is refused.
static World *read_back(const World *world, Trouble *trouble) {
    ByteWriter file = {0};
    Container container = {0};
    ASSERT(saved_world_put(&file, world, trouble));
    ASSERT(container_open_bytes(&container, file.bytes.items, (size_t)file.bytes.count, CONTAINER_WORLD, trouble));
    World *loaded = saved_world_read(&container, trouble);
    container_free(&container);
    byte_writer_free(&file);
    return loaded;
}

// The float that is nearest to that end, from inside.
static float end_of_range(const Field *field, bool is_high) {
    double end = is_high ? field->high : field->low;
    float value = (float)end;
    return (is_high ? (double)value > end : (double)value < end) ? nextafterf(value, is_high ? -INFINITY : INFINITY)
                                                                 : value;
}

// In about half of the rows, so that ordinary things meet extreme ones. Zeros mostly stay, for they keep 2D in its plane.
static void forge(WorldTable table, const Field *field, bool is_planar, TestRandom *random) {
    RowList rows = {0};
    ASSERT(world_table_rows(table, &rows));
    for (int32_t i = 0; i < rows.count; i++) {
        if (!rows.items[i] || (rows.count > 1 && test_random_int(random, 0, 1)))
            continue;
        float *cells = (float *)((char *)rows.items[i] + field->offset);
        for (size_t k = 0; k < field->size / sizeof(float); k++)
            if (!is_planar || cells[k] != 0 || field->size == sizeof(float))
                cells[k] = end_of_range(field, test_random_int(random, 0, 1));
    }
    ARRAY_FREE(&rows);
}

static void require_loads(int world, const char *forged, const char *after) {
    Trouble trouble = {0};
    World *loaded = read_back(core_of(world), &trouble);
    ASSERT_THAT(loaded, "with an extreme %s, %s has an impossible %s after %s", forged, trouble.part, trouble.field,
                after);
    world_destroy(loaded);
}

// Commands that work places and speeds out from others.
static void knock_about(int world, Script *script) {
    for (int i = 1; i <= CountPhysicsSofts(world); i++) {
        int soft = GetPhysicsSoft(world, i);
        PinPhysicsSoft(soft, 2, GetPhysicsBody(world, test_random_int(&script->random, 1, CountPhysicsBodies(world))));
    }
    PhysicsBlast(world, 1, 1, 0, 100, 1e6f, -1);
    for (int i = CountPhysicsBodies(world); i > 0; i--) {
        int body = GetPhysicsBody(world, i), choice = test_random_int(&script->random, 0, 15);
        if (choice == 0)
            ShatterPhysicsBody(body, 2, 0, 0, 0);
        else if (choice == 1)
            PhysicsBodyCenterOfMass(body, 1000, -1000, 0);
        else if (choice == 2)
            PhysicsBodyType(body, test_random_int(&script->random, PHYSICS_STATIC, PHYSICS_DYNAMIC));
        else if (choice == 3)
            PhysicsBodyRotation(body, 0, 0, 45);
        else if (choice == 4 && i > 1)
            CreatePhysicsMotorJoint(body, GetPhysicsBody(world, i - 1));
    }
    for (int call = 0; call < 6; call++)
        script_call(script);
}

// Returns whether the forgery loaded.
static bool try_extreme(const World *source, int32_t table_number, const Field *field, Script *script) {
    World *forged = world_create(VEC3_ZERO, false);
    ASSERT(world_copy(forged, source));
    forge(table_at(forged, table_number), field, source->planar, &script->random);
    World *loaded = read_back(forged, &(Trouble){0});
    world_destroy(forged);
    if (!loaded)
        return false;
    int world = script->world = contents_adopt(loaded);
    PhysicsWorldThreads(world, 1);
    bool steps_first = test_random_int(&script->random, 0, 1);
    for (int turn = 0; turn < 2; turn++) {
        if (turn == steps_first)
            knock_about(world, script);
        else
            StepPhysics(world, 1.0f / 60, 2);
        require_loads(world, field->name, turn == steps_first ? "commands" : "a step");
    }
    FreePhysicsWorld(world);
    return true;
}

TEST_EACH(a_world_with_numbers_at_their_limits_saves_to_one_that_loads, GOLDEN_CROWD) {
    int world = golden_scenes[_i].build(), tried = 0, loaded = 0;
    golden_play(world, 0, 20);
    expect_errors();
    World *source = core_of(world);
    Script script = {{(uint64_t)_i}, .is_planar = source->planar};
    for (int32_t number = 0; number <= WORLD_TABLE_COUNT; number++) {
        WorldTable table = table_at(source, number);
        for (int32_t i = 0; i < table.schema->field_count && table.count > 0; i++) {
            const Field *field = &table.schema->fields[i];
            if (field->type != CELL_FLOAT || field->check != CHECK_RANGE)
                continue;
            tried++;
            loaded += try_extreme(source, number, field, &script);
        }
    }
    ASSERT_THAT(tried > 60 && loaded > 2 * tried / 3, "only %d of %d loaded", loaded, tried);
    FreePhysicsWorld(world);
}

TEST(the_greatest_count_of_steps_leaves_room_for_more) {
    int world = CreatePhysicsWorld(0, 0, 0);
    core_of(world)->step_count = 2 * GREATEST_STEP_COUNT;
    int loaded = contents_adopt(read_back(core_of(world), &(Trouble){0}));
    for (int step = 0; step < 300; step++)
        StepPhysics(loaded, 1.0f / 60, 1);
    require_loads(loaded, "step_count", "many steps");
    FreePhysicsWorld(loaded);
    FreePhysicsWorld(world);
}
