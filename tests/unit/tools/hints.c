// Each kind of hint, beside right programs that look much like the mistake.
#include <string.h>

#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

// Each of these is one line.
#define FLAT "Graphics 640,400 : w=CreatePhysicsWorld2D()\n"
#define GROUND "g=CreatePhysicsBody2D(w,320,380,PHYSICS_STATIC) : PhysicsBodyRect g,600,20\n"
#define BOX "b=CreatePhysicsBody2D(w,320,50) : PhysicsBodyRect b,60,60\n"
#define LOOP(body) "Repeat : " body " : Forever\n"
#define PLAY LOOP("StepPhysics w : Cls : DrawPhysicsWorld w : Flip")
#define SOLID "Graphics3D 64,64 : w=CreatePhysicsWorld()\n"
#define STAGE "CreatePhysicsStage w\n"
#define CUBE "e=CreateCube() : PositionEntity e,0,2,0 : b=CreatePhysicsBody(w,e) : PhysicsBodyFit b\n"
#define RENDER LOOP("StepPhysics w : RenderWorld : Flip")

typedef struct {
    const char *source;
    int line;
    const char *says;
} Hinted;

static void assert_each_hinted_once(const Hinted *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ProgramRun run = run_basic(cases[i].source, "--frames 90");
        const char *hint = strstr(run.err, test_format(":%d: hint: ", cases[i].line));
        ASSERT_THAT(run.status == 0 && hint && strstr(hint, cases[i].says), "%s\n%s", cases[i].source, run.err);
        ASSERT_THAT(strstr(run.err, ": hint: ") > hint && !strstr(strchr(hint, '\n'), ": hint: "), "%s", run.err);
    }
}

#define ASSERT_HINTED(...)                                                                                             \
    assert_each_hinted_once((const Hinted[]){__VA_ARGS__}, sizeof((const Hinted[]){__VA_ARGS__}) / sizeof(Hinted))

TEST(mistakes_in_the_loop) {
    ASSERT_HINTED({FLAT GROUND BOX LOOP("Cls : DrawPhysicsWorld w : Flip"), 1, "call StepPhysics"},
                  {FLAT GROUND BOX "StepPhysics w\n" LOOP("Cls : DrawPhysicsWorld w : Flip"), 1, "call StepPhysics"},
                  {FLAT GROUND BOX LOOP("StepPhysics w : Cls : Flip"), 4, "call DrawPhysicsWorld"},
                  {FLAT GROUND BOX LOOP("StepPhysics w : DrawPhysicsWorld w : Flip"), 4, "call Cls"},
                  {FLAT GROUND BOX LOOP("StepPhysics w : DrawPhysicsWorld w : Cls : Flip"), 4, "move it above"},
                  {FLAT GROUND BOX LOOP("StepPhysics w : Cls : DrawPhysicsImages w : Flip"), 4, "PhysicsBodyImage"},
                  {"Graphics 64,64\n" LOOP("w=CreatePhysicsWorld2D() : Flip"), 2, "new world in every frame"},
                  {SOLID STAGE CUBE LOOP("StepPhysics w : DrawPhysicsWorld w : Flip"), 4, "call RenderWorld"},
                  {SOLID STAGE CUBE "For i=1 To 30 : StepPhysics w : RenderWorld : Next", 4, "call Flip"},
                  {FLAT GROUND BOX "SetBuffer BackBuffer() : For i=1 To 30 : StepPhysics w : DrawPhysicsWorld w : Next",
                   4, "call Flip"},
                  {SOLID CUBE RENDER, 3, "CreateCamera"},
                  {SOLID "CreateCamera : PhysicsBodyBox CreatePhysicsBody(w,0),1,1,1\n" RENDER, 3, "no body has one"});
}

