#include "core/render/shader.h"

#include <stdbool.h>
#include <stddef.h>

static char last_error[512];

static bool attach_stage(GLuint program, GLenum stage, const char *definitions, const char *source) {
    const char *const parts[] = {"#version 330 core\n", definitions, "\n", source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 4, parts, NULL);
    glCompileShader(shader);
    GLint is_compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (is_compiled)
        glAttachShader(program, shader);
    else
        glGetShaderInfoLog(shader, sizeof last_error, NULL, last_error);
    glDeleteShader(shader);
    return is_compiled;
}

GLuint shader_build(const char *definitions, const char *vertex_source, const char *fragment_source) {
    GLuint program = glCreateProgram();
    if (attach_stage(program, GL_VERTEX_SHADER, definitions, vertex_source) &&
        attach_stage(program, GL_FRAGMENT_SHADER, definitions, fragment_source)) {
        glLinkProgram(program);
        GLint is_linked = GL_FALSE;
        glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
        if (is_linked)
            return program;
        glGetProgramInfoLog(program, sizeof last_error, NULL, last_error);
    }
    glDeleteProgram(program);
    return 0;
}

const char *shader_last_error(void) {
    return last_error;
}
