// The limits in docs/drawing.md and docs/scene.md. Each program runs with 1 GB, where the build allows a cap.
#include "commands/scene/current.h"
#include "tests/unit/scene/stage.h"

// The sanitizers reserve far more address space than they use.
#ifdef __SANITIZE_ADDRESS__
#define CAP ""
#else
#define CAP "ulimit -v 1048576 && "
#endif

static ProgramRun run_capped(const char *source) {
    const char *path = scratch_write("program.bb", source, strlen(source));
    return run_shell(CAP "\"$TUMBLE\" run '%s' --headless", path);
}

TEST_EACH(what_is_past_a_limit_is_refused_with_the_limit, 9) {
    static const char *const cases[][2] = {
        {"Graphics 16385,1", "16384"},
        {"CreateImage 16384,16384,2", "an image holds at most 268435456 pixels"},
        {"ResizeImage CreateImage(1,1,5),8000,8000", "268435456 in all"},
        {"CreateTexture 4097,4097,0,2", "a texture holds at most 67108864 pixels"},
        {"CreateTexture 0,8192,0,65536", "a texture holds at most 67108864 pixels"},
        {"CreateTerrain 8192", "4096"},
        {"top=CreatePivot() : Repeat : CopyEntity top,top : Forever", "CopyEntity: there may be at most 1000000"},
        {"s=CreateSurface(CreateMesh()) : Repeat : AddTriangle s,0,1,2 : Forever", "surface has 8388608 triangles"},
        {"m=CreateMesh() : s=CreateSurface(m) : AddVertex s,0,0,0\n"
         "For i=1 To 100 : AddTriangle s,0,0,0 : Next : Repeat : AddMesh m,m : Forever",
         "dest_mesh would have more than 8388608"},
    };
    ProgramRun run = run_capped(cases[_i][0]);
    ASSERT_THAT(run.status == 1, "status %d: %s", run.status, run.err);
    ASSERT_CONTAINS(run.err, cases[_i][1]);
}

TEST(a_million_entities_may_each_be_the_child_of_the_last) {
    ProgramRun run = run_capped("top=CreatePivot() : tip=top\n"
                                "For i=2 To 1000000 : tip=CreatePivot(tip) : PositionEntity tip,1,0,0 : Next\n"
                                "MoveEntity top,1,0,0 : Print Int(EntityX(tip,True)) : UpdateWorld : RenderWorld\n"
                                "PhysicsErrorMode 1 : Print CreateCube()\n"
                                "FreeEntity top : Print CreateCube()<>0");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ck_assert_str_eq(run.out, "1000000\n0\n1\n");
    ASSERT_CONTAINS(run.err, "CreateCube: there may be at most 1000000 entities");
}

TEST(lines_that_are_never_rendered_stop_mounting_up) {
    stage_begin();
    for (int32_t i = 0; i < 4200000; i++)
        ASSERT(scene_add_line(scene_current(), VEC3_ZERO, VEC3_ZERO, 0));
    ASSERT(scene_current()->lines.count == 4194304);
}
