// ReadLine, Input and Eof on files as people really have them.
#include "core/base/memory.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

#define BYTES(text) text, sizeof(text) - 1

static const struct {
    const char *bytes;
    size_t size;
    const char *lines;
} files[] = {
    {BYTES("\xEF\xBB\xBF"
           "12\r\ncaf\xC3\xA9\r\n"),
     "[12][caf\xC3\xA9]12"},
    // U+010A and U+0D0A have the bytes of a line's end, and the last two units are one character.
    {BYTES("\xFF\xFE"
           "1\0"
           "2\0\r\0\n\0\r\0\n\0\x0A\x01\x0A\x0D\x3D\xD8\x00\xDE"),
     "[12][][\xC4\x8A\xE0\xB4\x8A\xF0\x9F\x98\x80]12"},
    {BYTES("\xFE\xFF\0"
           "1\0"
           "2\0\n\0\xE9\0\n"),
     "[12][\xC3\xA9]12"},
    // What only starts like a mark, or comes later, is text.
    {BYTES("\xEF\xBB\n\xEF\xBB\xBF"), "[\xEF\xBB][\xEF\xBB\xBF]0"},
    {BYTES("\xFF\n\xFE"), "[\xFF][\xFE]0"},
};

TEST_EACH(a_byte_order_mark_is_not_part_of_the_first_line, COUNT_OF(files)) {
    scratch_write("notes.txt", files[_i].bytes, files[_i].size);
    ProgramRun run = run_basic("f = ReadFile(\"notes.txt\")\n"
                               "While Not Eof(f) : Write \"[\" + ReadLine(f) + \"]\" : Wend\n"
                               "SeekFile f, 0 : n = ReadLine(f) : Write n",
                               "");
    ck_assert_str_eq(run.out, files[_i].lines);
}

TEST(the_mark_is_there_for_readbyte_but_not_for_input) {
    const char *path = scratch_write("notes.txt", files[0].bytes, files[0].size);
    ProgramRun run =
        run_basic("Print ReadByte(ReadFile(\"notes.txt\"))\nn = Input() : Print n", test_format("<'%s'", path));
    ck_assert_str_eq(run.out, "239\n12\n");
}

TEST(a_file_that_grows_can_be_read_on) {
    ProgramRun run = run_basic("w = WriteFile(\"growing\") : r = ReadFile(\"growing\")\n"
                               "For i = 1 To 2\n"
                               "  Write Eof(r) : WriteLine w, \"line\" + i : Eof w\n"
                               "  Print Eof(r) + ReadLine(r)\n"
                               "Next",
                               "");
    ck_assert_str_eq(run.out, "10line1\n10line2\n");
}
