#include "core/render/compositor.h"

#include "core/base/scalar.h"
#include "core/desktop/driver.h"
#include "core/render/shader.h"

enum { SAMPLE_COUNT = 4, CLIP_PLANE_COUNT = 8 };

// `part` is the rectangle of the texture to draw, from 0 to 1, and `up` is 1 or -1: where its rows lead on the target.
static const char vertex_source[] = "uniform vec4 part;\n"
                                    "uniform float up;\n"
                                    "out vec2 place;\n"
                                    "void main() {\n"
                                    "    place = mix(part.xy, part.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));\n"
                                    "    gl_Position = vec4((place * 2.0 - 1.0) * vec2(1.0, up), 0.0, 1.0);\n"
                                    "}\n";

// Enlarged pixels stay square: they are blended only within one target pixel of their borders.
static const char fragment_source[] =
    "uniform sampler2D picture;\n"
    "uniform vec2 size, zoom;\n"
    "in vec2 place;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec2 border = floor(place * size + 0.5);\n"
    "    color = texture(picture, (border + clamp((place * size - border) * zoom, -0.5, 0.5)) / size);\n"
    "}\n";

static void reset_state(void) {
    static const GLenum switches[] = {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST,
                                      GL_CULL_FACE,  GL_BLEND,        GL_SAMPLE_ALPHA_TO_COVERAGE};
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
        glDisable(switches[i]);
    for (GLenum plane = 0; plane < CLIP_PLANE_COUNT; plane++)
        glDisable(GL_CLIP_DISTANCE0 + plane);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearColor(0, 0, 0, 1);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
}

static GLuint make_texture(int32_t width, int32_t height) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    return texture;
}

const char *compositor_start(Compositor *compositor, int32_t screen_width, int32_t screen_height) {
    if (max_int(screen_width, screen_height) > driver_texture_limit())
        return "the screen is larger than this graphics card allows; ask Graphics3D for a smaller one";
    GLuint program = shader_build("", vertex_source, fragment_source);
    if (!program)
        return shader_last_error();
    *compositor = (Compositor){.screen_width = screen_width, .screen_height = screen_height, .program = program};
    glGenVertexArrays(1, &compositor->vertex_array);
    compositor->layer_texture = make_texture(screen_width, screen_height);
    return NULL;
}

