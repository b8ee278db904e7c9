// Programs as editors save them and as web pages hand them over.
#include <string.h>

#include "core/base/memory.h"
#include "tests/unit/basic/in_process.h"

static void assert_same_program(const char *bytes, size_t size) {
    ProgramRun run = run_source_bytes(bytes, size);
    // A string keeps the bytes that its file has.
    ck_assert_str_eq(run.out, strstr(bytes, "caf\xE9") ? "caf\xE9\n" : "caf\xC3\xA9\n");
    assert_reports(run, 1, (Mistake){bytes, 4, "division by zero"});
}

TEST(line_endings_spaces_and_code_pages_change_nothing) {
    static const char *const forms[] = {
        "If 1\nPrint \"caf\xC3\xA9\"\nEnd If\nx = 1 / x\n",
        "If 1\r\nPrint \"caf\xE9\" ; \x80\r\nEnd If\r\nx = 1 / x\r\n\x1A",
        "IF 1\rPRINT \"caf\xC3\xA9\"\rend if\rx = 1 / X",
        "If 1\r\r\nPrint \"caf\xC3\xA9\"\r\r\nEnd If\r\r\nx = 1 / x",
        "\xEF\xBB\xBFIf\t1\n\tPrint\t\"caf\xC3\xA9\"\t\nEnd\tIf\nx = 1 / x",
        "If\xC2\xA0(1)\n\xE2\x80\x8BPrint\xA0\"caf\xC3\xA9\"\nEnd\xC2\xA0If\nx = 1 / x",
    };
    for (int32_t i = 0; i < COUNT_OF(forms); i++)
        assert_same_program(forms[i], strlen(forms[i]));
}

TEST_EACH(utf16_in_either_byte_order, 2) {
    const char *latin = "If 1\r\nPrint \"caf\xE9\"\r\nEnd If\r\nx = 1 / x";
    char bytes[128] = {0};
    bytes[_i] = '\xFF';
    bytes[1 - _i] = '\xFE';
    for (size_t i = 0; latin[i]; i++)
        bytes[2 + 2 * i + (size_t)_i] = latin[i];
    assert_same_program(bytes, 2 + 2 * strlen(latin));
}

TEST(an_empty_file_is_a_program_and_a_binary_one_is_not) {
    ck_assert_int_eq(run_source("").status, 0);
    assert_reports(run_source_bytes("\0\0\0\0", 4), 1, (Mistake){"zeros", 1, "is this a text file?"});
}

TEST(no_break_spaces_in_strings_stay_unless_the_code_has_them_too) {
    ck_assert_str_eq(run_source("Print Asc(\"\xA0\") ;\xA0\"").out, "160\n");
    ck_assert_str_eq(run_source("Print Asc(\"\xA0\")\n\xA0").out, "32\n");
    ck_assert_str_eq(run_source("Print\xC2\xA0\"\xC3\xA0\xC2\xA0!\"").out, "\xC3\xA0 !\n");
}

TEST(line_numbers_are_right_however_far_down) {
    const char *rest = run_source(repeat_between("", "Stop\n", 600, "")).err;
    for (int line = 1; line <= 600; line++) {
        const char *start = test_format("p.bb:%d: ", line);
        ASSERT_THAT(strncmp(rest, start, strlen(start)) == 0, "line %d is called %.20s", line, rest);
        rest = strchr(rest, '\n') + 1;
    }
}
