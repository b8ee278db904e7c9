#include "core/render/line_painter.h"

#include "core/render/shader.h"
#include "core/render/uniforms.h"

#define HIDDEN_ALPHA 0.3f

// Each line is an instance. It is drawn a little nearer than it is, so that it wins over a surface that it lies on.
static const char vertex_source[] =
    "layout(location = 0) in vec3 from;\n"
    "layout(location = 1) in vec3 to;\n"
    "layout(location = 2) in vec3 blue_green_red;\n"
    "uniform mat4 to_clip;\n"
    "uniform vec4 eye_and_pull;\n"
    "flat out vec3 color;\n"
    "void main() {\n"
    "    vec3 end = mix(gl_VertexID == 0 ? from : to, eye_and_pull.xyz, eye_and_pull.w);\n"
    "    gl_Position = to_clip * vec4(end, 1.0);\n"
    "    gl_Position.z -= 1e-6 * gl_Position.w;\n"
    "    color = blue_green_red.bgr;\n"
    "}\n";

static const char fragment_source[] = "uniform float alpha;\n"
                                      "flat in vec3 color;\n"
                                      "out vec4 result;\n"
                                      "void main() { result = vec4(color, alpha); }\n";

static bool prepare(LinePainter *painter) {
    painter->program = shader_build("", vertex_source, fragment_source);
    if (!painter->program)
        return false;
    glGenVertexArrays(1, &painter->vertex_array);
    glGenBuffers(1, &painter->buffer);
    glBindVertexArray(painter->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(WireLine), buffer_offset(offsetof(WireLine, from)));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(WireLine), buffer_offset(offsetof(WireLine, to)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(WireLine), buffer_offset(offsetof(WireLine, color)));
    for (GLuint i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    return true;
}

bool line_painter_paint(LinePainter *painter, const DrawList *list, const DrawPass *pass) {
    if (!painter->program && !prepare(painter))
        return false;
    glUseProgram(painter->program);
    glBindVertexArray(painter->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)list->lines.count * sizeof(WireLine)), list->lines.items,
                 GL_STREAM_DRAW);
    ClipMatrix to_clip = uniforms_clip_matrix(pass);
    Vec3 eye = pass->eye.translation;
    glUniformMatrix4fv(glGetUniformLocation(painter->program, "to_clip"), 1, GL_FALSE, (const GLfloat *)&to_clip);
    glUniform4f(glGetUniformLocation(painter->program, "eye_and_pull"), eye.x, eye.y, eye.z,
                pass->volume.is_orthographic ? 0 : 0.005f);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (int32_t is_in_front = 0; is_in_front < 2; is_in_front++) {
        glDepthFunc(is_in_front ? GL_LEQUAL : GL_GREATER);
        glUniform1f(glGetUniformLocation(painter->program, "alpha"), is_in_front ? 1 : HIDDEN_ALPHA);
        glDrawArraysInstanced(GL_LINES, 0, 2, list->lines.count);
    }
    return true;
}

void line_painter_free(LinePainter *painter) {
    if (painter->program) {
        glDeleteProgram(painter->program);
        glDeleteVertexArrays(1, &painter->vertex_array);
        glDeleteBuffers(1, &painter->buffer);
    }
    *painter = (LinePainter){0};
}
