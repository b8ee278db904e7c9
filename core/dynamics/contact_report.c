// Contacts as a program sees them: one point, normal and impulse for each touching pair.
#include "core/collision/query/query.h"
#include "core/dynamics/internal.h"

// The middle of the points that are as close as the closest.
static Vec3 patch_middle(const Patch *patch) {
    float closest = FLT_MAX, count = 0;
    for (int32_t i = 0; i < patch->count; i++)
        closest = min_float(closest, patch->points[i].separation);
    Vec3 sum = VEC3_ZERO;
    for (int32_t i = 0; i < patch->count; i++) {
        if (patch->points[i].separation <= closest + COLLISION_SLOP) {
            sum = vec3_add(sum, patch->points[i].anchor);
            count++;
        }
    }
    return vec3_scale(sum, 1 / max_float(count, 1));
}

// For a sensor, or shapes that have parted: their nearest points, or else where their bounds meet.
static ContactSummary summarise_without_patches(const World *world, const Contact *contact) {
    const BodyShape *a = world_shape(world, contact->ends[0].shape), *b = world_shape(world, contact->ends[1].shape);
    ContactSummary summary = {.point = bounds_center(bounds_shared(a->bounds, b->bounds))};
    ShapeDistance nearest;
    if (shapes_distance(&a->geometry, body_shape_pose(world, a), &b->geometry, body_shape_pose(world, b),
                        COLLISION_MARGIN, &nearest) &&
        nearest.distance > 0)
        summary =
            (ContactSummary){.point = vec3_lerp(nearest.point_a, nearest.point_b, 0.5f), .normal = nearest.normal};
    else
        summary.normal = vec3_normalize(vec3_sub(bounds_center(b->bounds), bounds_center(a->bounds)));
    Vec3 closing = vec3_sub(body_point_velocity(world_body(world, a->body), summary.point),
                            body_point_velocity(world_body(world, b->body), summary.point));
    summary.approach_speed = vec3_length(closing);
    return summary;
}

ContactSummary contact_summarise(const World *world, const Contact *contact) {
    if (contact->first_patch == NO_ID)
        return summarise_without_patches(world, contact);
    const Patch *hardest = world_patch(world, contact->first_patch);
    ContactSummary summary = {0};
    for (int32_t id = contact->first_patch; id != NO_ID; id = world_patch(world, id)->next) {
        const Patch *patch = world_patch(world, id);
        summary.impulse += patch->impulse;
        if (patch->impulse > hardest->impulse)
            hardest = patch;
    }
    summary.point = vec3_add(world_body(world, contact->ends[1].body)->center, patch_middle(hardest));
    summary.normal = hardest->normal;
    summary.approach_speed = max_float(hardest->approach_speed, 0);
    return summary;
}

ContactReport contact_report(const World *world, int32_t contact, int32_t body) {
    const Contact *pair = world_contact(world, contact);
    int32_t side = contact_side(pair, body);
    ContactSummary summary = contact_summarise(world, pair);
    Vec3 sliding = vec3_sub(body_point_velocity(world_body(world, pair->ends[1].body), summary.point),
                            body_point_velocity(world_body(world, pair->ends[0].body), summary.point));
    sliding = vec3_add(sliding, contact_conveyor_velocity(world, pair));
    return (ContactReport){
        .own_shape = pair->ends[side].shape,
        .other_shape = pair->ends[1 - side].shape,
        .other_body = pair->ends[1 - side].body,
        .sensor = pair->sensor,
        .point = summary.point,
        .normal = side ? summary.normal : vec3_sub(VEC3_ZERO, summary.normal),
        .impulse = summary.impulse,
        .slip = vec3_length(vec3_add_scaled(sliding, summary.normal, -vec3_dot(sliding, summary.normal))),
    };
}

// How far a point of one of the contact's bodies has been carried by that body's turning since the manifolds were made.
// It is to first order, in which rolling does not lift a point.
static Vec3 swing_of(const World *world, const Contact *contact, int32_t side, Vec3 arm) {
    Quat turn =
        quat_mul(world_body(world, contact->ends[side].body)->pose.rotation, quat_conjugate(contact->rotations[side]));
    return vec3_scale(vec3_cross(quat_vector(turn), arm), 2 * turn.w);
}

static float separation_now(const World *world, const Contact *contact, const Patch *patch, PatchPoint point) {
    Vec3 offset =
        vec3_sub(world_body(world, contact->ends[1].body)->center, world_body(world, contact->ends[0].body)->center);
    Vec3 swing = vec3_sub(swing_of(world, contact, 1, point.anchor),
                          swing_of(world, contact, 0, vec3_add(point.anchor, contact->center_offset)));
    return point.separation + vec3_dot(patch->normal, vec3_add(vec3_sub(offset, contact->center_offset), swing));
}

float contact_patch_gap(const World *world, const Contact *contact, const Patch *patch) {
    float gap = FLT_MAX;
    for (int32_t i = 0; i < patch->count; i++)
        gap = min_float(gap, separation_now(world, contact, patch, patch->points[i]));
    return gap;
}

// The step's impulse is shared as the last substep's forces were. After a bounce there are none, and the points that
// were nearest share it equally.
static int32_t patch_points(const World *world, const Contact *contact, const Patch *patch, ContactPoint *points) {
    float closest = FLT_MAX, force = 0, total = 0;
    for (int32_t i = 0; i < patch->count; i++) {
        closest = min_float(closest, patch->points[i].separation);
        force += max_float(patch->forces[i], 0);
    }
    int32_t count = 0;
    for (int32_t i = 0; i < patch->count; i++) {
        PatchPoint point = patch->points[i];
        float weight =
            force > 0 ? max_float(patch->forces[i], 0) : (float)(point.separation <= closest + COLLISION_SLOP);
        float separation = separation_now(world, contact, patch, point);
        if (separation >= TOUCH_END_GAP && !(weight > 0 && patch->impulse > 0))
            continue;
        total += weight;
        points[count++] = (ContactPoint){vec3_add(world_body(world, contact->ends[1].body)->center, point.anchor),
                                         -separation, weight};
    }
    for (int32_t i = 0; i < count && total > 0; i++)
        points[i].impulse = points[i].impulse / total * patch->impulse;
    return count;
}

int32_t contact_points(const World *world, int32_t contact, int32_t index, ContactPoint *point) {
    const Contact *pair = world_contact(world, contact);
    int32_t count = 0;
    for (int32_t id = pair->first_patch; id != NO_ID; id = world_patch(world, id)->next) {
        ContactPoint points[MANIFOLD_MAX_POINTS];
        int32_t first = count;
        count += patch_points(world, pair, world_patch(world, id), points);
        if (index >= first && index < count)
            *point = points[index - first];
    }
    return count;
}
