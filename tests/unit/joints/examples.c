// The examples that show joints, played headless. Scancode 1 is Esc, 57 is Space and 205 is Right.
#include <string.h>

#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static const char *play(const char *example, const char *keys) {
    ProgramRun run = run_shell("$TUMBLE run examples/%s.bb --headless --keys %s", example, keys);
    ASSERT_THAT(run.status == 0 && !*run.err, "status %d: %s", run.status, run.err);
    return run.out;
}

TEST(ragdolls_tumble_down_the_stairs_and_fall_asleep) {
    ASSERT_CONTAINS(play("ragdolls", "57:200,1:800"), "4 of 4 fell, and 0 parts are still moving");
}

TEST(the_bridge_carries_the_boulder_across) {
    const char *out = play("rope_bridge", "205:10-420,1:420");
    ASSERT_CONTAINS(out, "The boulder is across");
    ASSERT(!strstr(out, "snapped"));
}

TEST(the_bridge_holds_one_crate_and_snaps_under_many) {
    ASSERT(!strstr(play("rope_bridge", "57:10,57:70,1:200"), "snapped"));
    ASSERT_CONTAINS(play("rope_bridge", "57:10,57:50,57:90,57:130,57:170,57:210,57:250,57:290,1:400"),
                    "The bridge snapped");
}
