// Each line is run as soon as it is written, and a setting is written only where the result differs from the source.
#include "commands/tools/editor/model/import.h"

#include <stdio.h>

#include "commands/tools/editor/model/edits.h"
#include "core/collision/planar/outline.h"
#include "core/collision/shapes/mesh.h"
#include "core/collision/shapes/parts.h"
#include "core/collision/shapes/sphere_hull.h"
#include "core/dynamics/character/character.h"
#include "core/dynamics/joints/families.h"
#include "core/dynamics/joints/path.h"
#include "core/dynamics/vehicle/vehicle.h"
#include "tumble/physics.h"

typedef struct {
    Model *model;
    const World *source;
    float scale;
    Build copy;
    KeyMap objects; // by the source's handle
    int32_t world;
    bool has_failed;
} Import;

// A simulation leaves noise in the last digits of its lengths and vectors.
static void round_off(SceneLine *line, bool is_planar) {
    for (int32_t first = 0, size; first < line->command->parameter_count; first += size) {
        const ParameterInfo *parameter = &line->command->parameters[first];
        bool is_length = parameter->unit && parameter->unit->is_pixels_in_2d;
        size = parameter_group_size(line->command, first);
        for (int32_t i = first; parameter->type == VALUE_FLOAT && (is_length || size > 1) && i < first + size; i++)
            line->arguments[i].f = round_to_step(line->arguments[i].f, is_length && is_planar ? 1e-3 : 1e-5);
    }
}

static int32_t emit(Import *import, SceneLine line) {
    round_off(&line, import->source->planar);
    Document *document = &import->model->document;
    int32_t object = import->has_failed ? 0 : document_append(document, line);
    if (!import->has_failed)
        import->has_failed = document->has_failed ? !model_fail_memory(import->model)
                                                  : !model_run_line(import->model, &import->copy,
                                                                    document->lines.items[document->lines.count - 1]);
    return import->has_failed ? 0 : object;
}

// Its variable comes from its name, or else from `noun` and `number`.
static int32_t emit_object(Import *import, SceneLine line, int32_t handle, int32_t name, const char *noun,
                           int32_t number) {
    char variable[NAME_SIZE] = "";
    if (noun)
        snprintf(variable, sizeof variable, "%s%d", noun, number);
    line.variable = name ? world_name(import->source, name) : variable;
    int32_t object = emit(import, line);
    if (object && handle && !key_map_set(&import->objects, (uint64_t)handle, object))
        import->has_failed = !model_fail_memory(import->model);
    return object;
}

static int32_t body_object(const Import *import, int32_t id) {
    return id == NO_ID ? 0 : key_map_get(&import->objects, (uint64_t)world_body(import->source, id)->handle);
}

static void copy_setting(Import *import, const CommandInfo *setting, int32_t handle, int32_t object) {
    SceneLine line = {.command = setting};
    Value now[COMMAND_PARAMETER_LIMIT];
    char text[NAME_SIZE];
    if (import->has_failed || !setting_read(setting, handle, line.arguments))
        return;
    if (line.command->parameters[1].type == VALUE_STRING) {
        snprintf(text, sizeof text, "%s", line.arguments[1].s.bytes);
        line.arguments[1].s = string_view(text);
    }
    line.arguments[0].i = object;
    round_off(&line, import->source->planar);
    if (setting_read(setting, build_handle(&import->copy, object), now) &&
        !setting_values_agree(line.command, line.arguments, now))
        emit(import, line);
}

// All but those in `skipped`.
static void copy_settings(Import *import, int32_t handle, int32_t object, const char *const *skipped) {
    const CommandInfo *setting;
    for (int32_t at = 0; !import->has_failed && (setting = setting_next(&at));)
        if (!command_is_among(setting, skipped) &&
            !setting_is_redundant(setting, document_maker(&import->model->document, object)->command,
                                  import->source->planar))
            copy_setting(import, setting, handle, object);
}

static void emit_vertex(Import *import, int32_t geometry, Vec3 point, float diameter) {
    SceneLine line = line_about("AddPhysicsVertex", geometry);
    line_set_vector(&line, 1, vec3_scale(point, import->scale));
    line.arguments[4].f = diameter;
    emit(import, line);
}

