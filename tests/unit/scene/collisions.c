// Blitz3D's Collisions and UpdateWorld.
#include "tests/unit/scene/stage.h"

enum { MOVER = 1, SCENERY = 2 };
enum { BY_SPHERE = 1, BY_POLYGONS, BY_BOX };
enum { STOP = 1, SLIDE, SLIDE_LEVEL };

#define NEAR_ENOUGH 0.005f

static int32_t typed(int32_t entity, int32_t type) {
    stage_begin();
    EntityType(entity, type, false);
    return entity;
}

static int32_t mover_at(float x, float y, float z) {
    return typed(placed(CreatePivot(0), x, y, z), MOVER);
}

static int32_t slope(float roll) {
    int32_t plane = typed(CreatePlane(1, 0), SCENERY);
    RotateEntity(plane, 0, 0, roll, false);
    return plane;
}

static Vec3 after_move(int32_t entity, float x, float y, float z) {
    TranslateEntity(entity, x, y, z, true);
    UpdateWorld(1);
    return world_position(entity);
}

TEST_EACH(each_method_uses_its_own_shape_of_the_target, 3) {
    static const float stops[] = {8, 6, 8.5f};
    int32_t target = typed(placed(CreateCube(0), 0, 0, 10), SCENERY), mover = mover_at(0, 0, 0);
    ScaleEntity(target, 3, 3, 3, false);
    ScaleEntity(mover, 5, 5, 5, false);
    EntityBox(target, -1, -1, -0.5f, 2, 2, 1);
    Collisions(MOVER, SCENERY, 1 + _i, STOP);
    ASSERT_VEC3_NEAR(after_move(mover, 0, 0, 100), vec3(0, 0, stops[_i]), NEAR_ENOUGH);
    ASSERT(CountCollisions(mover) == 1 && CollisionEntity(mover, 1) == target);
    ASSERT(EntityCollided(mover, SCENERY) == target && EntityCollided(mover, MOVER) == 0);
    ASSERT_NEAR(CollisionZ(mover, 1), stops[_i] + 1, 1e-4f);
    ASSERT_NEAR(CollisionTime(mover, 1), stops[_i] / 100, 1e-6f);
    ASSERT(CollisionNZ(mover, 1) == -1 && CollisionTriangle(mover, 1) == 0);
    ASSERT(CollisionSurface(mover, 1) == (1 + _i == BY_POLYGONS ? GetSurface(target, 1) : 0));
    FreeEntity(target);
    ASSERT(EntityCollided(mover, SCENERY) == 0 && CollisionEntity(mover, 1) == 0);
    screen_test_expect_errors();
    CollisionX(mover, 2);
    ASSERT_REFUSED("has 1 collision,");
}

TEST(a_rule_works_one_way_and_the_first_for_a_pair_stays) {
    int32_t ground = slope(0), mover = mover_at(0, 3, 0);
    Collisions(MOVER, SCENERY, BY_POLYGONS, STOP);
    Collisions(MOVER, SCENERY, BY_POLYGONS, SLIDE);
    ASSERT_VEC3_NEAR(after_move(mover, 4, -4, 0), vec3(2, 1, 0), NEAR_ENOUGH);
    ASSERT_VEC3_NEAR(after_move(ground, 0, 9, 0), vec3(0, 9, 0), 0);
    placed(ground, 0, 0, 0);
    ClearCollisions();
    ASSERT(after_move(mover, 0, -9, 0).y < -7 && GetEntityType(mover) == MOVER);
}

TEST(the_source_is_an_ellipsoid) {
    slope(0);
    typed(placed(CreateCube(0), 6, 3, 0), SCENERY);
    int32_t mover = mover_at(0, 9, 0);
    EntityRadius(mover, 0.5f, 3);
    Collisions(MOVER, SCENERY, BY_POLYGONS, SLIDE);
    ASSERT_VEC3_NEAR(after_move(mover, 0, -20, 0), vec3(0, 3, 0), NEAR_ENOUGH);
    ASSERT_NEAR(CollisionY(mover, 1), 0, 1e-4f);
    ASSERT_VEC3_NEAR(after_move(mover, 20, 0, 0), vec3(4.5f, 3, 0), NEAR_ENOUGH);
}

