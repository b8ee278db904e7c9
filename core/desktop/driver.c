#include "core/desktop/driver.h"

#include <glad/gl.h>
#include <string.h>

bool driver_is_software(void) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return !renderer || strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe");
}

int32_t driver_texture_limit(void) {
    GLint limit = 1024; // all that OpenGL 3.3 promises
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    return limit;
}

bool driver_has_run_out_of_memory(void) {
    enum { ERROR_KINDS = 8 }; // each has a flag of its own, and a lost context never stops giving one
    bool has_run_out = false;
    GLenum error;
    for (int32_t i = 0; i < ERROR_KINDS && (error = glGetError()) != GL_NO_ERROR; i++)
        has_run_out |= error == GL_OUT_OF_MEMORY;
    return has_run_out;
}