TEST(mistakes_in_bodies) {
    ASSERT_HINTED({FLAT GROUND "b=CreatePhysicsBody2D(w,320,50)\n" PLAY, 3, "no shape"},
                  {SOLID STAGE "CreatePhysicsBody w,CreateCube()\n" RENDER, 3, "PhysicsBodyFit"},
                  {FLAT "PhysicsBodyRect CreatePhysicsBody2D(w,320,380),600,20\n" BOX PLAY, 2, "PHYSICS_STATIC"},
                  {SOLID "CreateCamera : PhysicsBodyBox CreatePhysicsBody(w,0),20,1,20\n" CUBE RENDER, 2, "STATIC"},
                  {FLAT "CreatePhysicsBody2D w,320,200,PHYSICS_STATIC\n" BOX PLAY, 2, "others fall through"},
                  {SOLID "CreateCamera : CreatePlane\n" CUBE RENDER, 2, "only a picture"},
                  {FLAT GROUND "k=CreatePhysicsBody2D(w,9,9,PHYSICS_KINEMATIC)\n"
                               "PhysicsHingeJointMotor CreatePhysicsHingeJoint2D(k,g,9,9),True,2,100\n" PLAY,
                   4, "neither of its bodies is dynamic"});
}

TEST(mistakes_in_units) {
    ASSERT_HINTED(
        {FLAT GROUND BOX "For i=0 To 5 : PhysicsBodyAngle b,i*30 : Next\n" PLAY, 4, "PhysicsRadians(30)"},
        {FLAT GROUND BOX "PhysicsBodyAngle b,ATan2(3,7)\n" PLAY, 4, "in radians"},
        {FLAT GROUND BOX "PhysicsBodySpin b,360\n" PLAY, 4, "57 turns a second"},
        {SOLID "RotateEntity CreateCube(),0,Pi/2,0", 2, "PhysicsDegrees"},
        {FLAT BOX "PhysicsBodyAngle b,0.6 : RotateImage CreateImage(4,4),GetPhysicsBodyAngle(b)", 3, "PhysicsDegrees"},
        {FLAT BOX "ApplyPhysicsImpulse b,300,0,0,PHYSICS_IGNORE_MASS", 3, "15000 pixels a second"},
        {FLAT "PhysicsWorldGravity w,0,500", 2, "divide pixels by 50"},
        {FLAT "PhysicsBodyRect CreatePhysicsBody2D(w,6,1),1,1\n" PLAY, 2, "in pixels"},
        {FLAT GROUND BOX LOOP("UpdatePhysics w,16 : Cls : DrawPhysicsWorld w : Flip"), 4, "milliseconds"});
}

TEST(fractions_lost_to_ints) {
    ASSERT_HINTED({"Print 1\nbounce=0.4", 2, "write bounce# where it first appears, on line 2"},
                  {"x=1\nx=x-0.1", 2, "on line 1"}, {"Const g=-9.8", 1, "g#"}, {"Global g=9.8", 1, "g#"},
                  {"F 0.5\nFunction F(grip)\nEnd Function", 1, "grip#"},
                  {"Type T\nField v\nEnd Type\np.T=New T : p\\v=1.5", 4, "on line 2"}, {"x#=1/2", 1, "write 1.0/2"});
}