static void emit_triangle(Import *import, int32_t geometry, int32_t a, int32_t b, int32_t c) {
    SceneLine line = line_about("AddPhysicsTriangle", geometry);
    line.arguments[1].i = a;
    line.arguments[2].i = b;
    line.arguments[3].i = c;
    emit(import, line);
}

static void emit_hull(Import *import, int32_t geometry, const Hull *hull) {
    for (int32_t i = 0; i < hull->vertex_count; i++)
        emit_vertex(import, geometry, hull->vertices[i], 0);
}

static void emit_mesh(Import *import, int32_t geometry, const TriangleMesh *mesh) {
    for (int32_t i = 0; i < mesh->vertex_count; i++)
        emit_vertex(import, geometry, mesh->vertices[i], 0);
    for (const int32_t *corners = mesh->indices; corners && corners < mesh->indices + 3 * (size_t)mesh->triangle_count;
         corners += 3)
        emit_triangle(import, geometry, corners[0], corners[1], corners[2]);
}

// Returns the geometry, and sets the arguments that follow it.
static int32_t emit_geometry(Import *import, const Shape *shape, SceneLine *line) {
    int32_t geometry =
        emit_object(import, line_calling("CreatePhysicsGeometry"), 0, 0, "points", import->model->document.last_object);
    if (shape->kind == SHAPE_HULL)
        emit_hull(import, geometry, shape->hull);
    if (shape->kind == SHAPE_MESH || shape->kind == SHAPE_HEIGHTFIELD)
        emit_mesh(import, geometry, shape->mesh);
    for (int32_t i = 0; shape->kind == SHAPE_SPHERE_HULL && i < shape->sphere_hull->count; i++)
        emit_vertex(import, geometry, shape->sphere_hull->spheres[i].center, 2 * shape->sphere_hull->spheres[i].radius);
    for (int32_t i = 0; shape_is_planar(shape->kind) && i < shape->outline->count; i++)
        emit_vertex(import, geometry, vec2_to_vec3(shape->outline->points[i]), 0);
    if (shape->kind == SHAPE_HEIGHTFIELD || shape->kind == SHAPE_CHAIN)
        line->arguments[2].i = shape->kind == SHAPE_CHAIN ? shape->outline->is_closed : shape->mesh->columns;
    return line->arguments[1].i = geometry;
}

static const char *const SHAPE_COMMANDS[] = {
    [SHAPE_BOX] = "PhysicsBodyBox",         [SHAPE_SPHERE] = "PhysicsBodySphere",
    [SHAPE_CAPSULE] = "PhysicsBodyCapsule", [SHAPE_CYLINDER] = "PhysicsBodyCylinder",
    [SHAPE_CONE] = "PhysicsBodyCone",       [SHAPE_HULL] = "PhysicsBodyHull",
    [SHAPE_MESH] = "PhysicsBodyMesh",       [SHAPE_HEIGHTFIELD] = "PhysicsBodyHeightfield",
    [SHAPE_PLANE] = "PhysicsBodyPlane",     [SHAPE_SPHERE_HULL] = "PhysicsBodyHull",
    [SHAPE_RECT] = "PhysicsBodyRect",       [SHAPE_CIRCLE] = "PhysicsBodyCircle",
    [SHAPE_EDGE] = "PhysicsBodyEdge",       [SHAPE_CAPSULE_2D] = "PhysicsBodyCapsule2D",
    [SHAPE_POLYGON] = "PhysicsBodyPolygon", [SHAPE_CHAIN] = "PhysicsBodyChain",
};

const char *import_shape_command(const Shape *shape) {
    return SHAPE_COMMANDS[shape->kind];
}

Vec3 import_shape_size(const Shape *shape, float scale) {
    return vec3_scale(bounds_size(shape_bounds(shape, POSE_IDENTITY)), scale);
}

