// Maps as shapes.
#include "tests/unit/levels/maps.h"

enum { FULL = 1, RISING, FALLING, LEDGE, SPIKES, BALL, CROSSED, SIDE = 16 };

#define SHAPED(id, object) "<tile id='" #id "'><objectgroup>" object "</objectgroup></tile>"
#define TILES                                                                                                          \
    "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='big.bmp'/>" SHAPED(                           \
        1, "<object x='0.2' y='16'><polygon points='0,0 15.6,-15.8 15.8,0'/></object>")                                \
        SHAPED(2, "<object><polygon points='0,0 16,16 0,16'/></object>") SHAPED(                                       \
            3,                                                                                                         \
            "<object width='16' height='4'><properties><property name='one_way' value='true'/></properties></object>") \
            SHAPED(4, "<object type='spikes' y='8' width='4' height='8'/>")                                            \
                SHAPED(5, "<object x='4' y='4' width='8' height='8'><ellipse/></object>")                              \
                    SHAPED(6, "<object><polygon points='0,0 9,9 9,0 0,9'/></object>") "</tileset>"

static int32_t world, ground, map;

static void begin(const char *layers) {
    maps_begin(4, 4);
    world = CreatePhysicsWorld2D(SIDE, 0, 20);
    ground = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    map = load_map("infinite='1' tilewidth='16' tileheight='16'", test_format(TILES "%s", layers));
}

static void fill(int32_t left, int32_t top, int32_t width, int32_t height, int32_t tile) {
    for (int32_t i = 0; i < width * height; i++)
        SetTile(map, "", left + i % width, top + i / width, tile);
}

static void step(void) {
    StepPhysics(world, 1.0f / 60, 4);
}

TEST(tiles_are_merged_and_follow_random_changes) {
    begin("<layer/>");
    fill(0, 0, 16, 16, FULL);
    PhysicsBodyTileMap(ground, map, "");
    ASSERT(CountPhysicsShapes(ground) == 1);
    TestRandom random = {1};
    for (int32_t round = 0; round < 1500; round++) {
        int32_t column = test_random_int(&random, -4, 19), row = test_random_int(&random, -4, 19);
        SetTile(map, "", column, row, test_random_int(&random, 0, 1));
    }
    for (int32_t column = -5; column < 21; column++)
        for (int32_t row = -5; row < 21; row++)
            ASSERT(PhysicsPointOverlap(world, (float)(column * SIDE + 1), (float)(row * SIDE + 15), -1, 0, 0) ==
                   GetTile(map, "", column, row));
}

TEST(own_shapes_are_flipped_named_and_pulled_to_their_tiles_sides) {
    begin("<layer><data encoding='csv'><chunk width='5' height='1'>2147483650,4,4,3221225477,6</chunk></data></layer>");
    PhysicsBodyTileMap(ground, map, "");
    ASSERT(CountPhysicsShapes(ground) == 4 && PhysicsRayCast2D(world, 4, -10, 0, 100, -1, 0, 0));
    ASSERT_NEAR(PhysicsHitY(world, 1), 4, 1e-3);
    ASSERT(PhysicsPointOverlap(world, 40, 2, -1, 0, 0) && GetPhysicsShapeOneWay(PhysicsOverlapShape(world, 1)));
    ASSERT(PhysicsPointOverlap(world, 62, 2, -1, 0, 0));
    ck_assert_str_eq(GetPhysicsShapeName(PhysicsOverlapShape(world, 1)), "spikes");
    ASSERT(PhysicsPointOverlap(world, 72, 4.5f, -1, 0, 0) && !PhysicsPointOverlap(world, 68.5f, 4.5f, -1, 0, 0));
}

