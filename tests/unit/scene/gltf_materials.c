// glTF's materials, as they are drawn.
#include "tests/unit/scene/gltf_samples.h"

#define BASE(members) "'pbrMetallicRoughness':{" members "}"
#define TEXTURED BASE("'baseColorTexture':{'index':0}")
#define MOVED(members) BASE("'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{" members "}}}")

// A quarter of the way across, and three quarters.
enum { LEFT = STAGE_SIDE / 4, RIGHT = 3 * STAGE_SIDE / 4 };

static int32_t show(GltfSample sample) {
    int32_t mesh = LoadMesh(write_gltf_sample(sample), 0);
    ASSERT(mesh);
    RenderWorld(1);
    return mesh;
}

static const struct {
    const char *material, *sampler;
    int32_t left, right;
} LOOKS[] = {
    {NULL, NULL, 0xFFFFFF, 0xFFFFFF},
    {BASE("'baseColorFactor':[0.216,0.002,1,1]"), NULL, 0x8007FF, 0x8007FF},
    {BASE("'baseColorFactor':[1,0,0,0.2]"), NULL, 0xFF0000, 0xFF0000},
    {BASE("'baseColorFactor':[1,0,0,0.2]") ",'alphaMode':'BLEND'", NULL, 0x3300CC, 0x3300CC},
    {BASE("'baseColorFactor':[1,0,0,0]") ",'alphaMode':'BLEND'", NULL, 0x0000FF, 0x0000FF},
    {BASE("'baseColorFactor':[1,0,0,0.5]") ",'alphaMode':'MASK'", NULL, 0xFF0000, 0xFF0000},
    {BASE("'baseColorFactor':[1,0,0,0.4]") ",'alphaMode':'MASK'", NULL, 0x0000FF, 0x0000FF},
    {TEXTURED, NULL, 0xFF0000, 0x00FF00},
    {TEXTURED ",'alphaMode':'BLEND'", NULL, 0xFF0000, 0x00FF00},
    {BASE("'baseColorTexture':{'index':0},'baseColorFactor':[0.216,1,1,1]"), NULL, 0x800000, 0x00FF00},
    {MOVED("'offset':[0.5,0]"), NULL, 0x00FF00, 0xFF0000},
    {MOVED("'offset':[1,0]"), "'wrapS':33071", 0x00FF00, 0x00FF00},
    {MOVED("'offset':[1,0]"), "'wrapS':33648", 0x00FF00, 0xFF0000},
    {MOVED("'offset':[1,0]"), "'wrapT':33071", 0xFF0000, 0x00FF00},
    {MOVED("'scale':[0.25,1],'offset':[0.125,0]"), NULL, 0xFF0000, 0xFF0000},
    // A quarter turn makes u what v was, which in the upper rows is near a quarter.
    {MOVED("'rotation':1.5707963"), NULL, 0xFF0000, 0xFF0000},
    {"'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':{'index':0},'diffuseFactor':[1,0.216,1,1]}"
     "}",
     NULL, 0xFF0000, 0x008000},
};

TEST_EACH(a_material_has_the_colours_that_the_specification_gives, COUNT_OF(LOOKS)) {
    gltf_test_begin();
    show((GltfSample){.material = LOOKS[_i].material, .sampler = LOOKS[_i].sampler});
    ASSERT_PIXEL(LEFT, LEFT, LOOKS[_i].left);
    ASSERT_PIXEL(RIGHT, LEFT, LOOKS[_i].right);
}

static const struct {
    const char *material;
    int32_t left, right;
} GLOWS[] = {
    {TEXTURED, 0, 0},
    {TEXTURED ",'extensions':{'KHR_materials_unlit':{}},'emissiveFactor':[0,0,1]", 0xFF0000, 0x00FF00},
    {TEXTURED ",'emissiveFactor':[0,0.216,1]", 0x0080FF, 0x0080FF},
    {"'emissiveFactor':[0.108,0,0],'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':2}}", 0x800000,
     0x800000},
    {"'emissiveTexture':{'index':0},'emissiveFactor':[1,0.216,1]", 0xFF0000, 0x008000},
    {"'emissiveTexture':{'index':0}", 0, 0},
    {MOVED("'offset':[0.5,0]") ",'emissiveTexture':{'index':0},'emissiveFactor':[1,1,1]", 0xFF0000, 0x00FF00},
};

