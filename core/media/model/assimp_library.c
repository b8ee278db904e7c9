#include "core/media/model/assimp_library.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

// C has no cast from an object pointer to a function pointer.
static bool find_function(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

const AssimpLibrary *assimp_library(void) {
    static AssimpLibrary functions;
    static bool is_loaded;
    if (is_loaded)
        return &functions;
    // The name without a version belongs to the headers that this was built with.
    void *library = dlopen("libassimp.so", RTLD_LAZY);
    library = library ? library : dlopen("libassimp.so.5", RTLD_LAZY);
    is_loaded = library && find_function(library, "aiImportFile", &functions.import_file) &&
                find_function(library, "aiImportFileFromMemory", &functions.import_bytes) &&
                find_function(library, "aiReleaseImport", &functions.release_import) &&
                find_function(library, "aiGetErrorString", &functions.error_text) &&
                find_function(library, "aiGetMaterialColor", &functions.material_color) &&
                find_function(library, "aiGetMaterialFloatArray", &functions.material_floats) &&
                find_function(library, "aiGetMaterialIntegerArray", &functions.material_integers) &&
                find_function(library, "aiGetMaterialString", &functions.material_string);
    return is_loaded ? &functions : NULL;
}
