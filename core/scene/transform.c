#include "core/scene/transform.h"

#include "core/scene/rig.h"
#include "core/scene/scene.h"

void entity_mark_stale(Entity *entity) {
    for (Entity *at = entity; at;) {
        bool was_stale = at->is_stale;
        at->is_stale = true;
        at = was_stale ? entity_skip(at, entity) : entity_next(at, entity);
    }
}

// How a turn in a mirrored space looks from outside it. Mirroring twice gives the turn back.
static Quat mirrored(Quat turn, Vec3 scale) {
    bool x = scale.x < 0, y = scale.y < 0, z = scale.z < 0;
    return (Quat){y != z ? -turn.x : turn.x, z != x ? -turn.y : turn.y, x != y ? -turn.z : turn.z, turn.w};
}

static bool is_uneven(Vec3 scale) {
    return fabsf(scale.x) != fabsf(scale.y) || fabsf(scale.y) != fabsf(scale.z);
}

// A stretched parent would shear a child as it turned, but a body is rigid. So its entity is stretched as it was when it
// got the body, and the turn that it has made since then comes after the stretch.
static Affine matrix_in_parent(const Entity *entity, Placement local) {
    const Entity *parent = entity->parent;
    if (!entity->is_rigid || !parent || !parent->is_stretched || mat3_determinant(parent->matrix.linear) == 0)
        return affine_from_pose(local.pose, local.scale);
    Mat3 stretch = mat3_mul(quat_to_matrix(quat_conjugate(parent->drawn_rotation)), parent->matrix.linear);
    Quat turn = mirrored(quat_mul(local.pose.rotation, quat_conjugate(entity->fitted_rotation)), parent->world.scale);
    Affine matrix = affine_from_pose((Pose){local.pose.position, entity->fitted_rotation}, local.scale);
    matrix.linear = mat3_mul(mat3_mul(mat3_inverse(stretch), mat3_mul(quat_to_matrix(turn), stretch)), matrix.linear);
    return matrix;
}

static void refresh_under_fresh_parent(Entity *entity) {
    entity->world = entity->local;
    entity->drawn_rotation = entity->local.pose.rotation;
    entity->is_stretched = is_uneven(entity->local.scale);
    entity->matrix = matrix_in_parent(entity, entity->local);
    const Entity *parent = entity->parent;
    if (parent) {
        entity->matrix = affine_mul(parent->matrix, entity->matrix);
        entity->world.pose.position = entity->matrix.translation;
        entity->world.pose.rotation =
            quat_normalize(quat_mul(parent->world.pose.rotation, entity->local.pose.rotation));
        entity->world.scale = vec3_mul(parent->world.scale, entity->local.scale);
        entity->drawn_rotation = quat_normalize(
            quat_mul(parent->drawn_rotation, mirrored(entity->local.pose.rotation, parent->world.scale)));
        entity->is_stretched |= parent->is_stretched;
    }
    entity->is_stale = false;
}

void entity_refresh(Entity *entity) {
    entity->path = NULL;
    for (; entity->parent && entity->parent->is_stale; entity = entity->parent)
        entity->parent->path = entity;
    for (; entity; entity = entity->path)
        refresh_under_fresh_parent(entity);
}

const Affine *entity_tween(Entity *entity, float fraction) {
    if (fraction == 1)
        return entity_world_matrix(entity);
    Placement local = entity->local;
    if (entity->is_captured)
        local = (Placement){pose_lerp(entity->captured.pose, local.pose, fraction),
                            vec3_lerp(entity->captured.scale, local.scale, fraction)};
    if (entity->is_rigid && entity->is_stale)
        entity_refresh(entity);
    entity->tweened = matrix_in_parent(entity, local);
    if (entity->parent)
        entity->tweened = affine_mul(entity->parent->tweened, entity->tweened);
    return &entity->tweened;
}

static Vec3 position_in_parent(Entity *entity, Vec3 position) {
    if (!entity->parent)
        return position;
    const Affine *parent = entity_world_matrix(entity->parent);
    return mat3_apply(mat3_inverse(parent->linear), vec3_sub(position, parent->translation));
}

static Quat rotation_in_parent(Entity *entity, Quat rotation) {
    if (!entity->parent)
        return rotation;
    return quat_normalize(quat_mul(quat_conjugate(entity_world_pose(entity->parent).rotation), rotation));
}

static float divide_unless_by_zero(float value, float divisor) {
    return divisor != 0 ? value / divisor : value;
}

static Vec3 scale_in_parent(Entity *entity, Vec3 scale) {
    if (!entity->parent)
        return scale;
    Vec3 above = entity_world_scale(entity->parent);
    return vec3(divide_unless_by_zero(scale.x, above.x), divide_unless_by_zero(scale.y, above.y),
                divide_unless_by_zero(scale.z, above.z));
}

void entity_begin_nudge(Entity *entity, int32_t parts) {
    if (entity->body && entity->scene->observer.nudging)
        entity->scene->observer.nudging(entity, parts);
}

static Entity *next_with_body(Entity *entity, const Entity *top) {
    return entity->may_hold_body ? entity_find_with_body(entity_next(entity, top), top) : NULL;
}

