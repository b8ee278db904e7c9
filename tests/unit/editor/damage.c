// Scenes that are damaged, and commands that the editor might have overlooked.
#include "core/base/memory.h"
#include "tests/unit/editor/scenes.h"

TEST(a_scene_that_is_cut_anywhere_opens_as_far_as_it_is_whole_and_names_the_line) {
    static const char text[] = WORLD_2D "a = CreatePhysicsBody2D(world, 1.5, -2)\nPhysicsBodyName a, \"x\" + Chr(34)\n"
                                        "PhysicsBodyRect a, 60, $10\nj = CreatePhysicsHingeJoint2D(0, a, 1, 2)\n";
    int32_t line = 1, objections = 0;
    for (size_t size = 1; size < sizeof text; line += text[size++ - 1] == '\n') {
        open_scene(test_format("%.*s", (int)size, text));
        if (*scene_file.objection)
            ASSERT_CONTAINS(scene_file.objection, test_format("Line %d of scene.bb ", line));
        else
            ck_assert_str_eq(scene_text(), test_format("%.*s%s", (int)size, text, text[size - 1] == '\n' ? "" : "\n"));
        objections += *scene_file.objection != '\0';
        ASSERT(line == 1 || model.build.world);
    }
    ASSERT(objections > 140);
}

// Setters are found by their readers, so one that is declared without any would be missing from the editor.
TEST(every_logged_command_is_part_of_a_scene_or_known_to_be_an_action) {
    static const char *const verbs[] = {"Carve", "Glue", "Shatter", "Cut",  "Shift", "Unpin", "Apply",
                                        "Drop",  "Free", "Jump",    "Move", "Reset", "Step",  "Update"};
    static const char *const actions[] = {"PhysicsBodyMoveTo", "PhysicsBodyTurnTo", "PhysicsCharacterCrouch",
                                          "PhysicsBlast",      "PhysicsExplosion",  NULL};
    for (int32_t i = 0; i < logged_command_count; i++) {
        const CommandInfo *command = logged_commands[i];
        bool is_action = command_is_among(command, actions);
        for (int32_t k = 0; k < COUNT_OF(verbs); k++)
            is_action |= strncmp(command->name, verbs[k], strlen(verbs[k])) == 0;
        ASSERT_THAT(is_action || command_belongs_in_scene(command), "the editor does not know %s", command->name);
    }
}
