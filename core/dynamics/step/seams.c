// A ball that lands on a floor of separate blocks also meets the next block's edge, whose slanted normal would turn it
// aside. Neither pair can tell that the edge is hidden; together they can, because it lies level with the nearer one.
#include "core/dynamics/step/stages.h"

// An edge this close to a surface's plane is part of that surface.
#define LEVEL_GAP (0.2f * COLLISION_SLOP)
// Slower approaches, in m/s, do no harm, and are left alone so that resting contacts cost nothing here.
#define LEAST_APPROACH 0.05f

static bool is_on_scenery(const Contact *contact) {
    return contact->alive && !contact->sensor && contact->type_a != BODY_DYNAMIC && contact->patch_count > 0;
}

static bool is_round(ShapeKind kind) {
    return kind == SHAPE_SPHERE || kind == SHAPE_CAPSULE || kind == SHAPE_CIRCLE || kind == SHAPE_CAPSULE_2D;
}

// Where a point is on A's surface, from `origin`.
static Vec3 surface_point(const World *world, const Contact *contact, const Patch *patch, int32_t index, Vec3 origin) {
    Vec3 center = vec3_add(vec3_sub(world_body(world, contact->ends[0].body)->center, origin), contact->center_offset);
    PatchPoint point = patch->points[index];
    return vec3_add_scaled(vec3_add(center, point.anchor), patch->normal, -0.5f * point.separation);
}

static bool hides(const World *world, const Contact *floor, const Patch *surface, const Contact *contact) {
    const Patch *edge = world_patch(world, contact->first_patch);
    if (vec3_dot(surface->normal, edge->normal) > 0.99999f)
        return false;
    Vec3 origin = world_body(world, contact->ends[1].body)->center,
         level = surface_point(world, floor, surface, 0, origin);
    for (int32_t i = 0; i < edge->count; i++) {
        Vec3 offset = vec3_sub(surface_point(world, contact, edge, i, origin), level);
        // The second test is that the surface lies before the edge, so two never hide each other.
        float height = fabsf(vec3_dot(offset, surface->normal));
        if (height > LEVEL_GAP || -vec3_dot(offset, edge->normal) <= 2 * height)
            return false;
    }
    return true;
}

static bool is_hidden(const World *world, int32_t id) {
    const Contact *contact = world_contact(world, id);
    ContactEnd end = contact->ends[1];
    const Body *body = world_body(world, end.body);
    if (contact->patch_count > 1 ||
        vec3_dot(body->linear_velocity, world_patch(world, contact->first_patch)->normal) > -LEAST_APPROACH ||
        !is_round(world_shape(world, end.shape)->geometry.kind))
        return false;
    for (int32_t other = contact_first_of(world, end.body, end.shape); other != NO_ID;
         other = contact_next_of(world, other, end.body, end.shape)) {
        const Contact *floor = world_contact(world, other);
        if (other == id || !is_on_scenery(floor) || floor->ends[1].shape != end.shape)
            continue;
        for (int32_t patch = floor->first_patch; patch != NO_ID; patch = world_patch(world, patch)->next)
            if (hides(world, floor, world_patch(world, patch), contact))
                return true;
    }
    return false;
}

bool seams_drop_hidden_edges(World *world) {
    if (world->trees[BODY_STATIC].item_count + world->trees[BODY_KINEMATIC].item_count < 2)
        return true;
    for (int32_t id = NO_ID; (id = id_set_next(&world->host.workspace->scenery_contacts, id)) != NO_ID;)
        if (is_on_scenery(world_contact(world, id)) && is_hidden(world, id)) {
            contact_set_patches(world, id, NULL, 0);
            contact_set_touching(world, id, false);
            contact_update_activity(world, id);
        }
    return !world->out_of_memory;
}