static void emit_shape(Import *import, int32_t body, const BodyShape *source, const Shape *shape) {
    SceneLine line = line_about(import_shape_command(shape), body);
    int32_t geometry = shape_data(shape) ? emit_geometry(import, shape, &line) : 0;
    if (shape->kind == SHAPE_EDGE) {
        line_set_vector(&line, 1, vec3_scale(vec3(shape->edge.x1, shape->edge.y1, 0), import->scale));
        line_set_vector(&line, 3, vec3_scale(vec3(shape->edge.x2, shape->edge.y2, 0), import->scale));
    }
    for (int32_t i = 1; !geometry && shape->kind != SHAPE_EDGE && i < line.command->required_count; i++)
        line.arguments[i].f = vec3_component(import_shape_size(shape, import->scale), i - 1);
    if (command_parameter(line.command, "density") >= 0)
        line.arguments[command_parameter(line.command, "density")].f = source->density;
    int32_t object = emit_object(import, line, 0, source->name, NULL, 0);
    if (geometry)
        emit(import, line_about("FreePhysicsGeometry", geometry));
    copy_settings(import, source->handle, object, (const char *const[]){NULL});
}

// Convex parts become a hull each, which keeps them as they are.
static void emit_shapes(Import *import, int32_t body, int32_t first) {
    for (int32_t id = first; id != NO_ID; id = world_shape(import->source, id)->next) {
        const BodyShape *shape = world_shape(import->source, id);
        if (shape->geometry.kind != SHAPE_PARTS)
            emit_shape(import, body, shape, &shape->geometry);
        for (int32_t i = 0; shape->geometry.kind == SHAPE_PARTS && i < shape->geometry.parts->count; i++)
            emit_shape(import, body, shape, &(Shape){SHAPE_HULL, .hull = shape->geometry.parts->hulls[i]});
    }
}

static void emit_vehicle(Import *import, const Vehicle *vehicle) {
    const char *const none[] = {NULL};
    SceneLine line = line_about("CreatePhysicsVehicle", body_object(import, vehicle->body));
    line.arguments[1].i = (int32_t)vehicle->kind;
    int32_t object = emit_object(import, line, 0, 0, "vehicle", 1);
    IntArray wheels = {0};
    for (int32_t id = vehicle->first_wheel; id != NO_ID; id = world_wheel(import->source, id)->next) {
        const Wheel *wheel = world_wheel(import->source, id);
        line = line_about("AddPhysicsWheel", object);
        line_set_vector(&line, 2, wheel->hub);
        line.arguments[5].f = 2 * wheel->radius;
        line.arguments[6].f = wheel->width;
        line.arguments[7].i = wheel->flags;
        int32_t made = emit(import, line);
        if (!ARRAY_PUSH(&wheels, made))
            import->has_failed = !model_fail_memory(import->model);
    }
    // What is worked out from the wheels is right only once they are all there.
    for (int32_t i = 0; i < wheels.count; i++)
        copy_settings(import, world_wheel(import->source, vehicle_wheel_at(import->source, vehicle, i))->handle,
                      wheels.items[i], none);
    ARRAY_FREE(&wheels);
    copy_settings(import, vehicle->handle, object, none);
    for (int32_t gear = GEAR_REVERSE; gear <= vehicle->gear_count; gear++) {
        line = line_about("PhysicsVehicleGearRatio", object);
        line.arguments[1].i = gear;
        if (gear == GEAR_NEUTRAL || vehicle->gear_ratios[max_int(gear, 0)] == WORKED_OUT)
            continue;
        line.arguments[2].f = GetPhysicsVehicleGearRatio(vehicle->handle, gear);
        emit(import, line);
    }
    line.arguments[1].i = vehicle->gear_count + 1;
    line.arguments[2].f = 0;
    if (!import->has_failed &&
        world_vehicle(import->copy.world->core, handle_find(build_handle(&import->copy, object)).index)->gear_count >
            vehicle->gear_count)
        emit(import, line);
    line = line_about("ShiftPhysicsVehicle", object);
    line.arguments[1].i = vehicle->gear;
    if (vehicle->gear != 1)
        emit(import, line);
}

