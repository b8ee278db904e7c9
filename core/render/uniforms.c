#include "core/render/uniforms.h"

#include "core/base/elementary.h"

ClipMatrix uniforms_clip_matrix(const DrawPass *pass) {
    const ViewVolume *volume = &pass->volume;
    float near_range = volume->near_range, far_range = volume->far_range, depth = far_range - near_range;
    float z_scale = volume->is_orthographic ? 2 / depth : (far_range + near_range) / depth;
    float z_offset =
        volume->is_orthographic ? -(far_range + near_range) / depth : -2 * near_range * (far_range / depth);
    Affine to_view = affine_inverse(pass->eye);
    const Vec3 columns[4] = {to_view.linear.x, to_view.linear.y, to_view.linear.z, to_view.translation};
    ClipMatrix clip;
    for (int32_t i = 0; i < 4; i++) {
        float w = i == 3 ? 1 : 0;
        clip.columns[i][0] = columns[i].x / volume->half_width;
        clip.columns[i][1] = columns[i].y / volume->half_height;
        clip.columns[i][2] = columns[i].z * z_scale + w * z_offset;
        clip.columns[i][3] = volume->is_orthographic ? w : columns[i].z;
    }
    return clip;
}

static void set_vector(GLint location, Vec3 vector) {
    glUniform3f(location, vector.x, vector.y, vector.z);
}

typedef struct {
    Vec3 position;
    float range; // below 0 for a light without a position
    Vec3 direction;
    float outer_cosine;
    Vec3 color;
    float cone_fade; // how fast it brightens as the cosine rises from there
} LightUniform;

static float half_angle_cosine(float degrees) {
    return (float)exact_sincos_degrees((double)degrees / 2).cosine;
}

static LightUniform light_uniform(const DrawLight *shown) {
    const Light *light = &shown->light;
    float range = light->kind == LIGHT_DIRECTIONAL ? -1 : max_float(light->range, 0);
    LightUniform uniform = {shown->position, range, shown->direction, -2, light->color, 1};
    if (light->kind == LIGHT_SPOT) {
        uniform.outer_cosine = half_angle_cosine(light->outer_degrees);
        uniform.cone_fade = 1 / max_float(half_angle_cosine(light->inner_degrees) - uniform.outer_cosine, 1e-6f);
    }
    return uniform;
}

void uniforms_set_pass(const SurfaceProgram *program, const DrawList *list, const DrawShot *shot,
                       const DrawPass *pass) {
    const GLint *at = program->uniforms;
    ClipMatrix to_clip = uniforms_clip_matrix(pass);
    Affine to_view = affine_inverse(pass->eye);
    glUniformMatrix4fv(at[UNIFORM_TO_CLIP], 1, GL_FALSE, (const GLfloat *)&to_clip);
    glUniformMatrix4x3fv(at[UNIFORM_TO_VIEW], 1, GL_FALSE, (const GLfloat *)&to_view);
    set_vector(at[UNIFORM_EYE], pass->eye.translation);
    set_vector(at[UNIFORM_AMBIENT], list->ambient);
    set_vector(at[UNIFORM_FOG], shot->camera.fog_color);
    float fog_depth = shot->camera.fog_far - shot->camera.fog_near;
    glUniform2f(at[UNIFORM_FOG_RANGE], shot->camera.fog_near, fog_depth != 0 ? 1 / fog_depth : 1e9f);
    LightUniform lights[DRAW_LIGHT_LIMIT];
    for (int32_t i = 0; i < list->light_count; i++)
        lights[i] = light_uniform(&list->lights[i]);
    if (list->light_count > 0)
        glUniform4fv(at[UNIFORM_LIGHTS], 3 * list->light_count, (const GLfloat *)lights);
}

void uniforms_set_shadows(const SurfaceProgram *program, const DrawList *list, const DrawShot *shot, int32_t map_side) {
    ClipMatrix views[DRAW_SHADOW_LIMIT * SHADOW_VIEW_LIMIT] = {0};
    float texels[DRAW_SHADOW_LIMIT * SHADOW_VIEW_LIMIT] = {0};
    GLint ranges[DRAW_SHADOW_LIMIT][2] = {0};
    int32_t count = 0;
    for (int32_t light = 0; light < list->shadow_count; light++) {
        ranges[light][0] = count;
        for (int32_t i = 0; i < shot->shadows[light].count; i++, count++) {
            const DrawPass *pass = &list->passes.items[shot->shadows[light].first + i];
            views[count] = uniforms_clip_matrix(pass);
            texels[count] = 2 * pass->volume.half_width / (float)map_side;
        }
        ranges[light][1] = count;
    }
    glUniformMatrix4fv(program->uniforms[UNIFORM_SHADOW_VIEWS], count, GL_FALSE, (const GLfloat *)views);
    glUniform1fv(program->uniforms[UNIFORM_SHADOW_TEXELS], count, texels);
    glUniform2iv(program->uniforms[UNIFORM_SHADOW_RANGES], list->shadow_count, (const GLint *)ranges);
}

void uniforms_set_style(const SurfaceProgram *program, const DrawStyle *style) {
    if (style->shininess > 0)
        glUniform1f(program->uniforms[UNIFORM_SHININESS], style->shininess);
    if (style->alpha_cutoff > 0)
        glUniform1f(program->uniforms[UNIFORM_ALPHA_CUTOFF], (float)style->alpha_cutoff);
    TextureMatrix matrices[BRUSH_LAYER_COUNT];
    for (int32_t i = 0; i < style->layer_count; i++)
        matrices[i] = style->layers[i].matrix;
    if (style->layer_count > 0)
        glUniform3fv(program->uniforms[UNIFORM_LAYER_ROWS], 2 * style->layer_count, (const GLfloat *)matrices);
}
