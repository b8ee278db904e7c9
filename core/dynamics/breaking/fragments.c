#include "core/dynamics/breaking/fragments.h"

#include "core/dynamics/internal.h"
#include "core/dynamics/joints/families.h"
#include "core/dynamics/soft/soft.h"

// As the shape commands' defaults, for a static body's shapes that have none.
#define USUAL_DENSITY 20.0f
#define USUAL_PLANAR_DENSITY 10.0f
// In metres: a polygon that is thinner than this on average is dust.
#define SLIVER_WIDTH 2e-4

void fragments_free(Fragments *fragments) {
    for (int32_t i = 0; i < fragments->count; i++)
        shape_release(&fragments->items[i].geometry);
    ARRAY_FREE(fragments);
}

bool fragments_add(Fragments *fragments, Fragment fragment) {
    if (ARRAY_PUSH(fragments, fragment))
        return true;
    shape_release(&fragment.geometry);
    return false;
}

BreakError fragments_add_region(Fragments *fragments, const Region *region, Fragment model) {
    for (int32_t ring = 0, count; ring < region->ends.count; ring++) {
        const Vec2 *points = region_ring(region, ring, &count);
        double length = 0;
        for (int32_t i = 0; i < count; i++)
            length += (double)vec2_distance(points[i], points[(i + 1) % count]);
        if (vec2_ring_area(points, count) < SLIVER_WIDTH * length / 2)
            continue;
        OutlineError error = outline_make_polygon(&model.geometry, points, count).error;
        if (error == OUTLINE_NO_MEMORY || (!error && !fragments_add(fragments, model)))
            return BREAK_NO_MEMORY;
        if (error && error != OUTLINE_COLLINEAR && error != OUTLINE_TOO_FEW_POINTS)
            return BREAK_TOO_INTRICATE;
    }
    return BREAK_OK;
}

float cutting_nudge(const BodyShape *shape) {
    Bounds bounds = shape_bounds(&shape->geometry, shape->offset);
    return max_float(3 * OUTLINE_WELD_DISTANCE,
                     1e-6f * vec3_greatest(vec3_max(vec3_abs(bounds.min), vec3_abs(bounds.max))));
}

float loose_density(const World *world, const BodyShape *shape) {
    if (shape->density > 0 || world_body(world, shape->body)->type == BODY_DYNAMIC)
        return shape->density;
    return world->planar ? USUAL_PLANAR_DENSITY : USUAL_DENSITY;
}

bool world_has_room_for_pieces(const World *world, int32_t bodies, int32_t shapes) {
    return world->body_ids.count + bodies <= WORLD_BODY_LIMIT && world->shape_ids.count + shapes <= WORLD_SHAPE_LIMIT;
}

bool fragment_attach(World *world, const Fragment *fragment, int32_t body, Vec3 origin) {
    Pose offset = {limit_coordinates(vec3_sub(fragment->offset.position, origin), GREATEST_SHAPE_OFFSET),
                   fragment->offset.rotation};
    int32_t id = body_shape_create(world, body, &fragment->geometry, offset, fragment->density);
    if (!world_has_room(world, id != NO_ID))
        return false;
    BodyShape *shape = world_shape(world, id);
    const BodyShape *source = world_shape(world, fragment->source);
    shape->surface = source->surface;
    Vec3 belt = quat_rotate(source->offset.rotation, limit_length(source->surface.velocity, GREATEST_SPEED));
    shape->surface.velocity = quat_unrotate(offset.rotation, belt);
    shape->one_way = source->one_way && body == source->body;
    body_shape_set_filter(world, id, source->filter);
    if (world->host.shape_copied)
        world->host.shape_copied(world->host.context, id, fragment->source);
    return true;
}

static Vec3 center_of_part(const Fragments *fragments, int32_t part) {
    Vec3 center = VEC3_ZERO;
    float total = 0;
    for (const Fragment *fragment = fragments->items; fragment < fragments->items + fragments->count; fragment++) {
        if (fragment->part != part)
            continue;
        ShapeMass mass = shape_mass(&fragment->geometry, clamp_float(fragment->density, 1e-6f, GREATEST_MASS));
        total += mass.mass;
        if (total > 0)
            center = vec3_lerp(center, pose_apply(fragment->offset, mass.center), mass.mass / total);
    }
    return center;
}

