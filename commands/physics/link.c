#include "commands/physics/link.h"

#include "commands/physics/colors.h"
#include "commands/physics/vehicle/car_model.h"
#include "core/dynamics/character/character.h"
#include "core/dynamics/soft/soft.h"
#include "core/scene/scene.h"
#include "core/scene/transform.h"
#include "generated/physics/link.h"
#include "tumble/physics.h"

static Ref body_of_entity(const Entity *entity) {
    HandleTarget target = handle_find(entity->body);
    return (Ref){.object = target.object, .id = target.index, .kind = target.kind};
}

static bool can_be_changed(const PhysicsWorld *world) {
    return !world->replay && !world->is_broken;
}

static void send_kinematic_body(Ref body, int32_t handle, Pose pose, int32_t changes) {
    Vec3 angles = quat_to_euler(pose.rotation);
    if (changes & MOVED_POSITION)
        PhysicsBodyMoveTo(handle, pose.position.x, pose.position.y, pose.position.z);
    if (changes & MOVED_ROTATION)
        PhysicsBodyTurnTo(handle, angles.x, angles.y, angles.z);
    body.world->entity_leads.items[body.id] |= (uint8_t)changes;
}

static void teleport_body(Ref body, int32_t handle, Pose pose, int32_t changes) {
    if (changes & MOVED_POSITION)
        PhysicsBodyPosition(handle, pose.position.x, pose.position.y, pose.position.z);
    if (!(changes & MOVED_ROTATION))
        return;
    // A character stays upright, however its entity leans.
    if (character_find(body.world->core, body.id))
        PhysicsBodyRotation(handle, 0, quat_to_euler(pose.rotation).y, 0);
    else
        PhysicsBodyQuat(handle, pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
}

// The parts of the entity's pose that a step leaves to the program.
static int32_t parts_left_alone(const PhysicsWorld *world, int32_t id) {
    const Body *body = world_body(world->core, id);
    // An interpolated pose lags. Were a leading entity put back to it, MoveEntity would lose ground every frame.
    if (body->type == BODY_KINEMATIC)
        return world->core->interpolating ? world->entity_leads.items[id] : 0;
    return body->rotation_locks == AXIS_ALL && character_find(world->core, id) ? MOVED_ROTATION : 0;
}

static void follow_in_part(Entity *entity, Pose pose, int32_t kept) {
    if (kept & MOVED_POSITION)
        pose.position = entity_drawn_pose(entity).position;
    if (kept & MOVED_ROTATION)
        pose.rotation = entity_drawn_pose(entity).rotation;
    entity_follow_body(entity, pose);
}

// An interpolated entity lags behind its body, and an edit must not pull the body back to it.
static void on_entity_nudging(Entity *entity, int32_t parts) {
    Ref body = body_of_entity(entity);
    if (can_be_changed(body.world) && body.world->core->interpolating)
        follow_in_part(entity, body_of(body)->pose, ~parts | parts_left_alone(body.world, body.id));
}

static float edited_or_stepped(float edited, float drawn, float stepped) {
    return fabsf(edited - drawn) <= 1e-6f * (1 + fabsf(drawn)) ? stepped : edited;
}

// Likewise a coordinate that was only read and written back, as in PositionEntity e,5,EntityY(e),EntityZ(e).
static Pose edited_pose(Ref body, Entity *entity) {
    Pose pose = entity_drawn_pose(entity);
    if (!body.world->core->interpolating || body_of(body)->type != BODY_DYNAMIC)
        return pose;
    Vec3 edited = pose.position, drawn = body_draw_pose(body.world->core, body.id).position,
         stepped = body_of(body)->pose.position;
    pose.position =
        vec3(edited_or_stepped(edited.x, drawn.x, stepped.x), edited_or_stepped(edited.y, drawn.y, stepped.y),
             edited_or_stepped(edited.z, drawn.z, stepped.z));
    return pose;
}

static void on_entity_moved(Entity *entity, int32_t changes) {
    Ref body = body_of_entity(entity);
    if (!can_be_changed(body.world))
        return;
    body.world->is_following_entity = true;
    (body_of(body)->type == BODY_KINEMATIC ? send_kinematic_body : teleport_body)(body, entity->body,
                                                                                  edited_pose(body, entity), changes);
    body.world->is_following_entity = false;
}

static void on_entity_freeing(Entity *entity) {
    Ref body = body_of_entity(entity);
    if (can_be_changed(body.world))
        FreePhysicsBody(entity->body);
    else
        link_set(body.world, body.id, NULL);
}

Entity *link_entity_of(const PhysicsWorld *world, int32_t body) {
    return body < world->entities.count && world->entities.items[body] ? handle_find(world->entities.items[body]).object
                                                                       : NULL;
}

static bool make_room_for_link(PhysicsWorld *world, int32_t body) {
    if (!ARRAY_RESERVE(&world->entities, body + 1) || !ARRAY_RESERVE(&world->entity_leads, body + 1))
        return false;
    while (world->entities.count <= body) {
        ARRAY_PUSH_RESERVED(&world->entities, 0);
        ARRAY_PUSH_RESERVED(&world->entity_leads, 0);
    }
    return true;
}

bool link_set(PhysicsWorld *world, int32_t body, Entity *entity) {
    if (entity && !make_room_for_link(world, body))
        return false;
    Entity *before = link_entity_of(world, body);
    if (before) {
        before->body = 0;
        world->entities.items[body] = 0;
        world->entity_count--;
    }
    if (entity) {
        entity_set_body(entity, body_handle(world, body));
        entity->scene->observer = (SceneObserver){on_entity_moved, on_entity_freeing, on_entity_nudging};
        world->entities.items[body] = entity->handle;
        world->entity_leads.items[body] = 0;
        world->entity_count++;
    }
    return true;
}

void link_lead_by_body(PhysicsWorld *world, int32_t body, int32_t parts) {
    if (body < world->entity_leads.count)
        world->entity_leads.items[body] &= (uint8_t)~parts;
}

void link_move_entity(PhysicsWorld *world, int32_t body) {
    Entity *entity = world->is_following_entity ? NULL : link_entity_of(world, body);
    if (entity) {
        link_lead_by_body(world, body, MOVED_POSITION | MOVED_ROTATION);
        entity_follow_body(entity, world_body(world->core, body)->pose);
    }
    wheel_entities_follow(world, body, world_body(world->core, body)->pose, 1);
}

void link_move_stepped_entities(PhysicsWorld *world) {
    const World *core = world->core;
    if (world->entity_count + world->wheel_entities.links.count == 0 || core->out_of_memory)
        return;
    for (int32_t id = NO_ID; (id = id_set_next(&core->moved_bodies, id)) != NO_ID;) {
        Entity *entity = link_entity_of(world, id);
        if (entity)
            follow_in_part(entity, body_draw_pose(core, id), world->replay ? 0 : parts_left_alone(world, id));
        if (world_body(core, id)->vehicle)
            wheel_entities_follow(world, id, body_draw_pose(core, id), body_draw_fraction(core, id));
    }
}

static uint32_t color_byte(float intensity) {
    return (uint32_t)(clamp_float(intensity, 0, 1) * 255 + 0.5f);
}

static uint32_t copied_color(const Entity *entity) {
    Vec3 color = entity->brush.color;
    return COLOR_COPIED | color_byte(color.x) << 16 | color_byte(color.y) << 8 | color_byte(color.z);
}

void link_copy_colors(PhysicsWorld *world) {
    for (int32_t i = 0; i < world->covers.list.count; i++) {
        HandleTarget soft = handle_find(world->covers.list.items[i].soft);
        const Entity *entity = handle_find(world->covers.list.items[i].entity).object;
        if (soft.object && entity && world_soft(world->core, soft.index)->color < COLOR_CHOSEN)
            world_soft(world->core, soft.index)->entity_color = copied_color(entity);
    }
    for (int32_t id = 0; id < world->entities.count; id++) {
        const Entity *entity = link_entity_of(world, id);
        if (entity && world_body(world->core, id)->color < COLOR_CHOSEN)
            world_body(world->core, id)->entity_color = copied_color(entity);
    }
}

void link_clear(PhysicsWorld *world) {
    for (int32_t id = 0; id < world->entities.count; id++)
        link_set(world, id, NULL);
}

bool link_restore(PhysicsWorld *world, const IntArray *entities) {
    for (int32_t id = 0; id < entities->count && id < world->core->bodies.count; id++) {
        Entity *entity = handle_find(entities->items[id]).object;
        if (!entity || entity->body || !world_body(world->core, id)->alive)
            continue;
        if (!link_set(world, id, entity))
            return false;
        link_move_entity(world, id);
    }
    return true;
}

bool link_check_new(const PhysicsWorld *world, const Entity *entity) {
    if (world->pixels_per_metre != 0)
        return command_fail("entity must be 0 in a 2D world; use CreatePhysicsBody2D, and PhysicsBodyImage to show it");
    return !entity->body ||
           command_fail("entity already has a physics body; add shapes to that one, which EntityPhysicsBody returns");
}

int32_t link_new_body(int32_t handle, Entity *entity) {
    HandleTarget body = handle_find(handle);
    PhysicsWorld *world = body.object;
    if (!world)
        return 0;
    // Not on_entity_moved: a kinematic body too starts where its entity is.
    teleport_body((Ref){.world = world, .id = body.index}, handle, entity_drawn_pose(entity),
                  MOVED_POSITION | MOVED_ROTATION);
    if (!command_has_failed() && link_set(world, body.index, entity))
        return handle;
    command_fail_memory();
    FreePhysicsBody(handle);
    return 0;
}

/*: topic Bodies */

/*: PhysicsBodyEntity(body:body) -> entity
    Returns the entity that a body moves, or 0.
    body: The body to ask.
    @see EntityPhysicsBody
 */
int32_t do_PhysicsBodyEntity(Ref body) {
    const Entity *entity = link_entity_of(body.world, body.id);
    return entity ? entity->handle : 0;
}

/*: EntityPhysicsBody(entity:entity) -> body
    Returns an entity's body, or 0.
    entity: The entity to ask.
    @see PhysicsBodyEntity
 */
int32_t do_EntityPhysicsBody(Entity *entity) {
    return entity->body;
}

/*: AttachPhysicsEntity(body:body, entity:entity?)
    Gives a body another entity, which takes the body's pose. It is allowed in a replay's world, for ghost cars.
    A vehicle's wheels take the entity's descendants whose names start with "wheel".
    body: The body whose entity is replaced. The old entity stays where it is.
    entity: One that has no other body, or 0 for none.
    @3d PhysicsBodyImage
    @fails entity has another body
 */
void do_AttachPhysicsEntity(Ref body, Entity *entity) {
    if (entity && entity != link_entity_of(body.world, body.id) && !link_check_new(body.world, entity))
        return;
    const Vehicle *vehicle = entity ? vehicle_of_body(body.world->core, body.id) : NULL;
    CarModel model;
    if (vehicle && !car_model_read(entity, &model))
        return;
    bool has_room = !vehicle || wheel_entities_reserve(&body.world->wheel_entities, VEHICLE_WHEEL_LIMIT);
    if (!has_room || !link_set(body.world, body.id, entity)) {
        command_fail_memory();
        return;
    }
    if (vehicle)
        car_model_attach(body.world, &model, vehicle);
    link_move_entity(body.world, body.id);
}
