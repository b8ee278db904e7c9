// The 3D examples, played by key scripts. What happened is read from the log of the run.
#include <stdlib.h>

#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"

typedef struct {
    int replay, world;
    const char *said;
} Played;

static Played play(const char *example, int frames, const char *keys) {
    const char *log = scratch_path("run.tumble");
    ProgramRun check = run_shell("$TUMBLE check examples/%s.bb", example);
    ASSERT_THAT(check.status == 0 && !*check.err, "%s", check.err);
    ProgramRun run = run_shell("$TUMBLE run examples/%s.bb --headless --frames %d --keys %s --record %s", example,
                               frames, keys, log);
    ASSERT_THAT(run.status == 0, "%s", run.err);
    PhysicsErrorMode(0);
    int replay = OpenPhysicsReplay(log);
    return (Played){replay, PhysicsReplayWorld(replay, 1), run.err};
}

static int body_at_frame(Played played, const char *name, int frame) {
    SeekPhysicsReplay(played.replay, frame);
    ASSERT(PhysicsReplayDivergence(played.replay) == 0);
    return FindPhysicsBody(played.world, name);
}

TEST(the_car_jumps_the_ramp_and_goes_through_the_wall) {
    Played played = play("car", 360, "200:30-360");
    float highest = 0;
    for (int frame = 150; frame < 280; frame += 10)
        highest = max_float(highest, PhysicsBodyY(body_at_frame(played, "buggy", frame)));
    ASSERT(highest > 2);
    int car = body_at_frame(played, "buggy", 360);
    ASSERT(PhysicsBodyZ(car) > 50 && fabsf(PhysicsBodyRoll(car)) < 45 && CountAwakePhysicsBodies(played.world) > 20);
}

TEST(the_car_turns_left_and_brakes) {
    int car = body_at_frame(play("car", 300, "200:30-150,203:90-150,57:150-300"), "buggy", 300);
    ASSERT(PhysicsBodyX(car) < -2 && PhysicsBodyYaw(car) > 20 && PhysicsBodySpeed(car) < 0.1f);
}

TEST(the_rally_car_crosses_hills_and_bursts_a_balloon) {
    Played played = play("rally", 300, "200:30-300");
    ASSERT_CONTAINS(played.said, "Balloons: 1");
    int car = body_at_frame(played, "buggy", 300);
    ASSERT(PhysicsBodyZ(car) > 30 && PhysicsBodyY(car) > 0);
}

TEST(a_good_ball_fells_most_pins_and_a_wide_one_fewer) {
    int good = (int)strtol(strchr(play("bowling", 340, "57:30").said, ':') + 1, NULL, 10);
    int wide = (int)strtol(strchr(play("bowling", 420, "205:1-100,57:110").said, ':') + 1, NULL, 10);
    ASSERT_THAT(good >= 7 && wide >= 1 && wide < good, "%d and %d pins", good, wide);
}

TEST(a_snooker_break_scatters_the_reds_and_they_stop_on_the_table) {
    Played played = play("snooker", 900, "57:10-80");
    SeekPhysicsReplay(played.replay, PhysicsReplayLength(played.replay));
    int scattered = 0;
    for (int i = 1; i <= CountPhysicsBodies(played.world); i++) {
        int ball = GetPhysicsBody(played.world, i);
        if (GetPhysicsBodyType(ball) != PHYSICS_DYNAMIC)
            continue;
        ASSERT(fabsf(PhysicsBodyX(ball)) < 1.6f && fabsf(PhysicsBodyZ(ball)) < 0.8f && PhysicsBodySpeed(ball) < 0.02f);
        scattered += vec3_distance(position_of(ball), vec3(0.8f, 0.04f, 0)) > 0.3f;
    }
    ASSERT_THAT(scattered >= 8, "%d balls left the pack", scattered);
}

TEST(the_walker_climbs_the_stairs) {
    int walker = body_at_frame(play("walker", 160, "17:10-140"), "player", 160);
    ASSERT_NEAR(PhysicsBodyMinY(walker), 2, 0.02);
    ASSERT(PhysicsCharacterOnGround(walker));
}

TEST(the_boat_floats_upright_and_steers) {
    int boat = body_at_frame(play("boat", 400, "200:30-400,203:200-260"), "boat", 400);
    ASSERT(PhysicsBodyZ(boat) > 10 && PhysicsBodyYaw(boat) > 10);
    ASSERT(PhysicsBodyMinY(boat) < 0 && PhysicsBodyMaxY(boat) > 0 && fabsf(PhysicsBodyRoll(boat)) < 15);
}

TEST(the_hero_rides_the_swing_is_knocked_down_and_walks_on) {
    Played played = play("hero", 900, "2:1");
    int hero = body_at_frame(played, "hero", 220);
    ASSERT(GetPhysicsBodyType(PhysicsCharacterGround(hero)) == PHYSICS_DYNAMIC && PhysicsBodySpeed(hero) > 1);
    ASSERT(PhysicsBodyY(body_at_frame(played, "head", 600)) < 0.4f);
    int head = body_at_frame(played, "head", 900);
    ASSERT(PhysicsBodyY(head) > 1.4f && PhysicsBodyX(head) > 10);
}

TEST(the_heros_model_is_what_its_program_makes) {
    const char *path = scratch_path("hero.b3d");
    ProgramRun run = run_shell(
        "$TUMBLE run examples/parts/make-hero.bb --headless -- %s && cmp %s examples/parts/hero.b3d", path, path);
    ASSERT_THAT(run.status == 0, "%s%s", run.out, run.err);
}

TEST(a_copy_of_the_hero_has_his_model) {
    const char *folder = scratch_path("mine");
    ProgramRun run =
        run_shell("$TUMBLE examples hero --copy %s && $TUMBLE run %s/hero.bb --headless --frames 2", folder, folder);
    ASSERT_THAT(run.status == 0 && !*run.err, "%s", run.err);
}

TEST(the_flag_flies_and_the_hammock_catches_a_ball) {
    Played played = play("flag-and-jelly", 150, "57:10");
    SeekPhysicsReplay(played.replay, 150);
    int flag = GetPhysicsSoft(played.world, 1), ball = GetPhysicsBody(played.world, CountPhysicsBodies(played.world));
    ASSERT(PhysicsReplayDivergence(played.replay) == 0 && PhysicsParticleX(flag, CountPhysicsParticles(flag)) > -2.2f);
    ASSERT_NEAR(PhysicsBodyY(ball), 1.4, 0.5);
}

TEST(the_wrecking_ball_breaches_a_wall_that_stood_until_then) {
    Played played = play("demolition", 240, "205:30-110");
    body_at_frame(played, "ball", 2);
    int welds = CountPhysicsJoints(played.world);
    body_at_frame(played, "ball", 50);
    ASSERT(CountPhysicsJoints(played.world) == welds);
    ASSERT(PhysicsBodyY(body_at_frame(played, "ball", 240)) > 1.5f && CountPhysicsJoints(played.world) < welds - 10);
}
