// Cuts a shattered body's entity along the same planes as its shapes.
#pragma once

#include "core/dynamics/breaking/breaking.h"
#include "core/scene/entity.h"

// Fills `meshes`, which start as NULL, with one for each piece, in that piece's space. It has the entity's surfaces,
// and where the entity's mesh is closed, faces over the cuts. Without memory some stay NULL or lack faces.
// Returns the brush for the pieces' entities, or NULL for a plain one.
const Brush *piece_meshes_cut(Entity *entity, const World *world, const Breakage *breakage, Mesh **meshes);
