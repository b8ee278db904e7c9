#include "core/media/model/assimp_library.h"

#include <stdbool.h>

#include "core/os/library.h"

const AssimpLibrary *assimp_library(void) {
    static AssimpLibrary functions;
    static bool is_loaded;
    if (is_loaded)
        return &functions;
    // These two lay out all that we read of a scene alike.
    Library *library = library_load("assimp", 6);
    library = library ? library : library_load("assimp", 5);
    is_loaded = library && library_find(library, "aiImportFileEx", &functions.import_file) &&
                library_find(library, "aiImportFileFromMemory", &functions.import_bytes) &&
                library_find(library, "aiReleaseImport", &functions.release_import) &&
                library_find(library, "aiGetErrorString", &functions.error_text) &&
                library_find(library, "aiGetMaterialColor", &functions.material_color) &&
                library_find(library, "aiGetMaterialFloatArray", &functions.material_floats) &&
                library_find(library, "aiGetMaterialIntegerArray", &functions.material_integers) &&
                library_find(library, "aiGetMaterialString", &functions.material_string);
    return is_loaded ? &functions : NULL;
}
