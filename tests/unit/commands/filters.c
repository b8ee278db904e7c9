#include "tests/unit/support/physics.h"

typedef struct {
    int world, ground, cube;
} Drop;

static Drop prepare_drop(void) {
    int world = world_with_ground();
    return (Drop){world, GetPhysicsBody(world, 1), cube_at(world, vec3(0, 1, 0))};
}

static bool lands(Drop drop) {
    ResetPhysicsBody(drop.cube, 0, 1, 0, 0, 0, 0);
    run_for(drop.world, 0.6f);
    return PhysicsBodyY(drop.cube) > 0.4f;
}

TEST(masks_must_meet_both_ways_unless_groups_decide) {
    static const struct {
        int ground[3], cube[3];
        bool collide;
    } cases[] = {
        {{2, 1, 0}, {3, 2, 0}, true},      {{3, 2, 0}, {5, 3, 0}, false},    {{1, 0, 4}, {1, 0, 4}, true},
        {{1, -1, -4}, {1, -1, -4}, false}, {{1, -1, -4}, {1, -1, -5}, true},
    };
    Drop drop = prepare_drop();
    for (int i = 0; i < 5; i++) {
        PhysicsShapeFilter(first_shape(drop.ground), cases[i].ground[0], cases[i].ground[1], cases[i].ground[2]);
        PhysicsBodyFilter(drop.cube, cases[i].cube[0], cases[i].cube[1], cases[i].cube[2]);
        ASSERT_THAT(lands(drop) == cases[i].collide, "case %d", i);
    }
    ASSERT(GetPhysicsShapeFilter(PhysicsBodySphere(drop.cube, 1, 1), 3) == -5);
}

TEST(the_layer_table_and_ignored_pairs_can_be_switched) {
    Drop drop = prepare_drop();
    PhysicsBodyLayer(drop.cube, 31);
    PhysicsLayerCollision(drop.world, 31, 0, 0);
    ASSERT(!lands(drop) && !GetPhysicsLayerCollision(drop.world, 0, 31) && GetPhysicsBodyLayer(drop.cube) == 31);
    PhysicsLayerCollision(drop.world, 0, 31, 1);
    ASSERT(lands(drop));
    PhysicsBodyIgnore(drop.cube, drop.ground, 1);
    ASSERT(!lands(drop) && GetPhysicsBodyIgnore(drop.ground, drop.cube));
    PhysicsBodyIgnore(drop.ground, drop.cube, 0);
    ASSERT(lands(drop));
}

TEST(layer_names_make_masks) {
    int world = world_without_ground();
    PhysicsLayerName(world, 3, "Enemy");
    PhysicsLayerName(world, 5, "stone wall");
    ASSERT(PhysicsLayerMask(world, "enemy, Stone Wall") == 40 && PhysicsLayerMask(world, "") == 0);
    ck_assert_str_eq(GetPhysicsLayerName(world, 3), "Enemy");
    ASSERT_REFUSED(PhysicsLayerMask(world, "enemy,wal"), "names has \"wal\"");
    ASSERT_REFUSED(PhysicsLayerName(world, 1, "a,b"), "no comma");
}
