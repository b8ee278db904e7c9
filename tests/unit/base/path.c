#include <string.h>
#include <sys/stat.h>

#include "core/base/encoding.h"
#include "core/base/memory.h"
#include "core/os/path.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static void assert_finds(const char *written, const char *expected) {
    char *found = path_find_beside(scratch_path("game.bb"), written, strlen(written));
    ck_assert_str_eq(found, scratch_path(expected));
    memory_free(found);
}

TEST(files_are_found_in_any_case_with_either_slash) {
    mkdir(scratch_path("My Art"), 0700);
    scratch_write("My Art/Ship.PNG", "", 0);
    scratch_write("My Art/ship.png", "", 0);
    scratch_write("caf\xC3\xA9.txt", "", 0);
    assert_finds("my art\\SHIP.png", "My Art/Ship.PNG");
    assert_finds("MY ART/ship.png ", "My Art/ship.png");
    assert_finds("my art\\New.txt", "My Art/New.txt");
    assert_finds("CAF\xC9.TXT", "caf\xC3\xA9.txt");
}

TEST(a_name_with_a_nul_opens_nothing) {
    char *found = path_find("Makefile\0x", 10);
    ck_assert_int_eq(path_kind(found), PATH_ABSENT);
    memory_free(found);
}

static void assert_text_file(const char *bytes, size_t length, const char *expected) {
    char *text = encoding_read_text_file(bytes, length, &length);
    ck_assert_str_eq(text, expected);
    ck_assert_uint_eq(length, strlen(expected));
    memory_free(text);
}

TEST(text_files_lose_their_mark_and_utf16) {
    assert_text_file("\xEF\xBB\xBFhi\xE9", 6, "hi\xE9");
    assert_text_file("\xFF\xFEh\0\xE9\0\x3D\xD8\x00\xDE", 10, "h\xC3\xA9\xF0\x9F\x98\x80");
    assert_text_file("\xFE\xFF\0h\xD8\x3D", 6, "h\xEF\xBF\xBD");
    assert_text_file("h\0i\0", 4, "hi");
    assert_text_file("", 0, "");
}

TEST(bytes_that_are_not_utf8_are_windows_1252) {
    char *text = encoding_to_utf8("\x80\xC3\xA9\xE9\xC0\xAF", 6, NULL);
    ck_assert_str_eq(text, "\xE2\x82\xAC\xC3\xA9\xC3\xA9\xC3\x80\xC2\xAF");
    memory_free(text);
    ck_assert_int_eq(encoding_windows_1252_byte(0x20AC), 0x80);
    ck_assert_int_eq(encoding_windows_1252_byte(0x416), -1);
}