static bool is_complete(void) {
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool make_color_target(ColorTarget *target, int32_t width, int32_t height) {
    target->texture = make_texture(width, height);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
    return is_complete();
}

static GLuint attach_storage(const Compositor *compositor, GLenum attachment, GLenum format) {
    GLuint storage;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, compositor->is_multisampled ? SAMPLE_COUNT : 0, format,
                                     compositor->width, compositor->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    return storage;
}

static void free_color_target(ColorTarget *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    *target = (ColorTarget){0};
}

static void free_targets(Compositor *compositor) {
    free_color_target(&compositor->front);
    free_color_target(&compositor->resolved);
    free_color_target(&compositor->readable);
    glDeleteFramebuffers(1, &compositor->back);
    glDeleteRenderbuffers(1, &compositor->back_color);
    glDeleteRenderbuffers(1, &compositor->back_depth);
    compositor->back = compositor->back_color = compositor->back_depth = 0;
}

const char *compositor_make_targets(Compositor *compositor, int32_t width, int32_t height, bool is_multisampled) {
    free_targets(compositor);
    reset_state();
    compositor->width = width;
    compositor->height = height;
    compositor->is_multisampled = is_multisampled;
    bool is_made = make_color_target(&compositor->front, width, height) &&
                   make_color_target(&compositor->resolved, width, height) &&
                   make_color_target(&compositor->readable, compositor->screen_width, compositor->screen_height);
    glGenFramebuffers(1, &compositor->back);
    glBindFramebuffer(GL_FRAMEBUFFER, compositor->back);
    compositor->back_color = attach_storage(compositor, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    compositor->back_depth = attach_storage(compositor, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    if (driver_has_run_out_of_memory() || !is_made || !is_complete()) {
        free_targets(compositor);
        return "the graphics card has no room for a screen of this size; ask Graphics3D for a smaller one";
    }
    glDepthMask(GL_TRUE);
    glStencilMask(~0u);
    glClearDepth(1);
    glClearStencil(0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    return NULL;
}

void compositor_stop(Compositor *compositor) {
    free_targets(compositor);
    glDeleteTextures(1, &compositor->layer_texture);
    glDeleteVertexArrays(1, &compositor->vertex_array);
    glDeleteProgram(compositor->program);
    *compositor = (Compositor){0};
}

// Draws `part` of the bound texture, whose whole is `all` and would fill `viewport`.
static void draw_texture(const Compositor *compositor, PixelRect all, PixelRect part, PixelRect viewport, float up) {
    GLuint program = compositor->program;
    int32_t across = viewport.right - viewport.left, down = viewport.bottom - viewport.top;
    float width = (float)all.right, height = (float)all.bottom;
    GLint filter = across == all.right && down == all.bottom ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glViewport(viewport.left, viewport.top, across, down);
    glUseProgram(program);
    glUniform4f(glGetUniformLocation(program, "part"), (float)part.left / width, (float)part.top / height,
                (float)part.right / width, (float)part.bottom / height);
    glUniform1f(glGetUniformLocation(program, "up"), up);
    glUniform2f(glGetUniformLocation(program, "size"), width, height);
    glUniform2f(glGetUniformLocation(program, "zoom"), max_float((float)across / width, 1),
                max_float((float)down / height, 1));
    glBindVertexArray(compositor->vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw_layer(const Compositor *compositor, const PixelBuffer *layer, PixelRect extent, PixelRect viewport,
                       float up) {
    if (pixel_rect_is_empty(extent))
        return;
    // Filtering reads one pixel beyond those that are drawn.
    PixelRect sent = pixel_rect_intersect(
        pixels_bounds(layer), (PixelRect){extent.left - 1, extent.top - 1, extent.right + 1, extent.bottom + 1});
    glBindTexture(GL_TEXTURE_2D, compositor->layer_texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, layer->width);
    glTexSubImage2D(GL_TEXTURE_2D, 0, sent.left, sent.top, sent.right - sent.left, sent.bottom - sent.top, GL_BGRA,
                    GL_UNSIGNED_INT_8_8_8_8_REV, pixels_row(layer, sent.top) + sent.left);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    if (layer->is_premultiplied) {
        glEnable(GL_BLEND);
        glBlendEquation(GL_FUNC_ADD);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    draw_texture(compositor, pixels_bounds(layer), extent, viewport, up);
    glDisable(GL_BLEND);
}

static PixelRect target_bounds(const Compositor *compositor) {
    return (PixelRect){0, 0, compositor->width, compositor->height};
}

void compositor_draw_on_back(const Compositor *compositor, const PixelBuffer *layer, PixelRect extent) {
    reset_state();
    glBindFramebuffer(GL_FRAMEBUFFER, compositor->back);
    draw_layer(compositor, layer, extent, target_bounds(compositor), -1);
}

static void resolve_back(const Compositor *compositor, ColorTarget into) {
    reset_state();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, compositor->back);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, into.framebuffer);
    glBlitFramebuffer(0, 0, compositor->width, compositor->height, 0, 0, compositor->width, compositor->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void compositor_flip(const Compositor *compositor) {
    resolve_back(compositor, compositor->front);
}

void compositor_merge(const Compositor *compositor, bool is_front, PixelBuffer *layer, PixelRect extent) {
    if (!is_front)
        resolve_back(compositor, compositor->resolved);
    reset_state();
    glBindFramebuffer(GL_FRAMEBUFFER, compositor->readable.framebuffer);
    glBindTexture(GL_TEXTURE_2D, is_front ? compositor->front.texture : compositor->resolved.texture);
    // The screen is opaque, whatever alpha the 3D drawing left.
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    draw_texture(compositor, target_bounds(compositor), target_bounds(compositor), pixels_bounds(layer), -1);
    draw_layer(compositor, layer, extent, pixels_bounds(layer), 1);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glReadPixels(0, 0, layer->width, layer->height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, layer->pixels);
}

void compositor_draw_window(const Compositor *compositor, const PixelBuffer *layer, PixelRect extent, PixelRect area) {
    reset_state();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    if (layer->is_premultiplied) {
        glBindTexture(GL_TEXTURE_2D, compositor->front.texture);
        draw_texture(compositor, target_bounds(compositor), target_bounds(compositor), area, 1);
    }
    draw_layer(compositor, layer, extent, area, -1);
}
