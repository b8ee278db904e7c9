#include "commands/tools/editor/model/import.h"

#include <stdio.h>

#include "commands/tools/editor/model/import_shapes.h"
#include "core/dynamics/character/character.h"
#include "core/dynamics/joints/families.h"
#include "core/dynamics/joints/path.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/vehicle/vehicle.h"
#include "tumble/physics.h"

static void emit_vehicle(Import *import, const Vehicle *vehicle) {
    const char *const none[] = {NULL};
    SceneLine line = line_about("CreatePhysicsVehicle", import_body_object(import, vehicle->body));
    line.arguments[1].i = (int32_t)vehicle->kind;
    int32_t object = import_object(import, line, 0, 0, "vehicle", 1);
    IntArray wheels = {0};
    for (int32_t id = vehicle->first_wheel; id != NO_ID; id = world_wheel(import->source, id)->next) {
        const Wheel *wheel = world_wheel(import->source, id);
        line = line_about("AddPhysicsWheel", object);
        line_set_vector(&line, 2, wheel->hub);
        line.arguments[5].f = 2 * wheel->radius;
        line.arguments[6].f = wheel->width;
        line.arguments[7].i = wheel->flags;
        int32_t made = import_line(import, line);
        if (!ARRAY_PUSH(&wheels, made))
            import->has_failed = !model_fail_memory(import->model);
    }
    // What is worked out from the wheels is right only once they are all there.
    for (int32_t i = 0; i < wheels.count; i++)
        import_settings(import, world_wheel(import->source, vehicle_wheel_at(import->source, vehicle, i))->handle,
                        wheels.items[i], none);
    ARRAY_FREE(&wheels);
    import_settings(import, vehicle->handle, object, none);
    for (int32_t gear = GEAR_REVERSE; gear <= vehicle->gear_count; gear++) {
        line = line_about("PhysicsVehicleGearRatio", object);
        line.arguments[1].i = gear;
        if (gear == GEAR_NEUTRAL || vehicle->gear_ratios[max_int(gear, 0)] == WORKED_OUT)
            continue;
        line.arguments[2].f = GetPhysicsVehicleGearRatio(vehicle->handle, gear);
        import_line(import, line);
    }
    line.arguments[1].i = vehicle->gear_count + 1;
    line.arguments[2].f = 0;
    if (!import->has_failed &&
        world_vehicle(import->copy.world->core, handle_find(build_handle(&import->copy, object)).index)->gear_count >
            vehicle->gear_count)
        import_line(import, line);
    line = line_about("ShiftPhysicsVehicle", object);
    line.arguments[1].i = vehicle->gear;
    if (vehicle->gear != 1)
        import_line(import, line);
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
    int32_t object = import_object(import, body_line(import, body, capsule), body->handle, body->name, "body", number);
    for (int32_t i = 0; i < COUNT_OF(early); i++)
        import_setting(import, command_named(early[i]), body->handle, object);
    import_shapes(import, object, capsule ? capsule->next : body->first_shape);
    // Those that follow from the shapes are left to do so.
    const char *const skipped[] = {"PhysicsBodyAwake",
                                   "PhysicsBodyRotation",
                                   body->custom_mass != 0 ? "" : "PhysicsBodyMass",
                                   vec3_equal(body->custom_inertia, VEC3_ZERO) ? "PhysicsBodyInertia" : "",
                                   body->has_custom_center ? "" : "PhysicsBodyCenterOfMass",
                                   NULL};
    import_settings(import, body->handle, object, skipped);
    if (body->vehicle)
        emit_vehicle(import, vehicle_of_body(import->source, id));
}

