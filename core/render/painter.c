#include "core/render/painter.h"

#include "core/desktop/driver.h"
#include "core/render/uniforms.h"

// A pass while it is being painted.
typedef struct {
    Painter *painter;
    const DrawList *list;
    const DrawShot *shot;
    const DrawPass *pass;
    bool is_shadow;
} PassJob;

static int32_t shadow_map_count(const DrawShot *shot) {
    int32_t count = 0;
    for (int32_t light = 0; light < DRAW_SHADOW_LIMIT; light++)
        count += shot->shadows[light].count;
    return count;
}

static void add_lighting(SurfaceFeatures *features, const PassJob *job, const DrawStyle *style) {
    const DrawList *list = job->list;
    features->is_lit = true;
    features->light_count = (uint8_t)list->light_count;
    features->shadow_count = (uint8_t)(shadow_map_count(job->shot) > 0 ? list->shadow_count : 0);
    features->is_shiny = style->shininess > 0;
    for (int32_t i = 0; i < list->light_count; i++)
        features->has_lamps |= list->lights[i].light.kind != LIGHT_DIRECTIONAL;
}

static SurfaceFeatures features_of(const PassJob *job, const DrawStyle *style) {
    SurfaceFeatures features = {0};
    features.is_masked = style->layer_count > 0 && (style->layers[0].picture->texture_flags & TEXTURE_MASKED);
    features.has_skin = style->geometry->skin_offset > 0;
    features.has_cutoff = style->alpha_cutoff > 0;
    int32_t shadow_layer_count = min_int(style->layer_count, features.is_masked || features.has_cutoff);
    features.layer_count = (uint8_t)(job->is_shadow ? shadow_layer_count : style->layer_count);
    for (int32_t i = 0; i < features.layer_count; i++) {
        features.layer_blends[i] = (uint8_t)style->layers[i].blend;
        features.layer_coordinates[i] = (uint8_t)style->layers[i].coordinates;
    }
    if (job->is_shadow)
        return features;
    for (int32_t i = 0; i < features.layer_count; i++)
        if (asset_is_anisotropic(style->layers[i].picture) && driver_is_software())
            features.tapped_layers |= (uint8_t)(1 << i);
    features.has_fog = job->shot->camera.has_fog && !(style->effects & FX_NO_FOG);
    features.has_vertex_colors = (style->effects & FX_VERTEX_COLORS) != 0;
    features.is_flat = (style->effects & FX_FLAT) != 0;
    if (!(style->effects & FX_FULL_BRIGHT))
        add_lighting(&features, job, style);
    return features;
}

static bool use_program(const PassJob *job, const DrawStyle *style) {
    SurfaceFeatures features = features_of(job, style);
    SurfaceProgram *program = surface_program(&job->painter->programs, &features);
    if (!program)
        return false;
    glUseProgram(program->name);
    if (program->pass != job->painter->pass_count) {
        program->pass = job->painter->pass_count;
        uniforms_set_pass(program, job->list, job->shot, job->pass);
        if (features.shadow_count > 0)
            uniforms_set_shadows(program, job->list, job->shot, job->painter->shadow_maps.side);
    }
    uniforms_set_style(program, style);
    for (GLenum i = 0; i < features.layer_count; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        if (!asset_bind(style->layers[i].picture))
            return false;
    }
    return true;
}

