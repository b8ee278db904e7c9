// What is just within each limit works. Past it the refusal names the limit, and needs under a gigabyte to get there.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_DEFAULT
#include "core/basic/limits.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/unit/basic/in_process.h"

// ASan reserves terabytes, so under it there is no cap.
static bool can_cap_memory(void) {
    return !dlsym(RTLD_DEFAULT, "__asan_init");
}

// Each test has its own process.
static void cap_memory(void) {
    const rlim_t gigabyte = 1000000000;
    ASSERT(!can_cap_memory() || setrlimit(RLIMIT_AS, &(struct rlimit){gigabyte, gigabyte}) == 0);
}

static void assert_stops(const char *source, const char *message) {
    assert_reports(run_source(source), 1, (Mistake){source, 1, message});
}

static void assert_prints(const char *source, int32_t number) {
    ProgramRun run = run_source(source);
    ASSERT_THAT(strcmp(run.out, test_format("%d\n", number)) == 0, "%.99s\ngave %s%.500s", source, run.out, run.err);
}

static const char *nested(const char *start, const char *open, const char *close, int depth) {
    return repeat_between(repeat_between(start, open, depth, "1"), close, depth, "");
}

TEST(nesting) {
    cap_memory();
    assert_prints(nested("Print 0+", "(", ")", NESTING_LIMIT - 1), 1);
    assert_prints(repeat_between("", "If 1 ", NESTING_LIMIT - 1, "Print 2"), 2);
    assert_stops(nested("x = ", "(", ")", NESTING_LIMIT), "nested too deeply here: the limit is 500");
    assert_stops(nested("x = ", "(", ")", 100000), "nested too deeply");
    assert_stops(nested("x = ", "-", "", 100000), "nested too deeply");
    assert_stops(nested("x = ", "Not ", "", 100000), "nested too deeply");
    assert_stops(repeat_between("", "If 1 ", 100000, "End"), "nested too deeply");
}

TEST(long_expressions) {
    cap_memory();
    const char *deep = repeat_between("x$ = \"a\" : ", "If 1 ", NESTING_LIMIT - 2, "Print Len(x");
    assert_prints(repeat_between(deep, "+x", EXPRESSION_HEIGHT_LIMIT - 1, ")"), EXPRESSION_HEIGHT_LIMIT);
    assert_stops(repeat_between("x = x", "+x", 100000, ""), "this expression is too long: the limit is 2000");
    assert_stops(repeat_between("x = x", "\\x", 100000, ""), "this expression is too long");
}

TEST(long_runs_of_branches_and_statements_need_no_nesting) {
    assert_prints(repeat_between("If x\n", "ElseIf x\n", 20000, "Else\nPrint 1\nEndIf"), 1);
    assert_prints(repeat_between("", "x=x+1 ", 20000, "Print x"), 20000);
}

TEST(many_names_stay_apart) {
    enum { COUNT = 5000 };
    char *source = test_format("%*s", 40 * COUNT, ""), *end = source;
    for (int i = 1; i <= COUNT; i++)
        end += sprintf(end, "v%d = V%d + 1\n", i, i - 1);
    sprintf(end, "Print v%d", COUNT);
    assert_prints(source, COUNT);
}

TEST(names_and_parameters) {
    assert_prints(repeat_between("Print 1 + ", "a", NAME_LENGTH_LIMIT, ""), 1);
    assert_stops(repeat_between("", "a", NAME_LENGTH_LIMIT + 1, " = 1"), "this name is too long: the limit is 255");
    const char *start = "Print F() : Function F(p1 = 1";
    for (int i = 2; i <= PARAMETER_LIMIT; i++)
        start = test_format("%s, p%d = %d", start, i, i);
    assert_prints(test_format("%s) : Return p%d : End Function", start, PARAMETER_LIMIT), PARAMETER_LIMIT);
    assert_stops(test_format("%s, more) : End Function", start), "F has too many parameters: the limit is 255");
}

