#include "core/scene/morph.h"

static MorphVertex blend(MorphVertex from, MorphVertex to, float fraction) {
    return (MorphVertex){vec3_lerp(from.position, to.position, fraction), vec3_lerp(from.normal, to.normal, fraction)};
}

float morph_time(const Entity *entity) {
    return entity->rig ? (float)entity->rig->first_shape + entity->rig->playback.time : 0;
}

typedef struct {
    const MorphVertex *from, *to;
    float fraction;
} ShapePair;

static ShapePair present_shapes(const Entity *entity) {
    const Mesh *mesh = entity->mesh;
    const Rig *rig = entity->rig;
    float time = clamp_float(morph_time(entity), 0, (float)(mesh->shape_count - 1));
    int32_t before = (int32_t)time, after = min_int(before + 1, mesh->shape_count - 1);
    // A loop's last frame stands for its first.
    if (rig && rig->playback.mode == PLAY_LOOP && after == rig->first_shape + (int32_t)rig->playback.length)
        after = rig->first_shape;
    ptrdiff_t size = mesh->shapes.count / mesh->shape_count;
    const MorphVertex *shape = mesh->shapes.items + before * size;
    if (rig && playback_is_blending(&rig->playback))
        return (ShapePair){rig->blend_from_shape.items, shape, rig->playback.blend};
    return (ShapePair){shape, mesh->shapes.items + after * size, time - (float)before};
}

bool morph_play(Entity *entity, int32_t mode, float speed, int32_t first, int32_t last, float transition) {
    const Mesh *mesh = entity->mesh;
    Rig *rig = rig_of(entity);
    int32_t size = mesh->shapes.count / mesh->shape_count;
    if (!rig || (transition > 0 && !ARRAY_RESIZE(&rig->blend_from_shape, size)))
        return false;
    ShapePair pair = present_shapes(entity);
    for (int32_t i = 0; transition > 0 && i < size; i++)
        rig->blend_from_shape.items[i] = blend(pair.from[i], pair.to[i], pair.fraction);
    rig->first_shape = clamp_int(min_int(first, last), 0, mesh->shape_count - 1);
    int32_t length = clamp_int(max_int(first, last), 0, mesh->shape_count - 1) - rig->first_shape;
    playback_start(&rig->playback, length > 0 ? mode : PLAY_STOPPED, speed, (float)length, transition);
    if (mode == PLAY_LOOP)
        rig->playback.time = 0;
    return true;
}

void morph_apply(const Entity *entity) {
    const Mesh *mesh = entity->mesh;
    Surface *surface = mesh->surfaces.items[0];
    ShapePair pair = present_shapes(entity);
    for (int32_t i = 0; i < min_int(surface->vertices.count, mesh->shapes.count / mesh->shape_count); i++) {
        MorphVertex vertex = blend(pair.from[i], pair.to[i], pair.fraction);
        surface->vertices.items[i].position = vertex.position;
        surface->vertices.items[i].normal = vertex.normal;
    }
    surface_moved(surface);
}
