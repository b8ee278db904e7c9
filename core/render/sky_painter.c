#include "core/render/sky_painter.h"

#include "core/render/shader.h"

// One triangle covers the viewport. `rays` takes a point of it to the direction that is seen there.
static const char vertex_source[] =
    "uniform mat3 rays;\n"
    "out vec3 direction;\n"
    "void main() {\n"
    "    vec2 at = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);\n"
    "    direction = rays * vec3(at, 1.0);\n"
    "    gl_Position = vec4(at, 0.0, 1.0);\n"
    "}\n";

// As in a real sky, most of the change is near the horizon.
static const char fragment_source[] = "uniform vec3 zenith, horizon;\n"
                                      "in vec3 direction;\n"
                                      "out vec4 result;\n"
                                      "void main() {\n"
                                      "    float haze = 1.0 - max(normalize(direction).y, 0.0);\n"
                                      "    result = vec4(mix(zenith, horizon, haze * haze * haze * haze), 1.0);\n"
                                      "}\n";

static void set_color(GLuint program, const char *name, Vec3 color) {
    glUniform3f(glGetUniformLocation(program, name), color.x, color.y, color.z);
}

// An orthographic camera's rays are parallel, which would give one colour, so it gets the sky of a zoom of 1.
static Mat3 rays_of(const DrawPass *pass) {
    const ViewVolume *volume = &pass->volume;
    float scale = volume->is_orthographic ? 1 / fabsf(volume->half_width) : 1;
    return mat3_mul(pass->eye.linear, mat3_diagonal(vec3(volume->half_width * scale, volume->half_height * scale, 1)));
}

bool sky_painter_paint(SkyPainter *painter, const Sky *sky, const DrawPass *pass) {
    if (!painter->program) {
        painter->program = shader_build("", vertex_source, fragment_source);
        if (!painter->program)
            return false;
        glGenVertexArrays(1, &painter->vertex_array);
    }
    glUseProgram(painter->program);
    glBindVertexArray(painter->vertex_array);
    Mat3 rays = rays_of(pass);
    glUniformMatrix3fv(glGetUniformLocation(painter->program, "rays"), 1, GL_FALSE, (const GLfloat *)&rays);
    set_color(painter->program, "zenith", sky->zenith);
    set_color(painter->program, "horizon", sky->horizon);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

void sky_painter_free(SkyPainter *painter) {
    if (painter->program) {
        glDeleteProgram(painter->program);
        glDeleteVertexArrays(1, &painter->vertex_array);
    }
    *painter = (SkyPainter){0};
}
