// Skins and sequences in each format, and MD2.
#include "tests/unit/scene/gltf_samples.h"

static void begin(void) {
    int32_t camera = stage_begin_screen();
    CameraClsColor(camera, 0, 0, 255);
    AmbientLight(255, 255, 255);
}

// Whether the square at z = 4 that is about x = `x`, and 2 wide, is drawn and has nothing on either side of it.
static void assert_square_at(float x) {
    RenderWorld(1);
    int32_t middle = STAGE_MIDDLE + (int32_t)(8 * x);
    ASSERT_PIXEL(middle - 6, STAGE_MIDDLE, WHITE);
    ASSERT_PIXEL(middle + 6, STAGE_MIDDLE, WHITE);
    ASSERT_PIXEL(middle - 10, STAGE_MIDDLE, BLUE);
    ASSERT_PIXEL(middle + 10, STAGE_MIDDLE, BLUE);
}

// A square that is bound half to "still" and half to a bone that goes 4 along X in 10 frames, turning about its own Y.
static const char *write_skinned_b3d(const char *bone) {
    binary = (BinaryFile){0};
    open_chunk("BB3D", 4);
    PUT(int32_t, 1);
    open_b3d_node("top", 0, 0, 4);
    open_chunk("MESH", 4);
    PUT(int32_t, -1);
    open_chunk("VRTS", 4);
    PUT(int32_t, 0, 0, 0);
    PUT(float, -1, -1, 0, -1, 1, 0, 1, 1, 0, 1, -1, 0);
    close_chunks(1, 0);
    open_chunk("TRIS", 4);
    PUT(int32_t, -1, 2, 3, 0, 0, 1, 2);
    close_chunks(2, 0);
    open_chunk("ANIM", 4);
    PUT(int32_t, 0, 20, 0);
    close_chunks(1, 0);
    for (int32_t i = 0; i < 2; i++) {
        open_b3d_node(i ? bone : "still", 0, 1, 0);
        open_chunk("BONE", 4);
        for (int32_t vertex = 0; vertex < 4; vertex++) {
            PUT(int32_t, vertex);
            PUT(float, 0.3f);
        }
        close_chunks(1, 0);
        open_chunk("KEYS", 4);
        PUT(int32_t, 5);
        for (int32_t key = 0; key < 3 * i; key++) {
            PUT(int32_t, 10 * key);
            PUT(float, key ? 4 : 0, 1, 0, key == 2 ? 0.70710678f : 1, 0, key == 2 ? 0.70710678f : 0, 0);
        }
        close_chunks(2, 0);
    }
    close_chunks(2, 0);
    return scratch_write("skin.b3d", binary.bytes, binary.size);
}

TEST(a_b3d_skin_follows_its_bones_and_so_does_a_copys) {
    begin();
    int32_t model = LoadAnimMesh(write_skinned_b3d("mover"), 0);
    ASSERT(AnimLength(model) == 20 && EntityZ(model, 0) == 4);
    assert_square_at(0);
    SetAnimTime(model, 15, 0);
    ASSERT_NEAR(EntityYaw(FindChild(model, "mover"), 0), 45, 1e-3);
    SetAnimTime(model, 10, 0);
    assert_square_at(2);
    int32_t copy = CopyEntity(model, 0);
    FreeEntity(model);
    SetAnimTime(copy, 5, 0);
    assert_square_at(1);
    CaptureWorld();
    PositionEntity(FindChild(copy, "mover"), -6, 1, 0, 0);
    RenderWorld(0.5f);
    ASSERT_PIXEL(STAGE_MIDDLE - 14, STAGE_MIDDLE, WHITE);
    ASSERT_PIXEL(STAGE_MIDDLE + 2, STAGE_MIDDLE, BLUE);
    FreeEntity(FindChild(copy, "mover"));
    assert_square_at(0);
}

TEST(a_skin_is_drawn_where_its_bones_are_though_its_mesh_is_out_of_view) {
    begin();
    int32_t model = placed(LoadAnimMesh(write_skinned_b3d("mover"), 0), 100, 0, 4);
    PositionEntity(FindChild(model, "mover"), 0, 1, 4, 1);
    PositionEntity(FindChild(model, "still"), 0, 1, 4, 1);
    assert_square_at(0);
}

TEST(a_loaded_sequence_finds_its_bones_by_name) {
    begin();
    int32_t model = LoadAnimMesh(write_skinned_b3d("mover"), 0);
    ASSERT(LoadAnimSeq(model, write_skinned_b3d("other")) == 1 && LoadAnimSeq(model, write_skinned_b3d("MOVER")) == 2);
    SetAnimTime(model, 10, 1);
    assert_square_at(0);
    SetAnimTime(model, 10, 2);
    assert_square_at(2);
}

TEST(an_x_files_skin_and_keys_are_in_its_own_frames) {
    begin();
    int32_t model = LoadAnimMesh(
        write_text(
            "skin.x",
            "xof 0303txt 0032\nFrame bone { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,4,1;; } }\n"
            "Frame skin { Mesh { 4; -1;-1;0;, -1;1;0;, 1;1;0;, 1;-1;0;; 2; 3;0,1,2;, 3;2,3,0;;\n"
            "SkinWeights { \"bone\"; 4; 0,1,2,3; 1,1,1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; } } }\n"
            "AnimationSet slide { Animation { {bone} AnimationKey { 2; 2; 0; 3; 0,0,4;;, 30; 3; -3,0,4;;; } } }\n"),
        0);
    ASSERT(AnimLength(model) == 30 && FindAnimSeq(model, "Slide") == 0);
    SetAnimTime(model, 20, 0);
    assert_square_at(-2);
}

