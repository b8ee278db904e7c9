// Blitz3D's own collisions, which stop or slide entities that a program moves. They have nothing to do with physics.
#include "generated/scene/collisions.h"

#include "commands/scene/arguments.h"
#include "commands/scene/handles.h"
#include "commands/scene/slide.h"
#include "core/scene/animator.h"

/*: topic Collisions without physics */

/*: Collisions(source_type, destination_type, method, response)
    Makes UpdateWorld keep entities of one type, as ellipsoids, from moving into those of another. The first rule for a
    pair of types stays.
    source_type, destination_type: [0..999] The EntityType of those that move, and of those that they meet.
    method: [1..3] What they meet: 1 its EntityRadius, 2 the fronts of its triangles, 3 its EntityBox.
    response: [0..3] 1 stops. 2, or 0, slides. 3 slides, but no farther across than it meant to go, so not down slopes.
    @see EntityType, EntityRadius, UpdateWorld
 */
void do_Collisions(int32_t source_type, int32_t destination_type, int32_t method, int32_t response) {
    Scene *scene = scene_current();
    CollisionRule rule = {source_type, destination_type, (TargetShape)method,
                          response ? (CollisionResponse)response : RESPONSE_SLIDE};
    if (!scene_find_rule(scene, source_type, destination_type) && !ARRAY_PUSH(&scene->collision_rules, rule))
        command_fail_memory();
}

/*: ClearCollisions()
    Forgets every rule that Collisions made.
 */
void do_ClearCollisions(void) {
    scene_current()->collision_rules.count = 0;
}

/*: UpdateWorld(elapsed_time#=1)
    Moves on the animations of all that is not hidden, and applies the rules from Collisions to every move since the last
    UpdateWorld. It does not step physics.
    elapsed_time: [any] Multiplies the speed of every animation.
    @see Animate, Collisions, StepPhysics
 */
void do_UpdateWorld(float elapsed_time) {
    scene_animate(scene_current(), clamp_float(finite_or_zero(elapsed_time), -1e9f, 1e9f));
    slide_entities(scene_current());
}

/*: EntityType(entity:entity, collision_type, recursive=False)
    Gives an entity a type for Collisions. Its moves are measured from where it is now.
    entity: Which one.
    collision_type: [0..999] A number of your choice. 0 takes no part.
    recursive: True gives its descendants the type too.
 */
void do_EntityType(Entity *entity, int32_t collision_type, int32_t recursive) {
    for (Entity *at = entity; at; at = recursive ? entity_next(at, entity) : NULL) {
        at->collider.type = collision_type;
        entity_reset_collider(at);
    }
}

/*: GetEntityType(entity:entity) -> int
    The number from EntityType, or 0.
    entity: Which one.
 */
int32_t do_GetEntityType(Entity *entity) {
    return entity->collider.type;
}

/*: EntityRadius(entity:entity, x_radius#, y_radius#=0)
    Sets the size of an entity's ellipsoid for Collisions and picking: 1 at first. ScaleEntity does not change it.
    entity: Which one.
    x_radius: Half its width.
    y_radius: Half its height. 0 makes it a ball.
 */
void do_EntityRadius(Entity *entity, float x_radius, float y_radius) {
    entity->collider.x_radius = fabsf(x_radius);
    entity->collider.y_radius = fabsf(y_radius != 0 ? y_radius : x_radius);
}

/*: EntityBox(entity:entity, x#, y#, z#, width#, height#, depth#)
    Sets an entity's box for Collisions and picking: from -1 to 1 at first. It turns with the entity, but is not scaled.
    entity: Which one.
    x, y, z: The box's lowest corner.
    width, height, depth: Its size.
 */
void do_EntityBox(Entity *entity, float x, float y, float z, float width, float height, float depth) {
    entity->collider.box = box_from_corner(x, y, z, width, height, depth);
}

/*: ResetEntity(entity:entity)
    Forgets an entity's collisions and where it came from. Call it after a jump that is not to hit anything on the way.
    entity: Which one.
 */
void do_ResetEntity(Entity *entity) {
    entity_reset_collider(entity);
}

/*: EntityCollided(entity:entity, type) -> entity
    The first entity of a type that another collided with in the last UpdateWorld, or 0.
    entity: Whose collisions.
    type: The EntityType to look for.
 */
int32_t do_EntityCollided(Entity *entity, int32_t type) {
    for (int32_t i = 0; i < entity->collider.hits.count; i++) {
        const Entity *other = handle_find(entity->collider.hits.items[i].entity).object;
        if (other && other->collider.type == type)
            return other->handle;
    }
    return 0;
}

/*: CountCollisions(entity:entity) -> int
    How many collisions an entity had in the last UpdateWorld. One that was hit before its own turn has lost those.
    entity: Which one.
 */
int32_t do_CountCollisions(Entity *entity) {
    return entity->collider.hits.count;
}

// All zero after refusing the command.
static SceneHit find_hit(const Entity *entity, int32_t index) {
    int32_t count = entity->collider.hits.count;
    if (index >= 1 && index <= count)
        return entity->collider.hits.items[index - 1];
    command_fail("collision_index is %d, but the entity has %d collision%s, numbered from 1; see CountCollisions",
                 index, count, count == 1 ? "" : "s");
    return (SceneHit){0};
}

/*: Collision{X,Y,Z}(entity:entity, collision_index) -> float
    Where in the world a collision happened.
    entity: Whose collision.
    collision_index: From 1 to CountCollisions.
 */
float do_CollisionXYZ(Entity *entity, int32_t collision_index, int32_t which) {
    return vec3_component(find_hit(entity, collision_index).point, which);
}

/*: CollisionN{X,Y,Z}(entity:entity, collision_index) -> float
    Which way the surface that was hit faces.
    entity: Whose collision.
    collision_index: From 1 to CountCollisions.
 */
float do_CollisionNXYZ(Entity *entity, int32_t collision_index, int32_t which) {
    return vec3_component(find_hit(entity, collision_index).normal, which);
}

/*: CollisionTime(entity:entity, collision_index) -> float
    How far through its move, or what was left of that, the source was: from 0 to 1.
    entity: Whose collision.
    collision_index: From 1 to CountCollisions.
 */
float do_CollisionTime(Entity *entity, int32_t collision_index) {
    return find_hit(entity, collision_index).fraction;
}

/*: CollisionEntity(entity:entity, collision_index) -> entity
    The other entity in a collision, or 0 if it has been freed.
    entity: Whose collision.
    collision_index: From 1 to CountCollisions.
 */
int32_t do_CollisionEntity(Entity *entity, int32_t collision_index) {
    return handle_if_live(find_hit(entity, collision_index).entity);
}

/*: CollisionSurface(entity:entity, collision_index) -> surface
    The surface that was hit, or 0 if it was not a mesh's triangles.
    entity: Whose collision.
    collision_index: From 1 to CountCollisions.
 */
int32_t do_CollisionSurface(Entity *entity, int32_t collision_index) {
    return handle_if_live(find_hit(entity, collision_index).surface);
}

/*: CollisionTriangle(entity:entity, collision_index) -> int
    The triangle of CollisionSurface that was hit, from 0.
    entity: Whose collision.
    collision_index: From 1 to CountCollisions.
 */
int32_t do_CollisionTriangle(Entity *entity, int32_t collision_index) {
    return find_hit(entity, collision_index).triangle;
}