int32_t piece_create(World *world, int32_t parent, const Fragments *fragments, int32_t part, Vec3 local_center) {
    Body model = *world_body(world, parent);
    Vec3 origin = center_of_part(fragments, part);
    Vec3 place = limit_coordinates(pose_apply(model.pose, origin), GREATEST_PLACE);
    int32_t id = body_create(world, BODY_DYNAMIC, (Pose){place, model.pose.rotation});
    if (!world_has_room(world, id != NO_ID))
        return NO_ID;
    body_set_filter(world, id, model.filter);
    body_set_friction(world, id, body_friction(&model));
    body_set_restitution(world, id, model.restitution);
    for (int32_t i = 0; i < fragments->count; i++)
        if (fragments->items[i].part == part && !fragment_attach(world, &fragments->items[i], id, origin))
            return NO_ID;
    body_set_damping(world, id, model.linear_damping, model.angular_damping);
    body_set_gravity_scale(world, id, model.gravity_scale);
    body_set_max_speed(world, id, model.max_linear_speed, model.max_angular_speed);
    body_set_allow_sleep(world, id, model.allow_sleep);
    body_set_locks(world, id, model.position_locks, 0);
    Vec3 arm = quat_rotate(model.pose.rotation, vec3_sub(origin, local_center));
    body_set_linear_velocity(world, id, vec3_add(model.linear_velocity, vec3_cross(model.angular_velocity, arm)));
    body_set_angular_velocity(world, id, model.angular_velocity);
    body_set_enabled(world, id, model.enabled);
    world_body(world, id)->tag = model.tag;
    world_body(world, id)->color = model.color;
    world_body(world, id)->entity_color = model.entity_color;
    return id;
}

static float distance_to_body(const World *world, int32_t body, Vec3 point, float limit) {
    Shape dot = {.kind = world->planar ? SHAPE_CIRCLE : SHAPE_SPHERE, .radius = OUTLINE_WELD_DISTANCE};
    for (int32_t id = world_body(world, body)->first_shape; id != NO_ID && limit > 0;
         id = world_shape(world, id)->next) {
        const BodyShape *shape = world_shape(world, id);
        ShapeDistance distance;
        if (!shape->sensor && bounds_overlap(bounds_inflate(shape->bounds, limit), (Bounds){point, point}) &&
            shapes_distance(&shape->geometry, body_shape_pose(world, shape), &dot, (Pose){point, QUAT_IDENTITY}, limit,
                            &distance))
            limit = min_float(distance.distance, limit);
    }
    return limit;
}

static int32_t nearest_holder(const World *world, int32_t parent, const IntArray *pieces, bool stays, Vec3 point) {
    int32_t nearest = stays ? parent : pieces->items[0];
    float least = SHAPE_PLANE_REACH;
    for (int32_t i = 0; i < pieces->count; i++) {
        float distance = distance_to_body(world, pieces->items[i], point, least);
        if (distance < least) {
            least = distance;
            nearest = pieces->items[i];
        }
    }
    return stays && distance_to_body(world, parent, point, least + HOLDING_GAP) <= least ? parent : nearest;
}

static void take_over_pins(World *world, int32_t parent, const IntArray *pieces, bool stays) {
    for (int32_t tie = world_body(world, parent)->first_soft_tie - 1; tie != NO_ID;) {
        // The tie goes with the soft's last pin to the parent.
        int32_t id = world->soft_ties.items[tie].soft;
        tie = world->soft_ties.items[tie].next;
        const Soft *soft = world_soft(world, id);
        for (int32_t k = 0; k < soft->particles.count; k++) {
            const Particle *particle = &soft_particles(world, soft)[k];
            int32_t holder = particle->pin_body == parent
                                 ? nearest_holder(world, parent, pieces, stays, particle->position)
                                 : parent;
            if (holder != parent)
                world_has_room(world, soft_pin(world, id, k, holder));
        }
    }
}

void pieces_take_over(World *world, int32_t parent, const IntArray *pieces, bool stays) {
    if (pieces->count == 0)
        return;
    // Oldest first, so a gear follows the joints that it couples.
    for (int32_t id = joint_first_of_body(world, parent), next; id != NO_ID; id = next) {
        next = joint_next_of_body(world, parent, id);
        const Joint *joint = world_joint(world, id);
        int32_t holders[JOINT_MAX_BODIES];
        for (int32_t end = 0; end < JOINT_MAX_BODIES; end++) {
            holders[end] = joint->body[end];
            if (holders[end] == parent && joint->type == JOINT_GEAR)
                holders[end] = world_joint(world, joint_detail(world, joint)->sources[end % 2])->body[end < 2];
            else if (holders[end] == parent)
                holders[end] =
                    nearest_holder(world, parent, pieces, stays, joint_world_frame(world, joint, end).position);
        }
        joint_change_bodies(world, id, holders);
    }
    take_over_pins(world, parent, pieces, stays);
}
