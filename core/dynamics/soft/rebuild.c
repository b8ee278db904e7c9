// Checks softs that were read from outside, and builds their derived state.
#include "core/collision/planar/outline.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/soft/soft.h"

static bool take_range(SoftRange range, int32_t *used, int32_t total) {
    if (range.first != *used || range.count > total - *used)
        return false;
    *used += range.count;
    return true;
}

static bool keeps_to_the_plane(const World *world, const Soft *soft) {
    const Particle *particles = soft_particles(world, soft);
    for (const Particle *p = particles; p < particles + soft->particles.count; p++)
        if (p->position.z != 0 || p->velocity.z != 0 || p->rest.z != 0 || p->previous.z != 0 || p->anchor.z != 0)
            return false;
    return true;
}

static bool rebuild_links(const World *world, Soft *soft) {
    const SoftLink *links = soft_links(world, soft);
    int32_t count = soft->particles.count;
    soft->cut_count = 0;
    for (int32_t i = 0; i < soft->links.count; i++) {
        const int32_t *ends = links[i].ends;
        if (ends[0] >= count || ends[1] >= count || ends[0] == ends[1] ||
            (soft->faces.count == 0 && (ends[0] != i || ends[1] != (i + 1) % count)))
            return false;
        soft->cut_count += links[i].cut;
    }
    return true;
}

static bool faces_are_sound(const World *world, const Soft *soft) {
    const SoftFace *faces = soft_faces(world, soft);
    for (int32_t i = 0; i < soft->faces.count; i++) {
        for (int32_t side = 0; side < 3; side++) {
            if (faces[i].links[side] >= soft->links.count)
                return false;
            const SoftLink *link = &soft_links(world, soft)[faces[i].links[side]];
            if (pair_key(link->ends[0], link->ends[1]) !=
                    pair_key(faces[i].corners[side], faces[i].corners[(side + 1) % 3]) ||
                (link->cut && !faces[i].cut))
                return false;
        }
    }
    return true;
}

static bool counts_suit_kind(const World *world, const Soft *soft) {
    int32_t particles = soft->particles.count, links = soft->links.count, faces = soft->faces.count;
    if (soft->kind == SOFT_ROPE)
        return faces == 0 && links == particles - 1 && links >= 1 && links <= ROPE_MOST_LINKS;
    if (world->planar)
        return soft->kind == SOFT_BODY && faces == 0 && links == particles && links >= 3 &&
               links <= POLYGON_MAX_POINTS && soft->rotation.x == 0 && soft->rotation.y == 0;
    return faces > 0 && links >= 3 && links <= 3 * faces;
}

static bool list_by_age(World *world) {
    KeyArray keys = {0};
    bool has_room = id_set_reserve(&world->soft_ids, world->softs.count);
    for (int32_t id = 0; has_room && id < world->softs.count; id++)
        if (world_soft(world, id)->alive)
            has_room = ARRAY_PUSH(&keys, (uint64_t)world_soft(world, id)->particles.first << 32 | (uint64_t)id);
    keys_sort(&keys);
    has_room = has_room && ARRAY_RESIZE(&world->soft_order, keys.count);
    for (int32_t i = 0; has_room && i < keys.count; i++)
        world->soft_order.items[i] = key_second(keys.items[i]);
    ARRAY_FREE(&keys);
    return world_has_room(world, has_room);
}

bool softs_rebuild(World *world) {
    if (world->softs.count > WORLD_SOFT_LIMIT || world->particles.count > WORLD_PARTICLE_LIMIT ||
        world->soft_faces.count > WORLD_SOFT_FACE_LIMIT || (world->planar && world->wind.z != 0) || !list_by_age(world))
        return false;
    int32_t particles = 0, links = 0, faces = 0;
    for (int32_t i = 0; i < world->soft_order.count; i++) {
        int32_t id = world->soft_order.items[i];
        Soft *soft = world_soft(world, id);
        if (!take_range(soft->particles, &particles, world->particles.count) ||
            !take_range(soft->links, &links, world->soft_links.count) ||
            !take_range(soft->faces, &faces, world->soft_faces.count) || !counts_suit_kind(world, soft) ||
            (world->planar && !keeps_to_the_plane(world, soft)) || !soft_rebuild_ties(world, id) ||
            !rebuild_links(world, soft) || !faces_are_sound(world, soft))
            return false;
        soft_measure(world, soft);
        if (!world_has_room(world, tree_insert(&world->soft_tree, id, soft_tree_box(soft))))
            return false;
        id_set_add(&world->soft_ids, id);
        world->awake_soft_count += soft->awake;
    }
    return particles == world->particles.count && links == world->soft_links.count && faces == world->soft_faces.count;
}
