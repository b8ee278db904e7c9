// Programs that must be refused before they run, and what their authors are told.
#include "core/base/memory.h"
#include "tests/unit/basic/in_process.h"

#define TYPE_T "Type T\nField x\nEnd Type\n"

static void assert_all_refused(const Mistake *mistakes, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        assert_reports(check_source(mistakes[i].source), 1, mistakes[i]);
}

TEST(an_error_shows_its_line_and_column) {
    ProgramRun run = run_source("Print \"never\"\n\tx = \"\xC3\xA9\" + Lenn(\"a\") ; why\n");
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.out, "");
    ck_assert_str_eq(run.err, "p.bb:2: there is no command or Function called Lenn; did you mean Len?\n"
                              "    2 |  x = \"\xC3\xA9\" + Lenn(\"a\") ; why\n"
                              "      |            ^ column 12\n");
}

TEST(words_and_signs) {
    static const Mistake mistakes[] = {
        {"x = 1e5", 1, "cannot have an exponent"},
        {"x = 1 + \n2", 1, "expected a value, but found the end of the line"},
        {"_x = 1", 1, "a name is a letter"},
        {"Print \xE2\x80\x9Chi\xE2\x80\x9D", 1, "\xE2\x80\x9C is a typographic quote"},
        {"Print \"hi\x94", 1, "\xE2\x80\x9D is a typographic quote"},
        {"x = 2 \xE2\x80\x93 1", 1, "typographic dash"},
        {"x = 1\n' remark", 2, "comments start with ;"},
        {"// remark", 1, "comments start with ;"},
        {"x = \x01", 1, "control character 1"},
        {"If x != 1 Then End", 1, "write <>"},
        {"If x == 1 Then End", 1, "a single = both assigns and compares"},
        {"x += 1", 1, "x = x + 1"},
        {"x--", 1, "x = x - 1"},
        {"10 Print 1", 1, "lines have no numbers"},
        {"Step = 2", 1, "Step is a keyword"},
        {"Function F(first)\nEnd Function", 1, "found the keyword First"},
        {"If 1\nEnd  If", 2, "exactly one space"},
        {"Function F()\nEndFunction", 1, "did you mean End Function?"},
        {"While 1\nEnd While", 2, "ends with Wend"},
        {"For i = 1 To 2\nEnd For", 2, "ends with Next"},
        {"p.x = 3", 1, "a field follows a backslash"},
        {"Print a And Not b", 1, "Not can only start an expression"},
        {"Print (1", 1, "has no ')'"},
        {"If a Then Left(\"a\",2) Else End", 1, "in brackets only if the statement ends there"},
    };
    assert_all_refused(mistakes, COUNT_OF(mistakes));
}

TEST(blocks) {
    static const Mistake mistakes[] = {
        {"x = 1\nIf x\nPrint x\n", 2, "this If has no EndIf"},
        {"While 1\nFor i = 1 To 2\nWend", 2, "this For has no Next"},
        {"While 1\nFor i = 1 To 2\nWend", 2, "p.bb:3: note: it must be closed before this Wend"},
        {"Repeat\n", 1, "no Until or Forever"},
        {"Select 1\nCase 1\n", 1, "no End Select"},
        {"Function A()\nFunction B()\nEnd Function", 1, "this Function has no End Function"},
        {"Type T\nField x\n", 1, "no End Type"},
        {"Type T\nx = 1", 2, "expected Field or End Type"},
        {"While 1\nNext\nWend", 2, "Next without For"},
        {"If x Then Print 1\nEndIf", 2, "p.bb:1: note: an If with a statement on its own line"},
        {"If x Then Print 1 EndIf", 1, "takes no EndIf"},
        {"If x\nElse\nElse\nEndIf", 3, "Else cannot follow"},
        {"Select 1\nDefault\nCase 1\nEnd Select", 3, "Case cannot follow Default"},
        {"For i = 1 To 2\nNext i", 2, "Next takes no name"},
        {"For i = 1 To 2\nExit For\nNext", 2, "write Exit alone"},
        {"Exit", 1, "Exit leaves a loop"},
        {"For i = 1 To 2 Step n\nNext", 1, "Step must be constant"},
        {"For s$ = 1 To 2\nNext", 1, "For counts with an int or a float"},
        {"If 1\nGlobal g\nEndIf", 2, "Global belongs in the main program"},
        {"Function F()\nConst c = 1\nEnd Function", 2, "Const belongs in the main program"},
        {"While 0\nData 1\nWend", 2, "Data belongs in the main program"},
        {"If 1\nType T\nEnd Type\nEndIf", 1, "closed before this Type"},
        {"Goto finsh\n.finish", 1, "no label .finsh in the main program; did you mean finish?"},
        {".out\nFunction F()\nGoto out\nEnd Function", 3, "Goto cannot leave a Function"},
        {"Function F()\n.in\nGosub in\nEnd Function", 3, "Gosub works only in the main program"},
        {".a\n.A", 2, "already a label"},
        {"Return 1", 1, "only inside a Function"},
    };
    assert_all_refused(mistakes, COUNT_OF(mistakes));
}

