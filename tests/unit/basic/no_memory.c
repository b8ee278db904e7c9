// Fails each allocation in turn. The program does as it would have, or says that memory ran out. ASan finds any leak.
#include <string.h>

#include "core/base/memory.h"
#include "tests/unit/basic/in_process.h"

static void fail_each_allocation(ProgramRun (*use)(const char *source), const char *source, const char *printed) {
    ProgramRun whole = use(source);
    ASSERT_THAT(strstr(whole.out, printed) || strstr(whole.err, printed), "it printed: %s%s", whole.out, whole.err);
    for (int64_t nth = 1;; nth++) {
        int64_t before = memory_request_count();
        memory_fail_request(nth);
        ProgramRun run = use(source);
        memory_fail_request(0);
        if (memory_request_count() - before < nth)
            break;
        bool is_same = run.status == whole.status && !strcmp(run.out, whole.out) && !strcmp(run.err, whole.err);
        ASSERT_THAT(is_same || (run.status == 1 && strstr(run.err, "memory")), "allocation %d gave status %d and: %s",
                    (int)nth, run.status, run.err);
    }
}

TEST(in_the_language) {
    scratch_write("lib.bb", "Const WORD$ = \"a\" + 1", 21);
    fail_each_allocation(run_source,
                         "Include \"LIB.bb\"\n"
                         "Type T : Field s$, v$[1], link.T : End Type\n"
                         "Dim a$(2, 2)\n"
                         "Function F$(n, s$)\n"
                         "  Local w[1]\n"
                         "  p.T = New T : p\\link = p : p\\v[0] = s : p\\s = p\\s + Handle p\n"
                         "  If n > 0 Then Return F(n - 1, s + Str p) Else Return Upper(s + String(WORD, 900))\n"
                         "End Function\n"
                         "a(1, 1) = F(3, unset$) : Read b$ : Data 1.5\n"
                         ".again : i = i + 1 : a(0, 0) = a(0, 0) + i : If i < 40 Then Gosub again\n"
                         "Print b + Right(a(1, 1), 2) + Len(a(0, 0))\n",
                         "1.5A171\n");
}

TEST(in_the_runtimes_commands) {
    fail_each_allocation(run_source,
                         "long$ = String(\"x\", 2000) : CreateDir \"d\" : f = WriteFile(\"D\\a\")\n"
                         "WriteLine f, long : WriteString f, long : CloseFile f : CopyFile \"d/A\", \"b\"\n"
                         "f = ReadFile(\"B\") : both$ = ReadLine(f) + ReadString(f)\n"
                         "bank = CreateBank(4) : ResizeBank bank, 8 : names = ReadDir(\"d\")\n"
                         "DebugLog Len(Replace(Lower(RSet(Trim(Mid(both, 2)), 5000)), \"x\", \"yy\"))\n"
                         "Print FileType(\"b\") + \" \" + FileSize(\"b\") + NextFile(names) : DeleteFile \"b\"\n",
                         "1 4006.\n");
}

// The compiler takes its memory in large blocks, so only a long program asks for one in each pass.
TEST(in_every_pass_of_the_compiler) {
    fail_each_allocation(run_source, repeat_between("", "If x < 1.5 Then s$ = s + Mid(7, 1)\n", 300, "Print Len(s)"),
                         "300\n");
}

TEST(on_the_way_to_a_warning_or_an_error) {
    fail_each_allocation(check_source, "speed = 1 : Print sped", "did you mean speed?");
    fail_each_allocation(run_source, "Prnt 1", "did you mean Print?");
    fail_each_allocation(run_source, "F : Function F() : RuntimeError \"no luck\" : End Function", "no luck");
}
