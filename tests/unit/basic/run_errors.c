// Mistakes that show only when the program runs.
#include <string.h>

#include "core/base/memory.h"
#include "tests/unit/basic/in_process.h"

#define TYPE_T "Type T\nField x, s$, v[1]\nEnd Type\n"

static void assert_all_stop(const Mistake *mistakes, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        assert_reports(run_source(mistakes[i].source), 1, mistakes[i]);
}

TEST(an_error_lists_the_calls_that_led_to_it) {
    ProgramRun run = run_source("Print \"before\"\n"
                                "Gosub start\n"
                                ".start\n"
                                "Down 3\n"
                                "Function Down(n)\n"
                                "Return Down(n - 1 + 0 / n)\n"
                                "End Function\n");
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.out, "before\n");
    ck_assert_str_eq(run.err, "p.bb:6: division by zero\n"
                              "    6 | Return Down(n - 1 + 0 / n)\n"
                              "      |                       ^ column 23\n"
                              "  where n=0\n"
                              "  in Function Down, called from p.bb:6 (3 times)\n"
                              "  in Function Down, called from p.bb:4\n"
                              "  in Gosub start, called from p.bb:2\n");
}

TEST(an_error_points_to_the_slip_that_probably_caused_it) {
    ProgramRun run = run_source("Print unrelated\nbank = CreateBank\nPrint BankSize(bank)");
    assert_reports(run, 1, (Mistake){"no brackets", 3, "p.bb:2: note: CreateBank is read but never set"});
    ASSERT(!strstr(run.err, "unrelated"));
    assert_all_stop(&(Mistake){"bank = CreateBank()\nF\nFunction F()\nPrint BankSize(bank)\nEnd Function", 4,
                               "p.bb:4: note: this bank is not the main program's bank"},
                    1);
}

TEST(the_language) {
    static const Mistake mistakes[] = {
        {"Print 1 Mod n", 1, "division by zero"},
        {"Dim a(3)\na(4) = 1", 2, "array index 4 is out of bounds: a goes from 0 to 3"},
        {"Dim a$(3)\nPrint a(-1)", 2, "array index -1 is out of bounds"},
        {"Dim a$(3)\na(4) = a(0) + \"x\"", 2, "array index 4"},
        {"Dim a(3, 4)\nPrint a(4, 0)", 2, "dimension 1 of a goes from 0 to 3"},
        {"Dim a(3, 4)\nPrint a(0, 5)", 2, "dimension 2 of a goes from 0 to 4"},
        {"Dim a(3, 4, 5)\nPrint a(1, 1, -1)", 2, "dimension 3 of a goes from 0 to 5"},
        {"If 0 Then Dim a(3)\nPrint a(0)", 2, "no elements until a Dim"},
        {"If 0 Then Dim a(3, 3)\nPrint a(0, 0)", 2, "no elements until a Dim"},
        {"Dim a(9)\na(9) = Shrink()\nFunction Shrink()\nDim a(1)\nEnd Function", 2, "array index 9"},
        {"Dim a(-2)", 1, "cannot have the size -2"},
        {"Local v[1]\nv[2] = 0", 2, "v goes from 0 to 1"},
        {TYPE_T "p.T = New T\nPrint p\\v[2]", 5, "v goes from 0 to 1"},
        {TYPE_T "Print p.T\\x", 4, "cannot use the field x: the object is Null"},
        {TYPE_T "p.T = New T\nq.T = p\nDelete p\nq\\s = \"a\"", 7, "has been deleted"},
        {TYPE_T "p.T = After p", 4, "this one is Null"},
        {TYPE_T "Insert New T After p.T", 4, "the second is Null"},
        {TYPE_T "p.T = New T\nFor p = Each T\np = Null\nNext", 5, "set to Null in the loop"},
        {"Data 1\nRead a, b", 2, "out of Data"},
        {"F\nFunction F()\nF\nEnd Function", 3, "stack overflow"},
        {".again\nGosub again", 2, "each Gosub needs a Return"},
    };
    assert_all_stop(mistakes, COUNT_OF(mistakes));
}