// The sample's square is 8 wide at z = -4. Its joint shrinks it to 2, and is not where it was bound.
static int32_t load_animated_gltf(const char *manner, int32_t values) {
    binary = (BinaryFile){0};
    PUT(float, 0, 0.5f, 0, 0, -3, 2, 0, -3);
    PUT(float, 0, 0, 0, 0, 0, -3, 8, 0, 0, 0, 0, 0, 2, 0, -3, 0, 0, 0);
    PUT(float, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    return LoadAnimMesh(
        write_gltf_sample((GltfSample){
            .primitive = SQUARE_WITH("'JOINTS_0':7,'WEIGHTS_0':6"),
            .accessors = "{'bufferView':1,'componentType':5126,'count':2,'type':'SCALAR'},"
                         "{'bufferView':1,'byteOffset':8,'componentType':5126,'count':2,'type':'VEC3'},"
                         "{'bufferView':1,'byteOffset':32,'componentType':5126,'count':6,'type':'VEC3'},"
                         "{'bufferView':1,'byteOffset':104,'componentType':5126,'count':4,'type':'VEC4'},"
                         "{'componentType':5121,'count':4,'type':'VEC4'}",
            .top = test_format(
                "'nodes':[{'mesh':0,'skin':0},{'name':'joint','translation':[-2,0,-3],'scale':[0.25,0.25,0.25]}],"
                "'skins':[{'joints':[1]}],'animations':[{'name':'Rest','channels':[],'samplers':[]},{'name':'Go',"
                "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}],"
                "'samplers':[{'input':3,'output':%d,'interpolation':'%s'}]}]",
                values, manner)}),
        0);
}

TEST_EACH(gltf_plays_at_sixty_frames_a_second_in_each_manner, 3) {
    static const char *const manners[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    static const float halfway[] = {1, 0, 1.5f};
    begin();
    int32_t model = load_animated_gltf(manners[_i], _i == 2 ? 5 : 4), joint = FindChild(model, "joint");
    ASSERT(CountAnimSeqs(model) == 2 && FindAnimSeq(model, "go") == 1 && strcmp(AnimSeqName(model, 0), "Rest") == 0);
    assert_square_at(-2);
    Animate(model, 3, 15, 1, 0);
    UpdateWorld(1);
    ASSERT_VEC3_NEAR(world_position(joint), vec3(halfway[_i], 0, 3), 1e-4);
    UpdateWorld(1);
    ASSERT(AnimLength(model) == 30 && !Animating(model));
    assert_square_at(2);
    Animate(model, 1, 1, 0, 0);
    assert_square_at(-2);
}

// Three frames of a square that faces the camera, about x = 0, 2 and -2.
static const char *write_md2(void) {
    binary = (BinaryFile){0};
    put("IDP2", 4);
    PUT(int32_t, 8, 8, 8, 56, 0, 4, 1, 2, 0, 3, 68, 68, 72, 96, 264, 264);
    PUT(int16_t, 0, 0, 0, 2, 1, 0, 0, 0, 2, 0, 3, 0, 0, 0);
    for (int32_t frame = 0; frame < 3; frame++) {
        PUT(float, 1, 2, 2, 4, frame == 0 ? -1 : frame == 1 ? 1 : -3, -1, 0, 0, 0, 0);
        PUT(uint8_t, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0);
    }
    return scratch_write("square.md2", binary.bytes, binary.size);
}

TEST(an_md2_model_goes_from_shape_to_shape) {
    begin();
    int32_t first = LoadMD2(write_md2(), 0), model = CopyEntity(first, 0);
    ASSERT(MD2AnimLength(model) == 3 && strcmp(EntityClass(model), "MD2") == 0 && !MD2Animating(model));
    HideEntity(first);
    AnimateMD2(model, 1, 0.5f, 0, 9999, 0);
    static const float looped[] = {0, 1, 2, 1, 0};
    for (int32_t i = 0; i < 5; i++) {
        assert_square_at(looped[i]);
        UpdateWorld(1);
    }
    AnimateMD2(model, 3, -1, 1, 2, 3);
    static const float blended[] = {1, 0, -1, 2};
    for (int32_t i = 0; i < 4; i++) {
        assert_square_at(blended[i]);
        UpdateWorld(1);
    }
    ASSERT(!MD2Animating(model) && MD2AnimTime(model) == 1);
}

TEST_EACH(any_byte_of_an_animated_file_may_be_wrong, 2) {
    begin();
    screen_test_expect_errors();
    const char *name = strrchr(_i ? write_md2() : write_skinned_b3d("mover"), '/') + 1;
    int32_t refusals = 0;
    for (size_t at = 0; at < binary.size; at++) {
        BinaryFile changed = binary;
        changed.bytes[at] = at % 2 ? 0x7F : 0xFF;
        int32_t model = (_i ? LoadMD2 : LoadAnimMesh)(scratch_write(name, changed.bytes, changed.size), 0);
        refusals += !model && *screen_test_take_error();
        if (model && !_i)
            SetAnimTime(model, 3, 0);
        FreeEntity(model);
    }
    ASSERT(refusals > 20);
}
