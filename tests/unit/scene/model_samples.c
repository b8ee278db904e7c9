#include "tests/unit/scene/model_samples.h"

const char *write_text(const char *name, const char *text) {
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

BinaryFile binary;

void put(const void *bytes, size_t size) {
    memcpy(binary.bytes + binary.size, bytes, size);
    binary.size += size;
}

void open_chunk(const char *tag, size_t tag_size) {
    put(tag, tag_size);
    binary.open[binary.depth++] = binary.size;
    PUT(int32_t, 0);
}

void close_chunks(int32_t count, int32_t size_of_header) {
    for (; count > 0; count--) {
        size_t at = binary.open[--binary.depth];
        int32_t size = (int32_t)(binary.size - at - 4) + size_of_header;
        memcpy(binary.bytes + at, &size, sizeof size);
    }
}

void open_b3d_node(const char *name, float x, float y, float z) {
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

const char *write_sample(SampleFormat format) {
    static const char *(*const writers[])(void) = {write_x, write_3ds, write_b3d, write_obj, write_gltf};
    write_picture("skin.bmp", 2, 1, (const uint32_t[]){0xFF102030, 0xFF405060});
    binary.size = 0;
    return writers[format]();
}
