// glTF's accessors, primitives, nodes and skins, and what is refused.
#include "tests/unit/scene/gltf_samples.h"
#include "tumble/physics.h"

#define NODES(list) "'scenes':[{'nodes':[0]}],'nodes':[" list "]"

static int32_t load(GltfSample sample) {
    int32_t mesh = LoadMesh(write_gltf_sample(sample), 0);
    ASSERT(mesh);
    return mesh;
}

static Vec3 corner_of(int32_t mesh, int32_t triangle, int32_t corner) {
    int32_t surface = GetSurface(mesh, 1);
    return vertex_position(surface, TriangleVertex(surface, triangle, corner));
}

static bool has_vertex_at(int32_t mesh, Vec3 place) {
    for (int32_t i = 0; i < 3 * CountTriangles(GetSurface(mesh, 1)); i++)
        if (vec3_distance(corner_of(mesh, i / 3, i % 3), place) < 1e-4f)
            return true;
    return false;
}

TEST_EACH(positions_may_be_integers_plain_or_normalised_and_interleaved, 4) {
    gltf_test_begin();
    bool is_short = _i % 2, is_normalised = _i / 2;
    if (is_short)
        PUT(int16_t, -32768, 0, 0, 9, 9, 9, 32767, 0, 0, 9, 9, 9, 0, 32767, 0);
    else
        PUT(int8_t, -128, 0, 0, 9, 127, 0, 0, 9, 0, 127, 0);
    int32_t mesh = load((GltfSample){
        "'attributes':{'POSITION':3}", .stride = is_short ? "12" : "4",
        .accessors = test_format("{'bufferView':1,'componentType':%d,'normalized':%s,'count':3,'type':'VEC3'}",
                                 is_short ? 5122 : 5120, is_normalised ? "true" : "false"),
        .top = "'extensionsRequired':['KHR_mesh_quantization']," NODES("{'mesh':0}")});
    ASSERT(MeshWidth(mesh) == (is_normalised ? 2 : is_short ? 65535 : 255) && MeshDepth(mesh) == 0);
}

TEST_EACH(a_sparse_accessor_replaces_some_elements, 2) {
    gltf_test_begin();
    PUT(uint16_t, 1, 3);
    PUT(float, 5, 6, 7, 1, 2, 3);
    int32_t mesh = load((GltfSample){
        "'attributes':{'POSITION':3},'indices':2",
        .accessors =
            test_format("{%s'componentType':5126,'count':4,'type':'VEC3','sparse':{'count':2,"
                        "'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':1,'byteOffset':4}}}",
                        _i ? "'bufferView':0," : "")});
    ASSERT(has_vertex_at(mesh, vec3(5, 6, -7)) && has_vertex_at(mesh, vec3(1, 2, -3)) &&
           !has_vertex_at(mesh, vec3(4, -4, 4)));
    ASSERT(has_vertex_at(mesh, _i ? vec3(4, 4, 4) : VEC3_ZERO));
}

TEST_EACH(a_strip_or_a_fan_faces_one_way, 2) {
    gltf_test_begin();
    PUT(uint32_t, 0, 1, _i ? 2 : 3, _i ? 3 : 2);
    int32_t mesh = load((GltfSample){test_format("'attributes':{'POSITION':0},'indices':3,'mode':%d", 5 + _i),
                                     .accessors = "{'bufferView':1,'componentType':5125,'count':4,'type':'SCALAR'}"});
    ASSERT(CountTriangles(GetSurface(mesh, 1)) == 2);
    RenderWorld(1);
    for (int32_t i = 0; i < 4; i++)
        ASSERT_PIXEL(i % 2 ? STAGE_MIDDLE
                     : i   ? 4
                           : STAGE_SIDE - 4,
                     i % 2 ? i > 1 ? 4 : STAGE_SIDE - 4 : STAGE_MIDDLE, 0xFFFFFF);
}

