#include "core/media/model/gltf_materials.h"

#include <stdio.h>
#include <string.h>

#include "core/base/elementary.h"
#include "core/scene/mesh_edit.h"

// OpenGL's numbers for them.
enum { FILTER_NEAREST = 9728, WRAP_CLAMP = 33071, WRAP_MIRROR = 33648 };

typedef struct {
    Gltf *gltf;
    ModelData *data;
    ModelTexture *images; // the name and the picture of each that has been asked for
} MaterialReader;

// IEC 61966-2-1.
static float channel_from_linear(float linear) {
    if (linear >= 1)
        return 1;
    return linear > 0.0031308f ? (float)(1.055 * exact_pow((double)linear, 1 / 2.4) - 0.055)
                               : 12.92f * max_float(linear, 0);
}

// glTF's factors and vertex colours are linear, where its pictures and Tumble's colours are sRGB.
static Vec3 color_from_linear(Vec3 linear) {
    return vec3(channel_from_linear(linear.x), channel_from_linear(linear.y), channel_from_linear(linear.z));
}

static int32_t add_texture(MaterialReader *reader, ModelTexture texture) {
    return model_data_append(reader->data, MODEL_SECTION_textures, &texture, 1, &reader->gltf->result);
}

static ModelSpan add_bytes(MaterialReader *reader, const void *bytes, int32_t size) {
    return model_data_add_bytes(reader->data, bytes, size, &reader->gltf->result);
}

// One that is inside the model is named by its index, as in "*3".
static ModelTexture read_image(MaterialReader *reader, int32_t index) {
    const cJSON *image = reader->gltf->lists[GLTF_IMAGES].items[index];
    const char *uri = gltf_text(image, "uri", NULL);
    ByteArray decoded = {0};
    if (uri)
        gltf_decode_uri(reader->gltf, uri, &decoded);
    GltfBytes bytes = uri ? (GltfBytes){decoded.items, decoded.count} : gltf_view_of(reader->gltf, image);
    ModelTexture texture = {.name = add_bytes(reader, bytes.bytes, bytes.size)};
    if (!uri || gltf_uri_holds_data(uri)) {
        char name[16];
        texture.picture = texture.name;
        texture.name = add_bytes(reader, name, snprintf(name, sizeof name, "*%d", index));
    }
    ARRAY_FREE(&decoded);
    return texture;
}

static int32_t sampling_flags(Gltf *gltf, const cJSON *sampler) {
    int32_t across = gltf_whole_number(gltf, sampler, "wrapS", 0), down = gltf_whole_number(gltf, sampler, "wrapT", 0);
    return (across == WRAP_CLAMP ? TEXTURE_CLAMP_U : 0) | (across == WRAP_MIRROR ? TEXTURE_MIRROR_U : 0) |
           (down == WRAP_CLAMP ? TEXTURE_CLAMP_V : 0) | (down == WRAP_MIRROR ? TEXTURE_MIRROR_V : 0) |
           (gltf_whole_number(gltf, sampler, "magFilter", 0) == FILTER_NEAREST ? TEXTURE_SHARP : 0);
}

// Coordinates are scaled, then turned anticlockwise as the picture is seen, then moved.
static GltfCoordinates read_coordinates(Gltf *gltf, const cJSON *use) {
    const cJSON *transform = gltf_extension(use, "KHR_texture_transform");
    float offset[2] = {0, 0}, scale[2] = {1, 1}, angle = gltf_number(gltf, transform, "rotation", 0);
    gltf_numbers(gltf, transform, "offset", offset, 2);
    gltf_numbers(gltf, transform, "scale", scale, 2);
    float sine = sin_float(angle), cosine = cos_float(angle);
    return (GltfCoordinates){
        gltf_whole_number(gltf, transform, "texCoord", gltf_whole_number(gltf, use, "texCoord", 0)),
        {{cosine * scale[0], sine * scale[1], offset[0]}, {-sine * scale[0], cosine * scale[1], offset[1]}}};
}

// `use` is what glTF calls a texture info. Returns the texture's index, or MODEL_NONE if there is no picture.
static int32_t add_used_texture(MaterialReader *reader, const cJSON *use, TextureSettings settings,
                                GltfCoordinates *coordinates) {
    Gltf *gltf = reader->gltf;
    const cJSON *source = gltf_follow(gltf, use, "index", GLTF_TEXTURES);
    int32_t image = gltf_index(gltf, gltf_member(source, "source"), GLTF_IMAGES);
    if (image == MODEL_NONE)
        return MODEL_NONE;
    if (reader->images[image].name.count == 0)
        reader->images[image] = read_image(reader, image);
    *coordinates = read_coordinates(gltf, use);
    settings.flags |= sampling_flags(gltf, gltf_follow(gltf, source, "sampler", GLTF_SAMPLERS));
    return add_texture(reader, (ModelTexture){reader->images[image].name, reader->images[image].picture, settings});
}

