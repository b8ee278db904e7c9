// The texture and brush tables of a .b3d file. assimp reads its geometry, but drops how its textures are flagged, placed
// and blended, without which leaves have black corners. Its materials are these brushes, in the same order.
#pragma once

#include "core/base/array.h"
#include "core/scene/brush.h"

enum { B3D_SECOND_COORDINATES = 65536 }; // a texture flag

typedef struct {
    const char *name;
    int32_t flags, blend;
    float offset[2], repeats[2], radians; // these act on the coordinates, where Texture's act on the picture
} B3dTexture;

typedef struct {
    float shininess;
    int32_t blend, effects;
    int32_t textures[BRUSH_LAYER_COUNT]; // -1 for none; otherwise not checked
} B3dBrush;

typedef struct {
    ByteArray bytes; // that the names point into
    ARRAY(B3dTexture) textures;
    ARRAY(B3dBrush) brushes;
} B3dTables;

// Into zeroed tables, which are to be freed either way. A damaged file gives as much as is whole. False without memory.
bool b3d_tables_read(B3dTables *tables, const char *path);
void b3d_tables_free(B3dTables *tables);