TEST_EACH(emission_shows_in_the_dark, COUNT_OF(GLOWS)) {
    gltf_test_begin();
    AmbientLight(0, 0, 0);
    show((GltfSample){.material = GLOWS[_i].material});
    ASSERT_PIXEL(LEFT, LEFT, GLOWS[_i].left);
    ASSERT_PIXEL(RIGHT, LEFT, GLOWS[_i].right);
}

static const struct {
    const char *material;
    int32_t left, right;
} ALPHAS[] = {
    {TEXTURED, 0x000000, 0x00FF00},
    {TEXTURED ",'alphaMode':'BLEND'", 0x000033, 0x009966},
    {TEXTURED ",'alphaMode':'MASK'", 0x000000, 0x00FF00},
    {TEXTURED ",'alphaMode':'MASK','alphaCutoff':0.7", 0x000000, 0x0000FF},
    {BASE("'baseColorTexture':{'index':0},'baseColorFactor':[1,1,1,0.7]") ",'alphaMode':'MASK'", 0x000000, 0x0000FF},
};

TEST_EACH(a_pictures_alpha_counts_as_the_mode_says_and_its_black_is_a_colour, COUNT_OF(ALPHAS)) {
    gltf_test_begin();
    write_picture("a b.png", 4, 1, (const uint32_t[]){0xCC000000, 0xCC000000, 0x9900FF00, 0x9900FF00});
    show((GltfSample){.material = ALPHAS[_i].material});
    ASSERT_PIXEL(LEFT, LEFT, ALPHAS[_i].left);
    ASSERT_PIXEL(RIGHT, LEFT, ALPHAS[_i].right);
}

TEST(a_nearest_filter_keeps_pixels_sharp_at_any_size) {
    gltf_test_begin();
    write_picture("a b.png", 3, 1, (const uint32_t[]){0xFFFF0000, 0xFF00FF00, 0xFFFFFFFF});
    show((GltfSample){.material = TEXTURED, .sampler = "'magFilter':9728"});
    ASSERT_PIXEL(STAGE_SIDE / 3 - 1, LEFT, 0xFF0000);
    ASSERT_PIXEL(STAGE_SIDE / 3 + 1, LEFT, 0x00FF00);
}

TEST_EACH(a_texture_takes_the_set_of_coordinates_that_it_names, 2) {
    gltf_test_begin();
    PUT(uint8_t, 191, 0, 191, 0, 191, 0, 191, 0);
    show((GltfSample){SQUARE_WITH("'TEXCOORD_0':1,'TEXCOORD_1':1,'TEXCOORD_2':3"),
                      _i ? MOVED("'texCoord':2") : BASE("'baseColorTexture':{'index':0,'texCoord':2}"),
                      .accessors = "{'bufferView':1,'componentType':5121,'normalized':true,'count':4,'type':'VEC2'}"});
    ASSERT_PIXEL(LEFT, LEFT, 0x00FF00);
}

TEST_EACH(vertex_colours_are_linear_and_multiply_the_base_colour, 2) {
    gltf_test_begin();
    for (int32_t i = 0; i < 4; i++)
        PUT(uint16_t, 14155, 65535, 0, 32768);
    show((GltfSample){SQUARE_WITH("'COLOR_0':3"),
                      test_format(BASE("'baseColorFactor':[1,0.216,1,1]") ",'alphaMode':'%s'", _i ? "BLEND" : "OPAQUE"),
                      .accessors = "{'bufferView':1,'componentType':5123,'normalized':true,'count':4,'type':'VEC4'}"});
    ASSERT_PIXEL(LEFT, LEFT, _i ? 0x40407F : 0x808000);
}