TEST_EACH(sliding_slips_down_a_slope_unless_it_is_limited, 2) {
    slope(30);
    int32_t mover = mover_at(0, 2, 0);
    Collisions(MOVER, SCENERY, BY_POLYGONS, _i ? SLIDE_LEVEL : SLIDE);
    for (int32_t i = 0; i < 20; i++)
        after_move(mover, 0, -0.5f, 0);
    ASSERT(_i ? EntityX(mover, true) == 0 : EntityX(mover, true) < -3.5f);
    float before = EntityX(mover, true);
    Vec3 uphill = after_move(mover, 1, -0.1f, 0);
    ASSERT_NEAR(uphill.x - before, 0.75f - 0.1f * 0.4330127f, NEAR_ENOUGH);
    ASSERT_NEAR(vec3_dot(uphill, vec3(-0.5f, 0.8660254f, 0)), 1, NEAR_ENOUGH);
}

TEST(a_slide_follows_a_crease_and_ends_in_a_corner) {
    int32_t room = typed(CreateCube(0), SCENERY), mover = mover_at(0, 0, 0);
    ScaleEntity(room, 5, 5, 50, false);
    FlipMesh(room);
    Collisions(MOVER, SCENERY, BY_POLYGONS, SLIDE);
    ASSERT_VEC3_NEAR(after_move(mover, 9, -20, 10), vec3(4, -4, 10), NEAR_ENOUGH);
    ASSERT(CountCollisions(mover) == 2);
    ASSERT_VEC3_NEAR(after_move(mover, 9, -9, 100), vec3(4, -4, 49), NEAR_ENOUGH);
}

TEST(walking_over_the_seams_of_a_floor_is_smooth) {
    for (int32_t i = 0; i < 12; i++)
        typed(placed(CreateCube(0), 2 * (float)i, -1, 0), SCENERY);
    int32_t mover = mover_at(0, 1, 0);
    Collisions(MOVER, SCENERY, BY_POLYGONS, SLIDE);
    for (int32_t i = 1; i <= 200; i++)
        ASSERT_VEC3_NEAR(after_move(mover, 0.1f, -0.2f, 0), vec3(0.1f * (float)i, 1, 0), NEAR_ENOUGH);
}

TEST_EACH(nothing_escapes_from_a_closed_room_with_things_in_it, 3) {
    static const float offsets[] = {0, 300, 5000};
    Vec3 middle = {offsets[_i], offsets[_i], -offsets[_i]};
    int32_t room = typed(placed(CreateSphere(5, 0), middle.x, middle.y, middle.z), SCENERY);
    int32_t spike = typed(placed(CreateCone(5, true, room), 0, -0.6f, 0), SCENERY);
    ScaleEntity(room, 10, 6, 12, false);
    ScaleEntity(spike, 0.3f, 0.4f, 0.3f, false);
    FlipMesh(room);
    int32_t mover = mover_at(middle.x, middle.y + 2, middle.z);
    EntityRadius(mover, 0.7f, 1.1f);
    EntityPickMode(room, BY_POLYGONS, true);
    EntityPickMode(spike, BY_POLYGONS, true);
    Collisions(MOVER, SCENERY, BY_POLYGONS, SLIDE);
    TestRandom random = {7};
    int32_t hits = 0;
    for (int32_t i = 0; i < 3000; i++) {
        Vec3 step = test_random_vec3(&random, i % 7 ? 1.0f : 30.0f),
             at = after_move(mover, step.x, step.y - 0.5f, step.z);
        hits += CountCollisions(mover);
        ASSERT(LinePick(at.x, at.y, at.z, step.x, 40, step.z, 0) && PickedTime() * 51 > 0.6f);
    }
    ASSERT(hits > 2000);
}

TEST(a_sweep_starts_from_the_last_update_or_reset) {
    slope(0);
    int32_t mover = mover_at(0, 5, 0);
    Collisions(MOVER, SCENERY, BY_POLYGONS, STOP);
    placed(mover, 0, -5, 0);
    ASSERT_NEAR(after_move(mover, 0, 0, 0).y, 1, NEAR_ENOUGH);
    UpdateWorld(1);
    ASSERT(CountCollisions(mover) == 0);
    for (int32_t way = 0; way < 3; way++) {
        ResetEntity(placed(mover, 0, 5, 0));
        placed(mover, 0, -5, 0);
        if (way == 0)
            ResetEntity(mover);
        else if (way == 1)
            EntityType(mover, MOVER, false);
        else
            ShowEntity(mover);
        ASSERT(after_move(mover, 0, 0, 0).y == -5);
    }
}