// The points are in the space of the joint's frame on A, which emit_joint puts back.
static void emit_path(Import *import, const Joint *joint, SceneLine *line) {
    const JointDetail *detail = joint_read_detail(import->source, joint);
    int32_t geometry = import_object(import, line_calling("CreatePhysicsGeometry"), 0, 0, "path", 1),
            knot = detail->first_knot;
    do {
        import_vertex(import, geometry, world_knot(import->source, knot)->position, 0);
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
                : import_body_object(import, joint->body[side]);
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
    int32_t object = import_object(import, maker, joint->handle, joint->name, noun, number);
    if (!object)
        return;
    // A joint is made at its zero, so one that has moved from there needs its frames put back.
    const Joint *made = build_joint(&import->copy, object);
    for (int32_t side = frames_agree(joint, made) ? 2 : 0; side < 2; side++) {
        SceneLine line = line_about("PhysicsJointFrame", object);
        line.arguments[1].i = side;
        line_set_vector(&line, 2, vec3_scale(joint->frames[side].position, import->scale));
        line_set_rotation(&line, 5, joint->frames[side].rotation, import->source->planar);
        import_line(import, line);
    }
    import_settings(import, joint->handle, object, (const char *const[]){NULL});
}

static SceneLine rope_line(const Import *import, const Soft *rope) {
    const Particle *first = soft_particles(import->source, rope), *last = first + rope->particles.count - 1;
    SceneLine line = line_about("CreatePhysicsRope", import->world);
    line_set_named_vector(&line, "x1", vec3_scale(first->position, import->scale));
    line_set_named_vector(&line, "x2", vec3_scale(last->position, import->scale));
    float mass = 0, length = last->rest.x;
    for (const Particle *particle = first; particle <= last; particle++)
        mass += particle->mass;
    line.arguments[command_parameter(line.command, "length")].f =
        length > vec3_distance(first->position, last->position) ? length * import->scale : 0;
    line.arguments[command_parameter(line.command, "diameter")].f = 2 * rope->radius * import->scale;
    line.arguments[command_parameter(line.command, "kg")].f = mass;
    import_round_off(&line, import->source->planar);
    return line;
}

// A new rope is straight, or an arc between its ends. That will not do for one that is cut, coiled or round a post.
// Returns how many particles the line's rope has, or 0 if it is not like the source's.
static int32_t try_rope(const Import *import, const Soft *rope, SceneLine line) {
    const float tolerance = 0.02f; // of its length
    Value made;
    line.arguments[0].i = import->copy.world->handle;
    if (rope->cut_count > 0 || !command_try(line.command, line.arguments, &made))
        return 0;
    const World *copy = import->copy.world->core;
    const Soft *trial = world_soft(copy, handle_find(made.i).index);
    const Particle *old = soft_particles(import->source, rope);
    int32_t count = trial->particles.count, old_last = rope->particles.count - 1;
    float allowed = tolerance * old[old_last].rest.x + rope->radius;
    bool is_like = vec3_distance(old[0].position, old[old_last].position) < old[old_last].rest.x + allowed;
    for (int32_t i = 0; i < count; i++) {
        float place = (float)(i * old_last) / (float)(count - 1);
        int32_t before = min_int((int32_t)place, old_last - 1);
        Vec3 wanted = vec3_lerp(old[before].position, old[before + 1].position, place - (float)before);
        is_like &= vec3_distance(soft_particles(copy, trial)[i].position, wanted) < allowed;
    }
    FreePhysicsSoft(made.i);
    return is_like ? count : 0;
}

static void emit_rope(Import *import, const Soft *rope, int32_t number) {
    SceneLine line = rope_line(import, rope);
    int32_t count = try_rope(import, rope, line), old_last = rope->particles.count - 1;
    if (count == 0)
        return;
    document_end_paragraph(&import->model->document);
    int32_t object = import_object(import, line, 0, 0, "rope", number);
    for (int32_t i = 0; i <= old_last; i++) {
        const Particle *particle = &soft_particles(import->source, rope)[i];
        line = line_about("PinPhysicsSoft", object);
        line.arguments[1].i = 1 + (i * (count - 1) + old_last / 2) / old_last;
        line.arguments[2].i = particle->pinned ? import_body_object(import, particle->pin_body) : 0;
        if (particle->pinned)
            import_line(import, line);
    }
    import_settings(import, rope->handle, object, (const char *const[]){NULL});
}

static void emit_layers(Import *import) {
    for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
        SceneLine line = line_about("PhysicsLayerName", import->world);
        line.arguments[1].i = layer;
        line.arguments[2].s = string_view(world_name(import->source, import->source->layer_names[layer]));
        if (line.arguments[2].s.length)
            import_line(import, line);
        line = line_about("PhysicsLayerCollision", import->world);
        line.arguments[1].i = layer;
        for (line.arguments[2].i = layer; line.arguments[2].i < LAYER_COUNT; line.arguments[2].i++)
            if (!(import->source->layer_masks[layer] >> line.arguments[2].i & 1))
                import_line(import, line);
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
    import_settings(import, handle, import->world, (const char *const[]){"PhysicsWorldThreads", NULL});
    emit_layers(import);
    const IntArray *bodies = age_list_ids(&source->body_order);
    for (int32_t i = 0; i < bodies->count; i++)
        emit_body(import, bodies->items[i], i + 1);
    for (int32_t i = 0; i < source->ignored_pairs.count; i++) {
        line = line_about("PhysicsBodyIgnore", import_body_object(import, source->ignored_pairs.items[i].low));
        line.arguments[1].i = import_body_object(import, source->ignored_pairs.items[i].high);
        line.arguments[2].i = true;
        import_line(import, line);
    }
    const IntArray *joints = age_list_ids(&source->joint_order);
    for (int32_t i = 0; i < joints->count; i++)
        emit_joint(import, world_joint(source, joints->items[i]), i + 1);
    for (int32_t i = 0; i < source->soft_order.count && !import->has_failed; i++)
        if (world_soft(source, source->soft_order.items[i])->kind == SOFT_ROPE)
            emit_rope(import, world_soft(source, source->soft_order.items[i]), i + 1);
}

bool import_world(Model *model, const PhysicsWorld *source) {
    Import import = {.model = model, .source = source->core, .scale = physics_length_scale(source)};
    emit_world(&import, source->handle);
    build_free(&import.copy);
    key_map_free(&import.objects);
    return !import.has_failed && model_commit(model);
}
