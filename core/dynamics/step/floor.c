#include "core/dynamics/step/floor.h"

#include "core/collision/shapes/hull.h"
#include "core/dynamics/joints/load.h"

Pose landing_pose_of(const Landing *landing, const BodyShape *shape) {
    Pose pose = world_body(landing->world, shape->body)->pose;
    return pose_mul((Pose){vec3_sub(pose.position, landing->center), pose.rotation}, shape->offset);
}

// A body's joints are read only this far, and one with this many shapes finds them in the tree.
enum { LONG_LIST = 16 };

// A weld that can break or bend does not count. When a brick gives way within the step, its neighbours' edges are real.
static bool is_welded(const World *world, int32_t body) {
    int32_t id = joint_first_of_body(world, body);
    for (int32_t i = 0; id != NO_ID && i < LONG_LIST; id = joint_next_of_body(world, body, id), i++) {
        const Joint *joint = world_joint(world, id);
        if (joint->type == JOINT_WELD && joint_is_rigid(world, joint) &&
            joint_detail(world, joint)->overload_force == 0 && joint_detail(world, joint)->overload_torque == 0)
            return true;
    }
    return false;
}

bool floor_may_have_joins(const World *world, int32_t body) {
    return world_body(world, body)->shape_count > 1 ||
           (world_body(world, body)->joint_count > 0 && is_welded(world, body));
}

// Roughly, and only ever too often. The point is in its body's space.
static bool is_near_shape(const BodyShape *shape, Vec3 point) {
    const Shape *geometry = &shape->geometry;
    Bounds bounds = geometry->kind == SHAPE_BOX || geometry->kind == SHAPE_RECT
                        ? bounds_around(VEC3_ZERO, geometry->half_size)
                    : geometry->kind == SHAPE_HULL ? geometry->hull->bounds
                                                   : shape_bounds(geometry, POSE_IDENTITY);
    // In 2D the point may be beyond the end of its face.
    float reach = shape_is_planar(geometry->kind) ? 2 * SEAM_PROBE_REACH : COLLISION_SLOP;
    point = pose_unapply(shape->offset, point);
    return bounds_overlap(bounds_inflate(bounds, reach), (Bounds){point, point});
}

// A hidden point is where two shapes meet. Few in a pile of furniture are, and this spares the rest the probes.
static bool may_be_at_join(const World *world, const Contact *contact, int32_t side, const ManifoldScratch *scratch) {
    const Body *body = world_body(world, contact->ends[side].body);
    if (body->shape_count >= LONG_LIST || (body->joint_count > 0 && is_welded(world, contact->ends[side].body)))
        return true;
    for (int32_t m = 0; m < scratch->manifolds.count && body->shape_count > 1; m++) {
        const Manifold *manifold = &scratch->manifolds.items[m];
        for (const ManifoldPoint *at = manifold->points; at < manifold->points + manifold->count; at++) {
            Vec3 point = vec3_add_scaled(side ? at->point : vec3_add(at->point, contact->center_offset),
                                         manifold->normal, (side ? 0.5f : -0.5f) * at->separation);
            point = vec3_add(quat_unrotate(contact->rotations[side], point), body->local_center);
            for (int32_t id = body->first_shape; id != NO_ID; id = world_shape(world, id)->next)
                if (id != contact->ends[side].shape && is_near_shape(world_shape(world, id), point))
                    return true;
        }
    }
    return false;
}

bool seams_may_hide(const World *world, const Contact *contact, const ManifoldScratch *scratch) {
    return scratch->manifolds.count > 0 &&
           (may_be_at_join(world, contact, 0, scratch) || may_be_at_join(world, contact, 1, scratch));
}

void neighbours_begin(Neighbours *search, const Landing *landing, Vec3 point) {
    const Body *floor = world_body(landing->world, landing->floor);
    point = vec3_add(point, landing->center);
    search->landing = landing;
    search->near = bounds_inflate((Bounds){point, point}, 2 * SEAM_PROBE_REACH);
    search->type = floor->type == BODY_DYNAMIC ? BODY_DYNAMIC : BODY_STATIC;
    search->is_of_list = floor->type == BODY_DYNAMIC && !landing->is_welded && floor->shape_count < LONG_LIST;
    search->listed = floor->first_shape;
    if (!search->is_of_list)
        tree_query_begin(&search->query, &landing->world->trees[search->type], search->near);
}

static int32_t next_candidate(Neighbours *search) {
    const World *world = search->landing->world;
    int32_t id = search->listed;
    if (search->is_of_list) {
        search->listed = id == NO_ID ? NO_ID : world_shape(world, id)->next;
        return id;
    }
    id = tree_query_next(&search->query);
    if (id == TREE_NONE && search->type == BODY_STATIC) {
        search->type = BODY_KINEMATIC;
        tree_query_begin(&search->query, &world->trees[BODY_KINEMATIC], search->near);
        id = tree_query_next(&search->query);
    }
    return id == TREE_NONE ? NO_ID : id;
}

// Planks need not be welded to each other, if each is to a frame.
static bool is_of_floor(const Landing *landing, int32_t body) {
    return body == landing->floor || world_body(landing->world, body)->type != BODY_DYNAMIC ||
           (landing->is_welded && is_welded(landing->world, body));
}

static bool is_passing_through(const World *world, int32_t shape, int32_t other) {
    int32_t contact = world_shape(world, other)->one_way ? contact_between(world, shape, other) : NO_ID;
    return contact != NO_ID && world_contact(world, contact)->passing;
}

const BodyShape *neighbours_next(Neighbours *search) {
    const World *world = search->landing->world;
    const int32_t *shapes = search->landing->shapes;
    for (int32_t id; (id = next_candidate(search)) != NO_ID;) {
        const BodyShape *shape = world_shape(world, id);
        if (id != shapes[0] && bounds_overlap(search->near, shape->bounds) && !shape->sensor &&
            is_of_floor(search->landing, shape->body) && contact_is_allowed(world, id, shapes[1]) &&
            !is_passing_through(world, shapes[1], id))
            return shape;
    }
    return NULL;
}

bool landing_measure(const Landing *landing, const BodyShape *shape, Vec3 from, float reach, ShapeDistance *gap) {
    Shape point = {.kind = landing->world->planar ? SHAPE_CIRCLE : SHAPE_SPHERE};
    return shapes_distance(&shape->geometry, landing_pose_of(landing, shape), &point, (Pose){from, QUAT_IDENTITY},
                           reach, gap);
}

Landing landing_of(const World *world, int32_t floor_shape, int32_t shape, Vec3 center) {
    int32_t floor = world_shape(world, floor_shape)->body;
    return (Landing){world,
                     {floor_shape, shape},
                     floor,
                     world_body(world, floor)->type == BODY_DYNAMIC && is_welded(world, floor),
                     world_body(world, world_shape(world, shape)->body),
                     center};
}
