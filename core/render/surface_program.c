#include "core/render/surface_program.h"

#include <stdio.h>

#include "core/render/shader.h"

// LAYERS(EACH) expands to EACH(index, blend, coordinates) for each layer, so that all of those are constants. The
// last two are the numbers of a LayerBlend and a LayerCoordinates.
static const char vertex_source[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 first_uv;\n"
    "layout(location = 3) in vec2 second_uv;\n"
    "layout(location = 4) in vec4 vertex_color;\n"
    "layout(location = 5) in mat4x3 placement;\n"
    "layout(location = 9) in vec4 tint;\n"
    "uniform mat4 to_clip;\n"
    "uniform mat4x3 to_view;\n"
    "uniform vec3 eye, ambient, layer_rows[16];\n"
    "uniform vec4 lights[24];\n"
    "uniform float shininess;\n"
    "VARYINGS(out)\n"
    "void shine(int i, vec3 world, vec3 facing, out vec3 diffuse, out vec3 highlight) {\n"
    "    vec4 place = lights[3 * i], aim = lights[3 * i + 1], lamp = lights[3 * i + 2];\n"
    "    vec3 towards = -aim.xyz, strength = lamp.rgb;\n"
    "    if (HAS_LAMPS && place.w >= 0.0) {\n"
    "        float away = max(distance(place.xyz, world), 1e-6);\n"
    "        towards = (place.xyz - world) / away;\n"
    "        strength *= place.w / away * clamp((dot(-towards, aim.xyz) - aim.w) * lamp.w, 0.0, 1.0);\n"
    "    }\n"
    "    float slant = dot(facing, towards);\n"
    "    diffuse = strength * max(slant, 0.0);\n"
    "    highlight = vec3(0.0);\n"
    "    if (IS_SHINY && slant > 0.0) {\n"
    "        float glint = max(dot(facing, normalize(towards + normalize(eye - world))), 0.0);\n"
    "        highlight = strength * min(shininess, 1.0) * pow(glint, 128.0 * shininess);\n"
    "    }\n"
    "}\n"
    "vec2 layer_uv(int i, int coordinates, vec3 facing) {\n"
    "    if (coordinates == 2)\n"
    "        return normalize(mat3(to_view) * facing + vec3(0.0, 0.0, 1e-9)).xy * vec2(0.5, -0.5) + 0.5;\n"
    "    vec3 plain = vec3(coordinates == 0 ? first_uv : second_uv, 1.0);\n"
    "    return vec2(dot(layer_rows[2 * i], plain), dot(layer_rows[2 * i + 1], plain));\n"
    "}\n"
    "#if HAS_SKIN\n"
    "layout(location = 10) in vec4 bone_numbers;\n"
    "layout(location = 11) in vec4 bone_weights;\n"
    "uniform highp sampler2D bones;\n"
    "mat4x3 bone(float number) {\n"
    "    int index = int(placement[3].x + number);\n"
    "    ivec2 at = ivec2(index % 512 * 3, index / 512);\n"
    "    vec4 a = texelFetch(bones, at, 0), b = texelFetch(bones, at + ivec2(1, 0), 0);\n"
    "    vec4 c = texelFetch(bones, at + ivec2(2, 0), 0);\n"
    "    return mat4x3(a.xyz, vec3(a.w, b.xy), vec3(b.zw, c.x), c.yzw);\n"
    "}\n"
    "#endif\n"
    "void main() {\n"
    "#if HAS_SKIN\n"
    "    mat4x3 matrix = bone(bone_numbers.x) * bone_weights.x + bone(bone_numbers.y) * bone_weights.y +\n"
    "                    bone(bone_numbers.z) * bone_weights.z + bone(bone_numbers.w) * bone_weights.w;\n"
    "#else\n"
    "    mat4x3 matrix = placement;\n"
    "#endif\n"
    "    vec3 world = matrix * vec4(position, 1.0);\n"
    "    gl_Position = to_clip * vec4(world, 1.0);\n"
    "    mat3 cofactors = mat3(cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], "
    "matrix[1]));\n"
    "    vec3 facing = cofactors * normal;\n"
    "    facing *= inversesqrt(max(dot(facing, facing), 1e-36)) * (dot(matrix[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);\n"
    "    vec4 paint = HAS_VERTEX_COLORS ? vertex_color * vec4(1.0, 1.0, 1.0, tint.a) : tint;\n"
    "    vec3 light = IS_LIT ? ambient : vec3(1.0), highlights = vec3(0.0), diffuse, highlight;\n"
    "    for (int i = SHADOW_COUNT; i < LIGHT_COUNT; i++) {\n"
    "        shine(i, world, facing, diffuse, highlight);\n"
    "        light += diffuse;\n"
    "        highlights += highlight;\n"
    "    }\n"
    "    color = vec4(paint.rgb * light, HAS_CUTOFF ? tint.a : paint.a);\n"
    "    vertex_alpha = HAS_CUTOFF ? vertex_color.a : 1.0;\n"
    "    gloss = clamp(highlights, 0.0, 1.0);\n"
    "    depth = (to_view * vec4(world, 1.0)).z;\n"
    "#if SHADOW_COUNT > 0\n"
    "    world_position = world;\n"
    "    world_normal = facing;\n"
    "    for (int i = 0; i < SHADOW_COUNT; i++) {\n"
    "        shine(i, world, facing, diffuse, highlight);\n"
    "        shaded_color[i] = clamp(color.rgb + paint.rgb * diffuse, 0.0, 1.0) - clamp(color.rgb, 0.0, 1.0);\n"
    "        shaded_gloss[i] = clamp(highlight, 0.0, 1.0);\n"
    "    }\n"
    "#endif\n"
    "    color = clamp(color, 0.0, 1.0);\n"
    "#define PLACE(i, blend, coordinates) uv[i] = layer_uv(i, coordinates, facing);\n"
    "    LAYERS(PLACE)\n"
    "}\n";

// A point that lies beyond a depth map's far end is left to the next cascade, if there is one. A lamp's map (where w is
// not 1) holds every caster, so such a point is simply behind them all.
//
// A shadow's edge is softened by the weights 1 3 4 3 1 each way, slid smoothly between texels. That covers six texels,
// and one bilinear tap reads two, so nine taps do.
//
// A pixel covers a long strip of a texture that is seen at a slant. Two taps along the strip, from a mip level four times
// as fine as its length asks for, cover it nearly without gaps: a trilinear tap is about two texels wide.
static const char fragment_source[] =
    "uniform sampler2D layers[8];\n"
    "uniform vec3 fog;\n"
    "uniform vec2 fog_range;\n"
    "uniform float alpha_cutoff;\n"
    "VARYINGS(in)\n"
    "out vec4 result;\n"
    "#if SHADOW_COUNT > 0\n"
    "uniform sampler2DArrayShadow shadow_maps;\n"
    "uniform mat4 shadow_views[12];\n"
    "uniform float shadow_texels[12];\n"
    "uniform ivec2 shadow_ranges[2];\n"
    "void shadow_taps(float at, float side, out vec3 places, out vec3 weights) {\n"
    "    float corner = floor(at * side - 0.5), past = at * side - 0.5 - corner;\n"
    "    vec3 seconds = vec3(3.0 - 2.0 * past, 3.0 + past, past);\n"
    "    weights = vec3(4.0 - 3.0 * past, 7.0, 1.0 + 3.0 * past);\n"
    "    places = (corner + vec3(-1.5, 0.5, 2.5) + seconds / weights) / side;\n"
    "}\n"
    "float unshadowed(ivec2 maps) {\n"
    "    vec4 at = vec4(0.0, 0.0, -1.0, 0.0);\n"
    "    for (int i = maps.x; i < maps.y && at.z < 0.0; i++) {\n"
    "        vec4 clip = shadow_views[i] * vec4(world_position, 1.0);\n"
    "        clip += shadow_views[i] * vec4(world_normal * (3.0 * shadow_texels[i] * clip.w), 0.0);\n"
    "        if (max(abs(clip.x), abs(clip.y)) < 0.99 * clip.w && clip.z > -clip.w &&\n"
    "            (clip.z < clip.w || i == maps.y - 1 || clip.w != 1.0))\n"
    "            at = vec4(clip.xy / clip.w * 0.5 + 0.5, float(i), min(clip.z / clip.w * 0.5 + 0.5, 1.0));\n"
    "    }\n"
    "    float side = float(textureSize(shadow_maps, 0).x), sum = 0.0;\n"
    "    vec3 us, vs, u_weights, v_weights;\n"
    "    shadow_taps(at.x, side, us, u_weights);\n"
    "    shadow_taps(at.y, side, vs, v_weights);\n"
    "    for (int row = 0; row < 3; row++)\n"
    "        for (int i = 0; i < 3; i++)\n"
    "            sum += u_weights[i] * v_weights[row] * texture(shadow_maps, vec4(us[i], vs[row], at.zw));\n"
    "    return at.z < 0.0 ? 1.0 : sum / 144.0;\n"
    "}\n"
    "#endif\n"
    "vec4 tap_along_slant(sampler2D picture, vec2 at) {\n"
    "    vec2 side = vec2(textureSize(picture, 0)), across = dFdx(at), down = dFdy(at);\n"
    "    vec2 squares = vec2(dot(across * side, across * side), dot(down * side, down * side)) + 1e-12;\n"
    "    float longer = max(squares.x, squares.y), share = sqrt(max(min(squares.x, squares.y) / longer, 1.0 / 16.0));\n"
    "    vec2 reach = (squares.x > squares.y ? across : down) * (longer > 1.0 ? (1.0 - share) / 3.0 : 0.0);\n"
    "    float level = 0.5 * log2(longer * share * share);\n"
    "    return 0.5 * (textureLod(picture, at - reach, level) + textureLod(picture, at + reach, level));\n"
    "}\n"
    "bool is_masked_out = false;\n"
    "float lowest_alpha = 1.0;\n"
    "void add_layer(bool is_lowest, int blend, vec4 texel) {\n"
    "    if (IS_MASKED && is_lowest) {\n"
    "        is_masked_out = texel.a < 0.5;\n"
    "        texel = vec4(min(texel.rgb / max(texel.a, 0.5), 1.0), 1.0);\n"
    "    }\n"
    "    if (HAS_CUTOFF && is_lowest) {\n"
    "        lowest_alpha = texel.a;\n"
    "        texel.a = 1.0;\n"
    "    }\n"
    "    if (blend == 1)\n"
    "        result.rgb = mix(result.rgb, texel.rgb, is_lowest ? 1.0 : texel.a);\n"
    "    else if (blend == 2)\n"
    "        result.rgb *= texel.rgb;\n"
    "    else if (blend == 3)\n"
    "        result.rgb = min(result.rgb + texel.rgb, 1.0);\n"
    "    else if (blend == 4)\n"
    "        result.rgb = vec3(clamp(4.0 * dot(result.rgb - 0.5, texel.rgb - 0.5), 0.0, 1.0));\n"
    "    else\n"
    "        result.rgb = min(2.0 * result.rgb * texel.rgb, 1.0);\n"
    "    if (is_lowest || blend != 1)\n"
    "        result.a *= texel.a;\n"
    "}\n"
    "void main() {\n"
    "    result = color;\n"
    "    vec3 highlights = IS_SHINY ? gloss : vec3(0.0);\n"
    "#if SHADOW_COUNT > 0\n"
    "    for (int i = 0; i < SHADOW_COUNT; i++) {\n"
    "        float share = unshadowed(shadow_ranges[i]);\n"
    "        result.rgb = clamp(result.rgb + share * shaded_color[i], 0.0, 1.0);\n"
    "        if (IS_SHINY)\n"
    "            highlights += share * shaded_gloss[i];\n"
    "    }\n"
    "#endif\n"
    "#define TEXEL(i) ((TAPPED_LAYERS >> i & 1) != 0 ? tap_along_slant(layers[i], uv[i]) : texture(layers[i], uv[i]))\n"
    "#define BLEND(i, blend, coordinates) add_layer(i == 0, blend, TEXEL(i));\n"
    "    LAYERS(BLEND)\n"
    // Only now: a mip level is chosen by comparing neighbouring fragments, which is undefined once one is discarded.
    "    if (IS_MASKED && is_masked_out)\n"
    "        discard;\n"
    // An alpha that equals the cutoff is solid, however interpolation has rounded it.
    "    if (HAS_CUTOFF && vertex_alpha * lowest_alpha < 0.9999 * alpha_cutoff)\n"
    "        discard;\n"
    "    if (IS_SHINY)\n"
    "        result.rgb = min(result.rgb + highlights, 1.0);\n"
    "    if (HAS_FOG)\n"
    "        result.rgb = mix(result.rgb, fog, clamp((depth - fog_range.x) * fog_range.y, 0.0, 1.0));\n"
    "}\n";

static const char varyings[] =
    "#define VARYINGS(way) SHADING way vec4 color; SHADING way vec3 gloss; way float depth, vertex_alpha; way vec2 "
    "uv[UV_COUNT]; "
    "way vec3 world_position, world_normal; SHADING way vec3 shaded_color[SHADED_COUNT], shaded_gloss[SHADED_COUNT];\n";

static const char *const uniform_names[UNIFORM_COUNT] = {
    [UNIFORM_TO_CLIP] = "to_clip",
    [UNIFORM_TO_VIEW] = "to_view",
    [UNIFORM_EYE] = "eye",
    [UNIFORM_AMBIENT] = "ambient",
    [UNIFORM_LIGHTS] = "lights",
    [UNIFORM_FOG] = "fog",
    [UNIFORM_FOG_RANGE] = "fog_range",
    [UNIFORM_SHININESS] = "shininess",
    [UNIFORM_ALPHA_CUTOFF] = "alpha_cutoff",
    [UNIFORM_LAYER_ROWS] = "layer_rows",
    [UNIFORM_SHADOW_VIEWS] = "shadow_views",
    [UNIFORM_SHADOW_TEXELS] = "shadow_texels",
    [UNIFORM_SHADOW_RANGES] = "shadow_ranges",
};

_Static_assert(BRUSH_LAYER_COUNT == 8 && DRAW_LIGHT_LIMIT == 8 && DRAW_SHADOW_LIMIT == 2 && SHADOW_VIEW_LIMIT == 6 &&
                   BONES_A_ROW == 512,
               "the shaders' arrays are sized for these");

static const char *truth(uint8_t flag) {
    return flag ? "true" : "false";
}

static GLuint build(const SurfaceFeatures *features) {
    char layers[BRUSH_LAYER_COUNT * 32] = "", definitions[1024];
    int length = 0;
    for (int i = 0; i < features->layer_count; i++)
        length += snprintf(layers + length, sizeof layers - (size_t)length, " EACH(%d, %d, %d)", i,
                           features->layer_blends[i], features->layer_coordinates[i]);
    snprintf(definitions, sizeof definitions,
             "#define IS_LIT %s\n#define LIGHT_COUNT %d\n#define HAS_LAMPS %s\n#define SHADOW_COUNT %d\n"
             "#define SHADED_COUNT %d\n#define IS_SHINY %s\n#define HAS_FOG %s\n#define HAS_VERTEX_COLORS %s\n"
             "#define SHADING %s\n#define IS_MASKED %s\n#define HAS_CUTOFF %s\n"
             "#define HAS_SKIN %d\n#define TAPPED_LAYERS %d\n#define UV_COUNT %d\n#define LAYERS(EACH)%s\n%s",
             truth(features->is_lit), features->light_count, truth(features->has_lamps), features->shadow_count,
             max_int(features->shadow_count, 1), truth(features->is_shiny), truth(features->has_fog),
             truth(features->has_vertex_colors), features->is_flat ? "flat" : "smooth", truth(features->is_masked),
             truth(features->has_cutoff), features->has_skin, features->tapped_layers,
             max_int(features->layer_count, 1), layers, varyings);
    return shader_build(definitions, vertex_source, fragment_source);
}

static void find_uniforms(SurfaceProgram *program, int32_t layer_count) {
    for (int32_t i = 0; i < UNIFORM_COUNT; i++)
        program->uniforms[i] = glGetUniformLocation(program->name, uniform_names[i]);
    static const GLint units[BRUSH_LAYER_COUNT] = {0, 1, 2, 3, 4, 5, 6, 7};
    glUseProgram(program->name);
    glUniform1iv(glGetUniformLocation(program->name, "layers"), layer_count, units);
    glUniform1i(glGetUniformLocation(program->name, "shadow_maps"), SHADOW_TEXTURE_UNIT);
    glUniform1i(glGetUniformLocation(program->name, "bones"), BONE_TEXTURE_UNIT);
}

SurfaceProgram *surface_program(SurfacePrograms *set, const SurfaceFeatures *features) {
    uint64_t fingerprint = fingerprint_of(features, sizeof *features, 0);
    int32_t index = key_map_get(&set->table, fingerprint) - 1;
    if (index >= 0)
        return &set->programs.items[index];
    index = set->programs.count;
    SurfaceProgram program = {.name = ARRAY_RESERVE(&set->programs, index + 1) ? build(features) : 0};
    if (!program.name || !key_map_set(&set->table, fingerprint, index + 1)) {
        glDeleteProgram(program.name);
        return NULL;
    }
    find_uniforms(&program, features->layer_count);
    ARRAY_PUSH_RESERVED(&set->programs, program);
    return &set->programs.items[index];
}

void surface_programs_free(SurfacePrograms *set) {
    for (int32_t i = 0; i < set->programs.count; i++)
        glDeleteProgram(set->programs.items[i].name);
    ARRAY_FREE(&set->programs);
    key_map_free(&set->table);
}
