// Each limit has a clear error just past it, and what is within it works.
#include "core/basic/limits.h"

#include <string.h>
#include <unistd.h>

#include "core/base/memory.h"
#include "tests/unit/basic/in_process.h"

static void assert_stops(const char *source, const char *message) {
    assert_reports(run_source(source), 1, (Mistake){source, 1, message});
}

static const char *nested(const char *start, const char *open, const char *close, int depth) {
    return repeat_between(repeat_between(start, open, depth, "1"), close, depth, "");
}

TEST(nesting) {
    ck_assert_str_eq(run_source(nested("Print 0+", "(", ")", NESTING_LIMIT - 1)).out, "1\n");
    assert_stops(nested("x = ", "(", ")", 100000), "nested too deeply");
    assert_stops(nested("x = ", "-", "", 100000), "nested too deeply");
    assert_stops(nested("x = ", "Not ", "", 100000), "nested too deeply");
    assert_stops(repeat_between("", "If 1 ", 100000, "End"), "nested too deeply");
}

TEST(long_expressions) {
    const char *longest = repeat_between("x$ = \"a\" : Print Len(x", "+x", EXPRESSION_HEIGHT_LIMIT - 1, ")");
    ck_assert_str_eq(run_source(longest).out, test_format("%d\n", EXPRESSION_HEIGHT_LIMIT));
    assert_stops(repeat_between("x = x", "+x", 100000, ""), "this expression is too long");
    assert_stops(repeat_between("x = x", "\\x", 100000, ""), "this expression is too long");
}

TEST(sizes) {
    assert_stops(repeat_between("", "a", NAME_LENGTH_LIMIT + 1, " = 1"), "this name is too long");
    assert_stops(repeat_between("Dim a(0", ",0", DIMENSION_LIMIT, ")"), "from 1 to 16 dimensions");
    assert_stops("Dim a(65535, 65535)", "the array a is too large");
    assert_stops("Dim a(2147483647)", "the array a is too large");
    assert_stops("x$ = String(\"ab\", 2147483647)", "would be too long");
    const char *doubling = "Const s0$ = \"abcdefgh\"";
    for (int i = 0; i < 30; i++)
        doubling = test_format("%s, s%d$ = s%d + s%d", doubling, i + 1, i, i);
    assert_stops(doubling, "constant strings are too long");
}

TEST(source_size) {
    ASSERT(truncate(scratch_write("huge.bb", "", 0), SOURCE_SIZE_LIMIT) == 0);
    assert_stops("Include \"huge.bb\"", "the program is too large");
}

TEST(include_depth) {
    for (int i = 0; i <= INCLUDE_DEPTH_LIMIT; i++) {
        const char *text = test_format("Include \"%d.bb\"", i + 1);
        scratch_write(test_format("%d.bb", i), text, strlen(text));
    }
    ASSERT_CONTAINS(run_source("Include \"0.bb\"").err, "include each other too deeply");
}

TEST(long_runs_of_branches_and_statements_need_no_nesting) {
    ck_assert_str_eq(run_source(repeat_between("If x\n", "ElseIf x\n", 20000, "Else\nPrint 1\nEndIf")).out, "1\n");
    ck_assert_str_eq(run_source(repeat_between("", "x=x+1 ", 20000, "Print x")).out, "20000\n");
}

TEST(every_allocation_may_fail) {
    scratch_write("lib.bb", "Const WORD$ = \"a\" + 1", 21);
    const char *source = "Include \"lib.bb\"\n"
                         "Type T : Field s$, v$[1], link.T : End Type\n"
                         "Dim a$(2, 2)\n"
                         "Function F$(n, s$)\n"
                         "  Local w[1]\n"
                         "  p.T = New T : p\\link = p : p\\v[0] = s : p\\s = p\\s + Handle p\n"
                         "  If n > 0 Then Return F(n - 1, s + Str p) Else Return Upper(s + String(WORD, 900))\n"
                         "End Function\n"
                         "a(1, 1) = F(3, unset$) : Read b$ : Data 1.5\n"
                         "bank = CreateBank(4) : ResizeBank bank, 8 : CloseDir ReadDir(\".\")\n"
                         "Print Len(a(1, 1)) + ReadLine(ReadFile(\"LIB.bb\"))\n";
    const char *expected = run_source(source).out;
    ASSERT_CONTAINS(expected, "Const WORD");
    for (int64_t nth = 1;; nth++) {
        int64_t before = memory_request_count();
        memory_fail_request(nth);
        ProgramRun run = run_source(source);
        memory_fail_request(0);
        if (memory_request_count() - before < nth)
            break;
        ASSERT_THAT(run.status == 0 ? strcmp(run.out, expected) == 0 : strstr(run.err, "memory") != NULL,
                    "allocation %d gave status %d and: %s", (int)nth, run.status, run.err);
    }
}
