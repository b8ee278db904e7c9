#include "core/desktop/driver.h"

#include <SDL_video.h>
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

void driver_sharpen_slants(void) {
    enum { TEXTURE_MAX_ANISOTROPY = 0x84FE, MAX_TEXTURE_MAX_ANISOTROPY = 0x84FF }; // an extension's, until OpenGL 4.6
    if (driver_is_software() || !SDL_GL_ExtensionSupported("GL_EXT_texture_filter_anisotropic"))
        return;
    GLfloat limit = 1;
    glGetFloatv(MAX_TEXTURE_MAX_ANISOTROPY, &limit);
    glTexParameterf(GL_TEXTURE_2D, TEXTURE_MAX_ANISOTROPY, limit);
}

bool driver_has_run_out_of_memory(void) {
    enum { ERROR_KINDS = 8 }; // each has a flag of its own, and a lost context never stops giving one
    bool has_run_out = false;
    GLenum error;
    for (int32_t i = 0; i < ERROR_KINDS && (error = glGetError()) != GL_NO_ERROR; i++)
        has_run_out |= error == GL_OUT_OF_MEMORY;
    return has_run_out;
}
