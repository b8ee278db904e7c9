// Where entities are. An entity's world matrix is its parent's, times its own translation, rotation and scale. World
// values are worked out when asked for, so the getters take an entity that they may write to.
#pragma once

#include "core/scene/entity.h"

void entity_mark_stale(Entity *entity);
void entity_refresh(Entity *entity);

static inline const Affine *entity_world_matrix(Entity *entity) {
    if (entity->is_stale)
        entity_refresh(entity);
    return &entity->matrix;
}

static inline Pose entity_world_pose(Entity *entity) {
    if (entity->is_stale)
        entity_refresh(entity);
    return entity->world.pose;
}

// The world pose multiplies the ancestors' rotations, as Blitz3D's readers do, so it ignores their mirrors. This is the
// pose that the entity is seen at, and that its body has.
static inline Pose entity_drawn_pose(Entity *entity) {
    Vec3 position = entity_world_pose(entity).position;
    return (Pose){position, entity->drawn_rotation};
}

// The product of its own and its ancestors' scales, axis by axis.
static inline Vec3 entity_world_scale(Entity *entity) {
    if (entity->is_stale)
        entity_refresh(entity);
    return entity->world.scale;
}

// Its world matrix at a fraction of the way from the last scene_capture to now. Its parent's must have just been asked for.
const Affine *entity_tween(Entity *entity, float fraction);

typedef enum { SPACE_PARENT, SPACE_WORLD } Space;

// Comes before an edit that builds on the entity's present pose. `parts` are EntityChange bits.
void entity_begin_nudge(Entity *entity, int32_t parts);
// A program's edits. Each tells the scene's observer of the bodies that it moves; one that changes nothing does not.
void entity_set_position(Entity *entity, Vec3 position, Space space);
void entity_set_rotation(Entity *entity, Quat rotation, Space space);
void entity_set_scale(Entity *entity, Vec3 scale, Space space);
// The parent may be NULL, and must not be in the entity's subtree. What it keeps is its placement in `kept`.
void entity_set_parent(Entity *entity, Entity *parent, Space kept);

// For physics: sets the drawn pose, keeps the scale and tells nobody. Descendants that have bodies of their own stay
// where they are in the world, so a step may write its poses in any order.
void entity_follow_body(Entity *entity, Pose world_pose);

// Forgets its collisions, and makes its next cast start from where it is now.
void entity_reset_collider(Entity *entity);
// The same for its descendants too.
void entity_forget_motion(Entity *entity);