TEST(declarations) {
    static const Mistake mistakes[] = {
        {"a# = 1\na$ = \"x\"", 2, "a is a float, so it cannot also be a string"},
        {"score = 1\nGlobal score", 2, "duplicate name: score is used above its Global line"},
        {"Local a\nLocal a", 2, "duplicate name"},
        {"Function F(a, a)\nEnd Function", 1, "duplicate name"},
        {"Const a = 1\nDim a(2)", 2, "duplicate name"},
        {"Const a = b, b = 1", 1, "b is not a Const declared above"},
        {"Const a = Sin(1)", 1, "must be constant"},
        {"Const a = 1\na = 2", 2, "a is a Const"},
        {"Data x", 1, "Data must be constant"},
        {"Function F(a = b)\nEnd Function", 1, "default must be constant"},
        {"Function F()\nEnd Function\nFunction f(a)\nEnd Function", 3, "already a Function"},
        {"Function F()\nDim a(1)\nEnd Function", 2, "a needs a Dim in the main program too"},
        {"Print a(1)\nDim a(1)", 1, "used above its first Dim"},
        {"a(1) = 2", 1, "there is no array a"},
        {"Dim a(1)\nDim a(1, 1)", 2, "has 1 dimension, not 2"},
        {"Dim a(1)\nDim a#(1)", 2, "cannot also be a float"},
        {"Dim a(1)\nPrint a", 2, "needs an index"},
        {"Local v[n]", 1, "must be constant"},
        {"Local v[-1]", 1, "must be between 0 and"},
        {"Local v[1], w[1]\nv = w", 2, "cannot be assigned whole"},
        {"Local v[1]\nF v\nFunction F(p[2])\nEnd Function", 2, "an array [1], where an array [2] is needed"},
        {"Global a(3)", 1, "only Dim makes an array"},
        {"x[1] = 2", 1, "not an array"},
        {"Include \"absent.bb\"", 1, "cannot read \"absent.bb\": No such file"},
    };
    assert_all_refused(mistakes, COUNT_OF(mistakes));
}

