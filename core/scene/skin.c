#include "core/scene/skin.h"

#include "core/scene/transform.h"

void skin_vertex_add_bone(SkinVertex *vertex, int32_t bone, float weight) {
    int32_t weakest = 0;
    for (int32_t i = 1; i < SKIN_VERTEX_BONES; i++)
        if (vertex->weights[i] < vertex->weights[weakest])
            weakest = i;
    if (weight > vertex->weights[weakest]) {
        vertex->bones[weakest] = bone;
        vertex->weights[weakest] = weight;
    }
}

void skin_measure(Mesh *mesh) {
    for (int32_t i = 0; i < mesh->bones.count; i++)
        mesh->bones.items[i].bounds = BOUNDS_EMPTY;
    for (int32_t i = 0; i < mesh->surfaces.count; i++) {
        const Surface *surface = mesh->surfaces.items[i];
        for (int32_t k = 0; k < surface->skin.count * SKIN_VERTEX_BONES; k++) {
            const SkinVertex *vertex = &surface->skin.items[k / SKIN_VERTEX_BONES];
            Bounds *bounds = &mesh->bones.items[vertex->bones[k % SKIN_VERTEX_BONES]].bounds;
            if (vertex->weights[k % SKIN_VERTEX_BONES] > 0)
                *bounds = bounds_include(*bounds, vertex->position);
        }
    }
}

static const Affine *drawn_matrix(Entity *entity, float tween) {
    bool is_tweened = tween != 1;
    for (const Entity *at = entity; is_tweened && at; at = at->parent)
        is_tweened = !at->is_hidden;
    return is_tweened ? &entity->tweened : entity_world_matrix(entity);
}

void skin_pose(Entity *entity, float tween, Affine *maps) {
    for (int32_t i = 0; i < entity->rig->bones.count; i++) {
        Entity *bone = rig_list_entity(&entity->rig->bones, i);
        const SkinBone *binding = &entity->mesh->bones.items[i];
        maps[i] = affine_mul(*drawn_matrix(bone ? bone : entity, tween), bone ? binding->to_bone : binding->to_mesh);
    }
}

Bounds skin_bounds(const Mesh *mesh, const Affine *maps) {
    Bounds all = BOUNDS_EMPTY;
    for (int32_t i = 0; i < mesh->bones.count; i++) {
        Bounds own = mesh->bones.items[i].bounds;
        if (own.min.x <= own.max.x)
            all = bounds_union(all, affine_bounds(maps[i], own));
    }
    return all;
}

Vec3 skin_vertex_position(const SkinVertex *vertex, const Affine *maps) {
    Vec3 sum = VEC3_ZERO;
    for (int32_t i = 0; i < SKIN_VERTEX_BONES; i++)
        sum = vec3_add_scaled(sum, affine_apply(maps[vertex->bones[i]], vertex->position), vertex->weights[i]);
    return sum;
}
