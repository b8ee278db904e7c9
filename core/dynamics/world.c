// A world's life, copies and settings.
#include <stddef.h>
#include <string.h>

#include "core/dynamics/breaking/breaking.h"
#include "core/dynamics/character/character.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/joints/path.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/step/workspace.h"
#include "core/dynamics/vehicle/vehicle.h"

// Any ARRAY, read and written whole through memcpy.
typedef ARRAY(void) RawArray;

typedef struct {
    size_t offset, item_size;
} ArrayPlace;

#define PLACE(array)                                                                                                   \
    { offsetof(World, array), sizeof *((World *)NULL)->array.items }

// Every array in a World but those of its trees.
// clang-format off
static const ArrayPlace world_arrays[] = {
    PLACE(bodies), PLACE(shapes), PLACE(contacts), PLACE(patches), PLACE(joints),
    PLACE(joint_details), PLACE(characters), PLACE(ignored_pairs), PLACE(names), PLACE(body_order.slots),
    PLACE(joint_order.slots), PLACE(events), PLACE(pending_events), PLACE(previous_events),
    PLACE(path_knots), PLACE(knot_ids.words), PLACE(vehicles), PLACE(vehicle_ids.words), PLACE(wheels),
    PLACE(wheel_ids.words),
    PLACE(body_ids.words), PLACE(shape_ids.words), PLACE(contact_ids.words), PLACE(patch_ids.words),
    PLACE(name_ids.words), PLACE(joint_ids.words), PLACE(awake_bodies.words), PLACE(kinematic_bodies.words),
    PLACE(driven_bodies.words), PLACE(moved_bodies.words), PLACE(active_contacts.words), PLACE(sensor_contacts.words),
    PLACE(patched_contacts.words), PLACE(moved_shapes.words), PLACE(pairs.slots), PLACE(ignored_places.slots),
    PLACE(oldest_names.slots), PLACE(mass_ledgers),
    PLACE(softs), PLACE(particles), PLACE(soft_links), PLACE(soft_faces), PLACE(soft_order), PLACE(tears),
    PLACE(shatterings), PLACE(soft_ids.words), PLACE(soft_ties), PLACE(soft_tie_ids.words), PLACE(soft_tie_places.slots),
    PLACE(milestones.slots),
};
// clang-format on

static RawArray read_array(const World *world, ArrayPlace place) {
    RawArray array;
    memcpy(&array, (const char *)world + place.offset, sizeof array);
    return array;
}

static void write_array(World *world, ArrayPlace place, RawArray array) {
    memcpy((char *)world + place.offset, &array, sizeof array);
}

World *world_create(Vec3 gravity, bool planar) {
    World *world = memory_allocate(sizeof *world);
    Workspace *workspace = workspace_create();
    if (!world || !workspace) {
        memory_free(world);
        workspace_destroy(workspace);
        return NULL;
    }
    world->planar = planar;
    world->gravity = gravity;
    world->allow_sleep = true;
    memset(world->layer_masks, 0xFF, sizeof world->layer_masks);
    world_set_step_rate(world, 60, USUAL_SUBSTEPS);
    world->host.simd = simd_default_path();
    world->host.workspace = workspace;
    return world;
}

static void visit_geometry(const World *world, void (*visit)(const Shape *)) {
    for (int32_t id = 0; id < world->shapes.count; id++)
        if (world_shape(world, id)->alive)
            visit(&world_shape(world, id)->geometry);
}

static void free_handles(const World *world) {
    for (int32_t id = 0; id < world->wheels.count; id++)
        world_free_handle(world, world_wheel(world, id)->handle);
    for (int32_t id = 0; id < world->vehicles.count; id++)
        world_free_handle(world, world_vehicle(world, id)->handle);
    for (int32_t id = 0; id < world->softs.count; id++)
        if (world_soft(world, id)->alive)
            world_free_handle(world, world_soft(world, id)->handle);
    for (int32_t id = 0; id < world->joints.count; id++)
        if (world_joint(world, id)->alive)
            world_free_handle(world, world_joint(world, id)->handle);
    for (int32_t id = 0; id < world->shapes.count; id++)
        if (world_shape(world, id)->alive)
            world_free_handle(world, world_shape(world, id)->handle);
    for (int32_t id = 0; id < world->bodies.count; id++)
        if (world_body(world, id)->alive)
            world_free_handle(world, world_body(world, id)->handle);
}

