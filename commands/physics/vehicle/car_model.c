#include "commands/physics/vehicle/car_model.h"

#include "commands/scene/handles.h"
#include "core/base/encoding.h"
#include "core/scene/transform.h"

static bool is_named_wheel(const Entity *entity) {
    const char *prefix = "wheel", *name = entity->name ? entity->name : "";
    while (*prefix && ascii_lower(*name) == *prefix)
        prefix++, name++;
    return !*prefix;
}

static void include_mesh(Bounds *bounds, Entity *entity, Pose frame) {
    for (int32_t i = 0; entity->kind == ENTITY_MESH && i < entity->mesh->surfaces.count; i++) {
        const Surface *surface = entity->mesh->surfaces.items[i];
        for (int32_t k = 0; k < surface->vertices.count; k++) {
            Vec3 point = affine_apply(*entity_world_matrix(entity), surface->vertices.items[k].position);
            *bounds = bounds_include(*bounds, pose_unapply(frame, point));
        }
    }
}

// False for one that only gathers wheels, such as "Wheels": it has others within it, and is not round.
static bool read_wheel(Entity *entity, Pose frame, ModelWheel *wheel) {
    bool holds_wheels = false;
    wheel_entity_straighten(entity);
    *wheel = (ModelWheel){entity, BOUNDS_EMPTY};
    for (Entity *part = entity; part; part = entity_next(part, entity)) {
        include_mesh(&wheel->bounds, part, frame);
        holds_wheels |= part != entity && is_named_wheel(part);
    }
    if (wheel->bounds.min.x > wheel->bounds.max.x) {
        wheel->bounds.min = wheel->bounds.max = pose_unapply(frame, entity_drawn_pose(entity).position);
        return !holds_wheels;
    }
    Vec3 size = bounds_size(wheel->bounds);
    return !holds_wheels || max_float(size.x, size.z) < 1.5f * size.y;
}

bool car_model_read(Entity *entity, CarModel *model) {
    *model = (CarModel){.pose = entity_drawn_pose(entity), .body = BOUNDS_EMPTY};
    for (Entity *part = entity; part;) {
        ModelWheel wheel;
        // A descendant with a body of its own moves by itself.
        bool is_apart = part != entity && part->body;
        bool is_wheel = part != entity && !is_apart && is_named_wheel(part) && read_wheel(part, model->pose, &wheel);
        if (is_wheel && model->wheel_count++ < VEHICLE_WHEEL_LIMIT)
            model->wheels[model->wheel_count - 1] = wheel;
        if (!is_wheel && !is_apart)
            include_mesh(&model->body, part, model->pose);
        part = is_wheel || is_apart ? entity_skip(part, entity) : entity_next(part, entity);
    }
    for (int32_t i = 0; i < min_int(model->wheel_count, VEHICLE_WHEEL_LIMIT); i++)
        if (!entity_handle(model->wheels[i].entity))
            return false;
    return true;
}

void car_model_attach_wheel(PhysicsWorld *world, const CarModel *model, const ModelWheel *shown, const Wheel *wheel) {
    Pose offset = pose_relative(model->pose, entity_drawn_pose(shown->entity));
    offset.position = vec3_sub(offset.position, bounds_center(shown->bounds));
    wheel_entity_set(world, wheel, shown->entity, offset);
}

void car_model_attach(PhysicsWorld *world, const CarModel *model, const Vehicle *vehicle) {
    uint32_t taken = 0;
    for (int32_t i = 0; i < min_int(model->wheel_count, vehicle->wheel_count); i++) {
        int32_t nearest = 0;
        float least = INFINITY;
        for (int32_t place = 0, id = vehicle->first_wheel; id != NO_ID;
             id = world_wheel(world->core, id)->next, place++) {
            float distance = vec3_distance(world_wheel(world->core, id)->hub, bounds_center(model->wheels[i].bounds));
            if (!(taken >> place & 1) && distance < least) {
                nearest = place;
                least = distance;
            }
        }
        taken |= 1U << nearest;
        car_model_attach_wheel(world, model, &model->wheels[i],
                               world_wheel(world->core, vehicle_wheel_at(world->core, vehicle, nearest)));
    }
}