static void set_enabled(GLenum capability, bool is_enabled) {
    if (is_enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static void set_blending(const DrawStyle *style, bool uses_depth) {
    set_enabled(GL_CULL_FACE, !(style->effects & FX_TWO_SIDED));
    set_enabled(GL_DEPTH_TEST, uses_depth);
    glDepthMask(style->blend == BLEND_AUTOMATIC);
    // An opaque surface with alpha in its vertices or textures must still leave the picture opaque.
    bool writes_alpha = style->layer_count > 1 || (style->effects & FX_VERTEX_COLORS);
    set_enabled(GL_BLEND, style->blend != BLEND_AUTOMATIC || writes_alpha);
    static const GLenum factors[][2] = {[BLEND_AUTOMATIC] = {GL_ONE, GL_ZERO},
                                        [BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
                                        [BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO},
                                        [BLEND_ADD] = {GL_SRC_ALPHA, GL_ONE}};
    glBlendFuncSeparate(factors[style->blend][0], factors[style->blend][1], GL_ZERO, GL_ONE);
}

static void point_at_floats(GLuint attribute, GLint count, size_t stride, size_t offset) {
    glVertexAttribPointer(attribute, count, GL_FLOAT, GL_FALSE, (GLsizei)stride, buffer_offset(offset));
}

static void bind_skin(size_t offset) {
    for (GLuint attribute = ATTRIBUTE_BONES; attribute <= ATTRIBUTE_WEIGHTS; attribute++)
        (offset > 0 ? glEnableVertexAttribArray : glDisableVertexAttribArray)(attribute);
    if (offset == 0)
        return;
    point_at_floats(ATTRIBUTE_POSITION, 3, sizeof(SkinVertex), offset + offsetof(SkinVertex, position));
    point_at_floats(ATTRIBUTE_NORMAL, 3, sizeof(SkinVertex), offset + offsetof(SkinVertex, normal));
    point_at_floats(ATTRIBUTE_WEIGHTS, 4, sizeof(SkinVertex), offset + offsetof(SkinVertex, weights));
    glVertexAttribPointer(ATTRIBUTE_BONES, 4, GL_INT, GL_FALSE, sizeof(SkinVertex),
                          buffer_offset(offset + offsetof(SkinVertex, bones)));
}

static bool bind_vertices(const Painter *painter, Asset *geometry, int32_t first_instance) {
    size_t first = (size_t)first_instance * sizeof(DrawInstance);
    glBindBuffer(GL_ARRAY_BUFFER, painter->instance_buffer);
    for (GLuint column = 0; column < 4; column++)
        point_at_floats(ATTRIBUTE_MATRIX + column, 3, sizeof(DrawInstance), first + column * sizeof(Vec3));
    point_at_floats(ATTRIBUTE_TINT, 4, sizeof(DrawInstance), first + offsetof(DrawInstance, color));
    if (!asset_bind(geometry))
        return false;
    point_at_floats(ATTRIBUTE_POSITION, 3, sizeof(MeshVertex), offsetof(MeshVertex, position));
    point_at_floats(ATTRIBUTE_NORMAL, 3, sizeof(MeshVertex), offsetof(MeshVertex, normal));
    point_at_floats(ATTRIBUTE_FIRST_UV, 2, sizeof(MeshVertex), offsetof(MeshVertex, uv[0]));
    point_at_floats(ATTRIBUTE_SECOND_UV, 2, sizeof(MeshVertex), offsetof(MeshVertex, uv[1]));
    glVertexAttribPointer(ATTRIBUTE_COLOR, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(MeshVertex),
                          buffer_offset(offsetof(MeshVertex, color)));
    bind_skin(geometry->skin_offset);
    return true;
}

static bool paint_pass(const PassJob *job) {
    job->painter->pass_count++;
    glBindVertexArray(job->painter->vertex_array);
    glFrontFace(job->pass->is_mirrored ? GL_CCW : GL_CW);
    glDepthFunc(GL_LEQUAL);
    glPolygonMode(GL_FRONT_AND_BACK, job->list->is_wireframe && !job->is_shadow ? GL_LINE : GL_FILL);
    for (int32_t i = 0; i < job->pass->batches.count; i++) {
        const DrawBatch *batch = &job->list->batches.items[job->pass->batches.first + i];
        const DrawStyle *style = &job->list->styles.items[batch->style];
        if (!use_program(job, style))
            return false;
        set_blending(style, batch->uses_depth);
        if (!bind_vertices(job->painter, style->geometry, batch->instances.first))
            return false;
        glDrawElementsInstanced(GL_TRIANGLES, 3 * style->geometry->triangle_count, GL_UNSIGNED_INT, NULL,
                                batch->instances.count);
    }
    return true;
}

static bool paint_shadows(Painter *painter, const DrawList *list, const DrawShot *shot) {
    glActiveTexture(GL_TEXTURE0 + SHADOW_TEXTURE_UNIT);
    if (!shadow_maps_bind(&painter->shadow_maps, shadow_map_count(shot)))
        return false;
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5f, 4);
    bool worked = true;
    for (int32_t light = 0, map = 0; light < list->shadow_count; light++) {
        for (int32_t i = 0; worked && i < shot->shadows[light].count; i++) {
            const DrawPass *pass = &list->passes.items[shot->shadows[light].first + i];
            set_enabled(GL_DEPTH_CLAMP, pass->volume.is_orthographic);
            shadow_maps_begin(&painter->shadow_maps, map++);
            worked = paint_pass(&(PassJob){painter, list, shot, pass, true});
        }
    }
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return worked;
}

static GLint scale_edge(int32_t edge, int32_t target_size, int32_t screen_size) {
    return (GLint)((int64_t)edge * target_size / screen_size);
}

static void clear_viewport(const DrawShot *shot, const RenderTarget *target) {
    CameraArea area = shot->viewport;
    GLint left = scale_edge(area.x, target->width, target->screen_width);
    GLint right = scale_edge(area.x + area.width, target->width, target->screen_width);
    GLint top = scale_edge(area.y, target->height, target->screen_height);
    GLint bottom = scale_edge(area.y + area.height, target->height, target->screen_height);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(left, target->height - bottom, right - left, bottom - top);
    glScissor(left, target->height - bottom, right - left, bottom - top);
    set_enabled(GL_SCISSOR_TEST, left > 0 || top > 0 || right < target->width || bottom < target->height);
    glDepthMask(GL_TRUE);
    const Camera *camera = &shot->camera;
    glClearColor(camera->clear_color.x, camera->clear_color.y, camera->clear_color.z, 1);
    glClear((camera->clears_color ? GL_COLOR_BUFFER_BIT : 0u) |
            (camera->clears_depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : 0u));
}

static bool paint_shot(Painter *painter, const DrawList *list, const DrawShot *shot, const RenderTarget *target) {
    if (shadow_map_count(shot) > 0 && !paint_shadows(painter, list, shot))
        return false;
    clear_viewport(shot, target);
    if (shot->camera.has_sky && shot->camera.clears_color && shot->passes.count > 0 &&
        !sky_painter_paint(&painter->sky, &list->sky, &list->passes.items[shot->passes.first + shot->passes.count - 1]))
        return false;
    const DrawPass *pass = NULL;
    for (int32_t i = 0; i < shot->passes.count; i++) {
        pass = &list->passes.items[shot->passes.first + i];
        if (!paint_pass(&(PassJob){painter, list, shot, pass, false}))
            return false;
    }
    return !pass || list->lines.count == 0 || line_painter_paint(&painter->lines, list, pass);
}

static void prepare(Painter *painter) {
    glGenVertexArrays(1, &painter->vertex_array);
    glGenBuffers(1, &painter->instance_buffer);
    glBindVertexArray(painter->vertex_array);
    for (GLuint attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, attribute >= ATTRIBUTE_MATRIX);
    }
}

static void upload_bones(Painter *painter, const DrawList *list) {
    if (!painter->bone_texture)
        glGenTextures(1, &painter->bone_texture);
    glActiveTexture(GL_TEXTURE0 + BONE_TEXTURE_UNIT);
    glBindTexture(GL_TEXTURE_2D, painter->bone_texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3 * BONES_A_ROW, list->bones.count / BONES_A_ROW, 0, GL_RGBA, GL_FLOAT,
                 list->bones.items);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glActiveTexture(GL_TEXTURE0);
}

bool painter_paint(Painter *painter, const DrawList *list, const RenderTarget *target) {
    if (!painter->vertex_array)
        prepare(painter);
    glBindBuffer(GL_ARRAY_BUFFER, painter->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)list->instances.count * sizeof(DrawInstance)),
                 list->instances.items, GL_STREAM_DRAW);
    if (list->bones.count > 0)
        upload_bones(painter, list);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    bool worked = !driver_has_run_out_of_memory();
    for (int32_t i = 0; worked && i < list->shots.count; i++)
        worked = paint_shot(painter, list, &list->shots.items[i], target);
    return worked;
}

void painter_free(Painter *painter) {
    surface_programs_free(&painter->programs);
    line_painter_free(&painter->lines);
    sky_painter_free(&painter->sky);
    shadow_maps_free(&painter->shadow_maps);
    if (painter->vertex_array) {
        glDeleteVertexArrays(1, &painter->vertex_array);
        glDeleteBuffers(1, &painter->instance_buffer);
        glDeleteTextures(1, &painter->bone_texture);
    }
    *painter = (Painter){0};
}