void world_destroy(World *world) {
    if (!world)
        return;
    free_handles(world);
    visit_geometry(world, shape_release);
    for (int32_t i = 0; i < COUNT_OF(world_arrays); i++)
        memory_free(read_array(world, world_arrays[i]).items);
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++)
        tree_free(&world->trees[type]);
    tree_free(&world->soft_tree);
    workspace_destroy(world->host.workspace);
    memory_free(world);
}

static bool reserve_tree_for_copy(Tree *to, const Tree *from) {
    return tree_reserve(to, max_int(from->item_count, from->nodes.count), from->places.count);
}

static bool reserve_for_copy(World *to, const World *from) {
    for (int32_t i = 0; i < COUNT_OF(world_arrays); i++) {
        RawArray array = read_array(to, world_arrays[i]);
        int32_t needed = read_array(from, world_arrays[i]).count;
        if (needed > array.capacity)
            array.items = array_grow(array.items, &array.capacity, needed, world_arrays[i].item_size);
        write_array(to, world_arrays[i], array);
        if (needed > array.capacity)
            return false;
    }
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++)
        if (!reserve_tree_for_copy(&to->trees[type], &from->trees[type]))
            return false;
    return reserve_tree_for_copy(&to->soft_tree, &from->soft_tree);
}

bool world_copy(World *to, const World *from) {
    if (!reserve_for_copy(to, from))
        return false;
    visit_geometry(from, shape_retain);
    visit_geometry(to, shape_release);
    World old = *to;
    *to = *from;
    to->host = old.host;
    to->host.workspace->contact_lists.is_current = false;
    to->host.workspace->pending_ends.counted = 0;
    for (int32_t i = 0; i < COUNT_OF(to->host.workspace->event_indexes); i++)
        to->host.workspace->event_indexes[i].keys.count = 0;
    for (int32_t i = 0; i < COUNT_OF(world_arrays); i++) {
        RawArray array = read_array(&old, world_arrays[i]), source = read_array(from, world_arrays[i]);
        array.count = source.count;
        if (array.count > 0)
            memcpy(array.items, source.items, (size_t)array.count * world_arrays[i].item_size);
        write_array(to, world_arrays[i], array);
    }
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++) {
        to->trees[type] = old.trees[type];
        world_has_room(to, tree_copy(&to->trees[type], &from->trees[type]));
    }
    to->soft_tree = old.soft_tree;
    world_has_room(to, tree_copy(&to->soft_tree, &from->soft_tree));
    return true;
}

bool world_reserve_body_ids(World *world, int32_t limit) {
    // The moved set comes first, because it has to be at least as large as the awake one.
    return id_set_reserve(&world->moved_bodies, limit) && id_set_reserve(&world->awake_bodies, limit) &&
           id_set_reserve(&world->body_ids, limit) && id_set_reserve(&world->kinematic_bodies, limit) &&
           id_set_reserve(&world->driven_bodies, limit);
}

bool world_reserve_shape_ids(World *world, int32_t limit) {
    return id_set_reserve(&world->shape_ids, limit) && id_set_reserve(&world->moved_shapes, limit);
}

bool world_reserve_contact_ids(World *world, int32_t limit) {
    return id_set_reserve(&world->contact_ids, limit) && id_set_reserve(&world->active_contacts, limit) &&
           id_set_reserve(&world->sensor_contacts, limit) && id_set_reserve(&world->patched_contacts, limit);
}

static void wake_all(World *world) {
    softs_wake_all(world);
    const IntArray *bodies = age_list_ids(&world->body_order);
    for (int32_t i = 0; i < bodies->count; i++)
        body_wake(world, bodies->items[i]);
}

void world_set_gravity(World *world, Vec3 gravity) {
    if (!vec3_equal(gravity, world->gravity))
        wake_all(world);
    world->gravity = gravity;
}

void world_set_allow_sleep(World *world, bool allow) {
    if (world->allow_sleep && !allow)
        wake_all(world);
    world->allow_sleep = allow;
}

void world_set_step_rate(World *world, float hertz, int32_t substeps) {
    world->update_step = 1 / hertz;
    world->update_substeps = substeps;
    if (world->carried_time > (double)world->update_step)
        world->carried_time = (double)world->update_step;
}

void world_set_layer_collision(World *world, int32_t layer_a, int32_t layer_b, bool collide) {
    if ((world->layer_masks[layer_a] >> layer_b & 1) == collide)
        return;
    softs_wake_all(world);
    world->layer_masks[layer_a] ^= 1U << layer_b;
    if (layer_a != layer_b)
        world->layer_masks[layer_b] ^= 1U << layer_a;
    const IntArray *bodies = age_list_ids(&world->body_order);
    for (int32_t i = 0; i < bodies->count; i++)
        body_refilter(world, bodies->items[i]);
}
