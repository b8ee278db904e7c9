// Model files of each format, and what they become.
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "commands/graphics/state.h"
#include "core/media/model/x_file.h"
#include "tests/unit/scene/model_samples.h"

static const Vec3 corners[] = {{10, 20, 31}, {10, 23, 31}, {12, 20, 31}};
static const float corner_uvs[][2] = {{0, 1}, {0, 0.25f}, {1, 1}};

static void assert_is_the_triangle(int32_t mesh) {
    int32_t surface = GetSurface(mesh, 1), found = 0;
    ASSERT(CountSurfaces(mesh) == 1 && CountTriangles(surface) == 1);
    ASSERT_VEC3_NEAR(triangle_front(surface, 0), vec3(0, 0, -1), 1e-5f);
    for (int32_t i = 0; i < 3; i++) {
        ASSERT_VEC3_NEAR(vertex_normal(surface, i), vec3(0, 0, -1), 1e-5f);
        TFormPoint(VertexX(surface, i), VertexY(surface, i), VertexZ(surface, i), mesh, 0);
        for (int32_t k = 0; k < 3; k++)
            found += vec3_distance(transformed(), corners[k]) < 1e-4f && VertexU(surface, i, 0) == corner_uvs[k][0] &&
                     VertexV(surface, i, 0) == corner_uvs[k][1];
    }
    ASSERT(found == 3);
    int32_t texture = GetBrushTexture(GetSurfaceBrush(surface), 0);
    ASSERT(color_at(1, 0, TextureBuffer(texture, 0)) == 0x405060);
}

TEST_EACH(each_format_comes_in_left_handed_with_its_texture, SAMPLE_COUNT) {
    stage_begin_screen();
    const char *path = write_sample((SampleFormat)_i);
    int32_t parent = CreatePivot(0), whole = LoadMesh(path, parent), parts = LoadAnimMesh(path, 0);
    ASSERT(GetParent(whole) == parent && CountChildren(whole) == 0);
    assert_is_the_triangle(whole);
    ASSERT(CountSurfaces(parts) == 0 && GetParent(FindChild(parts, "fin")) == parts);
    assert_is_the_triangle(FindChild(parts, "fin"));
}

static const char *write_text_x_with_shared_materials(void) {
    static const char text[] =
        "xof 0302txt 0032\ntemplate Material { <3D82AB4D> FLOAT power; }\n"
        "Material red { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; }\n"
        "// Material green { 0;0;1;1;; 0; 0;0;0;; 0;0;0;; }\n"
        "Frame green { Material green { 0;1;0;1;; 0; 0;0;0;; 0;0;0;; }\n"
        "Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; MeshMaterialList { 1; 1; 0;;{green}} } }\n";
    put(text, sizeof text - 1);
    return scratch_write("shared.x", binary.bytes, binary.size);
}

// A binary .x file is a run of tokens, each with a 16-bit code.
enum { X_NAME = 1, X_INTEGERS = 6, X_FLOATS = 7, X_OPEN = 10, X_CLOSE = 11 };

#define PUT_X_LIST(code, Type, ...)                                                                                    \
    (PUT(uint16_t, code), PUT(int32_t, COUNT_OF(((const Type[]){__VA_ARGS__}))), PUT(Type, __VA_ARGS__))

static void put_x_name(const char *name) {
    PUT(uint16_t, X_NAME);
    PUT(int32_t, (int32_t)strlen(name));
    put(name, strlen(name));
}

static const char *write_binary_x_with_shared_materials(void) {
    put("xof 0302bin 0032", 16);
    for (int32_t is_green = 0; is_green < 2; is_green++) {
        put_x_name("Material");
        put_x_name(is_green ? "green" : "red");
        PUT(uint16_t, X_OPEN);
        PUT_X_LIST(X_FLOATS, float, (float)!is_green, (float)is_green, 0, 1, 0, 0, 0, 0, 0, 0, 0);
        PUT(uint16_t, X_CLOSE);
    }
    put_x_name("Mesh");
    PUT(uint16_t, X_OPEN);
    PUT_X_LIST(X_INTEGERS, int32_t, 3);
    PUT_X_LIST(X_FLOATS, float, 0, 0, 0, 0, 1, 0, 1, 0, 0);
    PUT_X_LIST(X_INTEGERS, int32_t, 1, 3, 0, 1, 2);
    put_x_name("MeshMaterialList");
    PUT(uint16_t, X_OPEN);
    PUT_X_LIST(X_INTEGERS, int32_t, 1, 1, 0);
    PUT(uint16_t, X_OPEN);
    put_x_name("green");
    PUT(uint16_t, X_CLOSE, X_CLOSE, X_CLOSE);
    return scratch_write("shared.x", binary.bytes, binary.size);
}

TEST_EACH(an_x_mesh_gets_the_material_that_it_names, 2) {
    stage_begin_screen();
    int32_t mesh = LoadMesh(_i ? write_binary_x_with_shared_materials() : write_text_x_with_shared_materials(), 0);
    ASSERT(FindSurface(mesh, CreateBrush(0, 255, 0)));
    for (int32_t size = 0; size < (int32_t)binary.size; size++) {
        ByteArray cut = {memory_duplicate(binary.bytes, (size_t)size), size, size}, rewritten = {0};
        ASSERT(x_file_rewrite(&cut, &rewritten) && rewritten.count >= size);
        ARRAY_FREE(&cut);
        ARRAY_FREE(&rewritten);
    }
}

