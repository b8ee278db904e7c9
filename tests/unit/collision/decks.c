// Decks of flush boxes that are dynamic, whose joins must be felt no more than those of scenery.
#include "tests/unit/laws/trial.h"

typedef enum { SCENERY, ONE_BODY, WELDED, DECK_COUNT } Deck;

#define THICKNESS 0.2f

// From x = 0 to 8, on the ground.
static void lay_deck(Trial *trial, Deck deck) {
    Vec3 size = {1, THICKNESS, 3};
    int body = deck == ONE_BODY ? body_at(trial->world, PHYSICS_DYNAMIC, vec3(4, THICKNESS / 2, 0)) : 0;
    for (int i = 0; i < 8; i++) {
        if (deck == ONE_BODY) {
            int shape = trial->is_planar ? PhysicsBodyRect(body, size.x, size.y, 100)
                                         : PhysicsBodyBox(body, size.x, size.y, size.z, 30);
            PhysicsShapeOffset(shape, (float)i - 3.5f, 0, 0, 0, 0, 0);
            continue;
        }
        int before = body;
        Specimen plank = box_specimen(size, 20);
        plank.friction = 0.6f;
        body = trial_add(trial, plank, deck == WELDED ? PHYSICS_DYNAMIC : PHYSICS_STATIC,
                         vec3((float)i + 0.5f, THICKNESS / 2, 0), QUAT_IDENTITY);
        if (before && deck == WELDED)
            trial_join(trial, PHYSICS_WELD_JOINT, before, body, vec3((float)i, THICKNESS / 2, 0));
    }
}

// The body is made before the deck or after it, which puts it at either end of their contacts.
static int add_with_deck(Trial *trial, int seed, Specimen specimen, float height, Quat rotation) {
    Deck deck = (Deck)(seed / 4 % DECK_COUNT);
    trial_add_floor(trial, 0.6f);
    if (seed & 2)
        lay_deck(trial, deck);
    int body = trial_add(trial, specimen, PHYSICS_DYNAMIC,
                         vec3(trial_between(trial, 1, 2), THICKNESS + specimen.size.y / 2 + height, 0), rotation);
    if (!(seed & 2))
        lay_deck(trial, deck);
    return body;
}

// Without friction nothing can push it along the deck, whether it glides, lands or bounces.
TEST_SEEDS(nothing_that_crosses_a_deck_is_turned_by_its_joins, 360) {
    Trial trial = trial_open(seed, 10);
    Specimen specimen = trial_specimen(&trial, trial_magnitude(&trial, 0.15f, 0.8f), trial_magnitude(&trial, 0.5f, 50));
    int manner = seed / 12 % 3;
    specimen.friction = 0;
    specimen.restitution = manner == 2 ? 0.6f : 0;
    int body = add_with_deck(&trial, seed, specimen, manner ? 0.3f : 0, QUAT_IDENTITY);
    float speed = trial_between(&trial, 0.5f, 5);
    trial_set_motion(&trial, body, vec3(speed, manner ? -trial_between(&trial, 1, 8) : 0, 0), VEC3_ZERO);
    run_for(trial.world, 0.8f);
    ASSERT_LAW(PhysicsBodyVelocityX(body), speed, 0.005);
}

TEST_SEEDS(a_ball_rolls_over_a_deck_without_hopping, 120) {
    Trial trial = trial_open(seed, 10);
    float size = trial_magnitude(&trial, 0.1f, 0.8f), speed = trial_between(&trial, 1, 10), rise = 0;
    Specimen ball = {OUTLINE_BALL, {size, size, size}, trial_magnitude(&trial, 0.5f, 50), 0.6f, 0};
    int body = add_with_deck(&trial, seed, ball, 0, QUAT_IDENTITY);
    run_for(trial.world, 0.3f);
    trial_set_motion(&trial, body, vec3(speed, 0, 0), vec3(0, 0, -2 * speed / size));
    for (int step = 0; step < (int)(180 / speed); step++) {
        run_for(trial.world, STEP);
        rise = max_float(rise, PhysicsBodyVelocityY(body));
    }
    ASSERT_LAW(rise, 0, 0.005);
}

// The far half is a step higher, which is a real edge.
TEST_SEEDS(a_step_in_a_dynamic_deck_stops_a_box, 16) {
    Trial trial = trial_open(2 * seed, 10);
    trial_add_floor(&trial, 0.6f);
    int deck = body_at(trial.world, PHYSICS_DYNAMIC, VEC3_ZERO);
    float step = trial_magnitude(&trial, 0.008f, 0.1f);
    PhysicsShapeOffset(PhysicsBodyBox(deck, 4, THICKNESS, 3, 1000), -2, THICKNESS / 2, 0, 0, 0, 0);
    PhysicsShapeOffset(PhysicsBodyBox(deck, 4, THICKNESS + step, 3, 1000), 2, (THICKNESS + step) / 2, 0, 0, 0, 0);
    Specimen crate = box_specimen(vec3(1, 0.2f, 1), 10);
    crate.friction = 0;
    int body = trial_add(&trial, crate, PHYSICS_DYNAMIC, vec3(-1, THICKNESS + 0.1f, 0), QUAT_IDENTITY);
    PhysicsBodyVelocity(body, trial_between(&trial, 0.6f, 1.5f), 0, 0);
    run_for(trial.world, 1);
    ASSERT_LAW(PhysicsBodyX(body), -0.5, 0.02);
}
