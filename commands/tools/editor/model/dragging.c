// What dragging each kind of grip does to the document.
#include "commands/tools/editor/model/grips.h"
#include "commands/tools/editor/model/ropes.h"
#include "commands/tools/editor/model/scaling.h"
#include "core/base/elementary.h"

static const double ANGLE_STEP = PI_DOUBLE / 12, FINE_STEP = 0.0001;
static const float SMALLEST_DRAGGED_SIZE = 0.01f; // metres
static const float SMALLEST_PICTURE = 4;          // pixels
static const float AXIS_PULL = 0.94f;             // the cosine within which a 3D direction snaps to an axis

// A grid such as 0.1 is not a float, and its multiples should look as if it were.
static float snap(float value, float grid) {
    return grid > 0 ? round_to_step(value, floor((double)grid * 1e6 + 0.5) / 1e6) : value;
}

Vec3 snap_to_grid(Vec3 point, float grid) {
    return vec3(snap(point.x, grid), snap(point.y, grid), snap(point.z, grid));
}

// The centre of a shape whose sides are on the grid may be half way between its lines, and then stays so.
static float snap_shift(float from, float shift, float grid) {
    if (fabsf(shift) <= grid / 1000)
        return grid > 0 ? 0 : shift;
    bool is_aligned = fabsf(snap(from, grid / 2) - from) <= grid / 1000;
    return is_aligned ? snap(shift, grid) : snap(from + shift, grid) - from;
}

static Vec3 snapped_shift(Vec3 from, Vec3 shift, float grid) {
    return vec3(snap_shift(from.x, shift.x, grid), snap_shift(from.y, shift.y, grid),
                snap_shift(from.z, shift.z, grid));
}

static float angle_about(Vec3 axis, Vec3 from, Vec3 to, float grid) {
    float angle = atan2_float(vec3_dot(vec3_cross(from, to), axis), vec3_dot(from, to));
    return grid > 0 ? round_to_step(angle, ANGLE_STEP) : angle;
}

// A box keeps its other side where it is, and a round shape its centre.
static void resize(Model *model, const IntArray *selection, const Grip *grip, Vec3 target, float grid) {
    const CommandInfo *maker = document_maker(&model->document, grip->object)->command;
    bool is_box = command_parameter(maker, "width") >= 0;
    Vec3 size;
    edit_size(model, grip->object, &size);
    float lengths[] = {size.x, size.y, size.z}, old = lengths[grip->parameter];
    float wanted = old + vec3_dot(vec3_sub(target, grip->point), grip->axis) * (is_box ? 1 : 2);
    float length = max_float(snap(wanted, grid), max_float(grid, SMALLEST_DRAGGED_SIZE * model_scale(model)));
    lengths[grip->parameter] = length;
    if (strstr(maker->name, "Capsule"))
        lengths[1] = max_float(lengths[0], lengths[1]);
    edit_resize(model, grip->object, vec3(lengths[0], lengths[1], lengths[2]));
    Pose pose = edit_pose(model, selection->items[0]);
    pose.position = vec3_add_scaled(pose.position, grip->axis, is_box ? (length - old) / 2 : 0);
    edit_place(model, selection->items[0], pose);
}

// The far side stays where it is, and dragging past it mirrors. A corner keeps the proportions.
static void stretch_picture(Model *model, const Grip *grip, Vec3 target, float grid) {
    Vec3 anchor = pose_unapply(grip->space, grip->origin),
         span = vec3_sub(pose_unapply(grip->space, grip->point), anchor);
    Vec3 wanted = vec3_mul(vec3_sub(pose_unapply(grip->space, target), anchor), grip->axis);
    Vec3 size = vec3_abs(vec3_mul(span, grip->axis));
    float longest = vec3_greatest(size);
    if (longest == 0)
        return;
    float length = longest * vec3_dot(vec3_abs(wanted), size) / vec3_length_squared(size);
    float factor = max_float(snap(length, grid), max_float(grid, SMALLEST_PICTURE)) / longest;
    Vec3 factors = {grip->axis.x == 0       ? 1
                    : wanted.x * span.x < 0 ? -factor
                                            : factor,
                    grip->axis.y == 0       ? 1
                    : wanted.y * span.y < 0 ? -factor
                                            : factor,
                    0};
    edit_scale_body(model, grip->object, factors.x, factors.y);
    edit_place(model, grip->object,
               (Pose){pose_apply(grip->space, vec3_sub(anchor, vec3_mul(anchor, factors))), grip->space.rotation});
}

static void move_point(Model *model, const Grip *grip, Vec3 target, float grid) {
    Vec3 moved = vec3_sub(target, grip->point), snapped = snap_to_grid(target, grid);
    float least = grid / 1000;
    target =
        vec3(fabsf(moved.x) > least ? snapped.x : grip->point.x, fabsf(moved.y) > least ? snapped.y : grip->point.y,
             fabsf(moved.z) > least ? snapped.z : grip->point.z);
    SceneLine line = *grip->line;
    line_set_vector(&line, grip->parameter, edit_round(model, pose_unapply(grip->space, target)));
    edit_replace_line(model, grip->line, line);
}