TEST(a_mirrored_or_sheared_part_keeps_its_shape_and_its_front) {
    stage_begin_screen();
    const char *path = write_text("bent.x", "xof 0302txt 0032\n"
                                            "Frame fin { FrameTransformMatrix { \n"
                                            "-2, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1;; }\n"
                                            "Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; } }\n");
    for (int32_t keeps_parts = 0; keeps_parts < 2; keeps_parts++) {
        int32_t mesh = keeps_parts ? GetChild(LoadAnimMesh(path, 0), 1) : LoadMesh(path, 0);
        EntityPickMode(mesh, 2, true);
        ASSERT(LinePick(0.7f, 0.8f, 0, 0, 0, 9, 0) == mesh && LinePick(-1.7f, 0.05f, 0, 0, 0, 9, 0) == mesh);
        ASSERT(!LinePick(0.5f, 0.1f, 0, 0, 0, 9, 0));
        ASSERT(FindSurface(mesh, CreateBrush(255, 255, 255)));
        FreeEntity(mesh);
    }
}

TEST(a_loader_matrix_changes_the_axes_and_keeps_the_fronts) {
    stage_begin_screen();
    LoaderMatrix("x", 1, 0, 0, 0, 1, 0, 0, 0, 1);
    LoaderMatrix(".X", 0, 0, 2, 0, 1, 0, 1, 0, 0);
    int32_t mesh = LoadMesh(write_sample(SAMPLE_X), 0);
    ASSERT(MeshDepth(mesh) == 4 && VertexX(GetSurface(mesh, 1), 0) == 31);
    ASSERT_VEC3_NEAR(triangle_front(GetSurface(mesh, 1), 0), vec3(-1, 0, 0), 1e-5f);
}

TEST(an_obj_files_vertex_colours_are_drawn) {
    stage_begin_screen();
    int32_t mesh = LoadMesh(write_text("a.obj", "v -4 -4 -4 0 1 0\nv 4 -4 -4 0 1 0\nv 0 4 -4 0 1 0\nf 1 2 3\n"), 0);
    EntityFX(mesh, 1);
    ASSERT_RENDERS(GREEN);
    screen_test_expect_errors();
    LoaderMatrix(".", 1, 0, 0, 0, 1, 0, 0, 0, 1);
    ASSERT_REFUSED("file_ext must be the ending of a file's name");
}

// Each is a triangle 2 wide, with a green material.
static const char *const OBJ_SPELLINGS[][2] = {
    {"\357\273\277v 0 0 0\nv 2 0 0\nv 0 1 0\nv 9 9 9\nmtllib a.mtl\nusemtl m\nf 1 2 3",
     "\357\273\277newmtl m\nKd 0 1 0"},
    {" mtllib a.mtl \r\n\tv 0 0 0\r\n  v 2 0 0\r\n  v 0 1 0\r\n usemtl m\r\n  f 1 2 \\\r\n3\r\n",
     "  newmtl m\r\n\tKd 0 1 0\r\n"},
    {"mtllib a.mtl # it\nv 0 0 0 # 1 2\nv 2 0 0#b\nv 0 1 0\nusemtl m # it\nf 1 2 3 # 4",
     "newmtl m\nKd 0 1 0 # green\n"},
    {"mtllib .\\A.Mtl\rv 0 0 0\rv 2 0 0\rv 0 1 0\rusemtl m\rf -3 -2 -1\r", "newmtl m\rKd 0 1 0\r"},
    {"mtllib Parts\\B c.MTL\nv 0 0 0\nv 2 0 0\nv 0 1 0\nusemtl Material #25\nf 1 2 3\n",
     "newmtl Material #25\nKd 0 1 0\nnewmtl Material #26\nKd 1 0 0\n"},
};

TEST_EACH(an_obj_file_is_read_however_it_was_saved, COUNT_OF(OBJ_SPELLINGS)) {
    stage_begin_screen();
    ASSERT(run_shell("mkdir '%s'", scratch_path("parts")).status == 0);
    write_text(_i == 4 ? "parts/b c.mtl" : "a.mtl", OBJ_SPELLINGS[_i][1]);
    int32_t mesh = LoadMesh(write_text("model.obj", OBJ_SPELLINGS[_i][0]), 0);
    int32_t surface = FindSurface(mesh, CreateBrush(0, 255, 0));
    ASSERT(surface && CountTriangles(surface) == 1 && MeshWidth(mesh) == 2 && MeshHeight(mesh) == 1);
}

TEST(one_process_reads_model_after_model_and_is_replaced_when_it_is_lost) {
    stage_begin_screen();
    write_sample(SAMPLE_OBJ);
    assert_is_the_triangle(LoadMesh(write_sample(SAMPLE_X), 0));
    pid_t reader = (pid_t)graphics.display.model_reader.process;
    ASSERT(chdir(scratch_path("")) == 0);
    assert_is_the_triangle(LoadMesh("fin.obj", 0));
    ASSERT(reader > 0 && graphics.display.model_reader.process == reader && kill(reader, SIGALRM) == 0);
    ASSERT(waitid(P_PID, (id_t)reader, &(siginfo_t){0}, WEXITED | WNOWAIT) == 0);
    assert_is_the_triangle(LoadMesh("fin.obj", 0));
}

TEST(that_process_keeps_none_of_the_programs_files_open) {
    stage_begin_screen();
    int ends[2];
    ASSERT(pipe(ends) == 0 && LoadMesh(write_sample(SAMPLE_OBJ), 0) && close(ends[1]) == 0);
    ASSERT(fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0 && read(ends[0], &(char){0}, 1) == 0);
}
