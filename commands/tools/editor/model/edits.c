// Adding, setting and deleting.
#include "commands/tools/editor/model/edits.h"

#include <stdio.h>

#include "core/dynamics/joints/joint.h"

static const float PULLEY_HEIGHT = 2; // metres above the higher anchor

static const struct {
    const char *name, *in_3d, *in_2d;
} FAMILIES[JOINT_TYPE_LIMIT] = {
    [JOINT_DISTANCE] = {"distance", "CreatePhysicsDistanceJoint", NULL},
    [JOINT_BALL] = {"ball", "CreatePhysicsBallJoint", NULL},
    [JOINT_HINGE] = {"hinge", "CreatePhysicsHingeJoint", "CreatePhysicsHingeJoint2D"},
    [JOINT_SLIDER] = {"slider", "CreatePhysicsSliderJoint", NULL},
    [JOINT_WELD] = {"weld", "CreatePhysicsWeldJoint", NULL},
    [JOINT_WHEEL] = {"wheel", "CreatePhysicsWheelJoint", "CreatePhysicsWheelJoint2D"},
    [JOINT_MOTOR] = {"motor", "CreatePhysicsMotorJoint", NULL},
    [JOINT_MOUSE] = {"mouse", "CreatePhysicsMouseJoint", NULL},
    [JOINT_PULLEY] = {"pulley", "CreatePhysicsPulleyJoint", NULL},
    [JOINT_GEAR] = {"gear", "CreatePhysicsGearJoint", NULL},
    [JOINT_PATH] = {"path", "CreatePhysicsPathJoint", NULL},
};

const char *joint_family_name(int32_t type) {
    return FAMILIES[type].name;
}

const char *joint_family_command(int32_t type, bool is_planar) {
    return is_planar && FAMILIES[type].in_2d ? FAMILIES[type].in_2d : FAMILIES[type].in_3d;
}

bool objects_include(const IntArray *objects, int32_t object) {
    for (int32_t i = 0; i < objects->count; i++)
        if (objects->items[i] == object)
            return true;
    return false;
}

void edit_start_scene(Model *model, bool is_planar) {
    SceneLine world = line_calling(is_planar ? "CreatePhysicsWorld2D" : "CreatePhysicsWorld");
    world.variable = "world";
    document_append(
        &model->document,
        (SceneLine){.text =
                        "; A Tumble scene. Change it with tumble edit, and use it with LoadPhysicsScene or Include."});
    document_append(&model->document, world);
}

int32_t edit_add_body(Model *model, const char *name, Vec3 position, BodyType type) {
    SceneLine line = line_calling(model_is_planar(model) ? "CreatePhysicsBody2D" : "CreatePhysicsBody");
    line.variable = name;
    line.arguments[0].i = document_world(&model->document);
    line.arguments[command_parameter(line.command, "type")].i = (int32_t)type;
    document_end_paragraph(&model->document);
    int32_t body = document_append(&model->document, line);
    if (body)
        edit_place(model, body, (Pose){position, QUAT_IDENTITY});
    return body;
}

int32_t document_end_of_body(const Document *document, int32_t body) {
    int32_t end = document->lines.count;
    for (;; end--) {
        const SceneLine *line = document->lines.items[end - 1], *about = document_maker(document, line_subject(line));
        bool is_own = line_subject(line) == body && (line->made ? document_kind(document, line->made) == KIND_SHAPE
                                                                : !command_is(line->command, "PhysicsBodyAwake"));
        if (line->made == body || is_own ||
            (about && document_kind(document, about->made) == KIND_SHAPE && line_subject(about) == body))
            break;
    }
    while (end < document->lines.count && command_is(document->lines.items[end]->command, "FreePhysicsGeometry"))
        end++;
    return end;
}

static int32_t insert_geometry(Model *model, int32_t *at, int32_t body, const ShapePlan *plan) {
    char name[2 * VARIABLE_SIZE];
    snprintf(name, sizeof name, "%s points", document_maker(&model->document, body)->variable);
    SceneLine line = line_calling("CreatePhysicsGeometry");
    line.variable = name;
    int32_t geometry = document_insert(&model->document, (*at)++, line);
    line = line_about("AddPhysicsVertex", geometry);
    for (int32_t i = 0; i < plan->point_count; i++) {
        line_set_vector(&line, 1, plan->points[i]);
        document_insert(&model->document, (*at)++, line);
    }
    return geometry;
}

int32_t edit_add_shape(Model *model, int32_t body, const ShapePlan *plan) {
    Document *document = &model->document;
    if (!body)
        return 0;
    int32_t at = document_end_of_body(document, body), geometry = 0;
    SceneLine line = line_about(plan->command, body);
    for (int32_t i = 1; i < line.command->parameter_count; i++) {
        const ParameterInfo *parameter = &line.command->parameters[i];
        if (parameter->kinds[0])
            line.arguments[i].i = geometry = insert_geometry(model, &at, body, plan);
        else if (strcmp(parameter->name, "loop") == 0)
            line.arguments[i].i = plan->is_loop;
        else if (!parameter->has_default && plan->points)
            line.arguments[i].f = vec3_component(plan->points[(i - 1) / 2], (i - 1) % 2);
        else if (!parameter->has_default)
            line.arguments[i].f = vec3_component(plan->size, i - 1);
    }
    int32_t shape = document_insert(document, at, line);
    if (geometry)
        document_insert(document, at + 1, line_about("FreePhysicsGeometry", geometry));
    return shape;
}