// The picture's alpha is 0.8 on the left and 0.6 on the right.
static const struct {
    const char *material;
    float left_alpha, right_alpha; // at the square's edges
    int32_t left, right;
} MASKS[] = {
    {"'alphaMode':'MASK'", 0, 1, 0x0000FF, 0xFFFFFF},
    {"'alphaMode':'MASK'", 0.5f, 0.5f, 0xFFFFFF, 0xFFFFFF},
    {"'alphaMode':'MASK','alphaCutoff':1", 1, 1, 0xFFFFFF, 0xFFFFFF},
    {"'alphaMode':'MASK','alphaCutoff':0", 0, 0, 0xFFFFFF, 0xFFFFFF},
    {BASE("'baseColorFactor':[1,1,1,0.6]") ",'alphaMode':'MASK'", 1, 0.6f, 0xFFFFFF, 0x0000FF},
    {TEXTURED ",'alphaMode':'MASK'", 0.7f, 0.7f, 0xFF0000, 0x0000FF},
};

static int32_t show_mask(int32_t which) {
    float left = MASKS[which].left_alpha, right = MASKS[which].right_alpha;
    write_picture("a b.png", 4, 1, (const uint32_t[]){0xCCFF0000, 0xCCFF0000, 0x9900FF00, 0x9900FF00});
    PUT(float, 1, 1, 1, left, 1, 1, 1, right, 1, 1, 1, right, 1, 1, 1, left);
    return show((GltfSample){SQUARE_WITH("'TEXCOORD_0':1,'COLOR_0':3"), MASKS[which].material,
                             .accessors = "{'bufferView':1,'componentType':5126,'count':4,'type':'VEC4'}"});
}

TEST_EACH(a_mask_cuts_by_the_product_of_vertex_picture_and_factor, COUNT_OF(MASKS)) {
    gltf_test_begin();
    show_mask(_i);
    ASSERT_PIXEL(LEFT, LEFT, MASKS[_i].left);
    ASSERT_PIXEL(RIGHT, LEFT, MASKS[_i].right);
}

TEST(what_a_mask_leaves_fades_by_the_entitys_alpha_alone) {
    gltf_test_begin();
    EntityAlpha(show_mask(COUNT_OF(MASKS) - 1), 0.2f);
    RenderWorld(1);
    ASSERT_PIXEL(LEFT, LEFT, 0x3300CC);
    ASSERT_PIXEL(RIGHT, LEFT, 0x0000FF);
}

TEST(light_falls_through_the_holes_of_a_mask) {
    gltf_test_begin();
    AmbientLight(0, 0, 0);
    // The mask is behind the camera, and a plain square before it.
    PositionEntity(show_mask(0), 0, 0, -6, false);
    LightShadows(CreateLight(1, 0), true);
    show((GltfSample){0});
    ASSERT_PIXEL(LEFT, LEFT, 0xFFFFFF);
    ASSERT_PIXEL(RIGHT, LEFT, 0x000000);
}

TEST_EACH(only_a_double_sided_material_shows_its_back, 2) {
    gltf_test_begin();
    ScaleMesh(show((GltfSample){.material = _i ? "'doubleSided':true" : ""}), -1, 1, 1);
    ASSERT_RENDERS(_i ? 0xFFFFFF : 0x0000FF);
}

TEST(a_picture_may_be_in_its_uri) {
    gltf_test_begin();
    const char *digits = run_shell("base64 -w0 '%s'", scratch_path("a b.png")).out;
    show((GltfSample){.material = TEXTURED, .image = test_format("'uri':'data:image/png;base64,%s'", digits)});
    ASSERT_PIXEL(RIGHT, LEFT, 0x00FF00);
}

// Requiring Draco sends the geometry through assimp, even where none of it is compressed.
TEST(geometry_that_assimp_reads_wears_the_same_materials) {
    gltf_test_begin();
    for (int32_t i = 0; i < 4; i++)
        PUT(float, 0.216f, 1, 1);
    show((GltfSample){SQUARE_WITH("'TEXCOORD_0':1,'COLOR_0':3"), MOVED("'offset':[0.5,0]"),
                      .accessors = "{'bufferView':1,'componentType':5126,'count':4,'type':'VEC3'}",
                      .top = "'extensionsRequired':['KHR_draco_mesh_compression'],'scene':0,'scenes':[{'nodes':[0]}],'"
                             "nodes':[{'mesh':0}]"});
    ASSERT_PIXEL(LEFT, LEFT, 0x00FF00);
    ASSERT_PIXEL(RIGHT, LEFT, 0x800000);
}
