#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dl_iterate_phdr
#include "core/render/driver_pin.h"

#include <dlfcn.h>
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
