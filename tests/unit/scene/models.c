// Model files. Each format's sample is one textured triangle that faces -Z, in a part named "fin" that stands at
// (10, 20, 30), written in that format's own axes.
#include "commands/scene/current.h"
#include "core/render/b3d_tables.h"
#include "core/render/x_file.h"
#include "tests/unit/scene/stage.h"

static const Vec3 corners[] = {{10, 20, 31}, {10, 23, 31}, {12, 20, 31}};
static const float corner_uvs[][2] = {{0, 1}, {0, 0.25f}, {1, 1}};

static const char *write_text(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}

static const char *write_x(void) {
    return write_text("fin.X", "xof 0302txt 0032\n"
                               "Frame fin { FrameTransformMatrix { \n"
                               "1,0,0,0,0,1,0,0,0,0,1,0,10,20,30,1;; }\n"
                               "Mesh { 3; 0;0;1;, 0;3;1;, 2;0;1;; 1; 3;0,1,2;;\n"
                               "MeshTextureCoords { 3; 0;1;, 0;0.25;, 1;1;; }\n"
                               "MeshMaterialList { 1; 1; 0;; Material { 0.5;0.5;0.5;1;; 0; 0;0;0;; 0;0;0;;\n"
                               "TextureFilename { \"C:\\\\art\\\\SKIN.BMP\"; } } } } }\n");
}

static const char *write_obj(void) {
    write_text("fin.mtl", "newmtl skin\nKd 0.5 0.5 0.5\nmap_Kd skin.bmp\n");
    return write_text("fin.obj", "mtllib fin.mtl\no fin\nv 10 20 -31\nv 12 20 -31\nv 10 23 -31\n"
                                 "vt 0 0\nvt 1 0\nvt 0 0.75\nusemtl skin\nf 1/1 2/2 3/3\n");
}

static const char *write_gltf(void) {
    static const float numbers[] = {0, 0, -1, 2, 0, -1, 0, 3, -1, 0, 1, 1, 1, 0, 0.25f};
    char bytes[512];
    size_t size = 0;
    const char *picture =
        read_whole_file(write_picture("inner.png", 2, 1, (const uint32_t[]){0xFF102030, 0xFF405060}), &size);
    ASSERT(sizeof numbers + size <= sizeof bytes);
    memcpy(bytes, numbers, sizeof numbers);
    memcpy(bytes + sizeof numbers, picture, size);
    scratch_write("fin.bin", bytes, sizeof numbers + size);
    char *text =
        test_format("{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
                    "'nodes':[{'children':[1]},{'name':'fin','mesh':0,'translation':[10,20,-30]}],"
                    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],"
                    "'materials':[{'name':'skin','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
                    "'textures':[{'source':0}],'images':[{'bufferView':2,'mimeType':'image/png'}],"
                    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
                    "{'bufferView':1,'componentType':5126,'count':3,'type':'VEC2'}],"
                    "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':0,'byteOffset':36,'byteLength':24},"
                    "{'buffer':0,'byteOffset':60,'byteLength':%zu}],'buffers':[{'uri':'fin.bin','byteLength':%zu}]}",
                    size, sizeof numbers + size);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return write_text("fin.gltf", text);
}

// The two binary formats are trees of chunks: a tag, a 32-bit size, and contents.
static struct {
    uint8_t bytes[1024];
    size_t size, open[8], depth;
} binary;

static void put(const void *bytes, size_t size) {
    memcpy(binary.bytes + binary.size, bytes, size);
    binary.size += size;
}

#define PUT(Type, ...) put((const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}))

static void open_chunk(const char *tag, size_t tag_size) {
    put(tag, tag_size);
    binary.open[binary.depth++] = binary.size;
    PUT(int32_t, 0);
}

static void close_chunks(int32_t count, int32_t size_of_header) {
    for (; count > 0; count--) {
        size_t at = binary.open[--binary.depth];
        int32_t size = (int32_t)(binary.size - at - 4) + size_of_header;
        memcpy(binary.bytes + at, &size, sizeof size);
    }
}

static void open_b3d_node(const char *name, float x, float y, float z) {
    open_chunk("NODE", 4);
    put(name, strlen(name) + 1);
    PUT(float, x, y, z, 1, 1, 1, 1, 0, 0, 0);
}

static const char *write_b3d(void) {
    open_chunk("BB3D", 4);
    PUT(int32_t, 1);
    open_chunk("TEXS", 4);
    put("skin.bmp", 9);
    PUT(int32_t, 1 + 4, 5);
    PUT(float, 0, 0, 2, 4, 0);
    close_chunks(1, 0);
    open_chunk("BRUS", 4);
    PUT(int32_t, 1);
    put("skin", 5);
    PUT(float, 1, 1, 1, 1, 0);
    PUT(int32_t, 3, 1 + 8, 0);
    close_chunks(1, 0);
    open_b3d_node("top", 0, 0, 0);
    open_b3d_node("fin", 10, 20, 30);
    open_chunk("MESH", 4);
    PUT(int32_t, -1);
    open_chunk("VRTS", 4);
    PUT(int32_t, 0, 1, 2);
    PUT(float, 0, 0, 1, 0, 1, 0, 3, 1, 0, 0.25f, 2, 0, 1, 1, 1);
    close_chunks(1, 0);
    open_chunk("TRIS", 4);
    PUT(int32_t, 0, 0, 1, 2);
    close_chunks(5, 0);
    return scratch_write("fin.b3d", binary.bytes, binary.size);
}

