#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"

static int ground_of(int world, float width, int points) {
    int ground = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC), outline = CreatePhysicsGeometry();
    for (int i = 0; i < points; i++)
        AddPhysicsVertex(outline, width * (float)i / (float)(points - 1), (float)(i % 2) * 4, 0, 0);
    AddPhysicsVertex(outline, width, 200, 0, 0);
    AddPhysicsVertex(outline, 0, 200, 0, 0);
    PhysicsBodyPolygon(ground, outline, 10);
    return ground;
}

TEST_EACH(holes_are_empty_and_all_else_stays_solid, 12) {
    enum { HOLES = 40 };
    PhysicsErrorMode(0);
    TestRandom random = {(uint64_t)_i};
    int world = CreatePhysicsWorld2D(_i % 2 ? 32 : 100, 0, 10), ground = ground_of(world, 400, _i % 3 ? 200 : 2);
    Vec3 holes[HOLES];
    for (int i = 0; i < HOLES; i++) {
        // Whole numbers make holes that graze each other and the corners.
        holes[i].x = 5 * (float)test_random_int(&random, 0, 80);
        holes[i].y = 5 * (float)test_random_int(&random, 0, 40);
        holes[i].z = 5 * (float)test_random_int(&random, 1, 6);
        for (int k = CountPhysicsBodies(world); k >= 1; k--)
            CarvePhysicsBody(GetPhysicsBody(world, k), holes[i].x, holes[i].y, 2 * holes[i].z);
    }
    ASSERT(CountPhysicsShapes(ground) > 1);
    for (int i = 0; i < 2000; i++) {
        float x = test_random_float(&random, 1, 399), y = test_random_float(&random, 5, 199), clearance = INFINITY;
        for (int k = 0; k < HOLES; k++)
            clearance = min_float(clearance, hypotf(x - holes[k].x, y - holes[k].y) - holes[k].z);
        ASSERT_THAT(fabsf(clearance) < 0.5f || (PhysicsPointOverlap(world, x, y, -1, 0, 0) > 0) == (clearance > 0),
                    "wrong at %g, %g", (double)x, (double)y);
    }
}

TEST_EACH(a_hole_remakes_only_the_shapes_round_it, 2) {
    PhysicsErrorMode(0);
    int world = CreatePhysicsWorld2D(32, 0, 10), points = _i ? 4000 : 400,
        ground = ground_of(world, 5 * (float)points, points);
    CarvePhysicsBody(ground, 1000, 0, 40);
    int count = CountPhysicsShapes(ground), shapes[64], remade = 0;
    ASSERT(count < 64);
    for (int i = 0; i < count; i++)
        shapes[i] = GetPhysicsShape(ground, i + 1);
    ASSERT(CarvePhysicsBody(ground, 1010, 10, 40) == 0);
    for (int i = 0; i < count; i++)
        remade += !PhysicsExists(shapes[i]);
    for (int i = count - remade + 1; i <= CountPhysicsShapes(ground); i++)
        ASSERT(CountPhysicsShapeVertices(GetPhysicsShape(ground, i)) < 140);
    ASSERT(remade >= 1 && remade <= 3);
}

TEST_EACH(the_smaller_part_comes_loose_with_its_joint_and_its_share_of_the_mass, 2) {
    PhysicsErrorMode(0);
    int world = CreatePhysicsWorld2D(10, 0, 10),
        beam = CreatePhysicsBody2D(world, 0, 0, _i ? PHYSICS_DYNAMIC : PHYSICS_STATIC);
    PhysicsBodyRect(beam, 100, 2, 10);
    PhysicsShapeOffset(PhysicsBodyRect(beam, 10, 10, 0), 0, 50, 0, 0, 0, 0);
    PhysicsBodyMass(beam, 200);
    int lamp = CreatePhysicsBody2D(world, 45, 20, PHYSICS_DYNAMIC), cord = CreatePhysicsHingeJoint2D(beam, lamp, 45, 0);
    ck_assert_int_eq(CarvePhysicsBody(beam, 20, 0, 20), 1);
    int piece = PhysicsPiece(world, 1);
    ASSERT(GetPhysicsBodyType(piece) == PHYSICS_DYNAMIC && PhysicsJointBodyA(cord) == piece &&
           CountPhysicsShapes(beam) == 2);
    ASSERT_NEAR(PhysicsBodyX(piece), 40, 0.1);
    ASSERT_NEAR(GetPhysicsBodyMass(piece), 40, 0.3);
    ASSERT(!_i || fabsf(GetPhysicsBodyMass(beam) - 120) < 0.3f);
    PhysicsBodyEdge(beam, -9, -9, 9, -9);
    ASSERT_REFUSED(CarvePhysicsBody(beam, 0, -9, 5), "no inside to break");
}