static Vec3 snapped_direction(const Model *model, Vec3 direction, float grid) {
    Vec3 x = vec3(1, 0, 0), z = vec3(0, 0, 1);
    if (model_is_planar(model))
        direction = quat_rotate(quat_from_axis_angle(z, angle_about(z, x, direction, grid)), x);
    else if (grid > 0 && max_float(fabsf(direction.x), max_float(fabsf(direction.y), fabsf(direction.z))) > AXIS_PULL)
        direction = snap_to_grid(direction, 1);
    return vec3(round_to_step(direction.x, FINE_STEP), round_to_step(direction.y, FINE_STEP),
                round_to_step(direction.z, FINE_STEP));
}

static void turn_frames(Model *model, const Grip *grip, Quat turn) {
    Document *document = &model->document;
    int32_t ends[2];
    edit_joint_ends(grip->line, ends);
    for (int32_t i = 0; i < document->lines.count; i++) {
        SceneLine line = *document->lines.items[i];
        if (line_subject(&line) != grip->object || !command_is(line.command, "PhysicsJointFrame"))
            continue;
        Quat body = edit_pose(model, ends[line.arguments[1].i]).rotation;
        Quat turned = quat_mul(turn, quat_mul(body, line_rotation(&line, 5)));
        line_set_rotation(&line, 5, quat_mul(quat_conjugate(body), turned), model_is_planar(model));
        document_replace(document, document->lines.items[i], line);
    }
}

// A wheel's other axis turns with the one that is dragged, so that they stay square.
static void aim(Model *model, const Grip *grip, Vec3 target, float grid) {
    if (vec3_equal(target, grip->origin))
        return;
    Vec3 direction = snapped_direction(model, vec3_normalize(vec3_sub(target, grip->origin)), grid), z = vec3(0, 0, 1);
    Quat turn = model_is_planar(model) ? quat_from_axis_angle(z, angle_about(z, grip->axis, direction, 0))
                                       : quat_between(grip->axis, vec3_normalize(direction));
    SceneLine line = *grip->line;
    int32_t axle = command_parameter(line.command, "axle_x"), other = grip->parameter == axle ? axle - 3 : axle;
    if (axle >= 0 && !model_is_planar(model))
        line_set_vector(&line, other, edit_round(model, quat_rotate(turn, line_vector(&line, other))));
    line_set_vector(&line, grip->parameter, direction);
    turn_frames(model, grip, turn);
    document_replace(&model->document, grip->line, line);
}

// Dragging one end of a range past the other swaps them.
static void set_limit(Model *model, const Grip *grip, float value) {
    SceneLine line = *grip->line;
    bool is_range = line.command->parameter_count > 3;
    const ParameterInfo *parameter = &line.command->parameters[grip->parameter];
    line.arguments[grip->parameter].f = parameter->has_range && parameter->low == 0 ? fabsf(value) : value;
    if (is_range && line.arguments[2].f > line.arguments[3].f) {
        Value lower = line.arguments[3];
        line.arguments[3] = line.arguments[2];
        line.arguments[2] = lower;
    }
    document_replace(&model->document, grip->line, line);
}

void grip_drag(Model *model, const IntArray *selection, const Grip *grip, Vec3 target, float grid) {
    Vec3 arm = vec3_sub(target, grip->origin);
    Movement movement = {.pivot = grip->origin, .turn = QUAT_IDENTITY};
    switch (grip->kind) {
    case GRIP_CARRY:
    case GRIP_ARROW:
        movement.shift = snapped_shift(grip->origin, vec3_sub(target, grip->point), grid);
        edit_move(model, selection, movement);
        break;
    case GRIP_TURN:
        movement.turn =
            quat_from_axis_angle(grip->axis, angle_about(grip->axis, vec3_sub(grip->point, grip->origin), arm, grid));
        edit_move(model, selection, movement);
        break;
    case GRIP_SIZE: resize(model, selection, grip, target, grid); break;
    case GRIP_PICTURE: stretch_picture(model, grip, target, grid); break;
    case GRIP_VERTEX:
    case GRIP_POINT: move_point(model, grip, target, grid); break;
    case GRIP_AXIS: aim(model, grip, target, grid); break;
    case GRIP_TRAVEL:
        set_limit(model, grip, edit_round(model, vec3(snap(vec3_dot(arm, grip->axis), grid), 0, 0)).x);
        break;
    case GRIP_SWING:
        set_limit(model, grip, round_to_step(angle_about(grip->axis, grip->zero, arm, grid), FINE_STEP));
        break;
    }
}

const SceneLine *grip_add_vertex(Model *model, const Grip *beside, bool goes_before, Vec3 point) {
    Document *document = &model->document;
    SceneLine line = line_about("AddPhysicsVertex", line_subject(beside->line));
    int32_t index = document_index(document, beside->line) + !goes_before;
    line.opening = beside->line->opening;
    line_set_vector(&line, 1, edit_round(model, pose_unapply(beside->space, point)));
    document_insert(document, index, line);
    return document->has_failed ? NULL : document->lines.items[index];
}

void grip_remove_vertex(Model *model, const Grip *grip) {
    document_remove(&model->document, grip->line);
}