TEST(faces_without_normals_are_flat) {
    gltf_test_begin();
    PUT(float, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    int32_t surface =
        GetSurface(load((GltfSample){"'attributes':{'POSITION':3},'indices':2",
                                     .accessors = "{'bufferView':1,'componentType':5126,'count':4,'type':'VEC3'}"}),
                   1);
    for (int32_t i = 0; i < 6; i++)
        ASSERT_VEC3_NEAR(vertex_normal(surface, TriangleVertex(surface, i / 3, i % 3)),
                         i < 3 ? vec3(0, 0, -1) : vec3(1, 0, 0), 1e-6f);
}

TEST(a_primitive_has_only_the_vertices_that_it_uses_in_the_files_order) {
    gltf_test_begin();
    PUT(uint8_t, 3, 0, 2);
    int32_t surface =
        GetSurface(load((GltfSample){"'attributes':{'POSITION':0,'NORMAL':0},'indices':3",
                                     .accessors = "{'bufferView':1,'componentType':5121,'count':3,'type':'SCALAR'}"}),
                   1);
    ASSERT(CountVertices(surface) == 3);
    ASSERT_VEC3_NEAR(vertex_position(surface, 1), vec3(4, 4, 4), 0);
    ASSERT_VEC3_NEAR(vertex_normal(surface, 1), vec3_normalize(vec3(1, 1, 1)), 1e-6f);
}

TEST(morph_targets_have_their_default_weights) {
    gltf_test_begin();
    int32_t mesh = load((GltfSample){SQUARE ",'targets':[{'POSITION':0},{'POSITION':0}]",
                                     .top = NODES("{'mesh':0,'weights':[0.5,0.25]}")});
    ASSERT(MeshWidth(mesh) == 14);
}

TEST(the_default_scene_is_loaded_with_its_nodes_matrices) {
    gltf_test_begin();
    const char *path = write_gltf_sample(
        (GltfSample){.top = "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1,3]}],'nodes':[{'name':'other','mesh':0},"
                            "{'name':'arm','children':[2],'rotation':[0,0,0.7071068,0.7071068],'scale':[2,1,1]},"
                            "{'name':'hand','mesh':0,'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,10,0,-1,1]},{'name':'last'}]"});
    ASSERT(has_vertex_at(LoadMesh(path, 0), vec3(-4, 28, 5)));
    int32_t parts = LoadAnimMesh(path, 0);
    ASSERT(CountChildren(parts) == 2 && GetChild(parts, 2) == FindChild(parts, "last") && !FindChild(parts, "other"));
    ASSERT(GetParent(FindChild(parts, "hand")) == FindChild(parts, "arm"));
    ASSERT_VEC3_NEAR(world_position(FindChild(parts, "hand")), vec3(0, 20, 1), 1e-4f);
}

// The square's bottom follows a joint that is where it was bound. Its top follows that one and another, which has
// since risen by 10.
static GltfSample skinned_sample(void) {
    PUT(uint8_t, 0, 9, 9, 9, 0, 9, 9, 9, 0, 1, 9, 9, 0, 1, 9, 9);
    PUT(uint8_t, 255, 0, 0, 0, 255, 0, 0, 0, 127, 127, 0, 0, 127, 127, 0, 0);
    for (int32_t joint = 0; joint < 2; joint++)
        PUT(float, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1);
    return (GltfSample){
        SQUARE_WITH("'JOINTS_0':3,'WEIGHTS_0':4"),
        .accessors = "{'bufferView':1,'componentType':5121,'count':4,'type':'VEC4'},"
                     "{'bufferView':1,'byteOffset':16,'componentType':5121,'normalized':true,'count':4,'type':'VEC4'},"
                     "{'bufferView':1,'byteOffset':32,'componentType':5126,'count':2,'type':'MAT4'}",
        .top = "'skins':[{'joints':[2,3],'inverseBindMatrices':5}]," NODES(
            "{'children':[1,2],'translation':[1,0,0]},{'name':'body','mesh':0,'skin':0,'scale':[0.01,-2,3],'children':["
            "4]},"
            "{'children':[3]},{'translation':[0,10,0]},{'name':'hat','translation':[0,1,0]}")};
}

TEST(only_its_joints_place_a_skinned_mesh) {
    gltf_test_begin();
    const char *path = write_gltf_sample(skinned_sample());
    int32_t parts = LoadAnimMesh(path, 0);
    const int32_t meshes[] = {LoadMesh(path, 0), FindChild(parts, "body")};
    for (int32_t i = 0; i < COUNT_OF(meshes); i++) {
        ASSERT(has_vertex_at(meshes[i], vec3(-4, -4, 4)) && has_vertex_at(meshes[i], vec3(4, 9, 4)));
        ASSERT_VEC3_NEAR(triangle_front(GetSurface(meshes[i], 1), 0), vec3(0, 0, -1), 1e-5f);
    }
    ASSERT_VEC3_NEAR(world_position(meshes[1]), VEC3_ZERO, 1e-5f);
    ASSERT_VEC3_NEAR(world_position(FindChild(parts, "hat")), vec3(1, -2, 0), 1e-5f);
}

// Requiring Draco sends the geometry through assimp, even where none of it is compressed.
#define DRACO "'extensionsRequired':['KHR_draco_mesh_compression'],'scene':0,"

TEST_EACH(a_draco_skin_in_its_bind_pose_is_placed_by_its_joints, 2) {
    gltf_test_begin();
    GltfSample sample = skinned_sample();
    sample.top = test_format(
        DRACO
        "'skins':[{'joints':[2,3],'inverseBindMatrices':5}],'scenes':[{'nodes':[%s0]}],"
        "'nodes':[{'children':[1,2],'translation':[1,7,0]},{'name':'body','mesh':0,'skin':0,'scale':[2,2,2],'children':"
        "[4]},"
        "{'children':[3]},{'translation':[0,0.00001,0]},{'name':'hat','translation':[0,1,0]},{'name':'prop','mesh':0}]",
        _i ? "5," : "");
    int32_t parts = LoadAnimMesh(write_gltf_sample(sample), 0), body = FindChild(parts, "body");
    ASSERT(has_vertex_at(body, vec3(-4, 3, 4)) && has_vertex_at(body, vec3(4, 11, 4)));
    ASSERT_VEC3_NEAR(world_position(body), VEC3_ZERO, 1e-5f);
    ASSERT_VEC3_NEAR(world_position(FindChild(parts, "hat")), vec3(1, 9, 0), 1e-5f);
    ASSERT(!_i || has_vertex_at(FindChild(parts, "prop"), vec3(-4, -4, 4)));
}

TEST(a_draco_skin_in_another_pose_is_refused) {
    gltf_test_begin();
    screen_test_expect_errors();
    GltfSample sample = skinned_sample();
    sample.top = test_format(DRACO "%s", sample.top);
    ASSERT(!LoadMesh(write_gltf_sample(sample), 0));
    ASSERT_REFUSED("a skin that is not in its bind pose, which cannot be applied with KHR_draco_mesh_compression");
}

TEST(draco_morph_targets_are_refused_only_if_they_shape_the_scene) {
    gltf_test_begin();
    GltfSample sample = {SQUARE ",'targets':[{'POSITION':0},{'POSITION':0}]",
                         .top = DRACO NODES("{'mesh':0,'weights':[0,0]},{'mesh':0,'weights':[1,1]}")};
    ASSERT(MeshWidth(load(sample)) == 8);
    screen_test_expect_errors();
    sample.top = DRACO NODES("{'mesh':0,'weights':[0,0.25]}");
    ASSERT(!LoadMesh(write_gltf_sample(sample), 0));
    ASSERT_REFUSED("morph targets whose weights are not 0");
}

TEST(a_glb_file_holds_its_buffer_and_is_refused_when_cut) {
    gltf_test_begin();
    const char *json = read_whole_file(
        write_json("a.json",
                   "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],"
                   "'meshes':[{'primitives':[{'attributes':{'POSITION':0}},{'attributes':{'POSITION':0},'mode':1}]}],"
                   "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"
                   "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'byteLength':36}]}"),
        NULL);
    uint32_t length = (uint32_t)strlen(json);
    put("glTF", 4);
    PUT(uint32_t, 2, 64 + length, length);
    put("JSON", 4);
    put(json, length);
    PUT(uint32_t, 36);
    put("BIN", 4);
    PUT(float, 0, 0, 0, 3, 0, 0, 0, 1, 0);
    int32_t mesh = LoadMesh(scratch_write("a.glb", binary.bytes, binary.size), 0);
    ASSERT(MeshWidth(mesh) == 3 && CountTriangles(GetSurface(mesh, 1)) == 1);
    screen_test_expect_errors();
    for (size_t size = 1; size < binary.size; size += 3) {
        ASSERT(!LoadMesh(scratch_write("a.glb", binary.bytes, size), 0));
        ASSERT_REFUSED("cut short");
    }
}

TEST(an_empty_scene_is_an_empty_mesh) {
    gltf_test_begin();
    ASSERT(CountSurfaces(load((GltfSample){.top = "'scenes':[{}]"})) == 0);
}

TEST(gltf_1_is_read_too) {
    gltf_test_begin();
    PUT(float, 0, 0, 0, 3, 0, 0, 0, 1, 0);
    scratch_write("a.bin", binary.bytes, binary.size);
    const char *path = write_json(
        "a.gltf",
        "{'asset':{'version':'1.0'},'scene':'s','scenes':{'s':{'nodes':['n']}},"
        "'nodes':{'n':{'meshes':['m']}},'meshes':{'m':{'primitives':[{'attributes':{'POSITION':'a'}}]}},"
        "'accessors':{'a':{'bufferView':'v','componentType':5126,'count':3,'type':'VEC3'}},"
        "'bufferViews':{'v':{'buffer':'b','byteLength':36}},'buffers':{'b':{'uri':'a.bin','byteLength':36}}}");
    ASSERT(MeshWidth(LoadMesh(path, 0)) == 3);
}

static const char *const REFUSALS[][3] = {
    {"'scenes'", "'extensionsRequired':['KHR_texture_basisu'],'scenes'", "needs the glTF extension KHR_texture_basisu"},
    {"'2.0'", "'3.0'", "is glTF 3.0, which cannot be read"},
    {"'2.0'", "'2.1','minVersion':'2.1'", "needs glTF 2.1"},
    {"SQU%41RE", "absent%20one", "keeps its geometry in \"absent one.bin\", which does not exist"},
    {"'byteLength':88},{'buffer'", "'byteLength':89},{'buffer'", "one of its buffers is too short"},
    {"'count':6", "'count':9", "runs past the end of its view"},
    {"'count':4,'type':'VEC3'", "'count':3,'type':'VEC3'", "\"indices\" is missing or wrong"},
    {"'count':4,'type':'VEC2'", "'count':3,'type':'VEC2'", "\"TEXCOORD_0\" is missing or wrong"},
    {"{'mesh':0}", "{'mesh':1}", "names one of its \"meshes\" that is not there"},
    {"{'mesh':0}", "{'mesh':0},{'children':[2]},{'children':[1]}", "\"children\" is missing or wrong"},
};

TEST_EACH(what_cannot_be_read_is_named, COUNT_OF(REFUSALS)) {
    gltf_test_begin();
    screen_test_expect_errors();
    const char *text = gltf_sample_text((GltfSample){0}), *at = strstr(text, REFUSALS[_i][0]);
    ASSERT(at);
    text = test_format("%.*s%s%s", (int)(at - text), text, REFUSALS[_i][1], at + strlen(REFUSALS[_i][0]));
    ASSERT(!LoadMesh(write_json("a.gltf", text), 0));
    ASSERT_REFUSED(REFUSALS[_i][2]);
}

static GltfSample rich_sample(void) {
    GltfSample sample = skinned_sample();
    sample.material = "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'alphaMode':'MASK','alphaCutoff':0.5,'"
                      "emissiveFactor':[1,0,0]";
    return sample;
}

TEST(any_number_in_a_gltf_file_may_be_wrong) {
    static const char *const wrongs[] = {"-1", "0", "1", "2", "0.5", "2147483646", "1e38", "1e99", "[]", "'a'"};
    gltf_test_begin();
    screen_test_expect_errors();
    const char *text = gltf_sample_text(rich_sample());
    int32_t refusals = 0;
    for (const char *at = text + 1; *at; at++) {
        size_t length = strchr(":,[", at[-1]) ? strspn(at, "-.0123456789") : 0;
        for (int32_t i = 0; length > 0 && i < COUNT_OF(wrongs); i++) {
            const char *path =
                write_json("a.gltf", test_format("%.*s%s%s", (int)(at - text), text, wrongs[i], at + length));
            int32_t mesh = LoadAnimMesh(path, 0);
            const char *message = screen_test_take_error();
            ASSERT(mesh || strstr(message, path));
            refusals += !mesh;
            FreeEntity(mesh);
        }
    }
    ASSERT(refusals > 300);
}

TEST(any_allocation_for_a_gltf_file_may_fail) {
    gltf_test_begin();
    screen_test_expect_errors();
    const char *path = write_gltf_sample(rich_sample());
    int32_t mesh = 0, tries = 0;
    while (!mesh) {
        memory_fail_request(++tries);
        mesh = LoadMesh(path, 0);
        memory_fail_request(0);
        if (!mesh)
            ASSERT_REFUSED("memory");
    }
    ASSERT(tries > 30 && has_vertex_at(mesh, vec3(4, 9, 4)) &&
           GetBrushTexture(GetSurfaceBrush(GetSurface(mesh, 1)), 1));
}

TEST(a_small_file_cannot_ask_for_endless_work) {
    gltf_test_begin();
    const char *nodes = "{'mesh':0}", *primitives = "{}";
    for (int32_t i = 0; i < 12; i++) {
        nodes = test_format("%s,%s", nodes, nodes);
        primitives = test_format("%s,%s", primitives, primitives);
    }
    const char *text =
        test_format("{'asset':{'version':'2.0'},'nodes':[%s],'meshes':[{'primitives':[%s]}]}", nodes, primitives);
    PhysicsErrorMode(2);
    ASSERT(!LoadMesh(write_json("a.gltf", text), 0));
    ASSERT_CONTAINS(PhysicsError(), "too many morph targets, sets of joints or primitives");
}