static void open_3ds(uint16_t tag) {
    open_chunk((const char *)&tag, 2);
}

static void put_3ds(uint16_t tag, const void *bytes, size_t size) {
    open_3ds(tag);
    put(bytes, size);
    close_chunks(1, 6);
}

static const char *write_3ds(void) {
    enum { FILE_TAG = 0x4D4D, SCENE = 0x3D3D, UNIT = 0x0100, MATERIAL = 0xAFFF, NAME = 0xA000, MAP = 0xA200 };
    enum {
        MAP_FILE = 0xA300,
        OBJECT = 0x4000,
        MESH = 0x4100,
        POINTS = 0x4110,
        FACES = 0x4120,
        USES = 0x4130,
        UVS = 0x4140
    };
    enum { KEYFRAMES = 0xB000, NODE = 0xB002, NODE_NAME = 0xB010 };
    open_3ds(FILE_TAG);
    open_3ds(SCENE);
    put_3ds(UNIT, &(float){4}, 4);
    open_3ds(MATERIAL);
    put_3ds(NAME, "skin", 5);
    open_3ds(MAP);
    put_3ds(MAP_FILE, "SKIN.BMP", 9);
    close_chunks(2, 6);
    open_3ds(OBJECT);
    put("fin", 4);
    open_3ds(MESH);
    open_3ds(POINTS);
    PUT(uint16_t, 3);
    PUT(float, 10, 31, 20, 12, 31, 20, 10, 31, 23);
    close_chunks(1, 6);
    open_3ds(UVS);
    PUT(uint16_t, 3);
    PUT(float, 0, 0, 1, 0, 0, 0.75f);
    close_chunks(1, 6);
    open_3ds(FACES);
    PUT(uint16_t, 1, 0, 1, 2, 0);
    put_3ds(USES, "skin\0\1\0\0", 9);
    close_chunks(4, 6);
    open_3ds(KEYFRAMES);
    open_3ds(NODE);
    put_3ds(NODE_NAME, "fin\0\0\0\0\0\xFF\xFF", 10);
    close_chunks(3, 6);
    return scratch_write("fin.3ds", binary.bytes, binary.size);
}

static const char *write_sample(int32_t format) {
    static const char *(*const writers[])(void) = {write_x, write_3ds, write_b3d, write_obj, write_gltf};
    write_picture("skin.bmp", 2, 1, (const uint32_t[]){0xFF102030, 0xFF405060});
    return writers[format]();
}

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

TEST_EACH(each_format_comes_in_left_handed_with_its_texture, 5) {
    stage_begin_screen();
    const char *path = write_sample(_i);
    int32_t parent = CreatePivot(0), whole = LoadMesh(path, parent), parts = LoadAnimMesh(path, 0);
    ASSERT(GetParent(whole) == parent && CountChildren(whole) == 0);
    assert_is_the_triangle(whole);
    ASSERT(CountSurfaces(parts) == 0 && GetParent(FindChild(parts, "fin")) == parts);
    assert_is_the_triangle(FindChild(parts, "fin"));
}

TEST(a_b3d_files_flags_blends_and_scales_are_kept) {
    stage_begin_screen();
    ASSERT(LoadMesh(write_sample(2), 0));
    const Brush *brush = &scene_current()->roots.last->mesh->surfaces.items[0]->brush;
    const Texture *texture = brush->textures[0];
    ASSERT(brush->blend == BLEND_ADD && brush->effects == (FX_FULL_BRIGHT | FX_NO_FOG));
    ASSERT((texture->flags & TEXTURE_MASKED) && texture->blend == LAYER_MULTIPLY_TWICE && texture->v_scale == 0.25f);
    for (size_t size = 0; size < binary.size; size++) {
        B3dTables tables = {0};
        ASSERT(b3d_tables_read(&tables, scratch_write("cut.b3d", binary.bytes, size)));
        ASSERT(tables.textures.count == (size >= 57) && tables.brushes.count == (size >= 106));
        b3d_tables_free(&tables);
    }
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
    int32_t mesh = LoadMesh(write_sample(0), 0);
    ASSERT(MeshDepth(mesh) == 4 && VertexX(GetSurface(mesh, 1), 0) == 31);
    ASSERT_VEC3_NEAR(triangle_front(GetSurface(mesh, 1), 0), vec3(-1, 0, 0), 1e-5f);
}

TEST(a_missing_or_broken_model_gives_0_and_a_missing_texture_is_left_off) {
    stage_begin_screen();
    ASSERT(LoadMesh("absent.x", 0) == 0 && LoadAnimMesh(".", 0) == 0);
    ASSERT(LoadMesh(write_text("junk.3ds", "not a model"), 0) == 0);
    ASSERT(LoadMesh(write_text("wild.obj", "v 0 0 0\nf 1 2 900\n"), 0) == 0);
    int32_t surface = GetSurface(LoadMesh(write_obj(), 0), 1);
    ASSERT(GetBrushTexture(GetSurfaceBrush(surface), 0) == 0);
}
