// Welds together bodies that touch.
#include "core/collision/contact/manifold.h"
#include "core/dynamics/breaking/breaking.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/joints/families.h"

// In metres: the widest gap that glue bridges.
#define GLUE_GAP (2 * COLLISION_SLOP)
// A blow loads every weld of a rigid wall at once, so brittle ones would all crack. Glue first gives, by this share of the
// smaller body's size or this many radians, which it only does where something is really being pushed apart.
#define DUCTILE_SHARE 0.04f
// A load that lasts uses all of that up in this many seconds, however little it moves.
#define CREEP_SECONDS 0.3f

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

static float size_of(const World *world, int32_t id) {
    const Body *body = world_body(world, id);
    return body->type == BODY_DYNAMIC ? min_float(body->outer_extent, SHAPE_MAX_COORDINATE) : SHAPE_MAX_COORDINATE;
}

int32_t world_glue(World *world, float force, float torque, uint32_t mask, int32_t room, IntArray *made) {
    bodies_refresh_extents(world);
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
        weld.detail.ductile_turn = DUCTILE_SHARE;
        weld.detail.ductile_slip =
            DUCTILE_SHARE * min_float(size_of(world, bond->bodies[0]), size_of(world, bond->bodies[1]));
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

void glue_take_set(World *world, Joint *joint, float seconds) {
    JointDetail *detail = joint_detail(world, joint);
    bool has_yielded = (detail->overload_force > 0 && detail->peak_force > 0.999f * detail->overload_force) ||
                       (detail->overload_torque > 0 && detail->peak_torque > 0.999f * detail->overload_torque);
    if (!has_yielded || !(detail->ductile_turn > 0))
        return;
    Pose error = pose_relative(joint_world_frame(world, joint, 0), joint_world_frame(world, joint, 1));
    float turn = 2 * vec3_length(vec3(error.rotation.x, error.rotation.y, error.rotation.z));
    float used = max_float(vec3_length(error.position) / detail->ductile_slip, turn / detail->ductile_turn);
    if (used < 1) {
        Pose frame = pose_mul(joint->frames[0], error);
        joint->frames[0] = (Pose){limit_coordinates(frame.position, GREATEST_SPAN), quat_normalize(frame.rotation)};
    }
    float left = 1 - max_float(used, DUCTILE_SHARE * seconds / (CREEP_SECONDS * detail->ductile_turn));
    detail->ductile_slip = left > 0 ? left * detail->ductile_slip : 0;
    detail->ductile_turn = left > 0 ? left * detail->ductile_turn : 0;
}