static SceneLine body_line(const Import *import, const Body *body, const BodyShape *capsule) {
    SceneLine line = line_about(capsule                  ? "CreatePhysicsCharacter"
                                : import->source->planar ? "CreatePhysicsBody2D"
                                                         : "CreatePhysicsBody",
                                import->world);
    if (capsule) {
        line.arguments[2].f = import_shape_size(&capsule->geometry, import->scale).x;
        line.arguments[3].f = import_shape_size(&capsule->geometry, import->scale).y;
        return line;
    }
    if (import->source->planar)
        line_set_vector(&line, 1, vec3_scale(body->pose.position, import->scale));
    line.arguments[command_parameter(line.command, "type")].i = (int32_t)body->type;
    return line;
}

static void emit_body(Import *import, int32_t id, int32_t number) {
    static const char *const early[] = {"PhysicsBodyName",   "PhysicsBodyPosition", "PhysicsBodyRotation",
                                        "PhysicsBodyFilter", "PhysicsBodyFriction", "PhysicsBodyRestitution"};
    const Body *body = world_body(import->source, id);
    const Character *character = character_find(import->source, id);
    const BodyShape *capsule = character ? character_capsule(import->source, character) : NULL;
    document_end_paragraph(&import->model->document);
    int32_t object = emit_object(import, body_line(import, body, capsule), body->handle, body->name, "body", number);
    for (int32_t i = 0; i < COUNT_OF(early); i++)
        copy_setting(import, command_named(early[i]), body->handle, object);
    emit_shapes(import, object, capsule ? capsule->next : body->first_shape);
    // Those that follow from the shapes are left to do so.
    const char *const skipped[] = {"PhysicsBodyAwake",
                                   "PhysicsBodyRotation",
                                   body->custom_mass != 0 ? "" : "PhysicsBodyMass",
                                   vec3_equal(body->custom_inertia, VEC3_ZERO) ? "PhysicsBodyInertia" : "",
                                   body->has_custom_center ? "" : "PhysicsBodyCenterOfMass",
                                   NULL};
    copy_settings(import, body->handle, object, skipped);
    if (body->vehicle)
        emit_vehicle(import, vehicle_of_body(import->source, id));
}

// The points are in the space of the joint's frame on A, which emit_joint puts back.
static void emit_path(Import *import, const Joint *joint, SceneLine *line) {
    const JointDetail *detail = joint_read_detail(import->source, joint);
    int32_t geometry = emit_object(import, line_calling("CreatePhysicsGeometry"), 0, 0, "path", 1),
            knot = detail->first_knot;
    do {
        emit_vertex(import, geometry, world_knot(import->source, knot)->position, 0);
        knot = world_knot(import->source, knot)->next;
    } while (knot != NO_ID && knot != detail->first_knot);
    line->arguments[2].i = geometry;
    line->arguments[3].i = knot != NO_ID;
}

static SceneLine joint_line(const Import *import, const Joint *joint) {
    const World *source = import->source;
    const JointDetail *detail = joint_read_detail(source, joint);
    SceneLine line = line_calling(joint_family_command((int32_t)joint->type, source->planar));
    for (int32_t side = joint->type == JOINT_MOUSE, at = 0; side < 2; side++)
        line.arguments[at++].i =
            joint->type == JOINT_GEAR
                ? key_map_get(&import->objects, (uint64_t)world_joint(source, detail->sources[side])->handle)
                : body_object(import, joint->body[side]);
    Pose a = joint_world_frame(source, joint, 0), b = joint_world_frame(source, joint, 1);
    Mat3 axes = quat_to_matrix(a.rotation);
    line_set_named_vector(&line, "x", vec3_scale(b.position, import->scale));
    line_set_named_vector(&line, "ax", vec3_scale(a.position, import->scale));
    line_set_named_vector(&line, "bx", vec3_scale(b.position, import->scale));
    line_set_named_vector(&line, "gax", vec3_scale(detail->ground[0], import->scale));
    line_set_named_vector(&line, "gbx", vec3_scale(detail->ground[1], import->scale));
    line_set_named_vector(&line, "axis_x", joint->type == JOINT_HINGE ? axes.z : axes.x);
    line_set_named_vector(&line, "suspension_x", axes.x);
    line_set_named_vector(&line, "axle_x", axes.z);
    if (command_parameter(line.command, "ratio") >= 0)
        line.arguments[command_parameter(line.command, "ratio")].f = detail->ratio;
    return line;
}

