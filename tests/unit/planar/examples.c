// Each example is played by a script of keys that ends with Esc, and then a check that is added to its end runs.
#include <string.h>

#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static void play(const char *name, const char *keys, const char *condition, const char *evidence) {
    const char *source = read_whole_file(test_format("examples/%s.bb", name), NULL);
    run_shell("cp -r examples/%s '%s'", name, scratch_path(""));
    ProgramRun run =
        run_basic(test_format("%s\nIf %s Then Print \"Passed\" Else Print %s\n", source, condition, evidence),
                  test_format("--keys %s", keys));
    ASSERT_THAT(!run.status && !strcmp(run.out, "Passed\n"), "%s%s", run.out, run.err);
}

TEST(the_first_program_is_short_and_its_boxes_land) {
    int lines = 0;
    for (const char *at = read_whole_file("examples/first-2d.bb", NULL); *at; at++)
        lines += *at == '\n';
    ASSERT(lines < 15);
    play("first-2d", "1:150", "Abs(PhysicsBodyMaxY(GetPhysicsBody(world,2))-545)<1",
         "PhysicsBodyMaxY(GetPhysicsBody(world,2))");
}

TEST(the_catapult_bursts_a_target_and_the_castle_stands_until_then) {
    play("catapult", "1:100", "score=0 And PhysicsBodyY(GetPhysicsBody(world,CountPhysicsBodies(world)-1))<262",
         "score");
    play("catapult", "57:1-45,1:220", "throws=1 And score>0", "score");
}

TEST(the_car_climbs_hills_and_collects_coins) {
    play("hill-climb", "205:1-300,1:300", "PhysicsBodyX(car)>1500 And coins>=4 And Abs(PhysicsBodyRoll(car))<45",
         "PhysicsBodyX(car)+\" \"+coins");
}

TEST(the_hero_collects_coins_and_jumps_up_through_a_ledge) {
    play("platformer", "205:5-78,57:85,1:160",
         "coins=3 And PhysicsCharacterOnGround(hero) And Abs(PhysicsBodyY(hero)-272)<1",
         "PhysicsBodyY(hero)+\" \"+coins");
}

TEST(the_pinball_is_launched_and_scores_and_a_flipper_rises) {
    play("pinball", "57:10,203:200-220,1:215",
         "score>=100 And PhysicsHingeJointAngle(left_flipper)<-.45 And PhysicsHingeJointAngle(right_flipper)<-.45",
         "score");
}

TEST(the_machine_keeps_its_ratios) {
    play("machine", "1:120",
         "Abs(PhysicsSliderJointPosition(slide)-PhysicsHingeJointAngle(motor)*49*10/14)<1 And travel>90 And "
         "Abs(400-PhysicsBodyY(tray)-travel/2)<1",
         "travel");
}

TEST(the_slingshots_levels_stand_until_they_are_hit_and_follow_each_other) {
    play("slingshot", "1:100", "level=1 And pigs=1", "pigs");
    play("slingshot", "57:5,57:60,1:330", "level=2 And pigs=2 And shots=0", "level+\" \"+pigs");
    play("slingshot", "57:5,19:80,1:85", "level=1 And pigs=1 And shots=0", "level+\" \"+pigs");
}

TEST(the_hero_of_the_tiled_map_breaks_a_brick_and_crosses_a_hill_to_the_spikes) {
    play("tiled", "205:1-49,57:60,1:90", "coins=2 And GetTile(map,\"ground\",7,9)=0", "coins+\" \"+PhysicsBodyX(hero)");
    play("tiled", "205:1-330,1:330", "coins=5 And falls=1", "coins+\" \"+falls+\" \"+PhysicsBodyX(hero)");
}

TEST(the_sweet_hangs_until_its_ropes_are_cut) {
    play("cut-the-rope", "1:120", "PhysicsBodyY(sweet)<380 And won=0", "PhysicsBodyY(sweet)");
    play("cut-the-rope", "2:30,4:31,3:70,1:200", "won", "PhysicsBodyX(sweet)+\" \"+PhysicsBodyY(sweet)");
}

TEST(a_shell_leaves_a_crater) {
    play("artillery", "57:5,1:150",
         "craters=1 And PhysicsPointOverlap(world,412,400)=0 And PhysicsPointOverlap(world,412,440)", "craters");
}