TEST(what_starts_deep_inside_passes_through_but_a_rising_floor_carries) {
    int32_t ground = slope(0), sunk = mover_at(0, 0.5f, 0), rider = mover_at(5, 1, 0);
    Collisions(MOVER, SCENERY, BY_POLYGONS, SLIDE);
    ASSERT(after_move(sunk, 0, -2, 0).y == -1.5f);
    for (int32_t i = 0; i < 100; i++) {
        TranslateEntity(ground, 0, 0.05f, 0, false);
        after_move(rider, 0, -0.1f, 0);
    }
    ASSERT_NEAR(EntityY(rider, true), 6, NEAR_ENOUGH);
}

TEST(hiding_takes_a_whole_family_out_and_alpha_does_not) {
    int32_t parent = CreatePivot(0), wall = placed(CreateCube(parent), 0, 0, 5), mover = mover_at(0, 0, 0);
    EntityType(parent, SCENERY, true);
    EntityAlpha(wall, 0);
    Collisions(MOVER, SCENERY, BY_POLYGONS, STOP);
    ASSERT_NEAR(after_move(mover, 0, 0, 9).z, 3, NEAR_ENOUGH);
    HideEntity(parent);
    ASSERT_NEAR(after_move(mover, 0, 0, 9).z, 12, NEAR_ENOUGH);
}

TEST(both_record_a_hit_but_a_target_that_is_updated_later_loses_it) {
    int32_t earlier = typed(placed(CreatePivot(0), 0, 0, 5), SCENERY), mover = mover_at(0, 0, 0);
    int32_t later = typed(placed(CreatePivot(0), 0, 0, -5), SCENERY);
    Collisions(MOVER, SCENERY, BY_SPHERE, STOP);
    after_move(mover, 0, 0, 9);
    ASSERT(EntityCollided(earlier, MOVER) == mover && CollisionZ(earlier, 1) == CollisionZ(mover, 1));
    after_move(mover, 0, 0, -20);
    ASSERT(EntityCollided(mover, SCENERY) == later && CountCollisions(later) == 0 && CountCollisions(earlier) == 0);
}

TEST_EACH(ten_hits_cancel_a_move, 2) {
    // Each plane bends the path a little more than the last.
    for (int32_t i = 1; i <= 9 + _i; i++)
        placed(slope((float)i), 10 * (float)i, 0.087f * (float)(i * i - i), 0);
    int32_t mover = mover_at(0, 1, 0);
    Collisions(MOVER, SCENERY, BY_POLYGONS, SLIDE);
    Vec3 end = after_move(mover, 200, 0, 0);
    ASSERT(CountCollisions(mover) == 9);
    ASSERT(_i ? vec3_equal(end, vec3(0, 1, 0)) : end.x > 190);
}

TEST_EACH(a_crowd_that_presses_together_never_overlaps, 2) {
    int32_t count = _i ? 100 : 12, crowd[100];
    for (int32_t i = 0; i < count; i++) {
        int32_t row = i / 10;
        crowd[i] = mover_at(3 * (float)(i % 10) - 13, 0, 3 * (float)row - 4);
    }
    Collisions(MOVER, MOVER, BY_SPHERE, SLIDE);
    int32_t hits = 0;
    for (int32_t step = 0; step < 40; step++) {
        for (int32_t i = 0; i < count; i++)
            TranslateEntity(crowd[i], -0.1f * EntityX(crowd[i], true), 0, -0.1f * EntityZ(crowd[i], true), true);
        UpdateWorld(1);
        hits += CountCollisions(crowd[0]);
    }
    for (int32_t i = 0; i < count; i++)
        for (int32_t k = 0; k < i; k++)
            ASSERT(EntityDistance(crowd[i], crowd[k]) > 1.999f);
    ASSERT(hits > 5);
}
