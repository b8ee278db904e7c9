#include <ctype.h>
#include <string.h>

#include "commands/table.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

#define SCENE "tests/unit/planar/units.bb"

TEST(a_scene_is_the_same_in_metres_at_25_and_at_100_pixels_a_metre) {
    ProgramRun small = run_shell("$TUMBLE run " SCENE " --headless -- 25 2>&1");
    ProgramRun large = run_shell("$TUMBLE run " SCENE " --headless -- 100 2>&1");
    ASSERT_THAT(!small.status && !large.status, "%s",
                small.out + (strlen(small.out) > 300 ? strlen(small.out) - 300 : 0));
    ASSERT_CONTAINS(small.out, "Picture ");
    size_t same = 0;
    while (small.out[same] && small.out[same] == large.out[same])
        same++;
    ASSERT_THAT(small.out[same] == large.out[same], "at byte %zu: %.60s against %.60s", same, small.out + same,
                large.out + same);
}

static bool is_only_3d(HandleKind kind) {
    return kind == KIND_RAGDOLL || kind == KIND_VEHICLE || kind == KIND_WHEEL;
}

static bool takes_or_gives_a_measure_in_2d(const CommandInfo *command) {
    bool has_float = command->result_type == VALUE_FLOAT, is_in_world = false;
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        has_float |= parameter->type == VALUE_FLOAT;
        is_in_world |= parameter->kinds[0] && parameter->kinds[0]->is_in_world && !is_only_3d(parameter->kinds[0]->id);
    }
    return has_float && is_in_world && command->worlds != WORLDS_3D_ONLY && !command->setter;
}

static bool names(const char *source, const char *name) {
    for (const char *at = source; (at = strstr(at, name)); at++)
        if (!isalnum((unsigned char)at[-1]) && !isalnum((unsigned char)at[strlen(name)]))
            return true;
    return false;
}

TEST(that_scene_uses_every_command_with_a_measure) {
    const char *source = read_whole_file(SCENE, NULL), *missing = "";
    int32_t count = 0;
    for (int32_t i = 0; i < all_command_count; i++) {
        if (!takes_or_gives_a_measure_in_2d(all_commands[i]))
            continue;
        count++;
        if (!names(source, all_commands[i]->name))
            missing = test_format("%s %s", missing, all_commands[i]->name);
    }
    ASSERT_THAT(count > 150 && !*missing, "of %d, " SCENE " lacks%s", count, missing);
}

// A parameter's name says whether it leaves the plane.
TEST(no_command_takes_a_point_or_a_turn_off_the_plane) {
    static const char *const names_off_plane[] = {"z", "dz", "pz", "az", "bz", "gaz", "gbz", "vz", "pitch", "yaw"};
    for (int32_t i = 0; i < all_command_count; i++) {
        const CommandInfo *command = all_commands[i];
        // A top-down character's second speed is along Y, so its handler refuses that for any other.
        if (!takes_or_gives_a_measure_in_2d(command) || strcmp(command->name, "MovePhysicsCharacter") == 0)
            continue;
        for (int32_t k = 0; k < command->parameter_count; k++) {
            const ParameterInfo *parameter = &command->parameters[k];
            bool is_about_z = k >= 2 && parameter[-1].is_zero_in_2d && parameter[-2].is_zero_in_2d;
            for (size_t n = 0; n < sizeof names_off_plane / sizeof *names_off_plane; n++)
                ASSERT_THAT(strcmp(parameter->name, names_off_plane[n]) != 0 || parameter->is_zero_in_2d || is_about_z,
                            "%s takes %s", command->name, parameter->name);
        }
    }
}