static bool frames_agree(const Joint *a, const Joint *b) {
    // These have no use for their frames' rotations.
    bool is_cord = a->type == JOINT_DISTANCE || a->type == JOINT_PULLEY || a->type == JOINT_MOUSE;
    for (int32_t side = a->type == JOINT_MOUSE; side < 2; side++) {
        Pose apart = pose_relative(a->frames[side], b->frames[side]);
        if (vec3_length(apart.position) > 1e-4f || (!is_cord && vec3_length(quat_vector(apart.rotation)) > 1e-4f))
            return false;
    }
    return true;
}

static void emit_joint(Import *import, const Joint *joint, int32_t number) {
    char noun[VARIABLE_SIZE];
    snprintf(noun, sizeof noun, "%s_joint", joint_family_name((int32_t)joint->type));
    document_end_paragraph(&import->model->document);
    SceneLine maker = joint_line(import, joint);
    if (joint->type == JOINT_PATH)
        emit_path(import, joint, &maker);
    int32_t object = emit_object(import, maker, joint->handle, joint->name, noun, number);
    if (!object)
        return;
    // A joint is made at its zero, so one that has moved from there needs its frames put back.
    const Joint *made = build_joint(&import->copy, object);
    for (int32_t side = frames_agree(joint, made) ? 2 : 0; side < 2; side++) {
        SceneLine line = line_about("PhysicsJointFrame", object);
        line.arguments[1].i = side;
        line_set_vector(&line, 2, vec3_scale(joint->frames[side].position, import->scale));
        line_set_rotation(&line, 5, joint->frames[side].rotation, import->source->planar);
        emit(import, line);
    }
    copy_settings(import, joint->handle, object, (const char *const[]){NULL});
}

static void emit_layers(Import *import) {
    for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
        SceneLine line = line_about("PhysicsLayerName", import->world);
        line.arguments[1].i = layer;
        line.arguments[2].s = string_view(world_name(import->source, import->source->layer_names[layer]));
        if (line.arguments[2].s.length)
            emit(import, line);
        line = line_about("PhysicsLayerCollision", import->world);
        line.arguments[1].i = layer;
        for (line.arguments[2].i = layer; line.arguments[2].i < LAYER_COUNT; line.arguments[2].i++)
            if (!(import->source->layer_masks[layer] >> line.arguments[2].i & 1))
                emit(import, line);
    }
}

static void emit_world(Import *import, int32_t handle) {
    const World *source = import->source;
    Document *document = &import->model->document;
    edit_start_scene(import->model, source->planar);
    import->world = document_world(document);
    if (!import->world)
        return;
    SceneLine line = *document_maker(document, import->world);
    line.arguments[0].f = import->scale;
    line_set_named_vector(&line, "gx", source->gravity);
    document_replace(document, document_maker(document, import->world), line);
    import->has_failed = !model_build(import->model, &import->copy);
    copy_settings(import, handle, import->world, (const char *const[]){"PhysicsWorldThreads", NULL});
    emit_layers(import);
    const IntArray *bodies = age_list_ids(&source->body_order);
    for (int32_t i = 0; i < bodies->count; i++)
        emit_body(import, bodies->items[i], i + 1);
    for (int32_t i = 0; i < source->ignored_pairs.count; i++) {
        line = line_about("PhysicsBodyIgnore", body_object(import, source->ignored_pairs.items[i].low));
        line.arguments[1].i = body_object(import, source->ignored_pairs.items[i].high);
        line.arguments[2].i = true;
        emit(import, line);
    }
    const IntArray *joints = age_list_ids(&source->joint_order);
    for (int32_t i = 0; i < joints->count; i++)
        emit_joint(import, world_joint(source, joints->items[i]), i + 1);
}

bool import_world(Model *model, const PhysicsWorld *source) {
    Import import = {.model = model, .source = source->core, .scale = physics_length_scale(source)};
    emit_world(&import, source->handle);
    build_free(&import.copy);
    key_map_free(&import.objects);
    return !import.has_failed && model_commit(model);
}
