// Welds together bodies that touch.
#include "core/collision/contact/manifold.h"
#include "core/dynamics/breaking/breaking.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/joints/families.h"

// In metres: the widest gap that glue bridges.
#define GLUE_GAP (2 * COLLISION_SLOP)

typedef struct {
    int32_t bodies[2];
    Vec3 anchor; // the middle of where they touch
    int32_t point_count;
} Bond;

typedef struct {
    const World *world;
    uint32_t mask;
    KeyArray near;
    ManifoldScratch scratch;
    ARRAY(Bond) bonds;
    KeyMap places; // from a pair of bodies to its bond plus 1
} Gluing;

static bool takes_glue(const Gluing *gluing, const BodyShape *shape) {
    const Body *body = world_body(gluing->world, shape->body);
    return !shape->sensor && (shape->filter.category & gluing->mask) && body->enabled && !body->character;
}

static bool note_touch(Gluing *gluing, const BodyShape *a, const BodyShape *b) {
    const World *world = gluing->world;
    ShapePair pair = {&a->geometry, &b->geometry, body_shape_pose(world, a), body_shape_pose(world, b),
                      GLUE_GAP,     VEC3_ZERO};
    if (!shapes_collide(&pair, &(PairCache){0}, &gluing->scratch))
        return false;
    for (int32_t i = 0; i < gluing->scratch.manifolds.count; i++) {
        const Manifold *manifold = &gluing->scratch.manifolds.items[i];
        uint64_t key = pair_key(a->body, b->body);
        if (!key_map_has(&gluing->places, key) && !(ARRAY_PUSH(&gluing->bonds, (Bond){.bodies = {b->body, a->body}}) &&
                                                    key_map_set(&gluing->places, key, gluing->bonds.count)))
            return false;
        Bond *bond = &gluing->bonds.items[key_map_get(&gluing->places, key) - 1];
        for (int32_t k = 0; k < manifold->count; k++)
            bond->anchor = vec3_lerp(bond->anchor, manifold->points[k].point, 1 / (float)++bond->point_count);
    }
    return true;
}

// A pair of dynamic shapes is taken from the one with the higher id.
static bool find_bonds_of(Gluing *gluing, int32_t id) {
    const World *world = gluing->world;
    const BodyShape *shape = world_shape(world, id);
    gluing->near.count = 0;
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++) {
        TreeQuery query;
        tree_query_begin(&query, &world->trees[type], bounds_inflate(shape->bounds, GLUE_GAP));
        for (int32_t other; (other = tree_query_next(&query)) != TREE_NONE;)
            if ((type != BODY_DYNAMIC || other < id) && takes_glue(gluing, world_shape(world, other)) &&
                world_shape(world, other)->body != shape->body && contact_is_allowed(world, id, other) &&
                !ARRAY_PUSH(&gluing->near, (uint64_t)other))
                return false;
    }
    keys_sort(&gluing->near);
    for (int32_t i = 0; i < gluing->near.count; i++)
        if (!note_touch(gluing, shape, world_shape(world, (int32_t)gluing->near.items[i])))
            return false;
    return true;
}

int32_t world_glue(World *world, float force, float torque, uint32_t mask, int32_t room, IntArray *made) {
    Gluing gluing = {world, .mask = mask};
    bool has_room = true;
    for (int32_t id = NO_ID;
         has_room && gluing.bonds.count <= room && (id = id_set_next(&world->shape_ids, id)) != NO_ID;)
        if (takes_glue(&gluing, world_shape(world, id)) &&
            world_body(world, world_shape(world, id)->body)->type == BODY_DYNAMIC)
            has_room = find_bonds_of(&gluing, id);
    int32_t count = gluing.bonds.count;
    has_room = has_room && ARRAY_RESERVE(made, count);
    for (int32_t i = 0; has_room && count <= room && i < count; i++) {
        const Bond *bond = &gluing.bonds.items[i];
        JointDefinition weld = joint_define_weld(world, bond->bodies[0], bond->bodies[1], bond->anchor);
        weld.detail.overload_force = force;
        weld.detail.overload_torque = torque;
        weld.detail.breakable = true;
        int32_t joint = joint_create(world, &weld);
        has_room = world_has_room(world, joint != NO_ID);
        if (has_room)
            ARRAY_PUSH_RESERVED(made, joint);
    }
    ARRAY_FREE(&gluing.near);
    manifold_scratch_free(&gluing.scratch);
    ARRAY_FREE(&gluing.bonds);
    key_map_free(&gluing.places);
    return has_room ? count : -1;
}