static int32_t add_emission(MaterialReader *reader, const cJSON *source, GltfLook *look) {
    float factor[3] = {0};
    gltf_numbers(reader->gltf, source, "emissiveFactor", factor, 3);
    float strength =
        gltf_number(reader->gltf, gltf_extension(source, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    TextureSettings settings = {.flags = TEXTURE_COLOR,
                                .blend = LAYER_ADD,
                                .coordinate_set = 1,
                                .u_scale = 1,
                                .v_scale = 1,
                                .tint = color_from_linear(vec3_scale(vec3(factor[0], factor[1], factor[2]), strength))};
    if (vec3_equal(settings.tint, VEC3_ZERO))
        return MODEL_NONE;
    const cJSON *use = gltf_member(source, "emissiveTexture");
    return use ? add_used_texture(reader, use, settings, &look->coordinates[1])
               : add_texture(reader, (ModelTexture){.settings = settings});
}

static ModelMaterial read_material(MaterialReader *reader, const cJSON *source, GltfLook *look) {
    Gltf *gltf = reader->gltf;
    const cJSON *glossy = gltf_extension(source, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *base = glossy ? glossy : gltf_member(source, "pbrMetallicRoughness");
    float factor[4] = {1, 1, 1, 1};
    gltf_numbers(gltf, base, glossy ? "diffuseFactor" : "baseColorFactor", factor, 4);
    const char *mode = gltf_text(source, "alphaMode", "OPAQUE");
    float cutoff = strcmp(mode, "MASK") == 0 ? gltf_number(gltf, source, "alphaCutoff", 0.5f) : 0;
    bool is_unlit = gltf_extension(source, "KHR_materials_unlit") != NULL;

    *look = GLTF_PLAIN_LOOK;
    look->linear_color = vec3(factor[0], factor[1], factor[2]);
    look->blends = strcmp(mode, "BLEND") == 0;
    look->is_masked = cutoff > 0 && factor[3] >= cutoff;
    ModelMaterial material = {.color = color_from_linear(look->linear_color),
                              .alpha = look->blends                       ? factor[3]
                                       : cutoff > max_float(factor[3], 0) ? 0
                                                                          : 1,
                              .blend = look->blends ? BLEND_ALPHA : BLEND_AUTOMATIC,
                              .alpha_cutoff = look->is_masked ? cutoff / factor[3] : 0,
                              .effects = (cJSON_IsTrue(gltf_member(source, "doubleSided")) ? FX_TWO_SIDED : 0) |
                                         (is_unlit ? FX_FULL_BRIGHT : 0)};
    TextureSettings settings = {.flags = TEXTURE_COLOR | (look->blends || look->is_masked ? TEXTURE_ALPHA : 0),
                                .blend = LAYER_MULTIPLY,
                                .u_scale = 1,
                                .v_scale = 1,
                                .needs_own_alpha = true};
    for (int32_t layer = 0; layer < BRUSH_LAYER_COUNT; layer++)
        material.textures[layer] = MODEL_NONE;
    material.textures[0] = add_used_texture(reader, gltf_member(base, glossy ? "diffuseTexture" : "baseColorTexture"),
                                            settings, &look->coordinates[0]);
    if (!is_unlit)
        material.textures[1] = add_emission(reader, source, look);
    return material;
}

void gltf_add_materials(Gltf *gltf, ModelData *data, GltfLook *looks) {
    int32_t count = gltf->lists[GLTF_MATERIALS].count;
    MaterialReader reader = {gltf, data,
                             memory_allocate_items((size_t)gltf->lists[GLTF_IMAGES].count, sizeof *reader.images)};
    if (!reader.images) {
        gltf_fail(gltf, LOAD_LACKS_MEMORY);
        return;
    }
    ModelMaterial *materials = model_data_extend(data, MODEL_SECTION_materials, count, &gltf->result);
    for (int32_t i = 0; materials && i < count && gltf_is_well(gltf); i++)
        materials[i] = read_material(&reader, gltf->lists[GLTF_MATERIALS].items[i], &looks[i]);
    memory_free(reader.images);
}

void gltf_place_vertex(MeshVertex *vertex, const GltfLook *look, int32_t slot, float u, float v) {
    const TextureMatrix *matrix = &look->coordinates[slot].matrix;
    vertex->uv[slot][0] = matrix->u[0] * u + matrix->u[1] * v + matrix->u[2];
    vertex->uv[slot][1] = matrix->v[0] * u + matrix->v[1] * v + matrix->v[2];
}

int32_t gltf_color_vertex(MeshVertex *vertex, const GltfLook *look, Vec3 linear, float alpha) {
    Vec3 color = color_from_linear(vec3_mul(linear, look->linear_color));
    const float channels[] = {color.x, color.y, color.z, look->blends || look->is_masked ? alpha : 1};
    for (int32_t i = 0; i < COUNT_OF(channels); i++)
        vertex->color[i] = vertex_color_byte(255 * channels[i]);
    return FX_VERTEX_COLORS | (look->blends && alpha < 1 ? FX_FORCE_ALPHA : 0);
}
