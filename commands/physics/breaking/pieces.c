#include "commands/physics/breaking/pieces.h"

#include "commands/physics/breaking/piece_meshes.h"
#include "commands/physics/link.h"
#include "commands/scene/handles.h"

static void on_shape_copied(void *context, int32_t id, int32_t source) {
    PhysicsWorld *world = context;
    BodyShape *shape = world_shape(world->core, id);
    int32_t source_handle = world_shape(world->core, source)->handle;
    shape->handle = handle_create(KIND_SHAPE, world, id);
    bool has_room = shape->handle != 0;
    if (source < world->materials.count && world->materials.items[source].shape == source_handle) {
        while (has_room && world->materials.count <= id)
            has_room = ARRAY_PUSH(&world->materials, (MaterialUse){0});
        if (has_room)
            world->materials.items[id] = (MaterialUse){shape->handle, world->materials.items[source].material};
    }
    Look look = looks_get(&world->display.shapes, source_handle);
    look.owner = shape->handle;
    has_room = has_room && (!look.image || looks_set(&world->display.shapes, look, world->core->shape_ids.count));
    world->core->out_of_memory |= !has_room;
}

static bool add_look(PhysicsPieces *pieces, BrokenLook look) {
    if (pieces->looks.count > 2 * pieces->swept_count) {
        pieces->swept_count = 0;
        for (int32_t i = 0; i < pieces->looks.count; i++)
            if (handle_find(pieces->looks.items[i].entity).object)
                pieces->looks.items[pieces->swept_count++] = pieces->looks.items[i];
        pieces->looks.count = pieces->swept_count;
    }
    return ARRAY_PUSH(&pieces->looks, look);
}

// Takes over the mesh. A piece that gets no entity is still a piece.
static void show_piece(PhysicsWorld *world, int32_t piece, Mesh *mesh, const Entity *model, const Brush *brush) {
    Entity *entity = mesh ? entity_create(scene_current(), ENTITY_MESH, NULL) : NULL;
    if (!entity) {
        mesh_release(mesh);
        return;
    }
    entity->mesh = mesh;
    entity->order = model->order;
    entity->is_hidden = model->is_hidden;
    if (brush)
        brush_assign(&entity->brush, brush);
    entity->handle = handle_create(KIND_ENTITY, entity, 0);
    if (entity->handle && add_look(&world->pieces, (BrokenLook){body_handle(world, piece), entity->handle, true}) &&
        link_set(world, piece, entity))
        link_move_entity(world, piece);
    else
        entity_free(entity);
}

static void replace_entity(PhysicsWorld *world, const Breakage *breakage) {
    Entity *entity = link_entity_of(world, breakage->body);
    link_set(world, breakage->body, NULL);
    // Seeking in a replay would make them again and again.
    if (!entity || world->replay)
        return;
    Mesh **meshes = (Mesh **)memory_allocate_items((size_t)breakage->piece_count, sizeof(Mesh *));
    const Brush *brush = meshes ? piece_meshes_cut(entity, world->core, breakage, meshes) : NULL;
    for (int32_t i = 0; meshes && i < breakage->piece_count; i++)
        show_piece(world, breakage->pieces[i], meshes[i], entity, brush);
    memory_free((void *)meshes);
    if (!entity->is_hidden)
        add_look(&world->pieces, (BrokenLook){body_handle(world, breakage->body), entity->handle, false});
    entity->is_hidden = true;
}

static void on_broke(void *context, const Breakage *breakage) {
    PhysicsWorld *world = context;
    World *core = world->core;
    PhysicsPieces *pieces = &world->pieces;
    uint32_t event_list = core->stepping ? core->event_list + 1 : 0;
    if (event_list == 0 ? !pieces->has_blasted : event_list != pieces->event_list)
        pieces->latest.count = 0;
    pieces->has_blasted = pieces->is_in_blast;
    pieces->event_list = event_list;
    Look look = looks_get(&world->display.bodies, body_handle(world, breakage->body));
    look.image = look.frame = 0;
    for (int32_t i = 0; i < breakage->piece_count; i++) {
        int32_t handle = world_body(core, breakage->pieces[i])->handle =
            handle_create(KIND_BODY, world, breakage->pieces[i]);
        core->out_of_memory |= !handle || !ARRAY_PUSH(&pieces->latest, handle);
        look.owner = handle;
        core->out_of_memory |=
            world->display.bodies.count > 0 && !looks_set(&world->display.bodies, look, core->body_ids.count);
    }
    if (!core->out_of_memory && world->display.break_image)
        world->display.break_image(world, breakage);
    if (breakage->site_count > 0)
        replace_entity(world, breakage);
}

void pieces_watch(PhysicsWorld *world) {
    world->core->host.context = world;
    world->core->host.shape_copied = on_shape_copied;
    world->core->host.broke = on_broke;
}

void pieces_restore(PhysicsWorld *world) {
    world->pieces.latest.count = 0;
    for (int32_t i = 0; i < world->pieces.looks.count; i++) {
        BrokenLook look = world->pieces.looks.items[i];
        Entity *entity = handle_find(look.entity).object;
        if (entity && (!entity->body || entity->body == look.body))
            entity->is_hidden = !entity->body;
    }
}

void pieces_free(PhysicsWorld *world) {
    if (world->display.break_image)
        world->display.break_image(world, NULL);
    for (int32_t i = 0; i < world->pieces.looks.count; i++) {
        Entity *entity = handle_find(world->pieces.looks.items[i].entity).object;
        if (entity && world->pieces.looks.items[i].is_piece && !entity_find_with_body(entity, entity))
            entity_free(entity);
    }
    ARRAY_FREE(&world->pieces.looks);
    ARRAY_FREE(&world->pieces.latest);
}
