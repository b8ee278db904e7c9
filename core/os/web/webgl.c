// The part of OpenGL 3.3 that the renderer uses and WebGL 2 lacks, made from what it has.
#include <glad/gl.h>
#include <string.h>

#include "core/base/array.h"
#include "core/os/display.h"
#include "core/os/web/page.h"

enum { SOURCE_PART_LIMIT = 8, CLIP_PLANE_COUNT = 8 };

static struct {
    PFNGLGETSTRINGPROC GetString;
    PFNGLSHADERSOURCEPROC ShaderSource;
    PFNGLDISABLEPROC Disable;
    PFNGLPIXELSTOREIPROC PixelStorei;
    PFNGLTEXIMAGE2DPROC TexImage2D;
    PFNGLTEXSUBIMAGE2DPROC TexSubImage2D;
    PFNGLREADPIXELSPROC ReadPixels;
    PFNGLDRAWELEMENTSINSTANCEDPROC DrawElementsInstanced;
    GlFunction unused;
} webgl;

static GLint row_length;
static GLenum fill_mode = GL_FILL;
static bool outlines_triangles;
static ARRAY(uint32_t) swapped;

// WebGL's own prototype, since glad's table has only desktop OpenGL 3.3.
void emscripten_glClearDepthf(GLfloat depth);

static const GLubyte *get_string(GLenum name) {
    if (name == GL_RENDERER && page_gl_is_software())
        return (const GLubyte *)"softpipe";
    return name == GL_VERSION ? (const GLubyte *)"3.3 on WebGL 2" : webgl.GetString(name);
}

// The first part is the line with the version.
static void shader_source(GLuint shader, GLsizei count, const GLchar *const *parts, const GLint *lengths) {
    const GLchar *adapted[SOURCE_PART_LIMIT] = {"#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                                "precision highp sampler2D;\nprecision highp sampler2DArrayShadow;\n"};
    for (GLsizei i = 1; i < count && i < SOURCE_PART_LIMIT; i++)
        adapted[i] = parts[i];
    webgl.ShaderSource(shader, count < SOURCE_PART_LIMIT ? count : SOURCE_PART_LIMIT, adapted, lengths);
}

static void disable(GLenum what) {
    if (what < GL_CLIP_DISTANCE0 || what >= GL_CLIP_DISTANCE0 + CLIP_PLANE_COUNT)
        webgl.Disable(what);
}

static void pixel_store(GLenum name, GLint value) {
    if (name == GL_UNPACK_ROW_LENGTH)
        row_length = value;
    else
        webgl.PixelStorei(name, value);
}

static void swap_red_and_blue(uint32_t *to, const uint32_t *from, size_t count) {
    for (size_t i = 0; i < count; i++)
        to[i] = (from[i] & 0xFF00FF00) | (from[i] >> 16 & 0xFF) | (from[i] & 0xFF) << 16;
}

// Every picture that the renderer sends or reads is BGRA. NULL without memory, which leaves the texture blank.
static const void *as_rgba(const uint32_t *pixels, GLsizei width, GLsizei height) {
    if (!pixels || !ARRAY_RESERVE(&swapped, (int64_t)width * height))
        return NULL;
    for (size_t y = 0; y < (size_t)height; y++)
        swap_red_and_blue(swapped.items + y * (size_t)width, pixels + y * (size_t)(row_length ? row_length : width),
                          (size_t)width);
    return swapped.items;
}

static void tex_image(GLenum target, GLint level, GLint inner_format, GLsizei width, GLsizei height, GLint border,
                      GLenum format, GLenum type, const void *pixels) {
    bool is_bgra = format == GL_BGRA;
    webgl.TexImage2D(target, level, inner_format, width, height, border, is_bgra ? GL_RGBA : format,
                     is_bgra ? GL_UNSIGNED_BYTE : type, is_bgra ? as_rgba(pixels, width, height) : pixels);
}

static void tex_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                          GLenum type, const void *pixels) {
    bool is_bgra = format == GL_BGRA;
    webgl.TexSubImage2D(target, level, x, y, width, height, is_bgra ? GL_RGBA : format,
                        is_bgra ? GL_UNSIGNED_BYTE : type, is_bgra ? as_rgba(pixels, width, height) : pixels);
}

static void read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void *pixels) {
    bool is_bgra = format == GL_BGRA;
    webgl.ReadPixels(x, y, width, height, is_bgra ? GL_RGBA : format, is_bgra ? GL_UNSIGNED_BYTE : type, pixels);
    if (is_bgra)
        swap_red_and_blue(pixels, pixels, (size_t)width * (size_t)height);
}

static void clear_depth(GLdouble depth) {
    emscripten_glClearDepthf((GLfloat)depth);
}

static void draw_buffer(GLenum buffer) {
    glDrawBuffers(1, &buffer);
}

static void polygon_mode(GLenum faces, GLenum mode) {
    (void)faces;
    // The browser warns of the extension, so it is not asked for until it is needed.
    if (mode != fill_mode)
        outlines_triangles = !page_gl_polygon_mode(mode) && mode == GL_LINE;
    fill_mode = mode;
}

static void draw_elements(GLenum mode, GLsizei count, GLenum type, const void *offset, GLsizei instances) {
    if (!outlines_triangles || mode != GL_TRIANGLES || type != GL_UNSIGNED_INT) {
        webgl.DrawElementsInstanced(mode, count, type, offset, instances);
        return;
    }
    for (size_t first = 0; first < (size_t)count; first += 3) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): an offset into the buffer
        const void *place = (const void *)((uintptr_t)offset + first * sizeof(GLuint));
        webgl.DrawElementsInstanced(GL_LINE_LOOP, 3, type, place, instances);
    }
}

GlFunction display_adapt_gl(const char *name, GlFunction own) {
    const struct {
        const char *name;
        GlFunction adapter;
        void *own;
    } adapters[] = {{"glGetString", (GlFunction)get_string, &webgl.GetString},
                    {"glShaderSource", (GlFunction)shader_source, &webgl.ShaderSource},
                    {"glDisable", (GlFunction)disable, &webgl.Disable},
                    {"glPixelStorei", (GlFunction)pixel_store, &webgl.PixelStorei},
                    {"glTexImage2D", (GlFunction)tex_image, &webgl.TexImage2D},
                    {"glTexSubImage2D", (GlFunction)tex_sub_image, &webgl.TexSubImage2D},
                    {"glReadPixels", (GlFunction)read_pixels, &webgl.ReadPixels},
                    {"glDrawElementsInstanced", (GlFunction)draw_elements, &webgl.DrawElementsInstanced},
                    {"glClearDepth", (GlFunction)clear_depth, &webgl.unused},
                    {"glDrawBuffer", (GlFunction)draw_buffer, &webgl.unused},
                    {"glPolygonMode", (GlFunction)polygon_mode, &webgl.unused},
                    {"glProvokingVertex", (GlFunction)page_gl_provoking_vertex, &webgl.unused}};
    for (int32_t i = 0; i < COUNT_OF(adapters); i++) {
        if (strcmp(name, adapters[i].name) == 0) {
            memcpy(adapters[i].own, &own, sizeof own);
            return adapters[i].adapter;
        }
    }
    return own;
}