TEST(the_commands) {
    static const Mistake mistakes[] = {
        {"\nRuntimeError \"100% %s caf\xE9\"", 2, "100% %s caf\xC3\xA9"},
        {"Print Mid(\"a\", 0)", 1, "Mid: start must be"},
        {"Print Instr(\"a\", \"a\", 0)", 1, "Instr: from must be"},
        {"Print Left(\"a\", -1)", 1, "Left: count must be"},
        {"Print Right(\"a\", -1)", 1, "Right: count must be"},
        {"Print LSet(\"a\", -1)", 1, "LSet: size must be"},
        {"Print RSet(\"a\", -1)", 1, "RSet: size must be"},
        {"Print PeekInt(CreateBank(4), 1)", 1, "offset 1 is out of range"},
        {"PokeByte CreateBank(4), -1, 0", 1, "offset -1 is out of range"},
        {"b = CreateBank(4)\nCopyBank b, 0, b, 2147483647, 4", 2, "out of range"},
        {"b = CreateBank(4)\nFreeBank b\nPrint BankSize(b)", 3, "BankSize: bank"},
        {"Print ReadLine(ReadFile(\"absent\"))", 1, "gives 0 if it cannot open the file"},
        {"WriteInt ReadFile(\"p.bb\"), 1", 1, "was opened with ReadFile"},
        {"f = WriteFile(\"/dev/full\")\nWriteInt f, 1\nCloseFile f", 3, "No space left"},
        {"SetEnv \"a=b\", \"c\"", 1, "must not be empty or hold a ="},
    };
    assert_all_stop(mistakes, COUNT_OF(mistakes));
}

TEST(files_left_open_are_written_even_after_an_error) {
    ck_assert_int_eq(run_source("WriteLine WriteFile(\"kept.txt\"), \"kept\"\nRuntimeError \"x\"").status, 1);
    ck_assert_str_eq(read_whole_file("kept.txt", NULL), "kept\r\n");
    ProgramRun run = run_source("WriteLine WriteFile(\"/dev/full\"), \"lost\"");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "cannot write to \"/dev/full\"");
}

TEST(lesser_trouble_warns_and_goes_on) {
    ProgramRun run = run_source("DebugLog \"logged\"\nStop\nCopyFile \"absent\", \"b\"\nChangeDir \"absent\"\nPrint 1");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.out, "1\n");
    ASSERT_CONTAINS(run.err, "logged\n");
    ASSERT_CONTAINS(run.err, "p.bb:2: Stop: there is no debugger");
    ASSERT_CONTAINS(run.err, "CopyFile: cannot copy \"absent\"");
    ASSERT_CONTAINS(run.err, "ChangeDir: \"absent\": No such file");
}

TEST(a_copy_that_fails_leaves_nothing_behind) {
    ProgramRun run = run_source("CreateDir \"d\" : CreateDir \"d/full\" : CreateDir \"d/full/of\"\n"
                                "CopyFile \"p.bb\", \"d/full\" : CopyFile \"p.bb\", \"absent/b\"\n"
                                "d = ReadDir(\"d\") : For i = 1 To 4 : Write NextFile(d) + \"|\" : Next");
    ck_assert_str_eq(run.out, ".|..|full||");
    ASSERT_CONTAINS(run.err, "to \"d/full\": Is a directory");
    ASSERT_CONTAINS(run.err, "to \"absent/b\": No such file");
}

TEST(the_error_mode_decides_for_physics_but_not_for_the_language) {
    ProgramRun run = run_source("PhysicsErrorMode 1\nStepPhysics 0\nPrint 1\nPrint Left(\"\", -1)\nPrint 2");
    assert_reports(run, 1, (Mistake){"mode 1", 2, "StepPhysics: world"});
    ASSERT_CONTAINS(run.err, "p.bb:4: Left: count");
    ck_assert_str_eq(run.out, "1\n");
}