#define LAND                                                                                                           \
    "Graphics 400,400 : w=CreatePhysicsWorld2D() : land=CreateImage(400,200) : SetBuffer ImageBuffer(land)\n"          \
    "Rect 0,0,400,200 : Color 0,0,0\n"
#define FITTED                                                                                                         \
    "SetBuffer BackBuffer() : g=CreatePhysicsBody2D(w,200,200,PHYSICS_STATIC) : PhysicsBodyImage g,land\n"             \
    "PhysicsBodyFitImage g,PHYSICS_MESH\n"
// Prints how many places are drawn and not solid or the reverse, though they are well clear of any edge.
#define COMPARED                                                                                                       \
    "Cls : DrawPhysicsImages w\n"                                                                                      \
    "For y=0 To 399 Step 3 : For x=0 To 399 Step 3\n"                                                                  \
    "lit=(ReadPixel(x,y) And 255)>127 : near=PhysicsCircleOverlap(w,x+.5,y+.5,4)>0\n"                                  \
    "deep=PhysicsPointOverlap(w,x-2,y-2)>0 And PhysicsPointOverlap(w,x+3,y+3)>0 And "                                  \
    "PhysicsPointOverlap(w,x+.5,y+.5)>0\n"                                                                             \
    "wrong=wrong+(lit And (Not near))+(deep And (ReadPixel(x,y) And 255)<64) : Next : Next : Print wrong\n"

TEST(a_traced_image_keeps_its_caves_but_not_its_specks) {
    ProgramRun run = run_basic(
        LAND
        "Oval 100,60,200,110 : Rect 21,21,2,2 : Oval 320,20,40,40 : Rect 20,100,30,30 : Rect 50,130,30,30\n" FITTED
        "Print PhysicsPointOverlap(w,200,220)+\" \"+PhysicsPointOverlap(w,22,122)+\" "
        "\"+PhysicsPointOverlap(w,340,140)\n"
        "worm=CreatePhysicsCharacter(w,0,14,22) : PhysicsBodyPosition worm,200,240\n"
        "For f=1 To 100 : StepPhysics w : Next : Print Int(PhysicsBodyY(worm)/4) : FreePhysicsBody worm\n" COMPARED,
        "");
    ck_assert_str_eq(run.out, "0 1 0\n65\n0\n");
}

TEST(carving_and_shattering_change_the_picture_with_the_shapes) {
    ProgramRun run = run_basic(
        LAND "Rect 0,0,300,100 : Rect 330,0,70,100\n" FITTED
             "twin=CreatePhysicsBody2D(w,2000,0) : PhysicsBodyImage twin,land\n"
             "CarvePhysicsBody g,100,250,50 : Print CarvePhysicsBody(g,315,170,50)\n"
             "top=PhysicsPiece(w,1) : PhysicsBodyPosition top,100,80 : PhysicsBodyAngle top,1\n" COMPARED
             "Print ShatterPhysicsBody(top,2,100,80) : PhysicsBodyPosition PhysicsPiece(w,1),200,80\n" COMPARED
             "Print ReadPixel(100,150,ImageBuffer(land)) And 255\n",
        "");
    ck_assert_str_eq(run.out, "1\n0\n2\n0\n255\n");
}

// Each snapshot is made of a different future, and the last is older than many holes.
TEST_EACH(restoring_a_snapshot_changes_the_picture_with_the_shapes, 2) {
#define RESTORED(twin)                                                                                                 \
    LAND "Rect 0,0,300,100 : Rect 330,0,70,100\n" FITTED twin "whole=CreatePhysicsSnapshot(w)\n"                       \
         "CarvePhysicsBody g,100,250,50 : CarvePhysicsBody g,315,170,50 : dug=CreatePhysicsSnapshot(w)\n"              \
         "RestorePhysicsSnapshot w,whole : Print GetPhysicsBodyImage(g)=land\n" COMPARED                               \
         "For i=0 To 149 : CarvePhysicsBody g,50+2*i,200,30 : FreePhysicsSnapshot CreatePhysicsSnapshot(w) : Next\n"   \
         "FreePhysicsSnapshot whole : other=CreatePhysicsSnapshot(w) : RestorePhysicsSnapshot w,dug\n" COMPARED        \
         "Print PhysicsPointOverlap(w,100,250) : RestorePhysicsSnapshot w,other\n" COMPARED                            \
         "Print PhysicsPointOverlap(w,100,250)\n"
    ProgramRun run =
        run_basic(_i ? RESTORED("PhysicsBodyImage CreatePhysicsBody2D(w,2000,0),land\n") : RESTORED(""), "");
    ck_assert_str_eq(run.out, "1\n0\n0\n0\n0\n1\n");
}
