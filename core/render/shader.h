// Building OpenGL programs. A context must be current.
#pragma once

#include <glad/gl.h>

// `definitions`, which may be "", goes between "#version 330 core" and each source. Returns 0 on failure.
GLuint shader_build(const char *definitions, const char *vertex_source, const char *fragment_source);
// What the driver said of the last program that failed.
const char *shader_last_error(void);
