// Skins: meshes whose vertices follow bones, by linear blending. The renderer does the blending; a surface's own
// vertices keep the rest pose, which is what programs, picks and colliders see.
#pragma once

#include "core/scene/rig.h"

static inline bool entity_has_skin(const Entity *entity) {
    return entity->kind == ENTITY_MESH && entity->rig && entity->rig->bones.count > 0;
}

// A program that adds or clears vertices takes the surface off its bones.
static inline bool surface_has_skin(const Surface *surface) {
    return surface->skin.count > 0 && surface->skin.count == surface->vertices.count;
}

// Gives a vertex one more bone, in place of its weakest if that is weaker.
void skin_vertex_add_bone(SkinVertex *vertex, int32_t bone, float weight);
// Works out the bones' bounds, once the surfaces have their skins.
void skin_measure(Mesh *mesh);
// From bind space to the world, for each of the mesh's bones. One that has been freed stays at rest in the mesh.
// Unless `tween` is 1, entity_tween must have been asked of every entity that is shown.
void skin_pose(Entity *entity, float tween, Affine *maps);
// Around the skin, in the world.
Bounds skin_bounds(const Mesh *mesh, const Affine *maps);
Vec3 skin_vertex_position(const SkinVertex *vertex, const Affine *maps);
