#include "tests/unit/scene/gltf_samples.h"

const char *write_json(const char *name, const char *text) {
    char *copy = test_format("%s", text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return write_text(name, copy);
}

static const char *or_else(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

const char *gltf_sample_text(GltfSample sample) {
    static const struct {
        float positions[12], coordinates[8];
        uint8_t indices[8];
    } square = {{-4, -4, -4, 4, -4, -4, 4, 4, -4, -4, 4, -4}, {0, 1, 1, 1, 1, 0, 0, 0}, {0, 1, 2, 0, 2, 3}};
    scratch_write("square.bin", &square, sizeof square);
    scratch_write("more.bin", binary.bytes, binary.size);
    return test_format(
        "{'asset':{'version':'2.0'},%s,'meshes':[{'primitives':[{%s%s}]}],'materials':[{%s}],"
        "'textures':[{'source':0,'sampler':0}],'samplers':[{%s}],'images':[{%s}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':4,'type':'VEC2'},"
        "{'bufferView':0,'byteOffset':80,'componentType':5121,'count':6,'type':'SCALAR'}%s%s],"
        "'bufferViews':[{'buffer':0,'byteLength':88},{'buffer':1,'byteLength':%zu%s%s}],"
        "'buffers':[{'uri':'SQU%%41RE.bin','byteLength':88},{'uri':'more.bin','byteLength':%zu}]}",
        or_else(sample.top, "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}]"), or_else(sample.primitive, SQUARE),
        sample.material ? ",'material':0" : "", or_else(sample.material, ""), or_else(sample.sampler, ""),
        or_else(sample.image, "'uri':'a%20b.png'"), sample.accessors ? "," : "", or_else(sample.accessors, ""),
        binary.size, sample.stride ? ",'byteStride':" : "", or_else(sample.stride, ""), binary.size);
}

const char *write_gltf_sample(GltfSample sample) {
    return write_json("sample.gltf", gltf_sample_text(sample));
}

void gltf_test_begin(void) {
    CameraClsColor(stage_begin_screen(), 0, 0, 255);
    AmbientLight(255, 255, 255);
    write_picture("a b.png", 4, 1, (const uint32_t[]){0xFFFF0000, 0xFFFF0000, 0xFF00FF00, 0xFF00FF00});
}