TEST(an_object_layer_is_solid_only_by_name) {
    begin(
        "<objectgroup name='walls' visible='0'><object x='100' width='40' height='10' rotation='90'/><object x='200' "
        "width='40' height='10'><ellipse/></object><object x='300'><polyline points='0,0 10,0 10,10'/></object><object "
        "gid='2' x='400' y='32' width='32' height='32'/><object><point/></object></objectgroup>");
    PhysicsBodyTileMap(ground, map, "");
    ASSERT(CountPhysicsShapes(ground) == 0);
    PhysicsBodyTileMap(ground, map, "walls");
    ASSERT(CountPhysicsShapes(ground) == 5 && PhysicsPointOverlap(world, 95, 35, -1, 0, 0));
    ASSERT(PhysicsPointOverlap(world, 238, 5, -1, 0, 0) && !PhysicsPointOverlap(world, 238, 1, -1, 0, 0));
    ASSERT(PhysicsPointOverlap(world, 428, 8, -1, 0, 0) && !PhysicsPointOverlap(world, 408, 8, -1, 0, 0));
}

// The floor is uneven underneath, so that it is many shapes.
TEST_EACH(a_slippery_body_keeps_its_speed_along_a_floor, 3) {
    begin("<layer/>");
    TestRandom random = {(uint64_t)_i + 1};
    for (int32_t column = 0; column < 200; column++)
        fill(column, 15 + _i % 2, 1, test_random_int(&random, 1, 3), _i == 2 && column % 3 ? LEDGE : FULL);
    PhysicsBodyFriction(ground, 0);
    PhysicsBodyTileMap(ground, map, "");
    for (int32_t round = 0; round < 12; round++) {
        int32_t body =
            CreatePhysicsBody2D(world, 20, (float)((15 + _i % 2) * SIDE - 6 - round % 4 * 5), PHYSICS_DYNAMIC);
        float speed = test_random_float(&random, 30, 600);
        ASSERT(round % 3 ? PhysicsBodyRect(body, 20, 12, 1) : PhysicsBodyCircle(body, 12, 1));
        PhysicsBodyFixedRotation(body, round % 3 == 1);
        PhysicsBodyVelocity(body, speed, 0, 0);
        for (int32_t i = 0; i < 120; i++)
            step();
        ASSERT_NEAR(PhysicsBodyVelocityX(body), speed, speed / 200);
        FreePhysicsBody(body);
    }
}

TEST_EACH(a_hill_of_slope_tiles_is_slid_down_and_walked_over, 2) {
    begin("<layer/>");
    fill(-10, 20, 70, 1, FULL);
    for (int32_t i = 0; i < 20; i++) {
        fill(i, 19 - i, 40 - 2 * i, 1, FULL);
        SetTile(map, "", i, 19 - i, RISING);
        SetTile(map, "", 39 - i, 19 - i, FALLING);
    }
    PhysicsBodyFriction(ground, _i ? 0.6f : 0);
    PhysicsBodyTileMap(ground, map, "");
    int32_t body = _i ? CreatePhysicsCharacter(world, 0, 10, 16)
                      : CreatePhysicsBody2D(world, 340 + 4.25f, 20 - 4.25f, PHYSICS_DYNAMIC);
    if (_i) {
        PhysicsBodyPosition(body, -30, 312, 0);
        MovePhysicsCharacter(body, 100, 0);
    } else {
        PhysicsBodyRect(body, 20, 12, 1);
        PhysicsBodyAngle(body, PI_FLOAT / 4);
    }
    for (int32_t i = 0; i < (_i ? 600 : 100); i++)
        step();
    if (_i)
        ASSERT_THAT(PhysicsBodyX(body) > 650, "stopped at %g", (double)PhysicsBodyX(body));
    else
        ASSERT_NEAR(PhysicsBodyVelocityX(body), 0.5 * 20 * SIDE * 100 / 60, 2);
}

