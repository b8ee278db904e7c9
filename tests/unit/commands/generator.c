// The generator, given faulty declarations, and the reference that it writes from the real ones.
#include <string.h>

#include "core/base/memory.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

TEST(the_committed_reference_is_what_the_declarations_say) {
    const char *folder = scratch_path("reference");
    ProgramRun run = run_shell(
        "$BUILD/generate reference '%s' $(cat $BUILD/declaring.txt) && diff -r '%s' docs/reference", folder, folder);
    ASSERT_THAT(run.status == 0, "docs/reference is stale; run `make docs`\n%.500s%.500s", run.err, run.out);
}

TEST(a_faulty_declaration_stops_the_build_at_its_line) {
    static const struct {
        const char *declaration, *message;
    } faults[] = {
        {"PhysicsA(x", "2: error: expected \",\""},
        {"PhysicsA(,)", "2: error: expected a parameter"},
        {"PhysicsA() float", "2: error: unexpected \"float\""},
        {"PhysicsA() -> float {miles}", "2: error: there is no unit \"miles\""},
        {"PhysicsA() -> thing\nHelp.", "2: error: there is no kind \"thing\""},
        {"PhysicsA()", "2: error: PhysicsA needs a topic above it and a line of help"},
        {"Plain()\nHelp.", "2: error: every name in physics.h has \"Physics\""},
        {"PhysicsA(x)\nHelp.", "2: error: PhysicsA needs a line of help for x"},
        {"PhysicsA(x=1, y)\nHelp.\nx, y: Help.", "2: error: y follows a default"},
        {"PhysicsA(x=NONE)\nHelp.\nx: Help.", "2: error: there is no constant NONE"},
        {"PhysicsA(x)\nHelp.\nx: [2..1] Help.", "4: error: [2..1] is not a range"},
        {"PhysicsA(x)\nHelp.\nx: [2] Help.", "4: error: a range is"},
        {"PhysicsA(x)\nHelp.\nx: flat(z) Help.", "4: error: flat() takes names"},
        {"PhysicsA()\n@loud", "3: error: there is no tag @loud"},
        {"PhysicsA()\n@log 0", "3: error: @log takes a positive number"},
        {"PhysicsA(x)\n@readers", "2: error: @readers needs a handle and at least one value"},
        {"PhysicsA(x, y, z)\n@readers B", "2: error: @readers needs a name"},
        {"PhysicsA{X,Y}()\n@log 1", "2: error: variants cannot share a log number"},
        {"PhysicsA()\nHelp. */\n/*: physicsa()\nHelp.", "4: error: physicsa is also declared at"},
        {"PhysicsA()\nHelp.\n@log 1 */\n/*: PhysicsB()\nHelp.\n@log 1", "5: error: log number 1 is PhysicsA's"},
        {"kind thing Ref", "2: error: kind thing needs @noun and @from"},
        {"kind part of whole\n@noun a part\n@from A", "2: error: kind part needs a C type"},
        {"const A = 1", "2: error: A needs a line of help"},
        {"const A = 1 One. */\n/*: const A = 2 Two.", "3: error: A is declared twice"},
    };
    ASSERT(run_shell("mkdir -p '%s'", scratch_path("commands/physics")).status == 0);
    for (int32_t i = 0; i < COUNT_OF(faults); i++) {
        const char *text = test_format("/*: topic Faults */\n/*: %s */\n", faults[i].declaration);
        scratch_write("commands/physics/a.c", text, strlen(text));
        ProgramRun run = run_shell("cd '%s' && $BUILD/generate code out commands/physics/a.c", scratch_path(""));
        ASSERT_THAT(run.status == 1, "%s was accepted", text);
        ASSERT_CONTAINS(run.err, test_format("commands/physics/a.c:%s", faults[i].message));
    }
}
