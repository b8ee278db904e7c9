// `tumble lsp`, with Neovim as its client.
#include <cjson/cJSON.h>
#include <string.h>

#include "commands/tools/lsp/protocol.h"
#include "core/base/memory.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static const char *save(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}

TEST(a_real_client_gets_errors_completion_signatures_help_and_definitions) {
    save("main.bb", "Include \"my lib.bb\"\r\n\r\np.Ship=New Ship\r\np\\fuel=Twice(1,2)\r\n"
                    "Function Later(p)\r\nReturn p\r\nEnd Function\r\nGoto done\r\n.done\r\n");
    save("my lib.bb", "Function Twice(n#, more=0) ; caf\xC3\xA9\nReturn Later(n)\nEnd Function\n"
                      "Type Ship\nField fuel\nEnd Type\n");
    ProgramRun run = run_shell("script=$PWD/tests/unit/tools/lsp.lua; export TUMBLE; cd '%s' && "
                               "HOME=$PWD nvim --headless --clean -n -c \"luafile $script\"",
                               scratch_path(""));
    ck_assert_str_eq(run.out, "checked\n"
                              "defined my lib.bb 3 5\ndefined my lib.bb 3 5\ndefined my lib.bb 4 6\n"
                              "defined my lib.bb 0 9\ndefined main.bb 4 15\ndefined main.bb 8 0\n"
                              "hover Function Twice(n#, more=0) ; caf\xC3\xA9\n"
                              "hover angle (radians): Clockwise on the screen.\n"
                              "problem 1 1 15 there is no command or Function called PhysicsBodyBounce; did you mean "
                              "PhysicsBodyRestitution?\nchecked\n"
                              "signature PhysicsBodySphere(body, diameter#, density#=20) at diameter#\n"
                              "signature Twice(n#, more=0) at more=0\n"
                              "offers Twice 1\noffers Later 1\noffers PhysicsBodyBox 1\noffers PHYSICS_STATIC 1\n"
                              "offers While 1\noffers fuel 0\noffers fuel 1\noffers Twice 0\n"
                              "checked\n"
                              "problem 1 3 7 Twice takes 1 argument, not 2: Twice(n#)\nchecked\n");
}

TEST(bad_messages_are_answered_and_the_server_goes_on) {
    static const char *const messages[] = {
        "{oops",
        "[]",
        "{\"id\":1,\"method\":\"nothing\"}",
        "{\"method\":\"textDocument/didChange\",\"params\":{\"contentChanges\":3}}",
        "{\"method\":\"textDocument/"
        "didOpen\",\"params\":{\"textDocument\":{\"uri\":\"untitled:1\",\"text\":\"Wend\"}}}",
        "{\"id\":2,\"method\":\"textDocument/hover\",\"params\":{\"textDocument\":{\"uri\":\"untitled:1\"},"
        "\"position\":{\"line\":1e99,\"character\":-4}}}",
        "{\"id\":3,\"method\":\"shutdown\"}",
        "{\"method\":\"exit\"}"};
    const char *input = "";
    for (size_t i = 0; i < sizeof messages / sizeof *messages; i++)
        input = test_format("%sContent-Length: %zu\r\n\r\n%s", input, strlen(messages[i]), messages[i]);
    ProgramRun run = run_shell("$TUMBLE lsp < '%s'", save("input", input));
    ASSERT(run.status == 0);
    ASSERT_CONTAINS(run.out, "-32700");
    ASSERT_CONTAINS(run.out, "\"id\":1,\"error\":{\"code\":-32601");
    ASSERT_CONTAINS(run.out, "Wend without While");
    ASSERT_CONTAINS(run.out, "\"id\":2,\"result\":null");
    ASSERT(run_shell("echo hello | $TUMBLE lsp").status == 1);
}

TEST(the_grammar_picks_out_each_kind_of_word) {
    const char *line = save("line", "if x2=$FF then physicsbodybox PHYSICS_STATIC, \"a\" ; note\n"), *found = "";
    cJSON *grammar = cJSON_Parse(run_shell("$TUMBLE lsp --grammar").out);
    for (const cJSON *rule = cJSON_GetObjectItem(grammar, "patterns")->child; rule; rule = rule->next) {
        const char *pattern = save("pattern", cJSON_GetObjectItem(rule, "match")->valuestring);
        found = test_format("%s%s", found, run_shell("grep -oPf '%s' '%s'", pattern, line).out);
    }
    cJSON_Delete(grammar);
    ck_assert_str_eq(found, "; note\n\"a\"\n$FF\nif\nthen\nphysicsbodybox\nPHYSICS_STATIC\n");
}

TEST_EACH(a_uri_and_its_path_lead_to_each_other, 2) {
    static const char *const pairs[][2] = {{"file:///home/my%20games/a.bb", "/home/my games/a.bb"},
                                           {"file:///c%3A/my%20games/a.bb", "c:/my games/a.bb"}};
    char *path = protocol_path_of(pairs[_i][0]), *uri = protocol_uri_of(pairs[_i][1]);
    ck_assert_str_eq(path, pairs[_i][1]);
    ck_assert_str_eq(uri, pairs[_i][0]);
    memory_free(path);
    memory_free(uri);
}