TEST(arrays) {
    cap_memory();
    assert_prints("Dim a(9999, 9999) : a(9999, 9999) = 7 : Print a(9999, 9999)", 7);
    assert_stops("Dim a(9999, 10000)", "the array a is too large: the limit is 100000000 elements");
    assert_stops("Dim a(65535, 65535)", "the array a is too large");
    assert_stops("Dim a(2147483647)", "the array a is too large");
    assert_stops("Local a[100000000]", "must be between 0 and 99999999");
    assert_prints(repeat_between("Dim a(1", ",1", DIMENSION_LIMIT - 1, ") : Print 1"), 1);
    assert_stops(repeat_between("Dim a(0", ",0", DIMENSION_LIMIT, ")"), "from 1 to 16 dimensions");
}

TEST(strings) {
    cap_memory();
    assert_stops("x$ = String(\"ab\", 2147483647)", "would be too long: the limit is 256 MiB");
    assert_stops("x$ = LSet(\"\", 268435457)", "would be too long");
    assert_stops("x$ = String(\"a\", 20000) : x = Replace(x, \"a\", x)", "would be too long");
    const char *doubling = "Const s0$ = \"abcdefgh\"";
    for (int i = 0; i < 30; i++)
        doubling = test_format("%s, s%d$ = s%d + s%d", doubling, i + 1, i, i);
    assert_stops(doubling, "constant strings are too long");
    ProgramRun run = run_source("x$ = \"a\" : For i = 1 To 28 : x = x + x : Next : Print Len(x) : x = x + \"a\"");
    ck_assert_str_eq(run.out, test_format("%d\n", STRING_LENGTH_LIMIT));
    ASSERT_CONTAINS(run.err, "this string is too long: the limit is 256 MiB");
}

TEST(the_heap_and_banks) {
    cap_memory();
    assert_stops("Dim a(99999999), b(99999999), c(99999999)", "the limit for strings, arrays and objects is 1024 MiB");
    assert_stops("Type T : Field v[99999999] : End Type : Repeat : p.T = New T : Forever", "objects is 1024 MiB");
    assert_stops("CreateBank 1073741825", "CreateBank: size must be");
    if (!can_cap_memory())
        return;
    assert_stops("Dim a(99999999), b(99999999), c(59999999)", "out of memory");
    assert_stops("CreateBank 1073741824", "CreateBank: there is not enough memory");
}

TEST(recursion) {
    cap_memory();
    const char *count = "Function F(n) : If n > 1 Then Return F(n - 1) + 1 Else Return 1\nEnd Function";
    assert_prints(test_format("Print F(%d) : %s", CALL_DEPTH_LIMIT, count), CALL_DEPTH_LIMIT);
    assert_stops(test_format("Print F(%d) : %s", CALL_DEPTH_LIMIT + 1, count), "overflow: 1000000 calls have not");
    const char *wide = "F : Function F()";
    for (int i = 0; i < 1023; i++)
        wide = test_format("%s Local v%d", wide, i);
    assert_stops(test_format("%s : F : End Function", wide), "stack overflow: 32769 calls have not returned");
}

TEST(source_size) {
    cap_memory();
    const char *program = "Include \"huge.bb\" : Print 1", *huge = scratch_write("huge.bb", ";", 1);
    off_t room = SOURCE_SIZE_LIMIT - (off_t)strlen(program);
    ASSERT(truncate(huge, room + 1) == 0);
    assert_stops(program, "the program is too large: the limit is 64 MiB");
    assert_stops("Include \"/dev/zero\"", "the program is too large");
    scratch_write("huge.bb", repeat_between("", ";", 4096, ""), 4096);
    ASSERT(truncate(huge, room) == 0);
    assert_prints(program, 1);
}

TEST(include_depth) {
    cap_memory();
    for (int i = 0; i <= INCLUDE_DEPTH_LIMIT; i++) {
        const char *text = i < INCLUDE_DEPTH_LIMIT ? test_format("Include \"%d.bb\"", i + 1) : "Print 1";
        scratch_write(test_format("%d.bb", i), text, strlen(text));
    }
    assert_prints("Include \"1.bb\"", 1);
    ASSERT_CONTAINS(run_source("Include \"0.bb\"").err, "include each other too deeply: the limit is 100");
}
