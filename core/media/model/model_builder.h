// What the files that turn ModelData into entities share.
#pragma once

#include "core/base/key_map.h"
#include "core/media/model/model.h"
#include "core/media/model/model_data.h"

// What a node has become.
typedef struct {
    Affine matrix;  // from its space to the scene's axes, at the model's origin
    Entity *entity; // that gets its geometry
    bool is_moved;  // it has keys, or is a bone
    bool has_skin;
} ModelPart;

typedef struct {
    const ModelRequest *request;
    const ModelData *data;
    Mat3 axes; // from the data's to the scene's
    Brush *brushes;
    ModelPart *parts;
    Entity *root;
    KeyMap bone_places; // from a node and one of the data's bones to its place among that node's mesh's, from 1
} ModelBuilder;

// The nearest that an entity can come to a matrix. Any shear or mirroring that is left goes into its vertices.
Placement model_placement_near(Affine matrix);
// That remainder: from a part's node to its entity.
Affine model_part_remainder(const ModelPart *part);

// These two are false without memory.
// For a piece whose vertices have just been added to the end of a surface. `skin` is NULL if it has none of its own.
bool model_add_skin(ModelBuilder *builder, ModelPiece piece, const SkinVertex *skin, Surface *surface);
// Makes the root an animator, with a sequence for each clip.
bool model_add_sequences(const ModelBuilder *builder);
