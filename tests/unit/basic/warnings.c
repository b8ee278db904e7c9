// What `tumble check` says of programs that are legal but probably wrong.
#include "core/base/memory.h"
#include "tests/unit/basic/in_process.h"

TEST(likely_slips_are_pointed_out) {
    static const Mistake mistakes[] = {
        {"speed = 1\nPrint sped", 2, "warning: sped is read but never set, so it is always 0; did you mean speed?"},
        {"Global name$\nPrint name", 1, "name is read but never set, so it is always \"\""},
        {"t = MilliSecs", 1, "to call it, write MilliSecs()"},
        {"score = 1\nFunction F()\nPrint score\nEnd Function", 3, "declare it Global"},
        {"score = 1\nFunction F()\nscore = score + 1\nEnd Function", 3, "declare it Global"},
        {"score = 1\nPrint score\nFunction F()\nscore = 0\nEnd Function", 4, "declare it Global"},
        {"Print \"open", 1, "has no closing \""},
        {"For i = 0 To 1 Step 0.1\nNext", 1, "this Step is 0 as an int"},
        {"Type T\nField x = 1\nEnd Type", 2, "a Field's value is ignored"},
    };
    for (int32_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_reports(check_source(mistakes[i].source), 0, mistakes[i]);
}

TEST(a_sound_program_gets_none) {
    ProgramRun run = check_source("Global lives\n"
                                  "For i = 1 To lives : x = i : Print x : Next\n"
                                  "Read level : Print level\n"
                                  "Data 1\n"
                                  "Function F(level)\n"
                                  "  lives = 3\n"
                                  "  For i = 1 To 2 : x = level : Print x : Next\n"
                                  "End Function\n");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.err, "");
}

TEST(running_warns_of_a_misspelt_constant) {
    assert_reports(run_source("Print PHYSICS_DYNAMC"), 0, (Mistake){"a constant", 1, "did you mean PHYSICS_DYNAMIC?"});
}

TEST(running_prints_no_other_warnings) {
    ProgramRun run = run_source("Print unset\nPrint \"to the end");
    ck_assert_str_eq(run.out, "0\nto the end\n");
    ck_assert_str_eq(run.err, "");
}