static void hang_pulley(const Model *model, SceneLine *line, const Vec3 points[2]) {
    float height = PULLEY_HEIGHT * model_scale(model);
    float y = model_is_planar(model) ? min_float(points[0].y, points[1].y) - height
                                     : max_float(points[0].y, points[1].y) + height;
    line_set_named_vector(line, "gax", edit_round(model, vec3(points[0].x, y, points[0].z)));
    line_set_named_vector(line, "gbx", edit_round(model, vec3(points[1].x, y, points[1].z)));
}

// Along X, unless the wheel is a cylinder on its side.
static Vec3 guess_axle(const Model *model, int32_t wheel) {
    int32_t shape = edit_sole_shape(model, wheel);
    if (!shape || !command_is(document_maker(&model->document, shape)->command, "PhysicsBodyCylinder"))
        return vec3(1, 0, 0);
    Vec3 axis = quat_rotate(edit_pose(model, shape).rotation, vec3(0, 1, 0));
    return fabsf(axis.y) < 0.9f ? edit_round(model, vec3_normalize(vec3(axis.x, 0, axis.z))) : vec3(1, 0, 0);
}

int32_t edit_add_joint(Model *model, int32_t type, const int32_t ends[2], const Vec3 points[2]) {
    char name[VARIABLE_SIZE];
    snprintf(name, sizeof name, "%s_joint1", joint_family_name(type));
    SceneLine line = line_calling(joint_family_command(type, model_is_planar(model)));
    line.variable = name;
    line.arguments[0].i = ends[type == JOINT_MOUSE];
    if (type != JOINT_MOUSE)
        line.arguments[1].i = ends[1];
    line_set_named_vector(&line, "x", type == JOINT_WHEEL ? edit_pose(model, ends[1]).position : points[1]);
    line_set_named_vector(&line, "ax", points[0]);
    line_set_named_vector(&line, "bx", points[1]);
    line_set_named_vector(&line, "suspension_x", vec3(0, 1, 0));
    if (type == JOINT_WHEEL)
        line_set_named_vector(&line, "axle_x", guess_axle(model, ends[1]));
    if (type == JOINT_SLIDER)
        line_set_named_vector(&line, "axis_x", vec3(1, 0, 0));
    if (type == JOINT_PULLEY)
        hang_pulley(model, &line, points);
    document_end_paragraph(&model->document);
    int32_t joint = document_append(&model->document, line);
    // A cord has no need to let its load pass through what it is tied to.
    if (joint && ends[0] && (type == JOINT_DISTANCE || type == JOINT_PULLEY)) {
        line = line_about("PhysicsJointCollide", joint);
        line.arguments[1].i = true;
        edit_add_setting(model, line);
    }
    return joint;
}

// A setting joins the run of them that follows its object's making, unless something that it names is made later.
// Sleep comes last, since adding shapes and joints would end it.
static int32_t place_for_setting(const Document *document, const SceneLine *line) {
    int32_t object = line_subject(line), at = document_index(document, document_maker(document, object)) + 1;
    if (command_is(line->command, "PhysicsBodyAwake") || command_is(line->command, "PhysicsBodyIgnore"))
        return document->lines.count;
    if (command_parameter(line->command, "name") == 1)
        return at;
    for (; at < document->lines.count; at++) {
        const SceneLine *next = document->lines.items[at];
        if (!command_is(next->command, "FreePhysicsGeometry") && (next->made || line_subject(next) != object))
            break;
    }
    return at;
}

void edit_add_setting(Model *model, SceneLine line) {
    if (!model->document.has_failed)
        document_insert(&model->document, place_for_setting(&model->document, &line), line);
}

void edit_set(Model *model, SceneLine line) {
    static const char *const namers[] = {"PhysicsBodyName", "PhysicsShapeName", "PhysicsJointName", NULL};
    Document *document = &model->document;
    int32_t object = line_subject(&line);
    const SceneLine *old = document_find(document, object, line.command->name);
    if (old) {
        SceneLine edited = *old;
        memcpy(edited.arguments, line.arguments, sizeof line.arguments);
        document_replace(document, old, edited);
    } else {
        edit_add_setting(model, line);
    }
    if (command_is_among(line.command, namers) && line.arguments[1].s.length > 0)
        document_rename(document, object, line.arguments[1].s.bytes);
}

static bool is_resource(const Document *document, int32_t object) {
    return document_kind(document, object) == KIND_GEOMETRY || document_kind(document, object) == KIND_IMAGE;
}

int32_t line_resource(const Document *document, const SceneLine *line) {
    for (int32_t i = 1; line->command && i < line->command->parameter_count; i++)
        if (line->command->parameters[i].kinds[0] && is_resource(document, line->arguments[i].i))
            return line->arguments[i].i;
    return 0;
}

static bool is_used(const Document *document, int32_t resource) {
    for (int32_t i = 0; i < document->lines.count; i++)
        if (line_resource(document, document->lines.items[i]) == resource)
            return true;
    return false;
}

void edit_delete(Model *model, int32_t object) {
    Document *document = &model->document;
    IntArray resources = {0};
    if (!document_maker(document, object) || document_kind(document, object) == KIND_WORLD)
        return;
    for (int32_t i = 0; i < document->lines.count; i++) {
        const SceneLine *line = document->lines.items[i];
        if (line_resource(document, line) && (line->made == object || line_mentions(line, object) ||
                                              document_body_of(document, line_subject(line)) == object))
            document->has_failed |= !ARRAY_PUSH(&resources, line_resource(document, line));
    }
    document_remove(document, document_maker(document, object));
    for (int32_t i = 0; i < resources.count; i++)
        if (!is_used(document, resources.items[i]))
            document_remove(document, document_maker(document, resources.items[i]));
    ARRAY_FREE(&resources);
}