TEST(right_programs_get_none) {
    static const char *const programs[] = {
        FLAT GROUND BOX PLAY,
        FLAT BOX PLAY,
        FLAT GROUND PLAY,
        SOLID STAGE CUBE RENDER,
        // Paused, drawn by hand, and stepped in a condition or by Goto.
        FLAT GROUND BOX LOOP("Cls : DrawPhysicsWorld w : Flip\nIf KeyDown(57) Then StepPhysics w\nColor 1,1,1"),
        FLAT GROUND BOX LOOP("StepPhysics w : Cls : Oval PhysicsBodyX(b),PhysicsBodyY(b),9,9 : Flip"),
        FLAT GROUND BOX "Flip : While UpdatePhysics(w,0)=0 : Cls : DrawPhysicsWorld w : Flip : Wend",
        FLAT GROUND BOX ".again\nStepPhysics w : Cls : DrawPhysicsWorld w : Flip : Goto again",
        // A plank that falls to the ground with its load, and shapeless bodies that joints hold.
        FLAT GROUND BOX "PhysicsBodyRect CreatePhysicsBody2D(w,320,120),300,10\n" PLAY,
        FLAT BOX "CreatePhysicsHingeJoint2D CreatePhysicsBody2D(w,200,50,PHYSICS_STATIC),b,200,50\n" PLAY,
        FLAT GROUND BOX "CreatePhysicsHingeJoint2D CreatePhysicsBody2D(w,320,50),b,320,50\n" PLAY,
        FLAT BOX "For i=1 To 400 : PhysicsBodyAngle b,i*0.25 : Next : PhysicsBodyAngle b,PhysicsRadians(45)",
        FLAT BOX "PhysicsBodyBullet b,True : ApplyPhysicsImpulse b,300,0,0,PHYSICS_IGNORE_MASS",
        "a#=0.4 : b%=0.4 : c=640*0.33 : d=2.0 : e=640/3 : f#=1.0/2",
    };
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++) {
        ProgramRun run = run_basic(programs[i], "--frames 90");
        ASSERT_THAT(run.status == 0 && !*run.err, "%s\n%s", programs[i], run.err);
    }
}

TEST(no_example_gets_one) {
    ProgramRun run = run_shell("for example in examples/*.bb; do "
                               "$TUMBLE $example --headless --frames 120 --keys 200:30-120 || exit; done");
    ASSERT_THAT(run.status == 0 && !strstr(run.err, "hint:"), "%s", run.err);
}

TEST(hints_can_be_turned_off_and_change_nothing) {
    const char *source =
        FLAT GROUND BOX "x=0.4 : PhysicsBodyAngle b,45\n" LOOP("StepPhysics w : Print PhysicsBodyX(b) : Flip");
    ProgramRun hinted = run_basic(source, "--frames 90"), quiet = run_basic(source, "--frames 90 --no-hints");
    ASSERT_CONTAINS(hinted.err, "PhysicsRadians(45)");
    ck_assert_str_eq(quiet.err, "");
    ck_assert_str_eq(quiet.out, hinted.out);
}

TEST(an_error_shows_the_values_on_its_line) {
    ProgramRun run = run_basic("Type T\nField v#, s$\nEnd Type\nGlobal n=7 : F 0\nFunction F(zero)\n"
                               "p.T=New T : p\\v=1.5 : p\\s=String(\"ab\",30) : q.T=Null : name$=\"x\"\n"
                               "unread=n/zero+n+p\\v+Len(p\\s+name)+q\\v\n"
                               "End Function\n",
                               "");
    ASSERT_CONTAINS(run.err, "\n  where n=7, zero=0, p\\v=1.5, p\\s=\"abababababababababababababababababababab\"..., "
                             "name=\"x\", q=Null\n");
}

TEST(other_words_lead_to_ours) {
    static const char *const cases[][2] = {
        {"PhysicsBodyBounce b,1", "did you mean PhysicsBodyRestitution?"},
        {"physicsbodyrectangle b,1,1", "did you mean PhysicsBodyRect?"},
        {"SetBodyMass b,1", "did you mean PhysicsBodyMass?"},
        {"DestroyPhysicsBody b", "did you mean FreePhysicsBody?"},
        {"x=1 : Rem don't, (ever", "REM does not start a comment"},
        {"rem = 1 +", "expected"},
        {FLAT "CreatePhysicsBody w,320,50", "in a 2D world, use CreatePhysicsBody2D"},
        {FLAT "s=CreatePhysicsSnapshot(w)\n" BOX "RestorePhysicsSnapshot w,s : Print PhysicsBodyX(b)",
         "freed by restoring a snapshot"},
        {FLAT BOX "s=CreatePhysicsSnapshot(w) : RestorePhysicsSnapshot w,s : FreePhysicsBody b : FreePhysicsBody b",
         "do not use a handle after freeing it"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ASSERT_CONTAINS(run_basic(cases[i][0], "").err, cases[i][1]);
}
