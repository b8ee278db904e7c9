// The bones and animations of what assimp has read, which name their nodes.
#pragma once

#include <assimp/scene.h>

#include "core/base/key_map.h"
#include "core/media/model/model_stream.h"

// Zeroed at first.
typedef struct {
    KeyMap places; // from the fingerprints of names to the first node that has each, from 1
    int32_t count;
} AssimpNodes;

Affine assimp_affine(const struct aiMatrix4x4 *matrix);
// Depth first, as they are written.
void assimp_number_nodes(AssimpNodes *nodes, const struct aiNode *top);
// Returns whether the mesh has a skin, and so has had skin vertices written.
bool assimp_write_skin(ModelWriter *writer, const AssimpNodes *nodes, const struct aiMesh *mesh);
// With `ticks_are_frames` the file's own unit of time is a frame, as Blitz3D has it.
void assimp_write_clips(ModelWriter *writer, const AssimpNodes *nodes, const struct aiScene *file,
                        bool ticks_are_frames);
