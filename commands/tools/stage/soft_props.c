#include "commands/tools/stage/soft_props.h"

#include "commands/physics/marks.h"
#include "commands/physics/shape_mesh.h"
#include "commands/physics/soft/soft_mesh.h"
#include "core/base/handle.h"
#include "tumble/scene.h"

static bool place(int32_t *handle, const World *world, int32_t id) {
    Entity *entity = *handle ? handle_find(*handle).object : soft_mesh_create();
    if (!entity)
        return false;
    *handle = entity->handle;
    shape_mesh_paint(*handle, marks_soft_color(world, id));
    return soft_mesh_fit(entity, world, world_soft(world, id));
}

bool soft_props_place(IntArray *entities, const World *world) {
    while (entities->count < world->softs.count)
        if (!ARRAY_PUSH(entities, 0))
            return false;
    for (int32_t id = 0; id < entities->count; id++) {
        bool is_alive = id < world->softs.count && world_soft(world, id)->alive;
        if (is_alive && !place(&entities->items[id], world, id))
            return false;
        if (!is_alive && entities->items[id]) {
            FreeEntity(entities->items[id]);
            entities->items[id] = 0;
        }
    }
    return true;
}