TEST(a_change_remakes_only_what_it_must_and_wakes_what_stood_there) {
    begin("<layer/>");
    fill(0, 2, 3, 1, FULL);
    PhysicsBodyTileMap(ground, map, "");
    int32_t floor = GetPhysicsShape(ground, 1), crate = CreatePhysicsBody2D(world, 24, 27, PHYSICS_DYNAMIC);
    PhysicsBodyRect(crate, 10, 10, 1);
    for (int32_t i = 0; i < 90; i++)
        step();
    SetTile(map, "", 9, 9, FULL);
    ASSERT(PhysicsExists(floor) && !GetPhysicsBodyAwake(crate));
    SetTile(map, "", 1, 2, 0);
    for (int32_t i = 0; i < 40; i++)
        step();
    ASSERT(PhysicsBodyY(crate) > 60);
}

TEST(shapes_that_a_snapshot_brings_back_are_still_the_maps) {
    begin("<layer/>");
    fill(0, 0, 3, 1, FULL);
    PhysicsBodyTileMap(ground, map, "");
    int32_t snapshot = CreatePhysicsSnapshot(world);
    SetTile(map, "", 1, 0, 0);
    RestorePhysicsSnapshot(world, snapshot);
    SetTile(map, "", 1, 0, FULL);
    ASSERT(CountPhysicsShapes(ground) == 1);
    SetTile(map, "", 1, 0, 0);
    ASSERT(CountPhysicsShapes(ground) == 2 && !PhysicsPointOverlap(world, 24, 8, -1, 0, 0));
}

TEST(snapshots_in_any_order_bring_back_tiles_with_their_shapes) {
    enum { CELLS = 6, SNAPSHOTS = 4 };
    begin("<layer/>");
    PhysicsBodyTileMap(ground, map, "");
    int32_t snapshots[SNAPSHOTS] = {0}, kept[SNAPSHOTS] = {0}, full = 0; // a bit for each cell
    for (uint32_t turn = 0, random = 1; turn < 400; turn++) {
        random = random * 1664525 + 1013904223;
        int32_t which = (int32_t)(random >> 16 & 255) % SNAPSHOTS, cell = (int32_t)(random >> 8 & 255) % CELLS;
        if (random >> 30 == 0) {
            if (snapshots[which])
                FreePhysicsSnapshot(snapshots[which]);
            snapshots[which] = CreatePhysicsSnapshot(world);
            kept[which] = full;
        } else if (random >> 30 == 1 && snapshots[which]) {
            RestorePhysicsSnapshot(world, snapshots[which]);
            full = kept[which];
        } else {
            full ^= 1 << cell;
            SetTile(map, "", cell, 0, full >> cell & 1 ? FULL : 0);
        }
        for (int32_t i = 0; i < CELLS; i++) {
            ck_assert_int_eq(GetTile(map, "", i, 0), full >> i & 1 ? FULL : 0);
            ck_assert_int_eq(PhysicsPointOverlap(world, 16 * (float)i + 8, 8, -1, 0, 0), full >> i & 1);
        }
    }
    FreeTileMap(map);
    for (int32_t i = 0; i < SNAPSHOTS; i++) {
        RestorePhysicsSnapshot(world, snapshots[i]);
        ck_assert_int_eq(PhysicsPointOverlap(world, 8, 8, -1, 0, 0), kept[i] & 1);
        FreePhysicsSnapshot(snapshots[i]);
    }
}

TEST(a_crossed_polygon_is_refused_and_changes_nothing) {
    begin("<layer/>");
    screen_test_expect_errors();
    fill(0, 0, 20, 1, FULL);
    SetTile(map, "", 20, 0, CROSSED);
    PhysicsBodyTileMap(ground, map, "");
    ASSERT_REFUSED("near 320, 0 of the map crosses");
    ASSERT(CountPhysicsShapes(ground) == 0);
    SetTile(map, "", 20, 0, 0);
    PhysicsBodyTileMap(ground, map, "");
    SetTile(map, "", 1, 0, CROSSED);
    ASSERT_REFUSED("crosses");
    ASSERT(CountPhysicsShapes(ground) == 2 && GetTile(map, "", 1, 0) == FULL);
}
