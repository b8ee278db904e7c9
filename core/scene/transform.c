#include "core/scene/transform.h"

#include "core/scene/scene.h"

void entity_mark_stale(Entity *entity) {
    for (Entity *at = entity; at;) {
        bool was_stale = at->is_stale;
        at->is_stale = true;
        at = was_stale ? entity_skip(at, entity) : entity_next(at, entity);
    }
}

static void refresh_under_fresh_parent(Entity *entity) {
    entity->world = entity->local;
    entity->matrix = affine_from_pose(entity->local.pose, entity->local.scale);
    const Entity *parent = entity->parent;
    if (parent) {
        entity->matrix = affine_mul(parent->matrix, entity->matrix);
        entity->world.pose.position = entity->matrix.translation;
        entity->world.pose.rotation =
            quat_normalize(quat_mul(parent->world.pose.rotation, entity->local.pose.rotation));
        entity->world.scale = vec3_mul(parent->world.scale, entity->local.scale);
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
    entity->tweened = affine_from_pose(local.pose, local.scale);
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

void entity_set_position(Entity *entity, Vec3 position, Space space) {
    if (space == SPACE_WORLD && entity->parent) {
        if (vec3_equal(position, entity_world_pose(entity).position))
            return;
        position = position_in_parent(entity, position);
    }
    if (vec3_equal(position, entity->local.pose.position))
        return;
    begin_edit(entity, MOVED_POSITION);
    entity->local.pose.position = position;
    finish_edit(entity, MOVED_POSITION, MOVED_POSITION);
}

void entity_set_rotation(Entity *entity, Quat rotation, Space space) {
    if (space == SPACE_WORLD)
        rotation = rotation_in_parent(entity, rotation);
    if (quat_equal(rotation, entity->local.pose.rotation))
        return;
    begin_edit(entity, MOVED_POSITION | MOVED_ROTATION);
    entity->local.pose.rotation = rotation;
    finish_edit(entity, MOVED_ROTATION, MOVED_POSITION | MOVED_ROTATION);
}

void entity_set_scale(Entity *entity, Vec3 scale, Space space) {
    if (space == SPACE_WORLD)
        scale = scale_in_parent(entity, scale);
    if (vec3_equal(scale, entity->local.scale))
        return;
    begin_edit(entity, MOVED_POSITION);
    entity->local.scale = scale;
    finish_edit(entity, 0, MOVED_POSITION);
}

static void place_in_world(Entity *entity, Pose pose) {
    entity->local.pose = (Pose){position_in_parent(entity, pose.position), rotation_in_parent(entity, pose.rotation)};
    entity_mark_stale(entity);
}

void entity_set_parent(Entity *entity, Entity *parent, Space kept) {
    if (parent == entity->parent)
        return;
    entity->is_captured = false;
    if (kept == SPACE_PARENT) {
        entity_relink(entity, parent);
        finish_edit(entity, MOVED_POSITION | MOVED_ROTATION, MOVED_POSITION | MOVED_ROTATION);
        return;
    }
    Pose pose = entity_world_pose(entity);
    Mat3 linear = entity->matrix.linear;
    entity_relink(entity, parent);
    place_in_world(entity, pose);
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
        at->held_pose = entity_world_pose(at);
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