// Whatever an edit does to an entity is a nudge to its descendants.
static void begin_edit(Entity *entity, int32_t descendants_change) {
    for (Entity *at = next_with_body(entity, entity); at; at = next_with_body(at, entity))
        entity_begin_nudge(at, descendants_change);
}

static void finish_edit(Entity *entity, int32_t own_change, int32_t descendants_change) {
    entity_mark_stale(entity);
    const SceneObserver *observer = &entity->scene->observer;
    if (!observer->moved)
        return;
    for (Entity *at = entity; at; at = next_with_body(at, entity)) {
        int32_t change = at == entity ? own_change : descendants_change;
        if (at->body && change)
            observer->moved(at, change);
    }
}

// Then an edit goes to the pose that the ragdoll's muscles aim at.
static bool is_held(const Entity *entity) {
    return entity->rig && entity->rig->is_held;
}

void entity_set_position(Entity *entity, Vec3 position, Space space) {
    if (space == SPACE_WORLD && entity->parent) {
        if (vec3_equal(position, entity_world_pose(entity).position))
            return;
        position = position_in_parent(entity, position);
    }
    if (is_held(entity))
        entity->rig->animated.pose.position = position;
    if (vec3_equal(position, entity->local.pose.position) || is_held(entity))
        return;
    begin_edit(entity, MOVED_POSITION);
    entity->local.pose.position = position;
    finish_edit(entity, MOVED_POSITION, MOVED_POSITION);
}

void entity_set_rotation(Entity *entity, Quat rotation, Space space) {
    if (space == SPACE_WORLD)
        rotation = rotation_in_parent(entity, rotation);
    if (is_held(entity))
        entity->rig->animated.pose.rotation = rotation;
    if (quat_equal(rotation, entity->local.pose.rotation) || is_held(entity))
        return;
    begin_edit(entity, MOVED_POSITION | MOVED_ROTATION);
    entity->local.pose.rotation = rotation;
    entity->is_rigid = entity->body != 0;
    finish_edit(entity, MOVED_ROTATION, MOVED_POSITION | MOVED_ROTATION);
}

void entity_set_scale(Entity *entity, Vec3 scale, Space space) {
    if (space == SPACE_WORLD)
        scale = scale_in_parent(entity, scale);
    if (is_held(entity))
        entity->rig->animated.scale = scale;
    if (vec3_equal(scale, entity->local.scale) || is_held(entity))
        return;
    begin_edit(entity, MOVED_POSITION);
    entity->local.scale = scale;
    finish_edit(entity, 0, MOVED_POSITION);
}

// The inverse of entity_drawn_pose.
static void place_in_world(Entity *entity, Pose pose) {
    entity->local.pose = (Pose){position_in_parent(entity, pose.position), pose.rotation};
    if (entity->parent) {
        Quat turn = quat_mul(quat_conjugate(entity_drawn_pose(entity->parent).rotation), pose.rotation);
        entity->local.pose.rotation = mirrored(quat_normalize(turn), entity->parent->world.scale);
    }
    entity_mark_stale(entity);
}

void entity_set_parent(Entity *entity, Entity *parent, Space kept) {
    if (parent == entity->parent)
        return;
    entity->is_captured = false;
    if (kept == SPACE_PARENT) {
        entity_relink(entity, parent);
        entity->fitted_rotation = entity->local.pose.rotation;
        finish_edit(entity, MOVED_POSITION | MOVED_ROTATION, MOVED_POSITION | MOVED_ROTATION);
        return;
    }
    Pose pose = entity_drawn_pose(entity);
    Mat3 linear = entity->matrix.linear;
    entity_relink(entity, parent);
    place_in_world(entity, pose);
    entity->fitted_rotation = entity->local.pose.rotation;
    // The scale that gives each axis its old length, whichever way a stretched parent is turned.
    Mat3 unscaled = quat_to_matrix(entity->local.pose.rotation);
    if (parent)
        unscaled = mat3_mul(entity_world_matrix(parent)->linear, unscaled);
    Vec3 signs = scale_in_parent(entity, entity->world.scale);
    entity->local.scale =
        vec3(copysignf(divide_unless_by_zero(vec3_length(linear.x), vec3_length(unscaled.x)), signs.x),
             copysignf(divide_unless_by_zero(vec3_length(linear.y), vec3_length(unscaled.y)), signs.y),
             copysignf(divide_unless_by_zero(vec3_length(linear.z), vec3_length(unscaled.z)), signs.z));
}

void entity_follow_body(Entity *entity, Pose world_pose) {
    Entity *first = entity_find_with_body(entity->children.first, entity);
    for (Entity *at = first; at; at = entity_find_with_body(entity_skip(at, entity), entity))
        at->held_pose = entity_drawn_pose(at);
    place_in_world(entity, world_pose);
    for (Entity *at = first; at; at = entity_find_with_body(entity_skip(at, entity), entity))
        place_in_world(at, at->held_pose);
}

void entity_reset_collider(Entity *entity) {
    entity->collider.previous = *entity_world_matrix(entity);
    entity->collider.hits.count = 0;
}

void entity_forget_motion(Entity *entity) {
    for (Entity *at = entity; at; at = entity_next(at, entity))
        entity_reset_collider(at);
}
