#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dl_iterate_phdr
#include "core/desktop/driver.h"

#include <dlfcn.h>
#include <glad/gl.h>
#include <link.h>
#include <string.h>

static int pin_if_driver(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    (void)context;
    const char *name = library->dlpi_name;
    if (strstr(name, "/libEGL") || strstr(name, "/libGLX") || strstr(name, "/libgallium") || strstr(name, "_dri.so"))
        dlopen(name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    return 0;
}

void driver_pin(void) {
    dl_iterate_phdr(pin_if_driver, NULL);
}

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
