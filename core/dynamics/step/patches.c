#include "core/dynamics/step/patches.h"

#include "core/dynamics/character/character.h"
#include "core/dynamics/step/hanging.h"

// Close to the angle between two nearby rotations.
static float turn_between(Quat a, Quat b) {
    Quat change = {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
    return 2 * sqrtf(quat_dot(change, change));
}

// How far turning has moved a side's shape since the manifolds were made.
static inline float turning_drift(const World *world, const Contact *contact, int32_t side, const Body *body) {
    float most = turn_between(body->pose.rotation, contact->rotations[side]) * body->turn_radius;
    if (most < contact->drift_limit / 2 || body->shape_count < 2)
        return most;
    Vec3 turn = vec3_scale(quat_vector(quat_mul(body->pose.rotation, quat_conjugate(contact->rotations[side]))), 2);
    return min_float(shape_swing(world_shape(world, contact->ends[side].shape), body->center, turn), most);
}

static bool holds_for(const World *world, const Contact *contact, float drift) {
    return drift < contact->drift_limit + contact->clearance &&
           (!ahead_is_needed(world, contact) || drift + ahead_closing(world, contact) < contact->clearance);
}

// Two that turn as one, such as a load and its lorry, have drifted only in the world's axes. Their patches turn with them.
static bool turn_together(const World *world, Contact *contact, const Body *a, const Body *b) {
    Quat turn = quat_normalize(quat_mul(a->pose.rotation, quat_conjugate(contact->rotations[0])));
    Quat rotation = quat_mul(turn, contact->rotations[1]);
    Vec3 offset = quat_rotate(turn, contact->center_offset);
    if (!holds_for(world, contact,
                   vec3_distance(vec3_sub(b->center, a->center), offset) +
                       turn_between(b->pose.rotation, rotation) * b->turn_radius))
        return false;
    contact->center_offset = offset;
    contact->rotations[0] = a->pose.rotation;
    contact->rotations[1] = quat_normalize(rotation);
    Mat3 axes = quat_to_matrix(turn);
    for (int32_t id = contact->first_patch; id != NO_ID; id = world_patch(world, id)->next) {
        Patch *patch = world_patch(world, id);
        patch->normal = vec3_normalize(mat3_apply(axes, patch->normal));
        patch->friction_force = mat3_apply(axes, patch->friction_force);
        patch->friction_torque = mat3_apply(axes, patch->friction_torque);
        for (int32_t i = 0; i < patch->count; i++)
            patch->points[i].anchor = mat3_apply(axes, patch->points[i].anchor);
    }
    return true;
}

bool patches_still_hold(const World *world, Contact *contact) {
    if (contact->stale)
        return false;
    const Body *a = world_body(world, contact->ends[0].body), *b = world_body(world, contact->ends[1].body);
    float drift = vec3_distance(vec3_sub(b->center, a->center), contact->center_offset) +
                  turning_drift(world, contact, 0, a) + turning_drift(world, contact, 1, b);
    if (drift < contact->drift_limit + contact->clearance)
        return holds_for(world, contact, drift);
    Meeting swing;
    return contact->type_a != BODY_STATIC && a->turn_radius > 0 && !hanging_find_meeting(world, contact, &swing) &&
           contact->clearance != contact->drift_limit * MIDWAY_CLEARANCE && turn_together(world, contact, a, b);
}

static Patch patch_of(const Manifold *manifold) {
    Patch patch = {.normal = manifold->normal, .count = manifold->count, .next = NO_ID};
    for (int32_t i = 0; i < manifold->count; i++) {
        patch.points[i] = (PatchPoint){manifold->points[i].point, manifold->points[i].separation};
        patch.features[i] = manifold->points[i].id;
    }
    return patch;
}

// Points keep their forces by feature. The force of points that have gone is shared among the new ones that touch.
static void inherit_forces(Patch *patch, Patch *old) {
    uint32_t heirs = 0;
    float heir_count = 0;
    for (int32_t i = 0; i < patch->count; i++) {
        int32_t match = 0;
        while (match < old->count && old->features[match] != patch->features[i])
            match++;
        if (match < old->count) {
            patch->forces[i] = old->forces[match];
            patch->depths[i] = old->depths[match];
            old->forces[match] = old->depths[match] = 0;
        } else if (patch->points[i].separation < COLLISION_SLOP) {
            heirs |= 1U << i;
            heir_count++;
        }
    }
    float unclaimed = (old->forces[0] + old->forces[1]) + (old->forces[2] + old->forces[3]);
    float depth = max_float(max_float(old->depths[0], old->depths[1]), max_float(old->depths[2], old->depths[3]));
    for (; heirs; heirs &= heirs - 1) {
        patch->forces[__builtin_ctz(heirs)] = unclaimed / heir_count;
        patch->depths[__builtin_ctz(heirs)] = depth;
    }
    patch->impulse = old->impulse;
    patch->friction_force = old->friction_force;
    patch->friction_torque = old->friction_torque;
    old->normal = VEC3_ZERO; // so that no other patch inherits from it
}

static void inherit_from_nearest(const World *world, const Contact *contact, Patch *patch) {
    Patch *nearest = NULL;
    float best = SAME_PATCH_COSINE;
    for (int32_t id = contact->first_patch; id != NO_ID; id = world_patch(world, id)->next) {
        float cosine = vec3_dot(world_patch(world, id)->normal, patch->normal);
        if (cosine > best) {
            best = cosine;
            nearest = world_patch(world, id);
        }
    }
    if (nearest)
        inherit_forces(patch, nearest);
}

static float least_gap(const ManifoldScratch *scratch) {
    float gap = FLT_MAX;
    for (int32_t i = 0; i < scratch->manifolds.count; i++)
        for (int32_t k = 0; k < scratch->manifolds.items[i].count; k++)
            gap = min_float(gap, scratch->manifolds.items[i].points[k].separation);
    return gap;
}

// Drops the manifolds that do not press on a one-way shape from above. `up` is the direction of the normals that do.
// A shape that has got in by another way passes through, until it is out on top or clear.
static void keep_upper_side(const World *world, Contact *contact, ManifoldScratch *scratch, Vec3 up, Vec3 motion) {
    bool came_from_below = contact->patch_count == 0 && vec3_dot(motion, up) > 0;
    int32_t found = scratch->manifolds.count, kept = 0;
    float gap = least_gap(scratch);
    if (!((contact->passing || came_from_below) && gap < -TOUCH_END_GAP) &&
        !characters_pass_through(world, contact, gap))
        for (int32_t i = 0; i < found; i++)
            if (vec3_dot(scratch->manifolds.items[i].normal, up) > ONE_WAY_COSINE)
                scratch->manifolds.items[kept++] = scratch->manifolds.items[i];
    scratch->manifolds.count = kept;
    contact->passing = found > 0 && kept == 0;
}

// Relative to `origin`, which keeps the manifolds precise far from the world's own.
static Pose shape_pose_from(const Body *body, const BodyShape *shape, Vec3 origin) {
    return pose_mul((Pose){vec3_sub(body->pose.position, origin), body->pose.rotation}, shape->offset);
}

// Shapes that were made in one place would all part along one axis, in a row whose ends fly off at great speed. So each
// is taken to be a hair away, in a direction of its own.
static Vec3 scatter_of(const World *world, int32_t shape) {
    Vec3 steps = {(float)((uint32_t)shape * 0xD1B54A33u >> 16), (float)((uint32_t)shape * 0xABC98389u >> 16),
                  world->planar ? 0 : (float)((uint32_t)shape * 0x8CB92BA7u >> 16)};
    return vec3_scale(steps, SCATTER_WIDTH / (1 << 16));
}

// A pair that is this far apart waits until it could be within the margin.
static float clearance_of(const Contact *contact, float gap) {
    return max_float(gap - COLLISION_MARGIN - contact->drift_limit, 0);
}

// `swing` is where to make them for a pair that hangs, or else NULL.
static void find_manifolds(const World *world, Worker *worker, Contact *contact, const Meeting *swing) {
    const BodyShape *a = world_shape(world, contact->ends[0].shape), *b = world_shape(world, contact->ends[1].shape);
    const Body *body_a = world_body(world, a->body), *body_b = world_body(world, b->body);
    worker->manifolds.manifolds.count = 0;
    // For a hit that lies ahead, the manifolds are made at that moment, and the solver corrects them for the way back.
    Meeting meeting = {.margin = COLLISION_MARGIN};
    bool meets = ahead_is_needed(world, contact) && ahead_find_meeting(world, contact, &meeting);
    if (!meets && meeting.is_clear) {
        contact->cleared_step = (uint32_t)world->step_count + 1;
        contact->passing = false;
        return;
    }
    if (!meets && contact->touching && ahead_has_fast_body(world, contact))
        meeting.margin = ahead_touching_margin(world, contact);
    const Meeting *moment = meets ? &meeting : swing;
    if (moment) {
        contact->center_offset = moment->center_offset;
        contact->rotations[0] = moment->rotations[0];
        contact->rotations[1] = moment->rotations[1];
        contact->clearance = meets ? 0 : contact->drift_limit * MIDWAY_CLEARANCE;
    } else if (!bounds_overlap(bounds_inflate(a->bounds, meeting.margin), b->bounds)) {
        Vec3 gaps = vec3_max(vec3_sub(a->bounds.min, b->bounds.max), vec3_sub(b->bounds.min, a->bounds.max));
        contact->clearance = clearance_of(contact, vec3_greatest(gaps));
        contact->passing = false;
        return;
    }
    Vec3 velocity = vec3_sub(body_b->linear_velocity, body_a->linear_velocity);
    ShapePair pair = {.a = &a->geometry,
                      .b = &b->geometry,
                      .pose_a = moment ? moment->poses[0] : shape_pose_from(body_a, a, body_b->center),
                      .pose_b = moment ? moment->poses[1] : shape_pose_from(body_b, b, body_b->center),
                      .margin = meeting.margin,
                      .motion = vec3_scale(velocity, world->host.workspace->seconds)};

    if (contact->type_a == BODY_DYNAMIC && vec3_equal(pair.pose_a.position, pair.pose_b.position))
        pair.pose_a.position = vec3_add(pair.pose_a.position, vec3_sub(scatter_of(world, contact->ends[0].shape),
                                                                       scatter_of(world, contact->ends[1].shape)));
    if (!worker_has_room(worker, shapes_collide(&pair, &contact->pair_cache, &worker->manifolds)))
        worker->manifolds.manifolds.count = 0;
    if (!meets && worker->manifolds.manifolds.count == 0) {
        contact->clearance = clearance_of(contact, worker->manifolds.clearance);
        if (worker->manifolds.clearance <= COLLISION_MARGIN && !shape_is_composite(a->geometry.kind) &&
            (contact->type_a != BODY_DYNAMIC || !shape_is_composite(b->geometry.kind)))
            contact_watch_join(contact);
    }
    if (meets && worker->manifolds.manifolds.count == 0 && meeting.tips.count > 0)
        worker_has_room(worker, ARRAY_PUSH(&worker->manifolds.manifolds, meeting.tips));
    if (a->one_way)
        keep_upper_side(world, contact, &worker->manifolds, body_shape_upper_side(world, a), pair.motion);
    else if (b->one_way)
        keep_upper_side(world, contact, &worker->manifolds, vec3_negate(body_shape_upper_side(world, b)), pair.motion);
    else
        contact->passing = false;
    for (int32_t i = 0;
         i < worker->manifolds.manifolds.count && (meets || contact->touching) && ahead_has_fast_body(world, contact);
         i++)
        ahead_guard_middle(world, contact, &worker->manifolds.manifolds.items[i]);
}

static void overwrite_patches(const World *world, Contact *contact, const Patch *patches) {
    contact->point_count = (uint8_t)patches->count;
    for (int32_t id = contact->first_patch; id != NO_ID; patches++) {
        Patch *patch = world_patch(world, id);
        id = patch->next;
        *patch = *patches;
        patch->next = id;
    }
}

static void note_poses(const World *world, Contact *contact) {
    const Body *a = world_body(world, contact->ends[0].body), *b = world_body(world, contact->ends[1].body);
    if (contact->stale)
        contact_derive(world, contact);
    contact->center_offset = vec3_sub(b->center, a->center);
    contact->rotations[0] = a->pose.rotation;
    contact->rotations[1] = b->pose.rotation;
    contact->clearance = 0;
}

void patches_note_gap(const World *world, Contact *contact, float gap) {
    note_poses(world, contact);
    contact->clearance = clearance_of(contact, gap);
    contact->passing = false;
}

void patches_renew(const World *world, Worker *worker, Contact *contact, ContactChange *change) {
    Meeting swing;
    bool hangs = hanging_find_meeting(world, contact, &swing);
    note_poses(world, contact);
    find_manifolds(world, worker, contact, hangs ? &swing : NULL);
    int32_t count = worker->manifolds.manifolds.count;
    if (count == 0 && contact->patch_count == 0)
        return;
    if (!worker_has_room(worker, ARRAY_RESERVE(&worker->patches, (int64_t)worker->patches.count + count + 1)))
        return;
    Patch *patches = worker->patches.items + worker->patches.count;
    for (int32_t i = 0; i < count; i++) {
        patches[i] = patch_of(&worker->manifolds.manifolds.items[i]);
        inherit_from_nearest(world, contact, &patches[i]);
    }
    if (count == contact->patch_count) {
        overwrite_patches(world, contact, patches);
        return;
    }
    change->first_patch = worker->patches.count;
    change->patch_count = count;
    worker->patches.count += count;
}