TEST(types_of_values) {
    static const Mistake mistakes[] = {
        {"Print \"a\" * 2", 1, "* cannot be used on a string"},
        {"Print -a$", 1, "- cannot be used on a string"},
        {"Print x / 0", 1, "division by zero"},
        {"Print x Mod (1 - 1)", 1, "division by zero"},
        {"Print x# / 0.0", 1, "division by zero"},
        {"Type Ship\nEnd Type\np.Shp = Null", 3, "no Type called Shp; did you mean Ship?"},
        {"Type T\nField speed\nEnd Type\np.T = New T\np\\sped = 1", 5, "no field sped; did you mean speed?"},
        {"Type T\nField x, X#\nEnd Type", 2, "already has a field"},
        {TYPE_T "p = New T", 4, "needs its Type"},
        {TYPE_T "p\\x = 1", 4, "has no fields"},
        {TYPE_T "If p.T Then End", 4, "tested with <> Null"},
        {TYPE_T "Print p.T < p", 4, "objects can only be compared"},
        {TYPE_T "Print p.T = 0", 4, "cannot compare"},
        {TYPE_T "Print p.T", 4, "list them all with Str"},
        {TYPE_T "Select p.T\nEnd Select", 4, "Select takes a number or a string"},
        {TYPE_T "Type U\nEnd Type\np.U = New T", 6, "where an object of Type U is needed"},
        {TYPE_T "Read p.T", 4, "not objects"},
        {"Delete 1", 1, "Delete needs an object"},
    };
    assert_all_refused(mistakes, COUNT_OF(mistakes));
}

TEST(calls) {
    static const Mistake mistakes[] = {
        {"Pirnt 1", 1, "did you mean Print?"},
        {"Sleep 5", 1, "in this BASIC, write Delay"},
        {"Print \"a\" \"b\"", 1, "strings are joined with +"},
        {"x = PhysicsBodyMass(b)", 1, "to read the value, use GetPhysicsBodyMass"},
        {"Pint 1", 1, "did you mean Print?"},
        {"PostionEntity 1, 0, 0, 0", 1, "did you mean PositionEntity?"},
        {"Function Explode()\nEnd Function\nExplod", 3, "did you mean Explode?"},
        {"x = 1\nx 2", 2, "it is a variable"},
        {"Print Mid(\"a\")", 1, "Mid takes 2 to 3 arguments, not 1: Mid$(text$, start, count=-1)"},
        {"F 1, 2, 3\nFunction F#(a, b$ = \"x\")\nEnd Function", 1, "not 3: F#(a, b$=\"x\")"},
        {"F , 2\nFunction F(a = 1, b = 2)\nEnd Function", 1, "expected a statement"},
        {"x = SeedRnd(1)", 1, "SeedRnd gives no value"},
        {"x = Rand$(1)", 1, "Rand gives an int"},
    };
    assert_all_refused(mistakes, COUNT_OF(mistakes));
}

TEST(rarer_slips) {
    static const Mistake mistakes[] = {
        {TYPE_T "p.T = 0", 4, "for no object, write Null"},
        {TYPE_T "Insert New T Behind New T", 4, "expected Before or After"},
        {TYPE_T "Const k.T = Null", 4, "a Const is a number or a string"},
        {TYPE_T "F 1\nFunction F(a = 1, b# = 2, p.T = Null, v$[2])\nEnd Function", 4,
         "F(a=1, b#=2.0, p.T=Null, v$[2])"},
        {"Local v[1]\nx = v + 1", 2, "+ cannot be used on an array [1]"},
        {"For i = 1 Until 2", 1, "expected To and the last value"},
        {"Step# = 2", 1, "Step is a keyword"},
        {"Const k", 1, "expected '=' and the constant's value"},
        {"Dim a", 1, "a plain variable needs no Dim"},
        {"Data Null", 1, "not Null"},
        {"Include lib", 1, "a file's name in quotes"},
        {"Include \".\"", 1, "cannot read \".\": Is a directory"},
        {"Select 1\nPrint 2\nEnd Select", 2, "expected Case, Default or End Select"},
        {"Select 1\nCase\nEnd Select", 2, "for any other value, write Default"},
        {"Type T\nx\nEnd Type", 2, "expected Field or End Type"},
        {"a(1) = 2", 1, "an array needs a Dim above its first use"},
    };
    assert_all_refused(mistakes, COUNT_OF(mistakes));
}

TEST(an_error_in_an_included_file_names_that_file) {
    scratch_write("lib.bb", "\nPirnt 1", 8);
    ProgramRun run = check_source("Include \"LIB.BB\"");
    ASSERT_CONTAINS(run.err, "lib.bb:2: there is no command");
}
