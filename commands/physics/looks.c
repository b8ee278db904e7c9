// Making the bodies of a world seen or unseen.
#include "generated/physics/looks.h"

#include "commands/physics/link.h"
#include "commands/physics/marks.h"
#include "commands/physics/shape_mesh.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/vehicle/vehicle.h"
#include "tumble/physics.h"
#include "tumble/scene.h"

static const float SENSOR_ALPHA = 0.3f, TYRE_SHADE = 90;

/*: topic Drawing physics */

/*: PhysicsBodyVisible(body:body, enable)
    Chooses whether DrawPhysicsWorld shows a body's shapes. Its image or entity is drawn either way.
    body: Which one.
    enable: True as at first, or False.
    @readers
    @see DrawPhysicsWorld, PhysicsBodyImageAlpha
 */
void do_PhysicsBodyVisible(Ref body, int32_t enable) {
    Look look = body_look(body);
    look.is_hidden = !enable;
    body_set_look(body, look);
}

void read_PhysicsBodyVisible(Ref body, int32_t *enable) {
    *enable = !body_look(body).is_hidden;
}

// The first solid one, or else the first.
static const BodyShape *leading_shape(const World *world, const Body *body) {
    for (int32_t id = body->first_shape; id != NO_ID; id = world_shape(world, id)->next)
        if (!world_shape(world, id)->sensor)
            return world_shape(world, id);
    return world_shape(world, body->first_shape);
}

// One mesh, so that EntityColor and EntityTexture reach all of it. A solid body's sensors are left out.
static int32_t create_mesh(const World *world, const Body *body, bool of_sensors) {
    int32_t whole = 0;
    for (int32_t id = body->first_shape; id != NO_ID && !command_has_failed(); id = world_shape(world, id)->next) {
        const BodyShape *shape = world_shape(world, id);
        int32_t part = shape->sensor == of_sensors ? shape_mesh_create(&shape->geometry) : 0;
        if (!part)
            continue;
        Vec3 angles = quat_to_euler(shape->offset.rotation), offset = shape->offset.position;
        RotateMesh(part, angles.x, angles.y, angles.z);
        PositionMesh(part, offset.x, offset.y, offset.z);
        if (whole) {
            AddMesh(part, whole);
            FreeEntity(part);
        }
        whole = whole ? whole : part;
    }
    return whole;
}

static bool have_one_like_shape(const World *world, const Body *a, const Body *b) {
    const BodyShape *first = world_shape(world, a->first_shape), *second = world_shape(world, b->first_shape);
    return a->shape_count == 1 && b->shape_count == 1 && shape_meshes_match(&first->geometry, &second->geometry) &&
           vec3_equal(first->offset.position, second->offset.position) &&
           quat_equal(first->offset.rotation, second->offset.rotation);
}

// They are the chassis's children, so that they go when it does.
static void add_tyres(const World *world, int32_t body, int32_t chassis) {
    const Vehicle *vehicle = vehicle_of_body(world, body);
    for (int32_t id = vehicle ? vehicle->first_wheel : NO_ID; id != NO_ID && !command_has_failed();
         id = world_wheel(world, id)->next) {
        const Wheel *wheel = world_wheel(world, id);
        Shape shape = marks_wheel_shape(wheel);
        int32_t tyre = PhysicsWheelEntity(wheel->handle) ? 0 : shape_mesh_create(&shape);
        if (!tyre)
            continue;
        RotateMesh(tyre, 0, 0, 90);
        EntityColor(tyre, TYRE_SHADE, TYRE_SHADE, TYRE_SHADE);
        EntityParent(tyre, chassis, false);
        AttachPhysicsWheelEntity(wheel->handle, tyre);
    }
}

static void dress_softs(PhysicsWorld *world) {
    const IntArray *ids = &world->core->soft_order;
    for (int32_t i = 0; i < ids->count && !command_has_failed(); i++) {
        int32_t soft = world_soft(world->core, ids->items[i])->handle;
        int32_t entity = covers_find_entity(world, soft) ? 0 : PhysicsSoftEntity(soft);
        if (entity)
            shape_mesh_paint(entity, marks_soft_color(world->core, ids->items[i]));
    }
}

/*: CreatePhysicsEntities(world:world)
    Gives each body that has shapes but no entity a mesh that looks like them, in the body's colour. A body that has only
    sensors is see-through, one that PhysicsBodyVisible has hidden gets none, and a vehicle gets tyres too.
    Each soft that has no entity gets one as well.
    world: Which one. Call it again after adding bodies.
    @3d DrawPhysicsWorld
    @see PhysicsBodyEntity, PhysicsSoftEntity, LoadPhysicsScene, PhysicsBodyColor
 */
void do_CreatePhysicsEntities(Ref world) {
    const World *core = world.world->core;
    const IntArray *bodies = age_list_ids(&core->body_order);
    IntArray dressed = {0};
    if (!ARRAY_RESERVE(&dressed, bodies->count))
        command_fail_memory();
    for (int32_t i = 0, entity = 0; i < bodies->count && !command_has_failed(); i++) {
        int32_t id = bodies->items[i];
        const Body *body = world_body(core, id);
        if (body->shape_count == 0 || link_entity_of(world.world, id) ||
            looks_get(&world.world->display.bodies, body->handle).is_hidden)
            continue;
        // A run of like bodies shares one mesh, which is drawn for all of them at once.
        bool is_like_last =
            entity && have_one_like_shape(core, body, world_body(core, dressed.items[dressed.count - 1]));
        const BodyShape *shape = leading_shape(core, body);
        entity = is_like_last ? CopyEntity(entity, 0) : create_mesh(core, body, shape->sensor);
        if (!entity)
            break;
        shape_mesh_paint(entity, marks_shape_color(core, shape));
        EntityAlpha(entity, shape->sensor ? SENSOR_ALPHA : 1);
        AttachPhysicsEntity(body->handle, entity);
        if (link_entity_of(world.world, id))
            ARRAY_PUSH_RESERVED(&dressed, id);
        else
            FreeEntity(entity);
    }
    for (int32_t i = 0; i < dressed.count; i++)
        add_tyres(core, dressed.items[i], link_entity_of(world.world, dressed.items[i])->handle);
    dress_softs(world.world);
    for (int32_t i = 0; i < dressed.count && command_has_failed(); i++) {
        int32_t entity = link_entity_of(world.world, dressed.items[i])->handle;
        link_set(world.world, dressed.items[i], NULL);
        FreeEntity(entity);
    }
    ARRAY_FREE(&dressed);
}
