#include "commands/tools/editor/model/assemblies.h"

#include "commands/tools/editor/model/tuning.h"
#include "tumble/physics.h"

// In metres.
static const float CHARACTER_WIDTH = 0.6f, CHARACTER_HEIGHT = 1.6f;
static const float CAR_MASS = 1200; // kg

// From metres, with +Y up.
static Vec3 beside(const Model *model, Vec3 point, float x, float y) {
    return vec3_add_scaled(point, vec3(x, model_is_planar(model) ? -y : y, 0), model_scale(model));
}

int32_t edit_add_character(Model *model, Vec3 point) {
    SceneLine line = line_about("CreatePhysicsCharacter", document_world(&model->document));
    Vec3 size = edit_round(model, vec3_scale(vec3(CHARACTER_WIDTH, CHARACTER_HEIGHT, 0), model_scale(model)));
    line.variable = "hero";
    line.arguments[2].f = size.x;
    line.arguments[3].f = size.y;
    document_end_paragraph(&model->document);
    int32_t body = document_append(&model->document, line);
    edit_place(model, body, (Pose){beside(model, point, 0, CHARACTER_HEIGHT / 2), QUAT_IDENTITY});
    return body;
}

static int32_t add_part(Model *model, const char *name, Vec3 position, const char *shape, Vec3 metres) {
    int32_t body = edit_add_body(model, name, position, BODY_DYNAMIC);
    edit_add_shape(model, body, &(ShapePlan){shape, .size = edit_round(model, vec3_scale(metres, model_scale(model)))});
    return body;
}

// Seen from the side. Its wheels are bodies, and its motors are on, so that it drives off when the scene is played.
static int32_t add_planar_car(Model *model, Vec3 point) {
    int32_t chassis = add_part(model, "car", beside(model, point, 0, 0.9f), "PhysicsBodyRect", vec3(2.8f, 0.6f, 0)),
            joints[2];
    for (int32_t i = 0; i < COUNT_OF(joints); i++) {
        Vec3 hub = beside(model, point, i ? 1 : -1, 0.4f);
        int32_t wheel = add_part(model, "wheel1", hub, "PhysicsBodyCircle", vec3(0.8f, 0, 0));
        joints[i] = wheel ? edit_add_joint(model, JOINT_WHEEL, (int32_t[]){chassis, wheel}, (Vec3[]){hub, hub}) : 0;
    }
    for (int32_t i = 0; i < COUNT_OF(joints); i++)
        tuning_fit_wheel(model, joints[i], true);
    return chassis;
}

// It faces +Z. The engine, brakes and springs follow from its mass.
static int32_t add_vehicle(Model *model, Vec3 point) {
    Document *document = &model->document;
    int32_t chassis = add_part(model, "car", beside(model, point, 0, 0.6f), "PhysicsBodyBox", vec3(1.7f, 0.6f, 4));
    SceneLine line = line_about("PhysicsBodyMass", chassis);
    line.arguments[1].f = CAR_MASS;
    edit_set(model, line);
    line = line_about("CreatePhysicsVehicle", chassis);
    line.variable = "vehicle";
    line = line_about("AddPhysicsWheel", document_append(document, line));
    for (int32_t i = 0; i < 4 && !document->has_failed; i++) {
        bool is_front = i < 2;
        line_set_vector(&line, 2, vec3(i % 2 ? 0.85f : -0.85f, -0.25f, is_front ? 1.3f : -1.3f));
        line.arguments[command_parameter(line.command, "diameter")].f = 0.7f;
        line.arguments[command_parameter(line.command, "flags")].i =
            PHYSICS_DRIVEN | (is_front ? PHYSICS_STEERED : PHYSICS_HANDBRAKE);
        document_append(document, line);
    }
    return chassis;
}

int32_t edit_add_car(Model *model, Vec3 point) {
    return (model_is_planar(model) ? add_planar_car : add_vehicle)(model, point);
}
